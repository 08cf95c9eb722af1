#include "cli/verb.h"

/* In the order of the help. The first is the default. */
/* clang-format off */
#define EACH_VERB(X) \
    X(report) \
    X(paths) \
    X(functions) \
    X(blocks) \
    X(edges) \
    X(branches) \
    X(loops) \
    X(lines) \
    X(runs) \
    X(stats) \
    X(dump) \
    X(check) \
    X(annotate) \
    X(diff) \
    X(merge) \
    X(show) \
    X(export) \
    X(html) \
    X(batch) \
    X(llvm_prof) \
    /* clang-format on */

#define DECLARE(name) extern const Verb verb_##name;
#define LIST(name) &verb_##name,

EACH_VERB(DECLARE)

const Verb *const verbs[] = {EACH_VERB(LIST) nullptr};
