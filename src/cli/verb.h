/* Verbs, their options, and one run of the command. */
#ifndef PATHPROF_CLI_VERB_H
#define PATHPROF_CLI_VERB_H

#include "base/filter.h"
#include "base/notes.h"
#include "base/outfile.h"
#include "base/parallel.h"

/* A list of options ends with a zeroed one. Where two lists of a verb share a name or letter, the first wins. */
typedef struct {
    const char *name;
    char letter;       /* or 0 */
    const char *value; /* its placeholder in the help, in brackets if optional; NULL for a flag */
    const char *help;  /* NULL hides the option */
} Option;

typedef struct Invocation Invocation;

enum { MOST_OPTION_LISTS = 6 };

typedef struct {
    const char *name, *summary;
    const char *operands; /* for the usage line */
    const char *example;  /* a whole command */
    const Option *options[MOST_OPTION_LISTS];
    bool single_dash;    /* as in LLVM's tools: long options may have one dash, flags =true, and arguments @FILE */
    bool opens_operands; /* the verb opens its own files, and `run` is always the one called */
    /* A failure leaves its cause in the invocation's error. Either may be NULL. */
    bool (*run)(Invocation *call);       /* for bitcode and llvmprof.out */
    bool (*run_instr)(Invocation *call); /* for .profraw, .profdata and text profiles */
} Verb;

typedef struct {
    const Option *option;
    const char *value; /* "" for a flag */
} GivenOption;

struct Invocation {
    const Verb *verb;
    Arena *arena;
    Pool *pool;
    Error *error;
    Notes notes;
    VEC(GivenOption) given;
    VEC(const char *) operands;
    InputList inputs; /* every file that is read, so that none is overwritten */
    Input *module;    /* or NULL */
    InputList profiles;
    bool profiles_are_instr;
    VEC(const Filter *) filters; /* checked before the output is put in place */
    OutFile *output;
    bool verdict_is_negative; /* the work was done, yet the status is 1 */
};

/* The verbs, ending with NULL. */
extern const Verb *const verbs[];

/* Opens a file and files it by its content under `module` or `profiles`. */
bool invocation_open(Invocation *call, const char *path);

/* The same for a file that is open already. */
bool invocation_add(Invocation *call, Input *input);

/* Opens llvmprof.out if no profile was named. */
bool invocation_require_profile(Invocation *call);

/* Yields NULL when there is neither pattern. */
bool invocation_make_filter(Invocation *call, const char *include, const char *exclude, const Filter **filter);

/* Fails if PCRE2 gave up on a name, so that some filter chose wrongly. */
bool invocation_check_filters(Invocation *call);

/* Standard output, or the file of -o, which is put in place if the verb succeeds. NULL on failure. */
Writer *invocation_output(Invocation *call);

/* Opens the output and writes a result that was put together in memory. */
bool invocation_write_text(Invocation *call, Text text);

/* Whether the output is a terminal that wants colour. */
bool invocation_wants_colour(const Invocation *call);

/* Makes the verdict negative, with a note, if two profiles overlap by less than the least percentage. */
void invocation_judge_overlap(Invocation *call, double overlap, double least);

/* Fails with wrong usage. */
#define FAIL_USAGE(call, ...) FAIL((call)->error, STATUS_USAGE, __VA_ARGS__)

#endif
