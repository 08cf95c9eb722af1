/* The program that was profiled, as it was before instrumenting. A function is loaded only when something needs it. */
#ifndef PATHPROF_MODEL_PROGRAM_H
#define PATHPROF_MODEL_PROGRAM_H

#include "model/source.h"

typedef struct {
    Text symbol;         /* ends in a NUL; empty for a stripped function */
    bool is_replaceable; /* the linker may have taken another copy of it, which counts nothing */
    /* Each of these is empty until it is loaded. */
    const Graph *graph;
    const Numbering *numberings[2]; /* plain, and for early termination */
    Details *details;
    Text name;
} Function;

struct Program {
    Arena *arena;
    Pool *pool;
    const char *name; /* of the file that describes it */
    const ProgramSource *source;
    void *reader;
    uint32_t function_count;
    Function *functions;  /* a function's ID is its index plus 1 */
    uint32_t main;        /* or NONE */
    bool is_instrumented; /* its code has counters and blocks that the graphs leave out */
    bool is_threaded;     /* threads may race for its counters */
    bool ends_threads;    /* it calls pthread_exit or the like */
    LineTable lines;
};

/* For readers, which go on to set each function's symbol, and `main`. */
Program *program_new(Arena *arena, Pool *pool, const char *name, uint32_t function_count, const ProgramSource *source,
                     void *reader);

/* Loads these functions, which may repeat, or all of them if `functions` is null. */
bool program_load(Program *program, const uint32_t *functions, size_t count, LoadDepth depth, Error *error);

/* Runs a task for each of these distinct functions, or for all, once its graph is loaded. The task's item is the place
 * in the list. Threads are used if there is enough to decode, or if `is_heavy` says that the tasks are worth them. */
bool program_for_each(Program *program, const uint32_t *functions, size_t count, bool is_heavy, PoolTask task,
                      void *context, Error *error);

/* The function's numbering, made on first use. Its graph must be loaded, and no other thread may be at this function.
 * Where the source itself settles the numbering, `is_early` makes no difference. */
const Numbering *program_numbering(Program *program, uint32_t function, bool is_early, Arena *arena, Arena *scratch);

/* Loads and numbers every function. */
bool program_number_all(Program *program, bool is_early, Error *error);

static inline bool program_has_code(const Program *program)
{
    return program->source->write_code != nullptr;
}

/* Fails as unsupported if the program has no code. */
bool program_write_code(Program *program, const CodeRequest *request, Writer *out, Error *error);

static inline Text program_symbol(const Program *program, uint32_t function)
{
    return program->functions[function].symbol;
}

/* Demangled, or "#12" by its ID if it has no symbol. For one thread at a time. */
Text program_name(Program *program, uint32_t function);

static inline const SourceFile *program_file(const Program *program, uint32_t file)
{
    return &program->lines.files.items[file];
}

#endif
