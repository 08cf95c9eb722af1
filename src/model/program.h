/* The original program behind a module, instrumented or not. Each function is decoded only when something needs it. */
#ifndef PATHPROF_MODEL_PROGRAM_H
#define PATHPROF_MODEL_PROGRAM_H

#include "base/parallel.h"
#include "legacy/numbering.h"
#include "model/details.h"
#include "model/route.h"

/* Each pointer is NULL until it is loaded. */
typedef struct {
    const Graph *graph;
    const Numbering *numberings[2]; /* plain, and for early termination */
    Details *details;
    Text name;
} Function;

typedef struct {
    Arena *arena;
    Pool *pool;
    const Module *module;
    Roles roles;
    uint32_t function_count;
    Function *functions;      /* a function's ID is its index plus 1 */
    const Metadata *metadata; /* loaded with the first details */
    LineTable lines;
    BodyDecoder **decoders; /* one for each worker */
} Program;

Program *program_open(Arena *arena, Input *input, Pool *pool, Error *error);

typedef enum { LOAD_GRAPHS, LOAD_DETAILS } LoadDepth;

/* Loads these functions, which may repeat, or all of them if `functions` is NULL. Details come with graphs. */
bool program_load(Program *program, const uint32_t *functions, size_t count, LoadDepth depth, Error *error);

/* Runs a task for each of these distinct functions, or for all, once its graph is loaded. The task's item is the place
 * in the list. Threads are used if there is enough to decode, or if `is_heavy` says that the tasks are worth them. */
bool program_for_each(Program *program, const uint32_t *functions, size_t count, bool is_heavy, PoolTask task,
                      void *context, Error *error);

/* The function's numbering, made on first use. Its graph must be loaded, and no other thread may be at this function. A
 * path-instrumented module has only its own numbering. */
const Numbering *program_numbering(Program *program, uint32_t function, bool is_early, Arena *arena, Arena *scratch);

/* Loads and numbers every function. */
bool program_number_all(Program *program, bool is_early, Error *error);

/* Whether the module settles the numbering, as a path-instrumented one does. */
static inline bool program_has_own_numbering(const Program *program)
{
    return roles_splitting_pass(&program->roles) == PASS_PATH;
}

const Metadata *program_metadata(Program *program, Error *error);

/* As in the module; empty for a stripped function. */
static inline Text program_symbol(const Program *program, uint32_t function)
{
    return program->module->globals.items[program->module->definitions.items[function].global].name;
}

/* Demangled, or "#12" by its ID if it has no symbol. For one thread at a time. */
Text program_name(Program *program, uint32_t function);

static inline const SourceFile *program_file(const Program *program, uint32_t file)
{
    return &program->lines.files.files.items[file];
}

#endif
