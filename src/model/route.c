#include "model/route.h"

#include "base/arithmetic.h"

#include <assert.h>

/* An arc of the last route. The totals include the block that it leaves. */
typedef struct DecoderStep {
    uint64_t lowest, paths; /* the numbers of all routes that share this one up to here */
    uint64_t count;         /* of those, not yet added to the flows of this arc and the ones before it */
    uint32_t arc, instructions, branches;
} DecoderStep;

/* The last of the block's arcs whose increment is at most `rest`. */
static const Arc *choose_arc(const Numbering *numbering, uint32_t block, uint64_t rest)
{
    const Arc *low = node_arcs(numbering, block);
    for (uint32_t count = numbering->nodes[block].arc_count; count > 1; count -= count / 2)
        low += low[count / 2].first <= rest ? count / 2 : 0;
    return low;
}

bool route_next_arc(RouteWalk *walk)
{
    if (walk->arc && walk->arc->target == NONE)
        return false;
    walk->block = walk->arc ? walk->arc->target : 0;
    walk->arc = choose_arc(walk->numbering, walk->block, walk->rest);
    walk->rest -= walk->arc->first;
    return true;
}

uint32_t *route_list_blocks(Arena *arena, const Route *route)
{
    uint32_t *blocks = NEW_RAW_ARRAY(arena, uint32_t, route->block_count), *next = blocks;
    for (RouteWalk walk = route_walk(route); route_next_block(&walk);)
        *next++ = walk.block;
    assert(next == blocks + route->block_count);
    return blocks;
}

RouteDecoder route_decoder_new(Arena *arena, const Numbering *numbering, uint64_t *flows)
{
    assert(!numbering->has_escaped);
    /* A route leaves each block at most once, and one that starts at a joint does not pass the entry. */
    return (RouteDecoder){
        .numbering = numbering, .steps = NEW_RAW_ARRAY(arena, DecoderStep, numbering->reachable_count), .flows = flows};
}

static void drop_step(RouteDecoder *decoder)
{
    DecoderStep *step = &decoder->steps[--decoder->depth];
    if (!step->count)
        return;
    if (decoder->flows)
        decoder->flows[step->arc] = saturating_add(decoder->flows[step->arc], step->count);
    if (decoder->visit)
        decoder->visit(decoder->context, decoder, step->count);
    if (decoder->depth)
        step[-1].count = saturating_add(step[-1].count, step->count);
}

static void descend(RouteDecoder *decoder, uint64_t number)
{
    const Numbering *numbering = decoder->numbering;
    const Graph *graph = numbering->graph;
    DecoderStep step = decoder->depth ? decoder->steps[decoder->depth - 1] : (DecoderStep){};
    step.count = 0;
    for (uint32_t block = decoder->depth ? numbering->arcs[step.arc].target : 0; block != NONE;) {
        const Arc *arc = choose_arc(numbering, block, number - step.lowest);
        if (!arc_starts_at_joint(arc)) {
            step.instructions += graph->blocks[block].instructions;
            step.branches += graph_degree(graph, block) > 1 && arc->kind != ARC_CALL;
        }
        step.arc = (uint32_t)(arc - numbering->arcs);
        step.lowest += arc->first;
        step.paths = arc_paths(numbering, arc);
        decoder->steps[decoder->depth++] = step;
        block = arc->target;
    }
}

Route route_decode(RouteDecoder *decoder, uint64_t number)
{
    const Numbering *numbering = decoder->numbering;
    const DecoderStep *steps = decoder->steps;
    assert(number < numbering->possible);
    while (decoder->depth && number - steps[decoder->depth - 1].lowest >= steps[decoder->depth - 1].paths)
        drop_step(decoder);
    decoder->shared = decoder->depth;
    descend(decoder, number);

    const DecoderStep *last = &steps[decoder->depth - 1];
    const Arc *start = &numbering->arcs[steps[0].arc];
    return (Route){.numbering = numbering,
                   .number = number,
                   .first_arc = steps[0].arc,
                   .last_arc = last->arc,
                   .last_block = decoder->depth > 1 ? numbering->arcs[last[-1].arc].target : 0,
                   .start_joint = arc_starts_at_joint(start) ? start->joint : 0,
                   .end_joint = numbering->arcs[last->arc].joint,
                   .block_count = decoder->depth - arc_starts_at_joint(start),
                   .instructions = last->instructions,
                   .branches = last->branches};
}

void route_decoder_count(RouteDecoder *decoder, uint64_t count)
{
    assert(decoder->depth);
    DecoderStep *last = &decoder->steps[decoder->depth - 1];
    last->count = saturating_add(last->count, count);
}

void route_decoder_flush(RouteDecoder *decoder)
{
    while (decoder->depth)
        drop_step(decoder);
}

const Arc *route_decoder_arc(const RouteDecoder *decoder, uint32_t index)
{
    return &decoder->numbering->arcs[decoder->steps[index].arc];
}

Route route_of_number(const Numbering *numbering, uint64_t number, Arena *scratch)
{
    RouteDecoder decoder = route_decoder_new(scratch, numbering, nullptr);
    return route_decode(&decoder, number);
}
