#include "analysis/correlation.h"

#include "base/sort.h"
#include "model/branches.h"

#include <stdlib.h>

/* How many blocks back a predictor may lie, which keeps the work linear where paths are very long. */
enum { REACH = 256 };

/* A changed guess must win by this many standard deviations. Chance does that once in three million tries, so even
 * among all the pairs of a large program, independent branches show nothing. */
enum { DEVIATIONS = 5 };

/* How often two edges were taken on the same path. */
typedef struct {
    uint32_t earlier, later;
    uint64_t count;
} Meeting;

typedef struct {
    Arena *arena, *scratch;
    const Graph *graph;
    const Details *details;
    Branches ways;
    uint32_t *places; /* by block: in an order in which each comes before all that it leads to */
    uint32_t
        *rejoins; /* by block: the first place at which two of its ways can meet again; NONE if it went only one way */
    Branch **studied; /* by block, or null */
    VEC(Meeting) meetings;
    Map by_edges;
    uint64_t *sums; /* by edge; zeroed between uses */
} Study;

static void meet(void *context, const RouteDecoder *decoder, uint64_t count)
{
    Study *study = context;
    const Edge *edges = study->graph->edges;
    const Arc *later = route_decoder_arc(decoder, decoder->depth);
    if (later->edge == NONE || arc_starts_at_joint(later) || !study->studied[edges[later->edge].from])
        return;
    for (uint32_t i = decoder->depth - MIN(decoder->depth, REACH); i < decoder->depth; i++) {
        const Arc *earlier = route_decoder_arc(decoder, i);
        if (earlier->kind != ARC_PLAIN ||
            study->rejoins[edges[earlier->edge].from] > study->places[edges[later->edge].from])
            continue;
        const Meeting meeting = {.earlier = study->ways.leaders[earlier->edge],
                                 .later = study->ways.leaders[later->edge]};
        const uint32_t place =
            map_get_or_put(study->scratch, &study->by_edges, (uint64_t)meeting.earlier << 32 | meeting.later,
                           (uint32_t)study->meetings.count);
        if (place == study->meetings.count)
            VEC_PUSH(study->scratch, study->meetings) = meeting;
        study->meetings.items[place].count = saturating_add(study->meetings.items[place].count, count);
    }
}

/* The branch's commonest way over these meetings. */
static uint32_t find_commonest(const Study *study, const Meeting *first, const Meeting *end)
{
    uint32_t best = first->later;
    for (const Meeting *meeting = first; meeting < end; meeting++) {
        study->sums[meeting->later] = saturating_add(study->sums[meeting->later], meeting->count);
        best = study->sums[meeting->later] > study->sums[best] ? meeting->later : best;
    }
    for (const Meeting *meeting = first; meeting < end; meeting++)
        study->sums[meeting->later] = 0;
    return best;
}

/* Sums the meetings from `*next` on that share its earlier edge, and moves past them. `usual` is of this edge. */
static Case take_case(const Meeting **next, const Meeting *end, uint32_t edge)
{
    Case result = {.given = (*next)->earlier};
    for (; *next < end && (*next)->earlier == result.given; ++*next) {
        const Meeting *meeting = *next;
        result.count = saturating_add(result.count, meeting->count);
        result.usual = meeting->later == edge ? meeting->count : result.usual;
        if (meeting->count > result.hits) {
            result.hits = meeting->count;
            result.likeliest = meeting->later;
        }
    }
    return result;
}

/* The guess to beat is the best for the paths that pass the predictor, so that merely passing it earns nothing. */
static uint64_t count_saved(const Study *study, const Meeting *first, const Meeting *end)
{
    const uint32_t guess = find_commonest(study, first, end);
    uint64_t saved = 0;
    while (first < end) {
        const Case one = take_case(&first, end, guess);
        const double lead = (double)(one.hits - one.usual);
        if (lead * lead >= DEVIATIONS * DEVIATIONS * ((double)one.hits + (double)one.usual))
            saved = saturating_add(saved, one.hits - one.usual);
    }
    return saved;
}

static int compare_cases(const void *left, const void *right)
{
    const Case *a = left, *b = right;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->given < b->given ? -1 : 1;
}

/* Unoptimized code tests the whole of "a && b" again after testing a. That is no decision that a programmer made. */
static bool is_same_condition(const Study *study, uint32_t predictor, uint32_t block)
{
    for (uint32_t slot = 0; study->details->is_unoptimized && slot < graph_degree(study->graph, predictor); slot++) {
        const BlockDetails *a = &study->details->blocks[predictor], *b = &study->details->blocks[block];
        if (graph_successor(study->graph, predictor, slot) == block && study->graph->blocks[block].instructions <= 2 &&
            (!a->place_count || !b->place_count ||
             a->places[a->branch_place].line_id == b->places[b->branch_place].line_id))
            return true;
    }
    return false;
}

static void offer_predictor(const Study *study, const Meeting *first, const Meeting *end)
{
    const uint32_t block = study->graph->edges[first->later].from, predictor = study->graph->edges[first->earlier].from;
    Branch *branch = study->studied[block];
    const uint64_t saved = count_saved(study, first, end);
    if (saved <= branch->saved.value || is_same_condition(study, predictor, block))
        return;
    branch->saved.value = saved;
    branch->predictor = predictor;
    branch->cases.count = 0;
    while (first < end)
        VEC_PUSH(study->arena, branch->cases) = take_case(&first, end, branch->usual_edge);
    qsort(branch->cases.items, branch->cases.count, sizeof(Case), compare_cases);
}

static void find_predictors(Study *study, const Numbering *numbering, const Path *paths, size_t count)
{
    RouteDecoder decoder = route_decoder_new(study->scratch, numbering, nullptr);
    decoder.visit = meet;
    decoder.context = study;
    paths_count_routes(&decoder, paths, count);

    /* Edges are in the order of their blocks, so this groups by branch, by predictor and by its way. */
    const Edge *edges = study->graph->edges;
    const size_t total = study->meetings.count;
    Keyed *order = NEW_RAW_ARRAY(study->scratch, Keyed, total);
    for (uint32_t i = 0; i < total; i++)
        order[i] = (Keyed){.key = (uint64_t)edges[study->meetings.items[i].later].from << 32 |
                                  study->meetings.items[i].earlier,
                           .index = i};
    sort_keyed(study->scratch, order, total);
    Meeting *sorted = NEW_RAW_ARRAY(study->scratch, Meeting, total);
    for (size_t i = 0; i < total; i++)
        sorted[i] = study->meetings.items[order[i].index];
    study->sums = NEW_ARRAY(study->scratch, uint64_t, study->graph->edge_count);
    for (const Meeting *first = sorted, *end = sorted; first < sorted + total; first = end) {
        while (end < sorted + total && edges[end->later].from == edges[first->later].from &&
               edges[end->earlier].from == edges[first->earlier].from)
            end++;
        offer_predictor(study, first, end);
    }
}

/* Its count is 0 if the block is no branch that ran. A call is one only if it threw. */
static Branch describe_branch(const Graph *graph, const Branches *ways, uint32_t block)
{
    Branch branch = {.block = block, .predictor = NONE, .usual_edge = graph->blocks[block].first_edge};
    uint32_t way_count = 0;
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        way_count += ways->leaders[edge] == edge;
        if (ways->totals[edge].value > ways->totals[branch.usual_edge].value)
            branch.usual_edge = edge;
    }
    if (way_count < 2)
        return branch;
    branch.count = branches_leaving(ways, graph, block);
    branch.usual = ways->totals[branch.usual_edge];
    branch.misses = (Count){.value = branch.count.value - branch.usual.value,
                            .notes = branch.count.notes & ~(uint32_t)NOTE_PARALLEL};
    if (graph->blocks[block].flags & BLOCK_INVOKES && !ways->totals[graph->blocks[block].first_edge + 1].value)
        branch.count = (Count){};
    return branch;
}

static bool is_too_rare(const Branch *branch, const CorrelationGoal *goal, const Correlations *result)
{
    return percent_of((double)branch->misses.value, (double)result->misses) < goal->least_percent;
}

/* What is too rare among the misses so far will be so among all, and is not listed. */
static void list_branches(Profile *profile, const ProgramCounts *all, const CorrelationGoal *goal, Correlations *result,
                          Arena *scratch)
{
    for (uint32_t function = 0; function < profile->program->function_count; function++) {
        const FunctionCounts *counts = &all->functions[function];
        const Graph *graph = profile->program->functions[function].graph;
        if (!counts->has_run || graph->edge_count < 2)
            continue;
        const Branches ways = branches_join(scratch, graph, counts->edges);
        const bool is_kept = function_is_kept(goal->filter, profile->program, function);
        for (uint32_t block = 0; block < graph->block_count; block++) {
            if (graph_degree(graph, block) < 2 || !count_may_be_positive(counts->blocks[block]))
                continue;
            Branch branch = describe_branch(graph, &ways, block);
            branch.function = function;
            result->executed = saturating_add(result->executed, branch.count.value);
            result->misses = saturating_add(result->misses, branch.misses.value);
            if (branch.count.value && is_kept && !is_too_rare(&branch, goal, result))
                VEC_PUSH(profile->arena, result->branches) = branch;
        }
        arena_reset(scratch);
    }
}

/* A decision says nothing about a branch that only one of its ways leads to. This finds most such pairs in advance. */
static void find_rejoins(Study *study, const Numbering *numbering)
{
    const Graph *graph = study->graph;
    uint32_t *ways_in = NEW_ARRAY(study->scratch, uint32_t, graph->block_count);
    uint32_t *meetings = NEW_ARRAY(study->scratch, uint32_t, graph->block_count); /* the first place with two ways in */
    study->places = NEW_ARRAY(study->scratch, uint32_t, graph->block_count);
    study->rejoins = NEW_ARRAY(study->scratch, uint32_t, graph->block_count);
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->arc_count; arc++)
        if (arc->kind == ARC_PLAIN)
            ways_in[arc->target]++;
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        uint32_t first = NONE, second = NONE;
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
            const uint32_t meeting = arc->kind == ARC_PLAIN ? meetings[arc->target] : NONE;
            second = MIN(second, MAX(first, meeting));
            first = MIN(first, meeting);
        }
        study->places[block] = numbering->reachable_count - i;
        meetings[block] = ways_in[block] > 1 ? study->places[block] : first;
        study->rejoins[block] =
            graph_degree(graph, block) > 1 && describe_branch(graph, &study->ways, block).misses.value ? second : NONE;
    }
}

static void study_function(Profile *profile, const FunctionCounts *counts, Branch *first, Branch *end, Arena *scratch)
{
    const Function *function = &profile->program->functions[first->function];
    const Graph *graph = function->graph;
    Study study = {.arena = profile->arena,
                   .scratch = scratch,
                   .graph = graph,
                   .details = function->details,
                   .ways = branches_join(scratch, graph, counts->edges),

                   .studied = NEW_ARRAY(scratch, Branch *, graph->block_count)};
    find_rejoins(&study, function->numberings[profile->is_early]);
    size_t count;
    const Path *paths = profile_paths_of(profile, first->function, &count);
    uint32_t notes = 0;
    for (size_t i = 0; i < count; i++)
        notes |= paths[i].notes;
    for (Branch *branch = first; branch < end; branch++) {
        study.studied[branch->block] = branch->misses.value >= DEVIATIONS * DEVIATIONS ? branch : nullptr;
        branch->saved.notes = notes && branch->misses.value ? notes | NOTE_ESTIMATED : 0;
    }
    if (!function->numberings[profile->is_early]->has_escaped)
        find_predictors(&study, function->numberings[profile->is_early], paths, count);
}

bool correlations_find(Profile *profile, const CorrelationGoal *goal, Correlations *result, Error *error)
{
    const ProgramCounts *counts =
        profile_count(profile, goal->kind, goal->kind == KIND_PATH ? COUNT_TOTALS : COUNT_BLOCKS, error);
    if (!counts)
        return false;
    Arena *arena = arena_new(profile->arena), *scratch = arena_new(arena);
    *result = (Correlations){};
    list_branches(profile, counts, goal, result, scratch);
    IndexList missing = {};
    size_t kept = 0;
    for (size_t i = 0; i < result->branches.count; i++) {
        Branch *branch = &result->branches.items[i];
        if (is_too_rare(branch, goal, result))
            continue;
        branch->saved.notes = goal->kind == KIND_PATH ? 0 : NOTE_UNKNOWN;
        if (branch->misses.value && goal->kind == KIND_PATH)
            VEC_PUSH(arena, missing) = branch->function;
        result->branches.items[kept++] = *branch;
    }
    result->branches.count = kept;
    if (missing.count && !program_load(profile->program, missing.items, missing.count, LOAD_DETAILS, error))
        return false;
    for (Branch *first = result->branches.items, *end = first; missing.count && first < VEC_END(result->branches);
         first = end) {
        bool has_misses = false;
        for (; end < VEC_END(result->branches) && end->function == first->function; end++)
            has_misses |= end->misses.value > 0;
        if (has_misses)
            study_function(profile, &counts->functions[first->function], first, end, scratch);
        arena_reset(scratch);
    }
    arena_free(arena);
    return true;
}
