#include "model/route.h"

static uint32_t choose_arc(const Numbering *numbering, uint32_t block, uint64_t number)
{
    uint32_t low = numbering->nodes[block].first_arc;
    for (uint32_t count = numbering->nodes[block].arc_count; count > 1; count -= count / 2)
        low += numbering->arcs[low + count / 2].first <= number ? count / 2 : 0;
    return low;
}

Route route_decode(Arena *arena, const Numbering *numbering, uint64_t number, uint32_t *room)
{
    const Graph *graph = numbering->graph;
    Route route = {.numbering = numbering};
    for (uint32_t block = 0; block != NONE;) {
        const Arc *arc = &numbering->arcs[room[route.arc_count++] = choose_arc(numbering, block, number)];
        number -= arc->first;
        if (arc->joint && arc->target != NONE) {
            route.start_joint = arc->joint;
        } else {
            route.instructions += graph->blocks[block].instructions;
            route.branches += graph_degree(graph, block) > 1 && arc->kind != ARC_CALL;
            route.end_joint = arc->joint;
        }
        block = arc->target;
    }
    route.arcs = COPY_ARRAY(arena, room, route.arc_count);
    return route;
}
