#include "legacy/module_program.h"

#include "legacy/body_details.h"
#include "legacy/body_graph.h"
#include "legacy/module_calls.h"
#include "legacy/module_code.h"

#include <inttypes.h>

/* Above this many bytes, opening a module is worth a second thread. */
enum { LARGE_MODULE = 500000 };

/* Other passes leave an odd empty block too, so one or two do not show that every edge was split. */
enum { OWN_BLOCKS_THAT_SHOW_SPLITTING = 3 };

static void set_numbering(Function *function, const Numbering *numbering)
{
    function->numberings[0] = function->numberings[1] = numbering;
    function->graph = numbering->graph;
}

/* `marks` is null for an original module. */
static bool set_graph(Program *program, const Body *body, const Marks *marks, Worker *worker, Error *error)
{
    const ModuleReader *reader = module_reader_of(program);
    const Roles *roles = &reader->roles;
    Function *function = &program->functions[body->function];
    const bool has_own_numbering = module_has_own_numbering(program);
    const Graph *stored =
        graph_of_body(has_own_numbering ? worker->scratch : worker->arena, body, roles, marks, worker->scratch);
    if (!stored)
        return FAIL(error, STATUS_DAMAGED,
                    "%s: offset %" PRIu64 ": damaged bitcode: a branch leads to an entry block; build the module again",
                    program->name, reader->module->definitions.items[body->function].body.start / 8);
    if (marks && marks->is_altered)
        return fail_as_optimized(reader->module, error, "the counters in function %u (%.*s) were rewritten",
                                 body->function + 1, TEXT_ARGS(function->symbol));
    if (marks && reader->splits) {
        const ValueId counters = roles->tables[roles_splitting_pass(roles)];
        reader->splits[body->function] =
            recover_split_function(worker->arena, stored, marks, counters, worker->scratch);
    } else if (marks && has_own_numbering) {
        const uint32_t path_count = roles->path_counts[body->function];
        const Numbering *numbering = recover_numbering(worker->arena, stored, marks, path_count,
                                                       &reader->signs[body->function], worker->scratch);
        if (!numbering)
            return fail_as_optimized(
                reader->module, error,
                "the graph of function %u (%.*s) does not give the %u paths that its table and constants describe",
                body->function + 1, TEXT_ARGS(function->symbol), path_count);
        set_numbering(function, numbering);
    } else {
        function->graph = stored;
    }
    return true;
}

static BodyDecoder *decoder_of(const ModuleReader *reader, Worker *worker)
{
    BodyDecoder **decoder = &reader->decoders[worker->index];
    if (!*decoder)
        *decoder = body_decoder_new(worker->arena, reader->module);
    return *decoder;
}

static bool load_function(Program *program, uint32_t index, LoadDepth depth, Worker *worker, Error *error)
{
    const ModuleReader *reader = module_reader_of(program);
    Function *function = &program->functions[index];
    const bool wants_details = depth == LOAD_DETAILS;
    unsigned parts = wants_details ? DETAILS_PARTS : BODY_OUTLINE;
    if (program->is_instrumented)
        parts |= MARKS_PARTS;
    const Body *body =
        body_decode(decoder_of(reader, worker), index, parts, wants_details ? reader->metadata : nullptr, error);
    if (!body)
        return false;

    const Marks found = program->is_instrumented ? marks_find(worker->scratch, body, &reader->roles) : (Marks){};
    const Marks *marks = program->is_instrumented ? &found : nullptr;
    if (!body_check(body, error) || (!function->graph && !set_graph(program, body, marks, worker, error)))
        return false;
    if (wants_details)
        function->details =
            details_of_body(worker->arena, body, function->graph, &reader->roles, marks, worker->scratch);
    return true;
}

static uint64_t size_of_function(const Program *program, uint32_t function)
{
    const BlockPlace *body = &module_reader_of(program)->module->definitions.items[function].body;
    return body->end - body->start;
}

static bool index_metadata(Program *program, Error *error)
{
    ModuleReader *reader = module_reader_of(program);
    if (!reader->metadata)
        reader->metadata = metadata_index(program->arena, reader->module, error);
    reader->files.metadata = reader->metadata;
    return reader->metadata != nullptr;
}

static SourceFile find_file(void *context, uint32_t scope)
{
    SourceFiles *files = &((ModuleReader *)context)->files;
    const uint32_t index = source_files_find(files, scope);
    return files->files.items[index];
}

static bool write_code(Program *program, const CodeRequest *request, Writer *out, Error *error)
{
    return index_metadata(program, error) &&
           module_code_write(program, module_reader_of(program)->metadata, request, out, error);
}

static const ProgramSource module_source = {.load = load_function,
                                            .size_of = size_of_function,
                                            .prepare_details = index_metadata,
                                            .find_file = find_file,
                                            .number = llvm_numbering_new,
                                            .find_calls = module_calls_find,
                                            .write_code = write_code};

static bool remove_added_blocks(void *context, size_t function, Worker *worker, Error *)
{
    const Program *program = context;
    const SplitFunction *split = &module_reader_of(program)->splits[function];
    program->functions[function].graph = graph_contract(worker->arena, split->stored, split->added, worker->scratch);
    return true;
}

static bool is_large(const Module *module)
{
    return module->stream.bytes.size > LARGE_MODULE;
}

/* A counter's index depends on every function before it, so these modules are recovered whole. */
static bool recover_edge_instrumented(Program *program, Pass pass, Error *error)
{
    ModuleReader *reader = module_reader_of(program);
    const Module *module = reader->module;
    const Type *types = module->types.items;
    const uint64_t counter_count = types[types[module->globals.items[reader->roles.tables[pass]].type].element].size;
    Arena *scratch = arena_new(program->arena);
    SplitFunction *splits = reader->splits = NEW_ARRAY(scratch, SplitFunction, program->function_count);
    if (!program_load(program, nullptr, 0, LOAD_GRAPHS, error))
        return false;
    if (!recover_added_blocks(splits, program->function_count, pass, counter_count, scratch))
        return fail_as_optimized(module, error, "its %" PRIu64 " edge counters are not where its graphs would put them",
                                 counter_count);
    const bool done =
        pool_run(program->pool, program->function_count, is_large(module), remove_added_blocks, program, error);
    reader->splits = nullptr;
    arena_free(scratch);
    return done;
}

typedef struct {
    const ModuleReader *reader;
    const Numbering **numberings; /* of each function; null where its constants show that an edge was split */
} Unsplit;

static bool number_unsplit(void *context, size_t function, Worker *worker, Error *error)
{
    const Unsplit *unsplit = context;
    const Roles *roles = &unsplit->reader->roles;
    const Body *body =
        body_decode(decoder_of(unsplit->reader, worker), (uint32_t)function, MARKS_PARTS, nullptr, error);
    if (!body)
        return false;
    const Marks marks = marks_find(worker->scratch, body, roles);
    const Graph *stored = graph_of_body(worker->scratch, body, roles, &marks, worker->scratch);
    unsplit->numberings[function] =
        recover_unsplit_numbering(worker->arena, stored, &marks, roles->path_counts[function], worker->scratch);
    return true;
}

/* The largest functions, which hold a quarter of the code; or all those of a small module. */
static IndexList list_sample(const Program *program)
{
    enum { SIZE_CLASSES = 64 };
    uint64_t bits_of_class[SIZE_CLASSES] = {}, total = 0, taken = 0;
    for (uint32_t i = 0; i < program->function_count; i++) {
        bits_of_class[__builtin_clzll(size_of_function(program, i) | 1)] += size_of_function(program, i);
        total += size_of_function(program, i);
    }
    const uint64_t wanted = is_large(module_reader_of(program)->module) ? total / 4 : total;
    int classes = 0;
    while (taken < wanted)
        taken += bits_of_class[classes++];
    IndexList sample = {};
    for (uint32_t i = 0; i < program->function_count; i++)
        if (__builtin_clzll(size_of_function(program, i) | 1) < classes)
            VEC_PUSH(program->arena, sample) = i;
    return sample;
}

/* Whether the functions loaded so far show this many empty blocks of their own, and none that was certainly added. */
static bool seems_split_before(const Program *program, uint64_t least_own_count)
{
    const SplitSigns *signs = module_reader_of(program)->signs;
    uint64_t own_count = 0;
    for (uint32_t i = 0; i < program->function_count; i++) {
        if (signs[i].has_added)
            return false;
        own_count += signs[i].own_count;
    }
    return own_count >= least_own_count;
}

/* After -break-crit-edges the pass has nothing to split, and every block that looks added is the program's own. Only
 * some functions can show that, mostly large ones, so the choice is made for the whole module as it is opened. */
static bool recover_path_instrumented(Program *program, Error *error)
{
    ModuleReader *reader = module_reader_of(program);
    reader->signs = NEW_ARRAY(program->arena, SplitSigns, program->function_count);
    const IndexList sample = list_sample(program);
    if (!program_load(program, sample.items, sample.count, LOAD_GRAPHS, error) ||
        (seems_split_before(program, 1) && !program_load(program, nullptr, 0, LOAD_GRAPHS, error)))
        return false;
    if (!seems_split_before(program, OWN_BLOCKS_THAT_SHOW_SPLITTING))
        return true;
    Unsplit unsplit = {.reader = reader,
                       .numberings = NEW_ARRAY(program->arena, const Numbering *, program->function_count)};
    if (!pool_run(program->pool, program->function_count, is_large(reader->module), number_unsplit, &unsplit, error))
        return false;
    for (uint32_t i = 0; i < program->function_count; i++)
        if (!unsplit.numberings[i])
            return true;
    for (uint32_t i = 0; i < program->function_count; i++)
        set_numbering(&program->functions[i], unsplit.numberings[i]);
    reader->signs = nullptr;
    return true;
}

bool module_may_hide_blocks(const Program *program)
{
    const SplitSigns *signs = module_reader_of(program)->signs;
    for (uint32_t i = 0; signs && i < program->function_count; i++)
        if (signs[i].own_count || signs[i].has_unproven)
            return true;
    return false;
}

typedef struct {
    ModuleReader *reader;
    Module *module;
} Opening;

static bool open_part(void *context, size_t part, Worker *worker, Error *error)
{
    const Opening *opening = context;
    if (part < MODULE_PART_COUNT)
        return module_read_part(worker->arena, opening->module, (ModulePart)part, error);
    /* Damage here is reported if details are really needed, when this is tried again. */
    Error later;
    opening->reader->metadata = metadata_index(worker->arena, opening->module, &later);
    return true;
}

/* With any other linkage, the linker may have taken another copy of the function. */
static bool is_the_only_copy(const Global *function)
{
    enum { LINKAGE_EXTERNAL = 0, LINKAGE_INTERNAL = 3, LINKAGE_PRIVATE = 9 };
    return function->linkage == LINKAGE_EXTERNAL || function->linkage == LINKAGE_INTERNAL ||
           function->linkage == LINKAGE_PRIVATE;
}

Program *module_program_open_as_text(Arena *arena, Input *input, Pool *pool, Error *error)
{
    Module *module = module_begin(arena, input, error);
    if (!module)
        return nullptr;
    ModuleReader *reader = NEW(arena, ModuleReader);
    *reader = (ModuleReader){
        .module = module, .files.arena = arena, .decoders = NEW_ARRAY(arena, BodyDecoder *, pool_size(pool))};
    /* The constants keep one thread busy, so a second has time to index the metadata, which most verbs go on to need.
     */
    const bool uses_threads = is_large(module) && pool_size(pool) > 1;
    if (!pool_run(pool, MODULE_PART_COUNT + (size_t)uses_threads, uses_threads, open_part,
                  &(Opening){.reader = reader, .module = module}, error))
        return nullptr;

    Program *program =
        program_new(arena, pool, module->stream.name, (uint32_t)module->definitions.count, &module_source, reader);
    for (uint32_t i = 0; i < program->function_count; i++) {
        const Global *global = &module->globals.items[module->definitions.items[i].global];
        program->functions[i].symbol = global->name;
        program->functions[i].is_replaceable = !is_the_only_copy(global);
    }
    return program;
}

Program *module_program_open(Arena *arena, Input *input, Pool *pool, Error *error)
{
    Program *program = module_program_open_as_text(arena, input, pool, error);
    if (!program)
        return nullptr;
    Roles *roles = &module_reader_of(program)->roles;
    if (!roles_find(arena, module_reader_of(program)->module, roles, error))
        return nullptr;
    program->main = roles->main;
    program->is_instrumented = roles->passes[0] != PASS_NONE;
    program->is_threaded = roles->is_threaded;
    program->ends_threads = roles->ends_threads;
    const Pass pass = roles_splitting_pass(roles);
    if ((pass == PASS_EDGE || pass == PASS_OPTIMAL_EDGE) && !recover_edge_instrumented(program, pass, error))
        return nullptr;
    return pass != PASS_PATH || recover_path_instrumented(program, error) ? program : nullptr;
}
