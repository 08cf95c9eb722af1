#include "model/program.h"

#include "base/demangle.h"
#include "base/sort.h"

#include <assert.h>

/* About a third of a millisecond of decoding. */
enum { BITS_WORTH_THREADS = 800000 };

typedef struct {
    Program *program;
    const uint32_t *functions; /* null for all */
    Keyed *order;              /* places in the list, largest function first; null for the list's own order */
    LoadDepth depth;
    PoolTask task; /* or null */
    void *context;
} Loading;

Program *program_new(Arena *arena, Pool *pool, const char *name, uint32_t function_count, const ProgramSource *source,
                     void *reader)
{
    Program *program = NEW(arena, Program);
    *program = (Program){.arena = arena,
                         .pool = pool,
                         .name = name,
                         .source = source,
                         .reader = reader,
                         .function_count = function_count,
                         .functions = NEW_ARRAY(arena, Function, function_count),
                         .main = NONE,
                         .lines = {.arena = arena, .find_file = source->find_file, .source = reader}};
    return program;
}

static bool is_loaded(const Function *function, LoadDepth depth)
{
    return depth == LOAD_DETAILS ? function->details != nullptr : function->graph != nullptr;
}

static bool load_item(void *context, size_t item, Worker *worker, Error *error)
{
    const Loading *loading = context;
    Program *program = loading->program;
    const size_t place = loading->order ? loading->order[item].index : item;
    const uint32_t function = loading->functions ? loading->functions[place] : (uint32_t)place;
    if (!is_loaded(&program->functions[function], loading->depth) &&
        !program->source->load(program, function, loading->depth, worker, error))
        return false;
    return !loading->task || loading->task(loading->context, place, worker, error);
}

static uint64_t bits_to_decode(const Loading *loading, size_t place)
{
    const uint32_t function = loading->functions ? loading->functions[place] : (uint32_t)place;
    const Program *program = loading->program;
    return is_loaded(&program->functions[function], loading->depth) ? 0 : program->source->size_of(program, function);
}

/* The largest functions go first, so that no thread is left alone with one at the end. The order does not depend on
 * the number of threads, and so neither does the choice between two errors. */
static bool run_loading(Loading *loading, size_t count, bool is_heavy, Error *error)
{
    Program *program = loading->program;
    uint64_t bits = 0;
    for (size_t i = 0; i < count; i++)
        bits += bits_to_decode(loading, i);
    if (bits < BITS_WORTH_THREADS)
        return pool_run(program->pool, count, is_heavy, load_item, loading, error);
    Arena *scratch = arena_new(program->arena);
    loading->order = NEW_RAW_ARRAY(scratch, Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        loading->order[i] = (Keyed){.key = (uint64_t)__builtin_clzll(bits_to_decode(loading, i) >> 14 | 1), .index = i};
    sort_keyed(scratch, loading->order, count);
    const bool done = pool_run(program->pool, count, true, load_item, loading, error);
    arena_free(scratch);
    return done;
}

bool program_for_each(Program *program, const uint32_t *functions, size_t count, bool is_heavy, PoolTask task,
                      void *context, Error *error)
{
    Loading loading = {.program = program, .functions = functions, .task = task, .context = context};
    return run_loading(&loading, functions ? count : program->function_count, is_heavy, error);
}

bool program_load(Program *program, const uint32_t *functions, size_t count, LoadDepth depth, Error *error)
{
    Arena *scratch = arena_new(program->arena);
    bool *wanted = NEW_ARRAY(scratch, bool, program->function_count);
    for (size_t i = 0; functions && i < count; i++)
        wanted[functions[i]] = true;
    IndexList missing = {};
    for (uint32_t function = 0; function < program->function_count; function++)
        if ((!functions || wanted[function]) && !is_loaded(&program->functions[function], depth))
            VEC_PUSH(scratch, missing) = function;
    Loading loading = {.program = program, .functions = missing.items, .depth = depth};
    const bool needs_preparing = depth == LOAD_DETAILS && program->source->prepare_details;
    const bool done = !missing.count || ((!needs_preparing || program->source->prepare_details(program, error)) &&
                                         run_loading(&loading, missing.count, false, error));
    for (size_t i = 0; depth == LOAD_DETAILS && i < missing.count; i++) {
        Function *function = &program->functions[missing.items[i]];
        if (done)
            details_resolve(function->details, function->graph->block_count, &program->lines);
        else
            function->details = nullptr;
    }
    arena_free(scratch);
    return done;
}

const Numbering *program_numbering(Program *program, uint32_t function, bool is_early, Arena *arena, Arena *scratch)
{
    const Graph *graph = program->functions[function].graph;
    const Numbering **numbering = &program->functions[function].numberings[is_early];
    assert(graph);
    if (!*numbering)
        *numbering = program->source->number ? program->source->number(arena, graph, is_early, scratch)
                                             : numbering_new(arena, graph, scratch);
    return *numbering;
}

typedef struct {
    Program *program;
    bool is_early;
} NumberingJob;

static bool number_function(void *context, size_t function, Worker *worker, Error *)
{
    const NumberingJob *job = context;
    return program_numbering(job->program, (uint32_t)function, job->is_early, worker->arena, worker->scratch);
}

bool program_number_all(Program *program, bool is_early, Error *error)
{
    return program_for_each(program, nullptr, 0, false, number_function,
                            &(NumberingJob){.program = program, .is_early = is_early}, error);
}

bool program_write_code(Program *program, const CodeRequest *request, Writer *out, Error *error)
{
    if (!program_has_code(program))
        return FAIL(error, STATUS_UNSUPPORTED,
                    "%s: a recorded profile holds no IR; 'pathprof annotate' shows its counts on the source",
                    program->name);
    return program->source->write_code(program, request, out, error);
}

Text program_name(Program *program, uint32_t function)
{
    Text *name = &program->functions[function].name;
    if (!name->length)
        *name = demangle(program->arena, program_symbol(program, function));
    if (!name->length)
        *name = text_format(program->arena, "#%u", function + 1);
    return *name;
}
