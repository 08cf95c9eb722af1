/* libpathprof: reads llvmprof.out files and binds their counts to LLVM 2.0 to 3.5 bitcode.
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
    PATHPROF_DETAILS = 1,           /* read block names and source lines too */
    PATHPROF_KEEP_GOING = 2,        /* use every whole packet of a damaged file */
    PATHPROF_FORCE = 4,             /* use runs whose counts do not balance */
    PATHPROF_EARLY_TERMINATION = 8, /* with neither of these two, the numbering is detected */
    PATHPROF_NO_EARLY_TERMINATION = 16,
    PATHPROF_ONE_THREAD = 32
};

/* What limits a count. */
enum {
    PATHPROF_UNKNOWN = 1,  /* the value means nothing */
    PATHPROF_AT_LEAST = 2, /* a counter saturated or wrapped */
    PATHPROF_PARALLEL = 4, /* the first of several parallel edges carries their sum, and the others are unknown */
    PATHPROF_INEXACT = 8   /* LLVM miscounts this edge, or setjmp or abandoned calls upset a derived count */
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
    size_t block_count, edge_count;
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
    uint32_t number;
    pathprof_count count;
    pathprof_path_end start, end;
    const uint32_t *blocks;
    size_t block_count;
    uint32_t instructions; /* on one pass along it */
} pathprof_path;

typedef struct {
    pathprof_count count;
    uint32_t instructions;
    const char *name; /* these three need PATHPROF_DETAILS; "" or 0 where the module has none */
    const char *file; /* of its first line */
    uint32_t line;
} pathprof_block;

typedef struct {
    uint32_t from, slot, to;
    pathprof_count count;
} pathprof_edge;

/* Sums the runs in the profiles that fit the module, which may be the original or an instrumented one. With a NULL
 * module there are only runs and paths. Returns NULL on failure, and then fills in `error` unless that is NULL. */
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

/* Those of the original program, from the most exact kind of counter that the profile has. */
bool pathprof_get_block(const pathprof_profile *profile, size_t function, size_t index, pathprof_block *block);
bool pathprof_get_edge(const pathprof_profile *profile, size_t function, size_t index, pathprof_edge *edge);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
