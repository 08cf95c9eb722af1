#include "instrument/plan.h"

#include "instrument/guess.h"
#include "runtime/abi.h"

#include <stdlib.h>

typedef struct {
    uint32_t in_arcs; /* those that start at a joint too */
    bool is_quiet;    /* no path from here can be abandoned */
    bool is_opening;  /* only a call's first path comes here, and the call has not been counted yet */
    uint32_t parent;  /* in the spanning forest, to which `offset` is relative until the forest is whole */
    uint64_t offset;
} Facts;

typedef struct {
    Arena *arena;
    const Numbering *numbering;
    const Graph *graph;
    Facts *facts;
    Plan plan;
} Planner;

static bool may_abandon(const Planner *planner, uint32_t block)
{
    return planner->graph->blocks[block].flags & BLOCK_MAY_ABANDON;
}

static const Arc *own_arcs_end(const Planner *planner, uint32_t block)
{
    return node_arcs(planner->numbering, block) + MAX(graph_degree(planner->graph, block), 1);
}

static void gather_facts(Planner *planner)
{
    const Numbering *numbering = planner->numbering;
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->arc_count; arc++)
        if (arc->target != NONE)
            planner->facts[arc->target].in_arcs++;
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        Facts *facts = &planner->facts[block];
        facts->parent = block;
        facts->is_quiet = !may_abandon(planner, block);
        for (const Arc *arc = node_arcs(numbering, block); arc < own_arcs_end(planner, block); arc++)
            facts->is_quiet &= arc->target == NONE || planner->facts[arc->target].is_quiet;
    }
}

/* Where one route leads to a block, the offset is the whole number. */
static void find_registers(Planner *planner)
{
    const Numbering *numbering = planner->numbering;
    for (uint32_t i = numbering->reachable_count; i--;) {
        const uint32_t block = numbering->order[i];
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
            if (arc->target == NONE)
                continue;
            if (planner->facts[arc->target].in_arcs > 1 || planner->plan.blocks[block].has_register)
                planner->plan.blocks[arc->target].has_register = true;
            else
                planner->facts[arc->target].offset = planner->facts[block].offset + arc->first;
        }
    }
}

/* Halves the way to the root as it goes. */
static uint32_t find_root(Facts *facts, uint32_t block, uint64_t *offset)
{
    for (*offset = 0; facts[block].parent != block; block = facts[block].parent) {
        const Facts parent = facts[facts[block].parent];
        facts[block].offset += parent.offset;
        facts[block].parent = parent.parent;
        *offset += facts[block].offset;
    }
    return block;
}

typedef struct {
    uint64_t weight;
    const Arc *arc;
} Candidate;

static int heaviest_first(const void *left, const void *right)
{
    const Candidate *a = left, *b = right;
    if (a->weight != b->weight)
        return a->weight < b->weight ? 1 : -1;
    return a->arc < b->arc ? -1 : 1;
}

/* Kruskal's algorithm. Arcs that set the register or count the path take any constant for free, so they stay out. */
static void span(Planner *planner, const uint64_t *weights)
{
    const Numbering *numbering = planner->numbering;
    const Graph *graph = planner->graph;
    Candidate *candidates = NEW_RAW_ARRAY(planner->arena, Candidate, numbering->arc_count);
    size_t count = 0;
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->arc_count; arc++) {
        if (arc->joint || arc->target == NONE || !planner->plan.blocks[graph->edges[arc->edge].from].has_register)
            continue;
        const bool needs_new_block =
            graph_degree(graph, graph->edges[arc->edge].from) > 1 && planner->facts[arc->target].in_arcs > 1;
        const uint64_t weight = weights[arc->edge] / 4 + 1;
        candidates[count++] = (Candidate){needs_new_block ? 2 * weight : weight, arc};
    }
    qsort(candidates, count, sizeof *candidates, heaviest_first);
    for (size_t i = 0; i < count; i++) {
        const Arc *arc = candidates[i].arc;
        uint64_t from_offset, to_offset;
        const uint32_t from = find_root(planner->facts, graph->edges[arc->edge].from, &from_offset);
        const uint32_t to = find_root(planner->facts, arc->target, &to_offset);
        if (from != to) {
            planner->facts[to].parent = from;
            planner->facts[to].offset = from_offset + arc->first - to_offset;
        }
    }
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (planner->plan.blocks[block].has_register) {
            uint64_t offset;
            planner->facts[block].parent = find_root(planner->facts, block, &offset);
            planner->facts[block].offset = offset;
        }
}

static Step *step_of(Planner *planner, uint32_t block, const Arc *arc)
{
    return arc->edge == NONE ? &planner->plan.blocks[block].exit : &planner->plan.edges[arc->edge];
}

static void plan_steps(Planner *planner)
{
    const Numbering *numbering = planner->numbering;
    uint64_t *starts = NEW_ARRAY(planner->arena, uint64_t, numbering->joint_count + 1);
    for (const Arc *arc = own_arcs_end(planner, 0); arc < node_arcs_end(numbering, 0); arc++)
        starts[arc->joint] = arc->first - planner->facts[arc->target].offset;
    for (uint32_t block = 0; block < planner->graph->block_count; block++)
        for (const Arc *arc = node_arcs(numbering, block); arc < own_arcs_end(planner, block); arc++) {
            Step *step = step_of(planner, block, arc);
            const Sum number = {planner->facts[block].offset + arc->first, planner->plan.blocks[block].has_register};
            if (arc->target != NONE) {
                step->next_register = (Sum){number.constant - planner->facts[arc->target].offset, number.adds_register};
            } else {
                step->counts_path = true;
                step->path = number;
                step->next_register = (Sum){.constant = starts[arc->joint]};
            }
        }
}

static bool implies_call(const Planner *planner, const Arc *arc)
{
    return arc->target == NONE || planner->facts[arc->target].is_quiet;
}

/* First marks the blocks that a call can reach uncounted, then keeps those from which it can also finish so. */
static void find_opening(Planner *planner)
{
    const Numbering *numbering = planner->numbering;
    uint32_t *open_arcs = NEW_ARRAY(planner->arena, uint32_t, planner->graph->block_count);
    for (uint32_t i = numbering->reachable_count; i--;) {
        const uint32_t block = numbering->order[i];
        Facts *facts = &planner->facts[block];
        facts->is_opening = open_arcs[block] == facts->in_arcs && !may_abandon(planner, block);
        for (const Arc *arc = node_arcs(numbering, block); facts->is_opening && arc < own_arcs_end(planner, block);
             arc++)
            if (arc->target != NONE)
                open_arcs[arc->target]++;
    }
    bool *can_finish = NEW_ARRAY(planner->arena, bool, planner->graph->block_count);
    for (uint32_t i = 0; i < numbering->reachable_count; i++) {
        const uint32_t block = numbering->order[i];
        for (const Arc *arc = node_arcs(numbering, block); arc < own_arcs_end(planner, block); arc++)
            can_finish[block] |= implies_call(planner, arc) || can_finish[arc->target];
        can_finish[block] &= planner->facts[block].is_opening;
        planner->facts[block].is_opening = can_finish[block];
    }
}

static void add_implying(Planner *planner, PathRange range)
{
    Plan *plan = &planner->plan;
    if (plan->implying.count && VEC_LAST(plan->implying).first + VEC_LAST(plan->implying).count == range.first)
        VEC_LAST(plan->implying).count += range.count;
    else
        VEC_PUSH(planner->arena, plan->implying) = range;
}

/* Follows every route through the opening. There are few, since the function has few paths. */
static void plan_opening(Planner *planner, uint32_t block, uint64_t number)
{
    for (const Arc *arc = node_arcs(planner->numbering, block); arc < own_arcs_end(planner, block); arc++) {
        if (implies_call(planner, arc))
            add_implying(planner, (PathRange){number + arc->first, arc_paths(planner->numbering, arc)});
        else if (planner->facts[arc->target].is_opening)
            plan_opening(planner, arc->target, number + arc->first);
        else
            step_of(planner, block, arc)->counts_call = true;
    }
}

static void plan_entries(Planner *planner)
{
    const Graph *graph = planner->graph;
    VEC_PUSH(planner->arena, planner->plan.entry_blocks) = 0;
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (graph->blocks[block].flags & BLOCK_ENDS_PATH)
            VEC_PUSH(planner->arena, planner->plan.entry_blocks) = graph_successor(graph, block, 0);

    if (planner->facts[0].is_quiet && plan_is_hashed(&planner->plan)) {
        const Arc *last = own_arcs_end(planner, 0) - 1;
        add_implying(planner, (PathRange){0, last->first + arc_paths(planner->numbering, last)});
        return;
    }
    if (planner->numbering->possible <= MOST_PATHS_ALWAYS_READ)
        find_opening(planner);
    if (planner->facts[0].is_opening)
        plan_opening(planner, 0, 0);
    else
        planner->plan.counts_call_at_entry = true;
}

Plan plan_new(Arena *arena, const Numbering *numbering, const uint64_t *weights)
{
    const Graph *graph = numbering->graph;
    Planner planner = {.arena = arena,
                       .numbering = numbering,
                       .graph = graph,
                       .facts = NEW_ARRAY(arena, Facts, graph->block_count),
                       .plan = {.numbering = numbering,
                                .blocks = NEW_ARRAY(arena, BlockPlan, graph->block_count),
                                .edges = NEW_ARRAY(arena, Step, graph->edge_count)}};
    gather_facts(&planner);
    find_registers(&planner);
    span(&planner, weights);
    plan_steps(&planner);
    plan_entries(&planner);
    plan_guess(arena, &planner.plan, weights);
    return planner.plan;
}
