/* The description of one compiled file. Opening it only finds each function's parts. */
#ifndef PATHPROF_RECORDED_UNIT_H
#define PATHPROF_RECORDED_UNIT_H

#include "model/details.h"
#include "model/numbering.h"

typedef struct {
    Text symbol;
    uint32_t flags;
    uint32_t file, line; /* of its definition; the file counts from 1, and is 0 if it is not known */
    uint64_t possible;
    Bytes entries, shape, contents, details;
} UnitFunction;

typedef struct {
    Text name;
    SourceFile *files;
    Text *imports;
    UnitFunction *functions;
    uint32_t file_count, import_count, function_count;
} RecordedUnit;

/* The name of the source file, which is all that is needed of most builds' units. */
Text unit_name(Bytes body);

/* These fail if the bytes are damaged. The results point into them. */
bool unit_open(Arena *arena, Bytes body, RecordedUnit *unit);

/* The graph, numbered as the pass numbered it. A callee is a place among the unit's functions and then its imports. */
Numbering *unit_decode_graph(Arena *arena, const RecordedUnit *unit, const UnitFunction *function, Graph **graph,
                             Arena *scratch);

/* The key of a place's file is its place in the unit's, plus `first_key`. */
Details *unit_decode_details(Arena *arena, const RecordedUnit *unit, const UnitFunction *function, const Graph *graph,
                             uint32_t first_key);

typedef struct {
    uint64_t first, count;
} NumberRange;

/* A function's fixed counters are for entries into `blocks`, and then for `paths`. */
typedef struct {
    uint32_t *blocks;
    uint64_t *paths;
    NumberRange *implying; /* the paths that each stand for a call which was not counted, in rising order */
    uint32_t block_count, path_count, implying_count;
} EntryRules;

bool unit_decode_entries(Arena *arena, const UnitFunction *function, EntryRules *rules);

bool entry_rules_imply_call(const EntryRules *rules, uint64_t number);

#endif
