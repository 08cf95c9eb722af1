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
    const char *value; /* its placeholder in the help, in brackets if optional; null for a flag */
    const char *help;  /* null hides the option */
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
    /* A failure leaves its cause in the invocation's error. Either may be null. */
    bool (*run)(Invocation *call);         /* for bitcode and llvmprof.out */
    bool (*run_profraw)(Invocation *call); /* for .profraw, .profdata and text profiles */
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
    Input *module;    /* or null */
    InputList profiles;
    bool profiles_are_profraw;
    VEC(const Filter *) filters; /* checked before the output is put in place */
    OutFile *output;
    bool verdict_is_negative; /* the work was done, yet the status is 1 */
};

/* The verbs, ending with null. */
extern const Verb *const verbs[];

/* Fails with wrong usage. */
#define FAIL_USAGE(call, ...) FAIL((call)->error, STATUS_USAGE, __VA_ARGS__)

#endif
