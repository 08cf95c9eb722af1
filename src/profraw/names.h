/* Function names, which profiles refer to by the low 64 bits of their MD5. One table serves every file of a job, so
 * that runs of one program inflate and hash their names once. */
#ifndef PATHPROF_PROFRAW_NAMES_H
#define PATHPROF_PROFRAW_NAMES_H

#include "base/map.h"
#include "base/parallel.h"

typedef struct {
    uint64_t reference;
    Text text;
} ProfrawName;

/* Start zeroed but for the first two members. */
typedef struct {
    Arena *arena;
    Pool *pool;
    VEC(ProfrawName) list;
    Map by_reference;
    Map sections_seen; /* by size and checksum */
} ProfrawNames;

/* Returns the index of the name, or NONE. Names mostly come in the order of their records, so `guess` is tried first.
 */
static inline uint32_t profraw_names_find(const ProfrawNames *names, uint64_t reference, uint32_t guess)
{
    if (guess < names->list.count && names->list.items[guess].reference == reference)
        return guess;
    return map_get(&names->by_reference, reference);
}

/* Returns the index of the name, after adding a copy if it is new. NONE if another name has the same reference. */
uint32_t profraw_names_add(ProfrawNames *names, Text text);

/* Adds a section of LEB128-framed, maybe compressed lists of names, and appends their indices to `found` unless that
 * is null. On failure the error has only the cause, and `fault` its offset in the section. */
bool profraw_names_add_section(ProfrawNames *names, Bytes bytes, Arena *arena, IndexList *found, size_t *fault,
                               Error *error);

#endif
