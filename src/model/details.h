/* What people call a function's blocks: their names and source lines. */
#ifndef PATHPROF_MODEL_DETAILS_H
#define PATHPROF_MODEL_DETAILS_H

#include "bitcode/source_files.h"
#include "legacy/marks.h"
#include "model/graph.h"

typedef struct {
    uint32_t file; /* a place in the program's source files */
    uint32_t line; /* from 1 */
} SourceLine;

/* The part of a block that lies on one source line. */
typedef struct {
    SourceLine source;
    uint32_t line_id; /* the line's place in the program's LineTable */
    uint32_t instructions;
    uint32_t inlined_at; /* of its first instruction, as in a Location; it tells inlined copies apart */
} Place;

typedef struct {
    Text name;           /* may be empty */
    const Place *places; /* each line once, in the order first reached */
    uint32_t place_count;
    uint32_t branch_place; /* the place of its last located instruction, or NONE */
} BlockDetails;

typedef struct {
    BlockDetails *blocks;
    Place *places;
    SourceLine start; /* the first located instruction's; line 0 if the function has none */
    bool has_names;
} Details;

/* Every line that the details so far mention. Start it zeroed but for `files`. */
typedef struct {
    SourceFiles files;
    VEC(SourceLine) lines;
    Map by_line;
    IndexList last_places; /* of each line */
} LineTable;

enum { DETAILS_PARTS = BODY_NAMES | BODY_LOCATIONS };

/* The first half of the work, which any thread may do: each place's file is still its scope. `marks` may be NULL. */
Details *details_gather(Arena *arena, const Body *body, const Graph *graph, const Roles *roles, const Marks *marks,
                        Arena *scratch);

/* The second half, for one thread at a time: finds the files and joins places on the same line. */
void details_resolve(Details *details, uint32_t block_count, LineTable *table);

#endif
