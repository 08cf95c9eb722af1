#include "report/route_text.h"

#include "model/decisions.h"
#include "report/tables/cells.h"

const char *route_kind_name(ArcKind kind)
{
    static const char *const names[] = {
        [ARC_PLAIN] = "entry", [ARC_EXIT] = "exit", [ARC_LOOP] = "loop", [ARC_CUT] = "cut", [ARC_CALL] = "call"};
    return names[kind];
}

const Place *line_walk_next(LineWalk *walk)
{
    if (!walk->details->start.line)
        return nullptr;
    for (bool has_block = walk->route.arc || route_next_block(&walk->route); has_block;
         has_block = route_next_block(&walk->route)) {
        const BlockDetails *block = &walk->details->blocks[walk->route.block];
        while (walk->place < block->place_count) {
            const Place *place = &block->places[walk->place++];
            if (!walk->last || place->line_id != walk->last->line_id)
                return walk->last = place;
        }
        walk->place = 0;
    }
    return nullptr;
}

void put_route_lines(Writer *out, const Program *program, uint32_t function, const Route *route)
{
    LineWalk walk = line_walk(program->functions[function].details, route);
    const char *separator = "";
    for (const Place *place; (place = line_walk_next(&walk)); separator = " ") {
        put_string(out, separator);
        put_source_line(out, program, place->source);
    }
}

void put_route_blocks(Writer *out, const Route *route)
{
    for (RouteWalk walk = route_walk(route); route_next_block(&walk);) {
        put_number(out, walk.block);
        if (walk.arc->target != NONE)
            put_char(out, ' ');
    }
}

void put_route_decisions(Writer *out, const Route *route)
{
    const char *separator = "";
    for (RouteWalk walk = route_walk(route); route_next_decision(&walk); separator = " ") {
        put_string(out, separator);
        put_number(out, walk.block);
        put_char(out, ':');
        put_number(out, graph_slot(route->numbering->graph, walk.arc->edge));
    }
}
