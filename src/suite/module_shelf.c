#include "suite/module_shelf.h"

#include "legacy/counter_fit.h"

enum { MODULES_KEPT_OPEN = 8 };

typedef struct {
    Arena *arena; /* null in an empty slot */
    uint32_t module;
    uint64_t last_use; /* 0 in an empty slot */
    Program *program;  /* null if it cannot be read */
    Error error;
} Slot;

struct ModuleShelf {
    Arena *arena;
    const SuiteFileList *modules;
    Slot slots[MODULES_KEPT_OPEN];
    uint64_t uses;
    uint32_t pinned;
    ModuleOutline **outlines; /* each null until it is needed */
};

ModuleShelf *shelf_new(Arena *arena, const SuiteFileList *modules)
{
    ModuleShelf *shelf = NEW(arena, ModuleShelf);
    shelf->arena = arena;
    shelf->modules = modules;
    shelf->pinned = NONE;
    shelf->outlines = NEW_ARRAY(arena, ModuleOutline *, modules->count);
    return shelf;
}

static Program *read_module(Arena *arena, const SuiteFile *file, Error *error)
{
    Input *input = input_open(arena, file->path.data, error);
    if (!input || !file_type_require_usable(input, file_type_of(input), error))
        return nullptr;
    return module_program_open(arena, input, pool_new(arena, 1), error);
}

static Slot *find_slot(ModuleShelf *shelf, uint32_t module)
{
    for (Slot *slot = shelf->slots; slot < shelf->slots + MODULES_KEPT_OPEN; slot++)
        if (slot->arena && slot->module == module)
            return slot;
    return nullptr;
}

static void empty_slot(Slot *slot)
{
    arena_free(slot->arena);
    slot->arena = nullptr;
    slot->last_use = 0;
}

static Slot *take_stalest_slot(ModuleShelf *shelf)
{
    const Slot *pinned = find_slot(shelf, shelf->pinned);
    Slot *stalest = shelf->slots + (pinned == shelf->slots);
    for (Slot *slot = shelf->slots; slot < shelf->slots + MODULES_KEPT_OPEN; slot++)
        if (slot != pinned && slot->last_use < stalest->last_use)
            stalest = slot;
    empty_slot(stalest);
    return stalest;
}

Program *shelf_open(ModuleShelf *shelf, uint32_t module, Error *error)
{
    Slot *slot = find_slot(shelf, module);
    if (!slot) {
        slot = take_stalest_slot(shelf);
        slot->arena = arena_new(shelf->arena);
        slot->module = module;
        slot->program = read_module(slot->arena, &shelf->modules->items[module], &slot->error);
    }
    slot->last_use = ++shelf->uses;
    if (!slot->program)
        *error = slot->error;
    return slot->program;
}

void shelf_pin(ModuleShelf *shelf, uint32_t module)
{
    shelf->pinned = module;
}

void shelf_close_all(ModuleShelf *shelf)
{
    for (size_t i = 0; i < MODULES_KEPT_OPEN; i++)
        empty_slot(&shelf->slots[i]);
    shelf->pinned = NONE;
}

static KindSet instrumented_kinds(const Roles *roles)
{
    static const Kind kinds[PASS_COUNT] = {
        [PASS_PATH] = KIND_PATH,   [PASS_EDGE] = KIND_EDGE,         [PASS_OPTIMAL_EDGE] = KIND_OPTIMAL_EDGE,
        [PASS_BLOCK] = KIND_BLOCK, [PASS_FUNCTION] = KIND_FUNCTION, [PASS_TRACE] = KIND_TRACE};
    KindSet set = 0;
    for (size_t i = 0; i < PASS_COUNT && roles->passes[i] != PASS_NONE; i++)
        set |= KIND_BIT(kinds[roles->passes[i]]);
    return set;
}

/* Beside the graphs, the tests of fit go by which calls there are, and by how the program can end. */
static uint64_t hash_behaviour(const Program *program, const ModuleOutline *outline)
{
    const ModuleReader *reader = module_reader_of(program);
    const uint8_t traits[] = {outline->instrumented, program->is_threaded, reader->roles.may_exit,
                              reader->module->types.is_old};
    uint64_t hash = outline->likeness.exact ^ text_hash((Text){.data = (const char *)traits, .length = sizeof traits});
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        hash = scramble(
            hash ^ text_hash((Text){.data = (const char *)graph->calls, .length = graph->call_count * sizeof(Call)}));
        hash = scramble(hash ^ text_hash((Text){.data = (const char *)graph->blocks,
                                                .length = graph->block_count * sizeof(Block)}));
    }
    return hash;
}

static bool find_limits(Arena *arena, Program *program, ModuleOutline *outline, Arena *scratch)
{
    Error error;
    if (!program_number_all(program, false, &error) || !program_number_all(program, true, &error))
        return false;
    uint64_t *limits = NEW_ARRAY(arena, uint64_t, program->function_count);
    for (uint32_t function = 0; function < program->function_count; function++) {
        for (size_t is_early = 0; is_early <= 1; is_early++) {
            const Numbering *numbering = program->functions[function].numberings[is_early];
            limits[function] = MAX(limits[function], numbering->has_escaped ? UINT64_MAX : numbering->possible);
        }
    }
    for (Kind kind = KIND_EDGE; kind < KIND_COUNT; kind++) {
        Counters counters = {};
        if (!counters_lay_out(&(Fit){.program = program, .arena = scratch}, kind, SIZE_MAX, &counters, &error))
            return false;
        outline->counter_counts[kind] = counters.count;
    }
    outline->path_limits = limits;
    return true;
}

/* A module that is not open is read on the side, so that which ones are open does not depend on what is known. */
static void examine(ModuleShelf *shelf, uint32_t module, bool wants_limits)
{
    Arena *scratch = arena_new(shelf->arena);
    const Slot *slot = find_slot(shelf, module);
    Error error;
    Program *program = slot ? slot->program : read_module(scratch, &shelf->modules->items[module], &error);
    ModuleOutline *outline = shelf->outlines[module];
    outline->is_readable = program && program_likeness(program, &outline->likeness, &error) &&
                           (!wants_limits || find_limits(shelf->arena, program, outline, scratch));
    if (outline->is_readable) {
        outline->instrumented = instrumented_kinds(&module_reader_of(program)->roles);
        outline->function_count = program->function_count;
        outline->behaviour = hash_behaviour(program, outline);
    }
    arena_free(scratch);
}

static const ModuleOutline *outline_of(ModuleShelf *shelf, uint32_t module, bool wants_limits)
{
    ModuleOutline **outline = &shelf->outlines[module];
    if (!*outline) {
        *outline = NEW(shelf->arena, ModuleOutline);
        examine(shelf, module, wants_limits);
    } else if (wants_limits && (*outline)->is_readable && !(*outline)->path_limits) {
        examine(shelf, module, true);
    }
    return *outline;
}

const ModuleOutline *shelf_outline(ModuleShelf *shelf, uint32_t module)
{
    return outline_of(shelf, module, false);
}

bool shelf_may_fit(ModuleShelf *shelf, uint32_t module, const Run *run, const RunOutline *outline)
{
    const ModuleOutline *own = outline_of(shelf, module, true);
    const Kind kind = kind_best_for(FOR_PATHS, run->kinds);
    if (!own->is_readable || run->kinds != KIND_BIT(kind) || kind == KIND_TRACE)
        return true;
    /* Before LLVM 2.6, no edge counter stands for a function's entry. */
    if (kind != KIND_PATH)
        return run->size == own->counter_counts[kind] ||
               (kind == KIND_EDGE && (size_t)run->size + own->function_count == own->counter_counts[kind]);
    /* From the last back, since the highest function is the likeliest to be missing. */
    for (size_t i = outline->highest_paths.count; i--;) {
        const HighestPath highest = outline->highest_paths.items[i];
        if (highest.function >= own->function_count || highest.number >= own->path_limits[highest.function])
            return false;
    }
    return true;
}
