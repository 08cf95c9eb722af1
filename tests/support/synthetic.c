#include "synthetic.h"

#include "base/arithmetic.h"
#include "packet/packet.h"

#include <stdlib.h>

uint32_t random_below(Random *random, uint32_t limit)
{
    return (uint32_t)(scramble(random->state += 0x9e3779b97f4a7c15) % limit);
}

typedef struct {
    VEC(Block) blocks;
    VEC(Edge) edges;
} Draft;

static void add_block(Arena *arena, Draft *draft, uint32_t instructions, uint32_t flags)
{
    VEC_PUSH(arena, draft->blocks) = (Block){(uint32_t)draft->edges.count, instructions, flags};
}

static void add_edge(Arena *arena, Draft *draft, uint32_t target)
{
    VEC_PUSH(arena, draft->edges) = (Edge){(uint32_t)draft->blocks.count - 1, target};
}

static Graph *finish_graph(Arena *arena, Draft *draft)
{
    add_block(arena, draft, 0, 0);
    Graph *graph = NEW(arena, Graph);
    *graph = (Graph){(uint32_t)draft->blocks.count - 1, (uint32_t)draft->edges.count, 0, draft->blocks.items,
                     draft->edges.items};
    for (uint32_t block = 0; block < graph->block_count; block++)
        graph->blocks[block].flags |= graph_degree(graph, block) ? 0 : BLOCK_RETURNS;
    return graph;
}

Graph *graph_of_text(Arena *arena, const char *successors, uint32_t instructions)
{
    Draft draft = {};
    add_block(arena, &draft, instructions, 0);
    for (const char *rest = successors; *(rest += strspn(rest, " "));) {
        char *end;
        if (*rest == '|') {
            add_block(arena, &draft, instructions, 0);
            rest++;
        } else {
            add_edge(arena, &draft, (uint32_t)strtoul(rest, &end, 10));
            rest = end;
        }
    }
    return finish_graph(arena, &draft);
}

Graph *graph_at_random(Arena *arena, Random *random, uint32_t block_count, uint32_t loop_percent)
{
    static const uint32_t degrees[] = {1, 1, 1, 2, 2, 2, 2, 2, 3, 4};
    Draft draft = {};
    for (uint32_t block = 0; block < block_count; block++) {
        const uint32_t instructions = 1 + random_below(random, 12);
        add_block(arena, &draft, instructions, random_below(random, 4) ? 0 : BLOCK_HAS_CALL);
        const uint32_t degree = block + 1 < block_count ? degrees[random_below(random, COUNT_OF(degrees))] : 0;
        for (uint32_t slot = 0; slot < degree; slot++) {
            const uint32_t ahead = block + 1 + (slot ? random_below(random, 4) : 0);
            const bool goes_back = slot && block && random_below(random, 100) < loop_percent;
            add_edge(arena, &draft,
                     goes_back ? block - random_below(random, MIN(block, 8)) : MIN(ahead, block_count - 1));
        }
    }
    return finish_graph(arena, &draft);
}

static const Arc *find_arc(const Numbering *numbering, uint32_t block, ArcKind kind, uint32_t edge)
{
    const Arc *arc = numbering->arcs + numbering->nodes[block].first_arc;
    for (const Arc *end = arc + numbering->nodes[block].arc_count; arc < end; arc++)
        if (arc->kind == kind && arc->edge == edge && !(arc->joint && arc->target != NONE))
            return arc;
    return nullptr;
}

static void count_path(Arena *arena, Walks *walks, uint64_t number)
{
    const uint32_t index = map_get_or_put(arena, &walks->by_number, number, (uint32_t)walks->paths.count);
    if (index == walks->paths.count)
        VEC_PUSH(arena, walks->paths) = (Walked){number};
    walks->paths.items[index].count++;
}

/* It adds up increments edge by edge, as instrumented code does, and never decodes. */
void walks_add(Arena *arena, Walks *walks, Random *random)
{
    const Numbering *numbering = walks->numbering;
    const Graph *graph = numbering->graph;
    if (!walks->edges) {
        walks->edges = NEW_ARRAY(arena, uint64_t, graph->edge_count);
        walks->resets = NEW_ARRAY(arena, uint64_t, graph->edge_count);
        for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->nodes[0].arc_count; arc++)
            if (arc->joint)
                walks->resets[arc->edge] = arc->first;
    }
    walks->calls++;
    uint64_t number = 0;
    uint32_t block = 0;
    while (graph_degree(graph, block)) {
        const uint32_t edge = graph->blocks[block].first_edge +
                              (random_below(random, 3) ? 0 : random_below(random, graph_degree(graph, block)));
        const Arc *plain = find_arc(numbering, block, ARC_PLAIN, edge),
                  *loop = find_arc(numbering, block, ARC_LOOP, edge);
        number += (plain ? plain : loop ? loop : find_arc(numbering, block, ARC_CUT, NONE))->first;
        if (!plain) {
            count_path(arena, walks, number);
            number = walks->resets[edge];
        }
        walks->edges[edge]++;
        block = graph->edges[edge].to;
    }
    count_path(arena, walks, number + find_arc(numbering, block, ARC_EXIT, NONE)->first);
}

void put_words(Writer *out, const uint32_t *words, size_t count)
{
    put_bytes(out, words, count * sizeof *words);
}

static void put_arguments(Writer *out)
{
    static const char command[] = "./synthetic ";
    PUT_WORDS(out, PACKET_ARGUMENTS, sizeof command - 1);
    put_string(out, command);
}

void put_path_run(Writer *out, const Walks *walks, size_t count)
{
    uint32_t walked = 0;
    for (size_t i = 0; i < count; i++)
        walked += walks[i].calls > 0;
    put_arguments(out);
    PUT_WORDS(out, PACKET_PATH, walked);
    for (uint32_t i = 0; i < count; i++) {
        if (walks[i].calls)
            PUT_WORDS(out, i + 1, (uint32_t)walks[i].paths.count);
        for (size_t j = 0; j < walks[i].paths.count; j++)
            PUT_WORDS(out, (uint32_t)walks[i].paths.items[j].number, (uint32_t)walks[i].paths.items[j].count);
    }
}

void put_edge_run(Writer *out, const Walks *walks, size_t count)
{
    uint32_t counters = 0;
    for (size_t i = 0; i < count; i++)
        counters += 1 + walks[i].numbering->graph->edge_count;
    put_arguments(out);
    PUT_WORDS(out, PACKET_EDGE, counters);
    for (size_t i = 0; i < count; i++) {
        PUT_WORDS(out, (uint32_t)walks[i].calls);
        for (uint32_t edge = 0; edge < walks[i].numbering->graph->edge_count; edge++)
            PUT_WORDS(out, walks[i].calls ? (uint32_t)walks[i].edges[edge] : 0);
    }
}
