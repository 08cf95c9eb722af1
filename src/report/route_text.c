#include "report/route_text.h"

#include "report/tables/cells.h"

const char *route_kind_name(ArcKind kind)
{
    static const char *const names[] = {
        [ARC_PLAIN] = "entry", [ARC_EXIT] = "exit", [ARC_LOOP] = "loop", [ARC_CUT] = "cut", [ARC_CALL] = "call"};
    return names[kind];
}

const Place *line_walk_next(LineWalk *walk)
{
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
    return NULL;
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

/* The file is named only where it changes. */
static void put_step_line(Writer *out, const Program *program, const Place *place, const Place *previous)
{
    if (!previous || previous->source.file != place->source.file) {
        put_text(out, text_base_name(program_file(program, place->source.file)->name));
        put_char(out, ':');
    }
    put_number(out, place->source.line);
}

static void put_step_block(Writer *out, const Details *details, uint32_t block, bool is_first)
{
    if (details->blocks[block].name.length) {
        put_text(out, details->blocks[block].name);
        return;
    }
    if (is_first)
        put_string(out, "block ");
    put_number(out, block);
}

/* Returns the last line written, or NULL if the route went by blocks. */
static const Place *put_steps(Writer *out, const Program *program, const Details *details, const Route *route)
{
    LineWalk walk = line_walk(details, route);
    const Place *previous = NULL;
    for (const Place *place; (place = line_walk_next(&walk)); previous = place) {
        put_string(out, previous || !route->start_joint ? " -> " : "");
        put_step_line(out, program, place, previous);
    }
    /* "entry" has been said, and stands for block 0. */
    bool is_first = true;
    for (RouteWalk blocks = route_walk(route); !previous && route_next_block(&blocks);) {
        if (!blocks.block)
            continue;
        put_string(out, is_first && route->start_joint ? "" : " -> ");
        put_step_block(out, details, blocks.block, is_first);
        is_first = false;
    }
    return previous;
}

void put_route(Writer *out, const Program *program, uint32_t function, const Route *route)
{
    const Details *details = program->functions[function].details;
    const Graph *graph = route->numbering->graph;
    const ArcKind start = route_start(route), end = route_end(route);
    put_string(out, start == ARC_LOOP ? "loop at " : start == ARC_CUT ? "resumes at " : "entry");
    const Place *last = put_steps(out, program, details, route);
    if (end != ARC_LOOP) {
        const bool returns = graph->blocks[route->last_block].flags & BLOCK_RETURNS;
        put_string(out, end == ARC_CUT    ? " -> cut"
                        : end == ARC_CALL ? " -> stops in a call"
                        : returns         ? " -> returns"
                                          : " -> leaves");
        return;
    }
    const uint32_t header = route_next_header(route);
    if (start == ARC_LOOP && header == route_first_block(route)) {
        put_string(out, " -> repeats");
        return;
    }
    put_string(out, " -> loop at ");
    if (last && details->blocks[header].place_count)
        put_step_line(out, program, details->blocks[header].places, last);
    else
        put_step_block(out, details, header, last != NULL);
}
