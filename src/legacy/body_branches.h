/* What a decoded body says about its branches, beyond where they lead. */
#ifndef PATHPROF_LEGACY_BODY_BRANCHES_H
#define PATHPROF_LEGACY_BODY_BRANCHES_H

#include "legacy/marks.h"
#include "model/details.h"
#include "model/graph.h"

/* Sets `cases` and `is_unoptimized`. The body lists every instruction. `marks` may be null. */
void details_add_branches(Arena *arena, Details *details, const Body *body, const Graph *graph, const Marks *marks);

#endif
