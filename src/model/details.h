/* What people call a function's blocks and edges: names, source lines and case values. */
#ifndef PATHPROF_MODEL_DETAILS_H
#define PATHPROF_MODEL_DETAILS_H

#include "base/map.h"

typedef struct {
    Text name, directory;  /* as recorded, each ending in a NUL; the name is "?" where it is not known */
    uint64_t content_hash; /* text_hash() of the file that was compiled, or 0 if that is not known */
} SourceFile;

typedef struct {
    uint32_t file; /* a place in the line table's files */
    uint32_t line; /* from 1 */
} SourceLine;

/* The part of a block that lies on one source line. */
typedef struct {
    SourceLine source;
    uint32_t line_id; /* the line's place in the line table */
    uint32_t instructions;
    uint32_t inlined_at; /* any number that tells inlined copies of the line apart; 0 if it is not inlined */
} Place;

typedef struct {
    Text name;           /* may be empty */
    const Place *places; /* each line once, in the order first reached */
    uint32_t place_count;
    uint32_t branch_place;  /* the place of its last located instruction, or NONE */
    uint32_t branch_column; /* of that instruction, from 1; 0 if it is not known */
} BlockDetails;

/* A source fills in each block's `name`, `branch_column` and `place_count`, and lists all places block after block in
 * `places`: a line may repeat, the branch's comes last, and `source.file` is a key of the source's own choosing.
 * details_resolve() does the rest. */
typedef struct {
    BlockDetails *blocks;
    Place *places;
    const Text *cases; /* null, or for each edge of a switch its values, such as "3" or "0, 7"; empty for the default */
    SourceLine start;  /* the first located instruction's; line 0 if the function has none */
    bool has_names;
    bool is_unoptimized; /* its branches and blocks are still in the order of the source */
} Details;

/* Every file and line that the details so far mention. Start it zeroed but for the first three fields. */
typedef struct {
    Arena *arena;
    SourceFile (*find_file)(void *source, uint32_t key); /* several keys may give the same file */
    void *source;
    VEC(SourceFile) files;
    VEC(SourceLine) lines;
    Map files_by_key, lines_by_place;
    uint32_t recent_file;
    TextSet paths;         /* of each file */
    IndexList last_places; /* of each line: where the block at hand has it */
} LineTable;

/* Finds the files, and joins a block's places on the same line. For one thread at a time. */
void details_resolve(Details *details, uint32_t block_count, LineTable *table);

/* The highest line that the table has of each file. */
uint32_t *line_table_last_lines(Arena *arena, const LineTable *table);

#endif
