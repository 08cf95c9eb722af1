#include "analysis/diff.h"

#include "base/sort.h"
#include "model/counts.h"
#include "model/routes.h"

#include <assert.h>

typedef struct {
    Profile *profile;
    const ProgramCounts *counts; /* null if the paths alone will do */
    UnitList *units;
    size_t unknown_count; /* of the units whose flow is unknown */
} Side;

typedef struct {
    Arena *arena, *scratch;
    Diff *diff;
    const Filter *filter;
    Side sides[SIDE_COUNT];
} Lister;

const char *unit_kind_name(UnitKind unit)
{
    static const char *const names[] = {[UNIT_PATH] = "path", [UNIT_BLOCK] = "block", [UNIT_COUNTER] = "counter"};
    return names[unit];
}

/* Gives the unit its flow, and lists it. */
static void add_unit(Lister *lister, Side *side, Unit unit, Count flow)
{
    side->unknown_count += !count_is_known(flow);
    flow = count_known_part(flow);
    lister->diff->summary.notes |= flow.notes;
    unit.flow = (double)flow.value;
    VEC_PUSH(lister->arena, *side->units) = unit;
}

/* A route may have run under different numbers in the two profiles, so it goes by the lowest that it has. */
static void add_routes(Lister *lister, Side *side, uint32_t group, uint32_t function)
{
    size_t count;
    const Path *paths = profile_routes_of(side->profile, function, &count);
    const Program *program = side->profile->program;
    Twins twins = {};
    if (program && count)
        twins = twins_find(lister->scratch, program->functions[function].numberings[side->profile->is_early]);
    Keyed *order = NEW_RAW_ARRAY(lister->scratch, Keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        const Route *route = program ? path_route(&paths[i]) : nullptr;
        order[i] = (Keyed){.key = route ? route_identity(route, &twins) : paths[i].number, .index = i};
    }
    sort_keyed(lister->scratch, order, count);
    for (size_t i = 0; i < count; i++) {
        const Path *path = &paths[order[i].index];
        const Unit unit = {.group = group,
                           .number = order[i].key,
                           .function = function,
                           .count = {.value = path->count, .notes = path->notes},
                           .subject = path};
        add_unit(lister, side, unit, path_flow(path, lister->diff->summary.weight));
    }
}

static Count block_flow(const Side *side, uint32_t function, uint32_t block, Weight weight)
{
    const Graph *graph = side->profile->program->functions[function].graph;
    const Count count = side->counts->functions[function].blocks[block];
    if (!count_is_known(count))
        return (Count){.notes = count.notes};
    return count_scale(count, weight == WEIGHT_COUNT ? 1 : block_weight(graph, block, weight));
}

static void add_blocks(Lister *lister, Side *side, uint32_t group, uint32_t function)
{
    assert(side->counts);
    for (uint32_t block = 0; block < side->profile->program->functions[function].graph->block_count; block++) {
        const Count count = side->counts->functions[function].blocks[block];
        const Unit unit = {.group = group,
                           .number = block,
                           .function = function,
                           .is_doubtful = !count_is_known(count) || !count.value,
                           .count = count};
        if (count_may_be_positive(count))
            add_unit(lister, side, unit, block_flow(side, function, block, lister->diff->summary.weight));
    }
}

/* The function's flow is that of its units, so the shares are the same as if it were compared by those. */
static void add_total(Lister *lister, Side *side, uint32_t group, uint32_t function)
{
    const DiffSummary *summary = &lister->diff->summary;
    const FunctionCounts *counts = &side->counts->functions[function];
    Count flow = {};
    if (summary->unit == UNIT_PATH) {
        size_t count;
        const Path *paths = profile_routes_of(side->profile, function, &count);
        for (size_t i = 0; i < count; i++)
            count_add_to(&flow, path_flow(&paths[i], summary->weight));
    } else {
        for (uint32_t block = 0; block < side->profile->program->functions[function].graph->block_count; block++)
            count_add_to(&flow, block_flow(side, function, block, summary->weight));
    }
    const Unit unit = {.group = group,
                       .function = function,
                       .is_total = true,
                       .is_doubtful = !counts->has_run,
                       .count = counts->calls};
    add_unit(lister, side, unit, flow);
}

static void add_parts(Lister *lister, Side *side, uint32_t group, uint32_t function)
{
    if (lister->diff->summary.unit == UNIT_PATH)
        add_routes(lister, side, group, function);
    else
        add_blocks(lister, side, group, function);
    arena_reset(lister->scratch);
}

static void list_counters(Lister *lister, Side *side, Kind kind)
{
    const Counters *counters = &side->profile->counters[kind];
    for (uint32_t i = 0; i < counters->count; i++)
        if (counters->sums[i] && !counter_is_unmeasured(counters, i) && function_is_kept(lister->filter, nullptr, i))
            add_unit(lister, side, (Unit){.number = i, .count = counter_at(counters, i)}, counter_at(counters, i));
}

/* For one program, or none: a function is itself on both sides. */
static void list_functions(Lister *lister, Side *side)
{
    Program *program = side->profile->program;
    if (lister->diff->summary.unit == UNIT_BLOCK) {
        assert(side->counts);
        for (uint32_t function = 0; function < program->function_count; function++)
            if (function_may_have_run(&side->counts->functions[function]) &&
                function_is_kept(lister->filter, program, function))
                add_parts(lister, side, function, function);
        return;
    }
    const PathList *routes = &side->profile->routes;
    for (size_t i = 0; i < routes->count; i++) {
        const uint32_t function = routes->items[i].function;
        if ((!i || routes->items[i - 1].function != function) && function_is_kept(lister->filter, program, function))
            add_parts(lister, side, function, function);
    }
}

static bool takes_part(const Lister *lister, FunctionPair pair, size_t side)
{
    const uint32_t function = pair.functions[side];
    return function != NONE && function_may_have_run(&lister->sides[side].counts->functions[function]) &&
           function_is_kept(lister->filter, lister->diff->programs[side], function);
}

static bool find_fate(const Lister *lister, FunctionPair pair, Fate *fate, Error *error)
{
    Program *const *programs = lister->diff->programs;
    bool is_unchanged;
    if (!pair_has_one_graph(pair, programs, &is_unchanged, error))
        return false;
    /* Early termination, or another compiler, can number the same graph otherwise. */
    if (is_unchanged && lister->diff->summary.unit == UNIT_PATH) {
        const Numbering *numberings[SIDE_COUNT];
        for (size_t side = 0; side < SIDE_COUNT; side++)
            numberings[side] =
                program_numbering(programs[side], pair.functions[side], lister->sides[side].profile->is_early,
                                  programs[side]->arena, lister->scratch);
        is_unchanged = numberings_agree(numberings[SIDE_OLD], numberings[SIDE_NEW]);
    }
    if (pair.functions[SIDE_OLD] == NONE)
        *fate = FATE_ADDED;
    else if (pair.functions[SIDE_NEW] == NONE)
        *fate = FATE_REMOVED;
    else
        *fate = is_unchanged ? FATE_UNCHANGED : FATE_CHANGED;
    return true;
}

static bool list_two_programs(Lister *lister, Error *error)
{
    Diff *diff = lister->diff;
    FunctionPairs pairs;
    if (!functions_match(lister->arena, diff->programs, &pairs, error))
        return false;
    diff->fates = NEW_ARRAY(lister->arena, Fate, pairs.count);
    for (uint32_t group = 0; group < pairs.count; group++) {
        const FunctionPair pair = pairs.items[group];
        if (!takes_part(lister, pair, SIDE_OLD) && !takes_part(lister, pair, SIDE_NEW))
            continue;
        if (!find_fate(lister, pair, &diff->fates[group], error))
            return false;
        diff->summary.fates[diff->fates[group]]++;
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            if (!takes_part(lister, pair, side))
                continue;
            if (diff->fates[group] == FATE_UNCHANGED)
                add_parts(lister, &lister->sides[side], group, pair.functions[side]);
            else
                add_total(lister, &lister->sides[side], group, pair.functions[side]);
        }
    }
    return true;
}

static bool check_comparable(const DiffSummary *summary, Profile *const profiles[SIDE_COUNT], Kind kind, Error *error)
{
    const Profile *old = profiles[SIDE_OLD], *new = profiles[SIDE_NEW];
    const char *cause = nullptr;
    if (!old->program != !new->program)
        cause = "only one of them describes its program";
    else if (summary->unit == UNIT_PATH && !summary->has_two_programs && old->is_early != new->is_early)
        cause = "only one has paths that must be numbered for early termination; if both do, say --early-termination";
    else if (summary->unit == UNIT_COUNTER && !(old->kinds & new->kinds))
        cause = "they have no kind of counter in common; give the module, to compare their blocks";
    else if (summary->unit == UNIT_COUNTER && kind != KIND_TRACE &&
             old->counters[kind].count != new->counters[kind].count)
        cause = "their numbers of counters do not match, so they are of different programs";
    return !cause || FAIL(error, STATUS_MISFIT, "%s and %s cannot be compared: %s", profile_name(old).data,
                          profile_name(new).data, cause);
}

static Text first_program_name(const Profile *profile)
{
    assert(profile->kinds);
    const Run *run = profile->runs.items;
    while (!run->used)
        run++;
    return run_program_name(profile, run);
}

static bool prepare_side(const DiffSummary *summary, Side *side, Error *error)
{
    if (summary->unit == UNIT_BLOCK)
        return (side->counts = profile_count_for(side->profile, FOR_BLOCKS, COUNT_BLOCKS, error));
    if (summary->unit == UNIT_PATH)
        profile_routes(side->profile);
    return !summary->has_two_programs || (side->counts = profile_count(side->profile, KIND_PATH, COUNT_TOTALS, error));
}

bool diff_compute(Diff *diff, Profile *const profiles[SIDE_COUNT], Weight weight, const Filter *filter, Notes *notes,
                  Error *error)
{
    Profile *old = profiles[SIDE_OLD], *new = profiles[SIDE_NEW];
    const Kind shared = kind_best_for(FOR_PATHS, old->kinds & new->kinds);
    *diff = (Diff){.summary = {.unit = UNIT_PATH, .weight = weight, .has_two_programs = old->program != new->program},
                   .programs = {[SIDE_OLD] = old->program, [SIDE_NEW] = new->program}};
    DiffSummary *summary = &diff->summary;
    if (shared != KIND_PATH)
        summary->unit = old->program ? UNIT_BLOCK : UNIT_COUNTER;
    if (!check_comparable(summary, profiles, shared, error))
        return false;
    if (filter && summary->unit == UNIT_COUNTER && shared != KIND_FUNCTION)
        return FAIL(error, STATUS_USAGE,
                    "--function and --exclude need the module to tell which function each %s counter belongs to",
                    kind_names[shared]);
    if (!summary->has_two_programs && !text_equal(first_program_name(old), first_program_name(new)))
        notes_add(notes, "the profiles name different programs, '%.*s' and '%.*s'", TEXT_ARGS(first_program_name(old)),
                  TEXT_ARGS(first_program_name(new)));

    UnitList units[SIDE_COUNT] = {};
    Lister lister = {.arena = old->arena, .scratch = arena_new(old->arena), .diff = diff, .filter = filter};
    for (size_t i = 0; i < SIDE_COUNT; i++) {
        Side *side = &lister.sides[i];
        *side = (Side){.profile = profiles[i], .units = &units[i]};
        if (!prepare_side(summary, side, error))
            return false;
        if (summary->unit == UNIT_COUNTER)
            list_counters(&lister, side, shared);
        else if (!summary->has_two_programs)
            list_functions(&lister, side);
    }
    if (summary->has_two_programs && !list_two_programs(&lister, error))
        return false;
    arena_free(lister.scratch);
    for (const Side *side = lister.sides; side < lister.sides + SIDE_COUNT; side++)
        if (side->unknown_count)
            notes_add(notes, "%s: the flow of %zu %s%s is unknown, and is left out of the shares",
                      profile_name(side->profile).data, side->unknown_count, unit_kind_name(summary->unit),
                      plural(side->unknown_count));
    summary->comparison = compare_units(old->arena, units, &diff->changes);
    return true;
}
