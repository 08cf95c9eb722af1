/* Made-up programs for the tests and the benchmark: random graphs, their bitcode, and the profiles of walks on them. */
#ifndef PATHPROF_TESTS_SYNTHETIC_H
#define PATHPROF_TESTS_SYNTHETIC_H

#include "base/map.h"
#include "base/writer.h"
#include "legacy/numbering.h"
#include "model/route.h"

typedef struct {
    uint64_t state;
} Random;

uint32_t random_below(Random *random, uint32_t limit);

/* From each block's successors, with a bar between blocks: "1 2 | 3 | 3 |". Every block has `instructions`. */
Graph *graph_of_text(Arena *arena, const char *successors, uint32_t instructions);

/* With loops, irreducible ones too, parallel edges and blocks that call. Slot 0 always leads to a later block. */
Graph *graph_at_random(Arena *arena, Random *random, uint32_t block_count, uint32_t loop_percent);

/* Bitcode as LLVM 2.9 reads it. The functions are f1, f2 and so on, and there is no main. */
void put_module(Writer *out, Graph *const *graphs, size_t count);

/* Writes a module of random functions with up to `most_blocks` blocks, and returns their graphs. */
Graph **put_random_module(Writer *out, size_t count, uint32_t most_blocks);

typedef struct {
    uint64_t number, count;
} Walked;

/* What instrumented code would count. Start it zeroed but for `numbering`. */
typedef struct {
    const Numbering *numbering;
    uint64_t calls, *edges;
    uint64_t *resets; /* by edge: the number that a path starts from after it */
    Map by_number;
    VEC(Walked) paths; /* the numbers do not wrap */
} Walks;

/* Walks from the entry to an exit, favouring each block's first edge. */
void walks_add(Arena *arena, Walks *walks, Random *random);

/* Writes 32-bit words in this machine's order. */
void put_words(Writer *out, const uint32_t *words, size_t count);
#define PUT_WORDS(out, ...) put_words(out, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

/* Each writes one run. */
void put_path_run(Writer *out, const Walks *walks, size_t count);
void put_edge_run(Writer *out, const Walks *walks, size_t count);

#endif
