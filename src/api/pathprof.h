/* libpathprof: reads llvmprof.out files. It binds the counts of LLVM's own to LLVM 2.0 to 3.5 bitcode; those that
 * pathprof-cc's programs record describe their program themselves.
 *
 * Open a profile, then fetch its parts by index, from 0, until a call returns false. An open profile never changes, so
 * any number of threads may read it. Every pointer that it hands out lasts until pathprof_close(). The library never
 * prints and never exits. Text comes from the files as it is, and may hold any bytes but NUL. */
#ifndef PATHPROF_H
#define PATHPROF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef struct pathprof_profile pathprof_profile;

typedef enum {
    PATHPROF_OK,
    PATHPROF_DAMAGED,     /* a file breaks its own format */
    PATHPROF_UNSUPPORTED, /* a sound file of another kind, or past a limit */
    PATHPROF_MISFIT,      /* no run fits the module */
    PATHPROF_SYSTEM,      /* reading or allocating failed */
    PATHPROF_USAGE        /* no profile was given */
} pathprof_status;

typedef struct {
    pathprof_status status;
    char message[1024];
} pathprof_error;

/* Flags for pathprof_open(). */
enum {
    PATHPROF_DETAILS = 1,           /* read block names, source lines and case values too */
    PATHPROF_KEEP_GOING = 2,        /* use every whole packet of a damaged file */
    PATHPROF_FORCE = 4,             /* use runs whose counts do not balance */
    PATHPROF_EARLY_TERMINATION = 8, /* with neither of these two, the numbering is detected */
    PATHPROF_NO_EARLY_TERMINATION = 16,
    PATHPROF_ONE_THREAD = 32,
    PATHPROF_ESTIMATES = 64 /* find the paths for pathprof_get_estimate() */
};

enum { PATHPROF_MOST_ESTIMATES = 1000 };

/* What limits a count. */
enum {
    PATHPROF_UNKNOWN = 1,  /* the value means nothing */
    PATHPROF_AT_LEAST = 2, /* it may be too low, even if it is 0: a counter overflowed, or paths never finished */
    PATHPROF_PARALLEL = 4, /* the first of several parallel edges carries their sum, and the others are unknown */
    PATHPROF_INEXACT = 8,  /* it may be off either way: miscounted by LLVM, upset by longjmp, scaled or estimated */
    PATHPROF_ESTIMATED = 16
};

typedef struct {
    uint64_t value;
    unsigned limits; /* 0 if it is exact */
} pathprof_count;

typedef struct {
    const char *file, *command;
    uint64_t offset;
    const char *left_out; /* why some or all of it is not used, or NULL */
} pathprof_run;

/* Its ID in the profile is its index plus 1. */
typedef struct {
    const char *name; /* demangled */
    const char *symbol;
    pathprof_count calls, instructions; /* the second as executed */
    size_t block_count, edge_count, loop_count;
    bool may_have_run; /* false only if it is certain that it never ran */
} pathprof_function;

typedef enum {
    PATHPROF_AT_UNKNOWN, /* with no module, or where the number is ambiguous */
    PATHPROF_AT_ENTRY,
    PATHPROF_AT_EXIT,
    PATHPROF_AT_LOOP,
    PATHPROF_AT_CUT,
    PATHPROF_AT_CALL
} pathprof_path_end;

typedef struct {
    size_t function; /* an index */
    uint32_t number; /* the low half of whole_number, which is all that LLVM's profiles have */
    pathprof_count count;
    pathprof_path_end start, end;
    const uint32_t *blocks;
    size_t block_count;
    uint32_t instructions; /* on one pass along it */
    uint64_t whole_number;
    const uint32_t
        *decisions; /* the edges that it took out of blocks with several, in order, as pathprof_get_edge() counts */
    size_t decision_count;
    pathprof_count least, most; /* how often it must, and can, have run, going by the counts of its edges alone */
} pathprof_path;

typedef struct {
    pathprof_count count;
    uint32_t instructions;
    const char *name; /* the rest need PATHPROF_DETAILS; "" or 0 where the module has none */
    const char *file; /* of its first line */
    uint32_t line;
    const char *branch_file; /* where it ends, and so makes its decision */
    uint32_t branch_line, branch_column;
} pathprof_block;

typedef struct {
    uint32_t from, slot, to; /* slot 0 is a branch's true, a switch's default and a call's return */
    pathprof_count count;
    bool is_back_edge;
    const char *cases; /* out of a switch, with PATHPROF_DETAILS: its values, such as "3" or "0, 7"; otherwise "" */
} pathprof_edge;

typedef struct {
    uint32_t header; /* the block that its back edges lead to */
    uint32_t parent; /* the header of the loop around it; at depth 1, its own */
    uint32_t depth;
    size_t block_count;                 /* with those of inner loops */
    bool is_irreducible;                /* it can be entered at other blocks too */
    pathprof_count entries, back_edges; /* how often each was taken */
    pathprof_count iterations;          /* visits to the header, less those that only found the loop's test false */
} pathprof_loop;

/* Sums the runs in the profiles that fit the module, which may be the original or an instrumented one. Recorded
 * profiles take a NULL module; with that, LLVM's have only runs and paths. Returns NULL on failure, and then fills in
 * `error` unless that is NULL. */
pathprof_profile *pathprof_open(const char *module, const char *const *profiles, size_t profile_count, unsigned flags,
                                pathprof_error *error);

/* Accepts NULL. */
void pathprof_close(pathprof_profile *profile);

/* What the user should be told, such as which runs were left out. NULL past the last. */
const char *pathprof_get_note(const pathprof_profile *profile, size_t index);

bool pathprof_get_run(const pathprof_profile *profile, size_t index, pathprof_run *run);
bool pathprof_get_function(const pathprof_profile *profile, size_t index, pathprof_function *function);

/* The measured paths, by function and then number. */
bool pathprof_get_path(const pathprof_profile *profile, size_t index, pathprof_path *path);

/* The same with each route once. LLVM gives a route a number for each back edge that can come before it; here it has
 * the lowest that ran, and the sum of their counts. */
bool pathprof_get_route(const pathprof_profile *profile, size_t index, pathprof_path *route);

/* With PATHPROF_ESTIMATES: the routes that edge counts make the likeliest, up to PATHPROF_MOST_ESTIMATES of them, in
 * falling order of executed instructions. Where there are only paths, the edge counts are those that they imply. */
bool pathprof_get_estimate(const pathprof_profile *profile, size_t index, pathprof_path *estimate);

/* Those of the original program, from the most exact kind of counter that the profile has. */
bool pathprof_get_block(const pathprof_profile *profile, size_t function, size_t index, pathprof_block *block);
bool pathprof_get_edge(const pathprof_profile *profile, size_t function, size_t index, pathprof_edge *edge);

/* In the order of their headers. */
bool pathprof_get_loop(const pathprof_profile *profile, size_t function, size_t index, pathprof_loop *loop);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
