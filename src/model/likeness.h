/* Telling whether two modules are one program: copies, or an original and its instrumented forms. */
#ifndef PATHPROF_MODEL_LIKENESS_H
#define PATHPROF_MODEL_LIKENESS_H

#include "model/program.h"

/* Hashes of the names and graphs. */
typedef struct {
    uint64_t exact;
    uint64_t loose; /* blind to empty blocks, which instrumenting can make impossible to tell from added ones */
    bool is_instrumented;
} Likeness;

bool program_likeness(Program *program, Likeness *likeness, Error *error);

static inline bool likeness_matches(Likeness a, Likeness b)
{
    return a.is_instrumented || b.is_instrumented ? a.loose == b.loose : a.exact == b.exact;
}

#endif
