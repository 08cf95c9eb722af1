#include "recorded/program.h"

#include "packet/recording.h"

/* Past this many graphs for one definition, more copies are not compared. It keeps the work linear. */
enum { MOST_VARIANTS = 64 };

/* The copy that describes a function: one that ran, if any did. */
typedef struct {
    const ProgramUnit *unit;
    const UnitFunction *code;
    bool has_run;
    uint32_t next_variant; /* another function from the same definition, or NONE */
} Exemplar;

typedef struct {
    Arena *arena;
    VEC(Exemplar) functions;
    VEC(SourceFile) files;
    Map by_definition, by_symbol;
} Reader;

static bool is_local(const UnitFunction *code)
{
    return code->flags & RECORDED_FUNCTION_IS_LOCAL;
}

static bool have_same_shape(const UnitFunction *a, const UnitFunction *b)
{
    return a->possible == b->possible && a->shape.size == b->shape.size &&
           !memcmp(a->shape.data, b->shape.data, a->shape.size);
}

static uint32_t add_function(Reader *reader, Exemplar exemplar)
{
    VEC_PUSH(reader->arena, reader->functions) = exemplar;
    return (uint32_t)reader->functions.count - 1;
}

static uint32_t join(Reader *reader, uint32_t function, Exemplar copy)
{
    Exemplar *exemplar = &reader->functions.items[function];
    copy.next_variant = exemplar->next_variant;
    if (copy.has_run && !exemplar->has_run)
        *exemplar = copy;
    return function;
}

/* The linker keeps one copy of a function that is not local. So one that never ran gives way even to another graph. */
static uint32_t find_function(Reader *reader, Exemplar copy, uint64_t definition)
{
    const uint32_t first =
        map_get_or_put(reader->arena, &reader->by_definition, definition, (uint32_t)reader->functions.count);
    if (first == reader->functions.count)
        return add_function(reader, copy);
    uint32_t variant = first;
    for (int i = 0; variant != NONE && i < MOST_VARIANTS; i++, variant = reader->functions.items[variant].next_variant)
        if (have_same_shape(reader->functions.items[variant].code, copy.code))
            return join(reader, variant, copy);
    if (!is_local(copy.code) && !(copy.has_run && reader->functions.items[first].has_run))
        return join(reader, first, copy);
    copy.next_variant = reader->functions.items[first].next_variant;
    const uint32_t added = add_function(reader, copy);
    reader->functions.items[first].next_variant = added;
    return added;
}

static uint64_t path_hash(const SourceFile *file, Arena *scratch)
{
    if (file->name.data[0] == '/')
        return text_hash(file->name);
    return text_hash(text_format(scratch, "%s/%s", file->directory.data, file->name.data));
}

static void add_unit(Reader *reader, ProgramUnit *unit, Arena *scratch)
{
    uint64_t *paths = NEW_ARRAY(scratch, uint64_t, (size_t)unit->unit.file_count + 1);
    unit->first_file = (uint32_t)reader->files.count;
    for (uint32_t i = 0; i < unit->unit.file_count; i++) {
        VEC_PUSH(reader->arena, reader->files) = unit->unit.files[i];
        paths[i + 1] = path_hash(&unit->unit.files[i], scratch);
    }
    for (uint32_t i = 0; i < unit->unit.function_count; i++) {
        const UnitFunction *code = &unit->unit.functions[i];
        FunctionCopy *copy = &unit->copies[i];
        const Exemplar exemplar = {.unit = unit, .code = code, .has_run = copy->has_run, .next_variant = NONE};
        const uint64_t symbol = text_hash(code->symbol);
        const uint64_t place = recording_mix(paths[code->file], 2 * (uint64_t)code->line + is_local(code));
        if (is_local(code) && !code->line)
            copy->function = add_function(reader, exemplar);
        else if (code->flags & RECORDED_FUNCTION_IS_WEAK)
            copy->function = find_function(reader, exemplar, symbol);
        else
            copy->function = find_function(reader, exemplar, recording_mix(symbol, place));
    }
}

/* A weak definition shares its symbol with the one that replaced it, so those that ran get the first claim. */
static void index_symbols(Reader *reader, bool has_run)
{
    for (uint32_t i = 0; i < reader->functions.count; i++) {
        const Exemplar *function = &reader->functions.items[i];
        if (!is_local(function->code) && function->has_run == has_run)
            map_get_or_put(reader->arena, &reader->by_symbol, text_hash(function->code->symbol), i);
    }
}

static void resolve_calls(const Reader *reader, const ProgramUnit *unit, Graph *graph)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < graph->call_count; i++) {
        Call call = graph->calls[i];
        if (call.callee < unit->unit.function_count)
            call.callee = unit->copies[call.callee].function;
        else
            call.callee =
                map_get(&reader->by_symbol, text_hash(unit->unit.imports[call.callee - unit->unit.function_count]));
        if (call.callee != NONE)
            graph->calls[kept++] = call;
    }
    graph->call_count = kept;
}

static bool load(Program *program, uint32_t index, LoadDepth depth, Worker *worker, Error *error)
{
    const Reader *reader = program->reader;
    const Exemplar *exemplar = &reader->functions.items[index];
    const ProgramUnit *unit = exemplar->unit;
    Function *function = &program->functions[index];
    if (!function->graph) {
        Graph *graph;
        const Numbering *numbering =
            unit_decode_graph(worker->arena, &unit->unit, exemplar->code, &graph, worker->scratch);
        if (!numbering)
            return origin_fail(unit->origin, "unit", error);
        resolve_calls(reader, unit, graph);
        function->graph = graph;
        function->numberings[false] = function->numberings[true] = numbering;
    }
    if (depth == LOAD_GRAPHS)
        return true;
    function->details =
        unit_decode_details(worker->arena, &unit->unit, exemplar->code, function->graph, unit->first_file);
    return function->details || origin_fail(unit->origin, "unit", error);
}

static uint64_t size_of(const Program *program, uint32_t function)
{
    const UnitFunction *code = ((const Reader *)program->reader)->functions.items[function].code;
    return 8 * ((uint64_t)code->shape.size + code->contents.size);
}

static SourceFile find_file(void *reader, uint32_t key)
{
    return ((Reader *)reader)->files.items[key];
}

static const ProgramSource source = {.load = load, .size_of = size_of, .find_file = find_file};

Program *recorded_program_new(Arena *arena, Pool *pool, const char *name, ProgramUnit *units, size_t unit_count)
{
    Reader *reader = NEW(arena, Reader);
    reader->arena = arena;
    Arena *scratch = arena_new(arena);
    for (size_t i = 0; i < unit_count; i++) {
        add_unit(reader, &units[i], scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    index_symbols(reader, true);
    index_symbols(reader, false);

    Program *program = program_new(arena, pool, name, (uint32_t)reader->functions.count, &source, reader);
    for (uint32_t i = 0; i < program->function_count; i++)
        program->functions[i].symbol = text_copy(arena, reader->functions.items[i].code->symbol);
    program->main = map_get(&reader->by_symbol, text_hash(text_of("main")));
    return program;
}
