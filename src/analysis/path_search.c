/* A best-first search. The queue holds families of paths, each with a bound on its heaviest member. Opening a family
 * takes out its likeliest path, and queues a new family for every turn that this path did not take. */
#include "analysis/path_search.h"

#include "base/sort.h"

/* The search opens no more families once it has queued this many, and so many for each path that it has given. */
enum { FAMILY_ALLOWANCE = 200000, FAMILIES_FOR_A_PATH = 200, MOST_COUNTED_PREFIXES = 1 << 20 };

/* How many of a flow's last bits are rounding. */
enum { NOISY_BITS = 20 };

/* Above any count, for a potential that nothing has limited yet. */
constexpr double unlimited = 1e30;

/* The start of a path: its guessed count and its weight so far. */
typedef struct {
    double count, weight;
} Prefix;

/* The best that the rest of a path can do from a block. */
typedef struct {
    double count;   /* the greatest share, or potential, of any way on */
    double flow;    /* at least any way's count times its weight */
    double longest; /* the greatest weight */
    uint32_t likeliest_arc;
} Outlook;

typedef struct {
    const ArcFlows *flows; /* null if the function allows no guess */
    Outlook *outlooks;
    bool is_open;
} Chart;

typedef enum { FAMILY_FUNCTION, FAMILY_PREFIX, FAMILY_SINGLE } FamilyKind;

typedef struct {
    uint64_t level;  /* of its bound */
    uint64_t number; /* its lowest */
    Prefix prefix;
    uint32_t function, block; /* where its paths part */
    FamilyKind kind;
} Family;

struct PathSearch {
    SearchGoal goal;
    const ProgramCounts *counts;
    Arena *arena;
    Chart *charts;
    VEC(Family) queue; /* a binary heap */
    uint64_t allowance;
    uint32_t skipped;
    bool has_given_up;
};

uint64_t flow_level(double flow)
{
    return ((key_of_real(flow) >> (NOISY_BITS - 1)) + 1) >> 1;
}

static bool comes_first(const Family *a, const Family *b)
{
    if (a->level != b->level)
        return a->level > b->level;
    return a->function != b->function ? a->function < b->function : a->number < b->number;
}

static void enqueue(PathSearch *search, Family family)
{
    VEC_RESERVE(search->arena, search->queue, 1);
    Family *heap = search->queue.items;
    size_t place = search->queue.count++;
    for (; place && comes_first(&family, &heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = family;
    search->allowance -= search->allowance > 0;
}

static Family dequeue(PathSearch *search)
{
    Family *heap = search->queue.items;
    const Family first = heap[0], last = heap[--search->queue.count];
    size_t place = 0;
    for (size_t child; (child = 2 * place + 1) < search->queue.count; place = child) {
        child += child + 1 < search->queue.count && comes_first(&heap[child + 1], &heap[child]);
        if (!comes_first(&heap[child], &last))
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return first;
}

static Prefix empty_prefix(const PathSearch *search)
{
    return (Prefix){.count = search->goal.guess == GUESS_POTENTIAL ? unlimited : 1};
}

static double arc_weight(const PathSearch *search, const Numbering *numbering, uint32_t block, const Arc *arc)
{
    const Weight weight = search->goal.weight;
    if (weight == WEIGHT_COUNT)
        return !block;
    if (arc_starts_at_joint(arc) || (arc->kind == ARC_CALL && weight == WEIGHT_BRANCHES))
        return 0;
    return block_weight(numbering->graph, block, weight);
}

/* Taking branches to be independent, the entry's arcs carry counts, and every other arc a share of its block's. */
static Prefix extend(const PathSearch *search, const ArcFlows *flows, Prefix prefix, uint32_t block, const Arc *arc)
{
    const ArcFlow flow = flows->arcs[arc - flows->numbering->arcs];
    const double through = (double)flows->through[block];
    if (search->goal.guess == GUESS_POTENTIAL)
        prefix.count = MIN(prefix.count, (double)flow.most);
    else if (!block)
        prefix.count *= flow.expected;
    else
        prefix.count *= flow.expected < through ? flow.expected / through : through > 0;
    prefix.weight += arc_weight(search, flows->numbering, block, arc);
    return prefix;
}

/* The best that paths can do which start with this prefix and go on from this block. */
static Outlook outlook_after(const PathSearch *search, const Chart *chart, Prefix prefix, uint32_t block)
{
    if (block == NONE)
        return (Outlook){.count = prefix.count, .flow = prefix.count * prefix.weight, .longest = prefix.weight};
    const Outlook rest = chart->outlooks[block];
    Outlook outlook = {.longest = prefix.weight + rest.longest};
    if (search->goal.guess == GUESS_POTENTIAL) {
        outlook.count = MIN(prefix.count, rest.count);
        outlook.flow = outlook.count * prefix.weight + MIN(prefix.count * rest.longest, rest.flow);
    } else {
        outlook.count = prefix.count * rest.count;
        outlook.flow = outlook.count * prefix.weight + prefix.count * rest.flow;
    }
    return outlook;
}

static void survey(const PathSearch *search, Chart *chart)
{
    const Numbering *numbering = chart->flows->numbering;
    chart->outlooks = NEW_ARRAY(search->arena, Outlook, numbering->graph->block_count);
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        Outlook *best = &chart->outlooks[block];
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
            const Outlook outlook = outlook_after(
                search, chart, extend(search, chart->flows, empty_prefix(search), block, arc), arc->target);
            if (outlook.count > best->count) {
                best->count = outlook.count;
                best->likeliest_arc = (uint32_t)(arc - numbering->arcs);
            }
            best->flow = MAX(best->flow, outlook.flow);
            best->longest = MAX(best->longest, outlook.count > 0 ? outlook.longest : 0);
        }
    }
}

const Numbering *path_search_numbering(Program *program, uint32_t function, Arena *scratch)
{
    /* Edges cannot tell of paths that end in calls. */
    const Numbering *numbering = program_numbering(program, function, false, program->arena, scratch);
    return numbering->is_early ? program->source->number(program->arena, numbering->graph, false, scratch) : numbering;
}

static const Chart *chart_of(PathSearch *search, uint32_t function)
{
    Profile *profile = search->goal.profile;
    Chart *chart = &search->charts[function];
    if (chart->is_open)
        return chart;
    ArcFlows *flows = nullptr;
    if (search->goal.kind == KIND_PATH) {
        size_t count;
        const Path *paths = profile_paths_of(profile, function, &count);
        flows = count ? arc_flows_of_paths(search->arena, paths, count) : nullptr;
    } else {
        const Numbering *numbering = path_search_numbering(profile->program, function, search->arena);
        if (!numbering->has_escaped)
            flows = arc_flows_of_counts(search->arena, numbering, &search->counts->functions[function]);
    }
    *chart = (Chart){.flows = flows, .is_open = true};
    search->skipped += !flows;
    if (flows) {
        arc_flows_join_twins(search->arena, flows);
        survey(search, chart);
    }
    return chart;
}

static void enqueue_prefix(PathSearch *search, Family family)
{
    const Outlook outlook = outlook_after(search, &search->charts[family.function], family.prefix, family.block);
    family.kind = family.block == NONE ? FAMILY_SINGLE : FAMILY_PREFIX;
    family.level = flow_level(outlook.flow);
    if (outlook.count > 0)
        enqueue(search, family);
}

static void open_prefix(PathSearch *search, Family family)
{
    const Chart *chart = &search->charts[family.function];
    const Numbering *numbering = chart->flows->numbering;
    while (family.block != NONE) {
        const Family here = family;
        for (const Arc *arc = node_arcs(numbering, here.block); arc < node_arcs_end(numbering, here.block); arc++) {
            const Family next = {.function = here.function,
                                 .block = arc->target,
                                 .number = here.number + arc->first,
                                 .prefix = extend(search, chart->flows, here.prefix, here.block, arc)};
            if (arc == &numbering->arcs[chart->outlooks[here.block].likeliest_arc])
                family = next;
            else
                enqueue_prefix(search, next);
        }
    }
    enqueue_prefix(search, family);
}

/* A path has at least as many instructions as anything else, so a function's executed instructions bound any flow in
 * it. 0 if the function is not searched. */
static uint64_t level_of_function(const PathSearch *search, uint32_t function)
{
    const FunctionCounts *counts = &search->counts->functions[function];
    const bool is_searched =
        counts->has_run && function_is_kept(search->goal.filter, search->goal.profile->program, function);
    return is_searched ? flow_level((double)counts->instructions.value) : 0;
}

PathSearch *path_search_new(Arena *arena, const SearchGoal *goal, Error *error)
{
    const uint32_t function_count = goal->profile->program->function_count;
    const ProgramCounts *counts =
        profile_count(goal->profile, goal->kind, goal->kind == KIND_PATH ? COUNT_TOTALS : COUNT_BLOCKS, error);
    if (!counts)
        return nullptr;
    PathSearch *search = NEW(arena, PathSearch);
    *search = (PathSearch){
        .goal = *goal, .counts = counts, .arena = arena, .charts = NEW_ARRAY(arena, Chart, function_count)};
    for (uint32_t function = 0; function < function_count; function++) {
        const uint64_t level = level_of_function(search, function);
        if (level)
            enqueue(search, (Family){.kind = FAMILY_FUNCTION, .function = function, .level = level});
    }
    search->allowance = FAMILY_ALLOWANCE;
    return search;
}

bool path_search_next(PathSearch *search, Candidate *candidate)
{
    while (search->queue.count) {
        const Family family = dequeue(search);
        const Chart *chart = chart_of(search, family.function);
        if (family.kind == FAMILY_SINGLE) {
            *candidate = (Candidate){.function = family.function,
                                     .flows = chart->flows,
                                     .number = family.number,
                                     .count = family.prefix.count,
                                     .flow = family.prefix.count * family.prefix.weight};
            search->allowance += FAMILIES_FOR_A_PATH;
            return true;
        }
        if (family.kind == FAMILY_FUNCTION && chart->flows)
            enqueue_prefix(search, (Family){.function = family.function, .prefix = empty_prefix(search)});
        else if (family.kind == FAMILY_PREFIX && search->allowance)
            open_prefix(search, family);
        else
            search->has_given_up |= family.kind == FAMILY_PREFIX;
    }
    return false;
}

bool path_search_is_exhausted(const PathSearch *search)
{
    return !search->queue.count;
}

bool path_search_has_given_up(const PathSearch *search)
{
    return search->has_given_up;
}

uint32_t path_search_skipped(const PathSearch *search)
{
    return search->skipped;
}

uint64_t path_search_level_of(PathSearch *search, uint32_t function, const Route *route)
{
    const ArcFlows *flows = chart_of(search, function)->flows;
    if (!flows)
        return 0;
    Route carried = *route;
    carried.number = route_number_by(route, arc_flows_start_of(flows, route));
    Prefix prefix = empty_prefix(search);
    for (RouteWalk walk = route_walk(&carried); route_next_arc(&walk);)
        prefix = extend(search, flows, prefix, walk.block, walk.arc);
    return flow_level(prefix.count * prefix.weight);
}

/* Equal prefixes that reach one block have the same future, so they are followed as one. */
typedef struct {
    Prefix prefix;
    double paths;
    uint32_t next; /* at the same block, plus 1 */
} Bundle;

static double count_in_function(PathSearch *search, const Chart *chart, uint64_t level, Arena *scratch)
{
    const Numbering *numbering = chart->flows->numbering;
    uint32_t *lists = NEW_ARRAY(scratch, uint32_t, numbering->graph->block_count);
    VEC(Bundle) bundles = {};
    Map known = {};
    double total = 0;
    VEC_PUSH(scratch, bundles) = (Bundle){.prefix = empty_prefix(search), .paths = 1};
    lists[0] = 1;
    for (uint32_t i = numbering->reachable_count; i-- && bundles.count < MOST_COUNTED_PREFIXES;) {
        const uint32_t block = numbering->order[i];
        for (uint32_t link = lists[block]; link; link = bundles.items[link - 1].next) {
            const Bundle bundle = bundles.items[link - 1];
            for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
                const Prefix prefix = extend(search, chart->flows, bundle.prefix, block, arc);
                const Outlook outlook = outlook_after(search, chart, prefix, arc->target);
                if (outlook.count <= 0 || flow_level(outlook.flow) < level)
                    continue;
                if (arc->target == NONE) {
                    total += bundle.paths;
                    continue;
                }
                const uint64_t key =
                    scramble(scramble(flow_level(prefix.count)) ^ key_of_real(prefix.weight)) + arc->target;
                const uint32_t place = map_get_or_put(scratch, &known, key, (uint32_t)bundles.count);
                if (place == bundles.count) {
                    VEC_PUSH(scratch, bundles) = (Bundle){.prefix = prefix, .next = lists[arc->target]};
                    lists[arc->target] = place + 1;
                }
                bundles.items[place].paths += bundle.paths;
            }
        }
    }
    search->has_given_up |= bundles.count >= MOST_COUNTED_PREFIXES;
    return total;
}

double path_search_count_from(PathSearch *search, uint64_t level)
{
    Arena *scratch = arena_new(search->arena);
    double total = 0;
    for (uint32_t function = 0; function < search->goal.profile->program->function_count; function++) {
        if (level_of_function(search, function) >= level && chart_of(search, function)->flows)
            total += count_in_function(search, &search->charts[function], level, scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return total;
}
