/* A path is its route. In some numberings one route has several numbers, its "twins", because a loop's header is
 * reached by several back edges, or a block by several cuts. They differ only in how the path before them ended. */
#ifndef PATHPROF_MODEL_ROUTES_H
#define PATHPROF_MODEL_ROUTES_H

#include "model/profile.h"

/* By the entry's arcs: which of them start paths at the same block in the same way. */
typedef struct {
    uint32_t *leaders; /* the first such arc, which may be this one */
    uint32_t *next;    /* the next such arc, or NONE */
} Twins;

Twins twins_find(Arena *arena, const Numbering *numbering);

/* The route's number if it starts by this arc, which is a twin of its own first one. */
static inline uint64_t route_number_by(const Route *route, uint32_t arc)
{
    return route->number - route->numbering->arcs[route->first_arc].first + route->numbering->arcs[arc].first;
}

/* The lowest of the route's numbers, whichever of them ran. */
static inline uint64_t route_identity(const Route *route, const Twins *twins)
{
    return route_number_by(route, twins->leaders[route->first_arc]);
}

/* The profile's paths with each route once, by function and then by the lowest number that it ran under. The result is
 * kept. The first call is for one thread. */
const PathList *profile_routes(Profile *profile);

/* Those of one function, after that first call. */
const Path *profile_routes_of(const Profile *profile, uint32_t function, size_t *count);

/* A number that may be far too large for 64 bits. */
typedef struct {
    uint64_t exact; /* UINT64_MAX if it is at least that */
    double rough;   /* likewise DBL_MAX */
} Magnitude;

Magnitude magnitude_add(Magnitude a, Magnitude b);

/* How many routes the function has from its entry and its loops' headers, were it not cut. */
Magnitude routes_possible(const Numbering *numbering, Arena *scratch);

#endif
