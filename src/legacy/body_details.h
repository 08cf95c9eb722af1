/* From a decoded body to its blocks' names and lines. */
#ifndef PATHPROF_LEGACY_BODY_DETAILS_H
#define PATHPROF_LEGACY_BODY_DETAILS_H

#include "legacy/marks.h"
#include "model/details.h"
#include "model/graph.h"

/* The parts of a body that details_of_body() needs. */
enum { DETAILS_PARTS = BODY_NAMES | BODY_LOCATIONS };

/* Each place's file is its location's scope. `marks` may be null. */
Details *details_of_body(Arena *arena, const Body *body, const Graph *graph, const Roles *roles, const Marks *marks,
                         Arena *scratch);

#endif
