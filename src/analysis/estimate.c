/* A best-first search. The queue holds families of paths, each with a bound on its heaviest member. Opening a family
 * takes out its likeliest path, and queues a new family for every turn that this path did not take. */
#include "analysis/estimate.h"

#include "base/sort.h"

/* The search settles for what it has found after queueing this many families, or so many for each path wanted. */
enum { FAMILY_ALLOWANCE = 200000, FAMILIES_FOR_A_PATH = 200 };

/* The best that the rest of a path can do from a block. */
typedef struct {
    double chance;          /* of the likeliest way on */
    double weighted_chance; /* at least any way's chance times its weight */
    uint32_t likeliest_arc;
} Outlook;

typedef struct {
    const ArcFlows *flows;
    Outlook *outlooks;
    RouteDecoder decoder;
} Chart;

typedef enum { FAMILY_FUNCTION, FAMILY_PREFIX, FAMILY_SINGLE } FamilyKind;

typedef struct {
    FamilyKind kind;
    uint32_t function, block; /* where its paths part; NONE at the exit */
    uint64_t number;
    double count, weight; /* of the prefix */
} Family;

typedef struct {
    Profile *profile;
    const ProgramCounts *counts;
    Weight weight;
    Arena *scratch;
    Chart *charts;
    VEC(Family) families;
    Heap queue;
    Estimates *result;
} Search;

/* The entry's arcs carry counts. Every other arc carries a share of its block's. */
static double arc_factor(const ArcFlows *flows, uint32_t block, uint32_t arc)
{
    const double expected = flows->arcs[arc].expected, through = (double)flows->through[block];
    return !block ? expected : expected < through ? expected / through : through > 0;
}

static double arc_weight(const Search *search, const Numbering *numbering, uint32_t block, const Arc *arc)
{
    if (search->weight == WEIGHT_COUNT)
        return !block;
    const bool is_on_path =
        !(arc->joint && arc->target != NONE) && !(arc->kind == ARC_CALL && search->weight == WEIGHT_BRANCHES);
    return is_on_path ? block_weight(numbering->graph, block, search->weight) : 0;
}

static Outlook outlook_of(const Chart *chart, uint32_t block)
{
    return block == NONE ? (Outlook){1, 0, NONE} : chart->outlooks[block];
}

static void survey(const Search *search, Chart *chart)
{
    const Numbering *numbering = chart->flows->numbering;
    chart->outlooks = NEW_ARRAY(search->scratch, Outlook, numbering->graph->block_count);
    chart->decoder = route_decoder_new(search->scratch, numbering, NULL);
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        const Node node = numbering->nodes[block];
        Outlook *outlook = &chart->outlooks[block];
        for (uint32_t index = node.first_arc; index < node.first_arc + node.arc_count; index++) {
            const Arc *arc = &numbering->arcs[index];
            const Outlook next = outlook_of(chart, arc->target);
            const double factor = arc_factor(chart->flows, block, index);
            const double weighted =
                factor * (arc_weight(search, numbering, block, arc) * next.chance + next.weighted_chance);
            outlook->weighted_chance = MAX(outlook->weighted_chance, weighted);
            if (factor * next.chance > outlook->chance)
                *outlook = (Outlook){factor * next.chance, outlook->weighted_chance, index};
        }
    }
}

static void enqueue(Search *search, Family family, double bound)
{
    heap_push(search->scratch, &search->queue, (Keyed){~key_of_real(bound), (uint32_t)search->families.count});
    VEC_PUSH(search->scratch, search->families) = family;
}

static void enqueue_prefix(Search *search, Family family)
{
    const Outlook outlook = outlook_of(&search->charts[family.function], family.block);
    family.kind = family.block == NONE ? FAMILY_SINGLE : FAMILY_PREFIX;
    if (family.count * outlook.chance > 0)
        enqueue(search, family, family.count * (family.weight * outlook.chance + outlook.weighted_chance));
}

static void open_function(Search *search, uint32_t function)
{
    Profile *profile = search->profile;
    Chart *chart = &search->charts[function];
    if (search->counts->kind == KIND_PATH) {
        size_t count;
        const Path *paths = profile_paths_of(profile, function, &count);
        chart->flows = arc_flows_of_paths(search->scratch, paths, count);
    } else {
        Program *program = profile->program;
        const Numbering *numbering = program_numbering(program, function, false, program->arena, search->scratch);
        if (numbering->is_early)
            numbering = program->source->number(profile->arena, numbering->graph, false, search->scratch);
        if (!numbering->has_escaped)
            chart->flows = arc_flows_of_counts(search->scratch, numbering, &search->counts->functions[function]);
    }
    search->result->skipped += !chart->flows;
    if (chart->flows) {
        survey(search, chart);
        enqueue_prefix(search, (Family){.function = function, .count = 1});
    }
}

static void open_prefix(Search *search, Family family)
{
    const Chart *chart = &search->charts[family.function];
    const Numbering *numbering = chart->flows->numbering;
    while (family.block != NONE) {
        const Family here = family;
        const Node node = numbering->nodes[here.block];
        for (uint32_t index = node.first_arc; index < node.first_arc + node.arc_count; index++) {
            const Arc *arc = &numbering->arcs[index];
            const Family next = {FAMILY_PREFIX,
                                 here.function,
                                 arc->target,
                                 here.number + arc->first,
                                 here.count * arc_factor(chart->flows, here.block, index),
                                 here.weight + arc_weight(search, numbering, here.block, arc)};
            if (index == chart->outlooks[here.block].likeliest_arc)
                family = next;
            else
                enqueue_prefix(search, next);
        }
    }
    enqueue_prefix(search, family);
}

static void emit(Search *search, Family family)
{
    Arena *arena = search->profile->arena;
    Chart *chart = &search->charts[family.function];
    Route *route = NEW(arena, Route);
    *route = route_decode(&chart->decoder, family.number);
    const Bounds bounds = arc_flows_bound(chart->flows, route);
    const uint64_t rounded =
        family.count < (double)bounds.most.value ? (uint64_t)(family.count + 0.5) : bounds.most.value;
    const uint64_t period = route->numbering->period;
    const Path path = {.function = family.function,
                       .number = period ? family.number % period : family.number,
                       .count = MAX(rounded, bounds.least.value),
                       .notes = chart->flows->notes | NOTE_ESTIMATED,
                       .reading_count = 1,
                       .readings = route};
    VEC_PUSH(arena, search->result->list) = (Estimate){path, family.number, family.count * family.weight, bounds};
}

bool estimate_paths(Profile *profile, Kind kind, Weight weight, const Filter *filter, size_t wanted,
                    Estimates *estimates, Error *error)
{
    Program *program = profile->program;
    Search search = {profile, profile_count(profile, kind, kind == KIND_PATH ? COUNT_TOTALS : COUNT_BLOCKS, error),
                     weight, .result = estimates};
    if (!search.counts)
        return false;
    *estimates = (Estimates){.is_complete = true};
    search.scratch = arena_new(profile->arena);
    search.charts = NEW_ARRAY(search.scratch, Chart, program->function_count);
    /* A path has at least as many instructions as anything else, so a function's executed instructions bound any flow
     * in it. */
    for (uint32_t function = 0; function < program->function_count; function++) {
        const FunctionCounts *counts = &search.counts->functions[function];
        if (counts->has_run && function_is_kept(filter, program, function))
            enqueue(&search, (Family){FAMILY_FUNCTION, function}, (double)counts->instructions.value);
    }
    const uint64_t allowance = MIN(FAMILY_ALLOWANCE + saturating_multiply(wanted, FAMILIES_FOR_A_PATH), INT32_MAX);
    while (search.queue.count && estimates->list.count < wanted) {
        const Family family = search.families.items[heap_pop(&search.queue).index];
        if (family.kind == FAMILY_SINGLE)
            emit(&search, family);
        else if (family.kind == FAMILY_FUNCTION)
            open_function(&search, family.function);
        else if (search.families.count < allowance)
            open_prefix(&search, family);
        else
            estimates->is_complete = false;
    }
    estimates->is_complete &= !search.queue.count;
    arena_free(search.scratch);
    return true;
}

/* Every path starts at the entry, after a back edge or after a cut. */
static Count count_paths(const Numbering *numbering, const FunctionCounts *counts)
{
    Count total = counts->calls;
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->nodes[0].arc_count; arc++) {
        Count edge = arc->joint ? counts->edges[arc->edge] : (Count){0};
        total = count_add(total, edge.notes & NOTE_PARALLEL ? (Count){edge.value} : edge);
    }
    return total;
}

bool estimate_total_flow(Profile *profile, Kind kind, Weight weight, const Filter *filter, Count *total, Error *error)
{
    Program *program = profile->program;
    const ProgramCounts *all = profile_count(profile, kind, COUNT_BLOCKS, error);
    if (!all)
        return false;
    Arena *scratch = arena_new(profile->arena);
    *total = (Count){0};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const FunctionCounts *counts = &all->functions[function];
        const Graph *graph = program->functions[function].graph;
        if (!counts->has_run || !function_is_kept(filter, program, function))
            continue;
        if (weight == WEIGHT_COUNT)
            *total = count_add(
                *total, count_paths(program_numbering(program, function, false, program->arena, scratch), counts));
        else if (weight == WEIGHT_INSTRUCTIONS)
            *total = count_add(*total, counts->instructions);
        for (uint32_t block = 0; weight == WEIGHT_BRANCHES && block < graph->block_count; block++)
            *total = count_add(*total, count_scale(counts->blocks[block], block_weight(graph, block, weight)));
        arena_reset(scratch);
    }
    arena_free(scratch);
    return true;
}
