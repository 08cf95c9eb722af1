#include "model/program.h"

#include "base/demangle.h"
#include "base/sort.h"
#include "legacy/body_graph.h"
#include "legacy/recover.h"

#include <inttypes.h>

/* About a third of a millisecond of decoding. */
enum { BITS_WORTH_THREADS = 800000, LARGE_MODULE = 500000 };

typedef struct {
    Program *program;
    const uint32_t *functions; /* NULL for all */
    Keyed *order;              /* places in the list, largest function first; NULL for the list's own order */
    LoadDepth depth;
    SplitFunction *splits; /* only while an edge-instrumented module is opened */
    PoolTask task;
    void *context;
} Loading;

static bool set_graph(const Loading *loading, const Body *body, const Marks *marks, Worker *worker, Error *error)
{
    const Program *program = loading->program;
    Function *function = &program->functions[body->function];
    const Text symbol = program_symbol(program, body->function);
    const bool has_own_numbering = program_has_own_numbering(program);
    const Graph *stored = graph_of_body(has_own_numbering ? worker->scratch : worker->arena, body, &program->roles,
                                        marks, worker->scratch);
    if (!stored)
        return FAIL(error, STATUS_DAMAGED,
                    "%s: offset %" PRIu64 ": damaged bitcode: a branch leads to an entry block; build the module again",
                    program->module->stream.name, program->module->definitions.items[body->function].body.start / 8);
    if (marks && marks->is_altered)
        return fail_as_optimized(program->module, error, "the counters in function %u (%.*s) were rewritten",
                                 body->function + 1, TEXT_ARGS(symbol));
    if (marks && loading->splits) {
        const ValueId counters = program->roles.tables[roles_splitting_pass(&program->roles)];
        loading->splits[body->function] =
            recover_split_function(worker->arena, stored, marks, counters, worker->scratch);
    } else if (marks && has_own_numbering) {
        const uint32_t path_count = program->roles.path_counts[body->function];
        const Numbering *numbering = recover_numbering(worker->arena, stored, marks, path_count, worker->scratch);
        if (!numbering)
            return fail_as_optimized(
                program->module, error,
                "the graph of function %u (%.*s) does not give the %u paths that its table and constants describe",
                body->function + 1, TEXT_ARGS(symbol), path_count);
        function->numberings[0] = function->numberings[1] = numbering;
        function->graph = numbering->graph;
    } else {
        function->graph = stored;
    }
    return true;
}

static bool is_loaded(const Function *function, LoadDepth depth)
{
    return depth == LOAD_DETAILS ? function->details != NULL : function->graph != NULL;
}

static bool decode_function(const Loading *loading, uint32_t index, Worker *worker, Error *error)
{
    const Program *program = loading->program;
    Function *function = &program->functions[index];
    BodyDecoder **decoder = &program->decoders[worker->index];
    if (!*decoder)
        *decoder = body_decoder_new(worker->arena, program->module);
    const bool is_instrumented = program->roles.passes[0], wants_details = loading->depth == LOAD_DETAILS;
    const unsigned parts =
        (wants_details ? DETAILS_PARTS : BODY_OUTLINE) | (is_instrumented ? MARKS_PARTS : BODY_OUTLINE);
    const Body *body = body_decode(*decoder, index, parts, wants_details ? program->metadata : NULL, error);
    if (!body)
        return false;
    const Marks marks = is_instrumented ? marks_find(worker->scratch, body, &program->roles) : (Marks){0};
    if (!function->graph && !set_graph(loading, body, is_instrumented ? &marks : NULL, worker, error))
        return false;
    if (wants_details)
        function->details = details_gather(worker->arena, body, function->graph, &program->roles,
                                           is_instrumented ? &marks : NULL, worker->scratch);
    return true;
}

static bool load_item(void *context, size_t item, Worker *worker, Error *error)
{
    const Loading *loading = context;
    const Program *program = loading->program;
    const size_t place = loading->order ? loading->order[item].index : item;
    const uint32_t function = loading->functions ? loading->functions[place] : (uint32_t)place;
    if (!is_loaded(&program->functions[function], loading->depth) && !decode_function(loading, function, worker, error))
        return false;
    return !loading->task || loading->task(loading->context, place, worker, error);
}

static uint64_t bits_to_decode(const Loading *loading, size_t place)
{
    const uint32_t function = loading->functions ? loading->functions[place] : (uint32_t)place;
    const BlockPlace *body = &loading->program->module->definitions.items[function].body;
    return is_loaded(&loading->program->functions[function], loading->depth) ? 0 : body->end - body->start;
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
        loading->order[i] = (Keyed){(uint64_t)__builtin_clzll(bits_to_decode(loading, i) >> 14 | 1), i};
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

const Metadata *program_metadata(Program *program, Error *error)
{
    if (!program->metadata)
        program->metadata = metadata_index(program->arena, program->module, error);
    program->lines.files.metadata = program->metadata;
    return program->metadata;
}

bool program_load(Program *program, const uint32_t *functions, size_t count, LoadDepth depth, Error *error)
{
    Arena *scratch = arena_new(program->arena);
    bool *wanted = NEW_ARRAY(scratch, bool, program->function_count);
    for (size_t i = 0; functions && i < count; i++)
        wanted[functions[i]] = true;
    IndexList missing = {0};
    for (uint32_t function = 0; function < program->function_count; function++)
        if ((!functions || wanted[function]) && !is_loaded(&program->functions[function], depth))
            VEC_PUSH(scratch, missing) = function;
    Loading loading = {.program = program, .functions = missing.items, .depth = depth};
    const bool done = !missing.count || ((depth != LOAD_DETAILS || program_metadata(program, error)) &&
                                         run_loading(&loading, missing.count, false, error));
    for (size_t i = 0; depth == LOAD_DETAILS && i < missing.count; i++) {
        Function *function = &program->functions[missing.items[i]];
        if (done)
            details_resolve(function->details, function->graph->block_count, &program->lines);
        else
            function->details = NULL;
    }
    arena_free(scratch);
    return done;
}

/* A counter's index depends on every function before it, so these modules are recovered whole. */
static bool recover_edge_instrumented(Program *program, Pass pass, Error *error)
{
    const Module *module = program->module;
    const Type *types = module->types.items;
    const uint64_t counter_count = types[types[module->globals.items[program->roles.tables[pass]].type].element].size;
    Arena *scratch = arena_new(program->arena);
    Loading loading = {.program = program, .splits = NEW_ARRAY(scratch, SplitFunction, program->function_count)};
    if (!run_loading(&loading, program->function_count, false, error))
        return false;
    if (!recover_added_blocks(loading.splits, program->function_count, pass, counter_count, scratch))
        return fail_as_optimized(module, error, "its %" PRIu64 " edge counters are not where its graphs would put them",
                                 counter_count);
    for (uint32_t i = 0; i < program->function_count; i++)
        program->functions[i].graph =
            graph_contract(program->arena, loading.splits[i].stored, loading.splits[i].added, scratch);
    arena_free(scratch);
    return true;
}

typedef struct {
    Program *program;
    Module *module;
} Opening;

static bool open_part(void *context, size_t part, Worker *worker, Error *error)
{
    const Opening *opening = context;
    if (part < MODULE_PART_COUNT)
        return module_read_part(worker->arena, opening->module, (ModulePart)part, error);
    /* Damage here is reported if details are really needed, when this is tried again. */
    Error later;
    opening->program->metadata = metadata_index(worker->arena, opening->module, &later);
    return true;
}

/* The constants keep one thread busy, so a second one has time to index the metadata, which most verbs go on to need.
 */
static bool read_module(Program *program, Input *input, Error *error)
{
    Module *module = module_begin(program->arena, input, error);
    if (!module)
        return false;
    program->module = module;
    const bool is_large = module->stream.bytes.size > LARGE_MODULE && pool_size(program->pool) > 1;
    return pool_run(program->pool, MODULE_PART_COUNT + (size_t)is_large, is_large, open_part,
                    &(Opening){program, module}, error);
}

Program *program_open(Arena *arena, Input *input, Pool *pool, Error *error)
{
    Program *program = NEW(arena, Program);
    *program = (Program){.arena = arena, .pool = pool, .lines.files.arena = arena};
    if (!read_module(program, input, error) || !roles_find(arena, program->module, &program->roles, error))
        return NULL;
    program->function_count = (uint32_t)program->module->definitions.count;
    program->functions = NEW_ARRAY(arena, Function, program->function_count);
    program->decoders = NEW_ARRAY(arena, BodyDecoder *, pool_size(pool));
    const Pass pass = roles_splitting_pass(&program->roles);
    return (pass != PASS_EDGE && pass != PASS_OPTIMAL_EDGE) || recover_edge_instrumented(program, pass, error) ? program
                                                                                                               : NULL;
}

const Numbering *program_numbering(Program *program, uint32_t function, bool is_early, Arena *arena, Arena *scratch)
{
    const Numbering **numbering = &program->functions[function].numberings[is_early];
    if (!*numbering)
        *numbering = llvm_numbering_new(arena, program->functions[function].graph, is_early, scratch);
    return *numbering;
}

typedef struct {
    Program *program;
    bool is_early;
} NumberingJob;

static bool number_function(void *context, size_t function, Worker *worker, Error *error)
{
    (void)error;
    const NumberingJob *job = context;
    return program_numbering(job->program, (uint32_t)function, job->is_early, worker->arena, worker->scratch);
}

bool program_number_all(Program *program, bool is_early, Error *error)
{
    return program_for_each(program, NULL, 0, false, number_function, &(NumberingJob){program, is_early}, error);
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
