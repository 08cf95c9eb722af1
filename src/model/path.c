#include "model/path.h"

void spread_merge(Spread *spread, Spread other)
{
    if (!spread->runs || !other.runs) {
        *spread = other.runs ? other : *spread;
        return;
    }
    /* Chan's formula, which stays exact where all counts are alike. */
    const double distance = other.mean - spread->mean,
                 weight = (double)other.runs / (double)(spread->runs + other.runs);
    *spread = (Spread){.runs = spread->runs + other.runs,
                       .total = saturating_add(spread->total, other.total),
                       .least = MIN(spread->least, other.least),
                       .most = MAX(spread->most, other.most),
                       .mean = spread->mean + distance * weight,
                       .squares = spread->squares + other.squares + distance * distance * weight * (double)spread->runs,
                       .has_only_mean = spread->has_only_mean || other.has_only_mean};
}

void put_path_numbers(Writer *out, const Path *path)
{
    for (size_t i = 0; i < path_number_count(path); i++) {
        put_string(out, i ? " " : "");
        put_number(out, path_number(path, i));
    }
}

void paths_count_routes(RouteDecoder *decoder, const Path *paths, size_t count)
{
    for (const Path *path = paths; path < paths + count; path++) {
        if (path_route(path)) {
            route_decode(decoder, path_route(path)->number);
            route_decoder_count(decoder, path->count);
        }
    }
    route_decoder_flush(decoder);
}

uint64_t *paths_sum_arcs(Arena *arena, const Numbering *numbering, const Path *paths, size_t count)
{
    uint64_t *flows = NEW_ARRAY(arena, uint64_t, numbering->arc_count);
    if (numbering->has_escaped)
        return flows;
    RouteDecoder decoder = route_decoder_new(arena, numbering, flows);
    paths_count_routes(&decoder, paths, count);
    return flows;
}
