/* The kinds of profile. Different kinds are never added to each other. */
#ifndef PATHPROF_MODEL_KIND_H
#define PATHPROF_MODEL_KIND_H

#include "base/writer.h"

typedef enum { KIND_PATH, KIND_EDGE, KIND_OPTIMAL_EDGE, KIND_BLOCK, KIND_TRACE, KIND_FUNCTION, KIND_COUNT } Kind;

/* Bit n stands for kind n. */
typedef uint8_t KindSet;
#define KIND_BIT(kind) ((KindSet)(1U << (kind)))

/* As --kind takes them, ending with null. */
extern const char *const kind_names[];

void put_kinds(Writer *out, KindSet kinds, const char *separator);

/* What a table shows decides which kind is the most exact for it. */
typedef enum { FOR_PATHS, FOR_EDGES, FOR_BLOCKS, FOR_CALLS } Purpose;

/* The most exact of the kinds present, of which there must be one. */
Kind kind_best_for(Purpose purpose, KindSet present);

#endif
