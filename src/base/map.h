/* Hash tables whose values are indices into the caller's arrays. A zeroed one is empty. */
#ifndef PATHPROF_BASE_MAP_H
#define PATHPROF_BASE_MAP_H

#include "base/text.h"
#include "base/vec.h"

typedef struct {
    struct MapSlot *slots;
    size_t count, capacity;
} Map;

/* Returns the key's index, or NONE. */
uint32_t map_get(const Map *map, uint64_t key);

/* Returns the key's index, after storing `index` (not NONE) for it if it had none. */
uint32_t map_get_or_put(Arena *arena, Map *map, uint64_t key, uint32_t index);

/* Distinct texts, numbered from 0 in order of arrival. */
typedef struct {
    Map by_hash;
    VEC(Text) texts;
} TextSet;

/* Returns the text's number, or NONE. */
uint32_t text_set_find(const TextSet *set, Text text);

/* Returns the text's number, after adding a copy if it is new. */
uint32_t text_set_add(Arena *arena, TextSet *set, Text text);

uint64_t text_hash(Text text);

#endif
