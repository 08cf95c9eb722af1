/* Hash tables whose values are indices into the caller's arrays. A zeroed one is empty. */
#ifndef PATHPROF_BASE_MAP_H
#define PATHPROF_BASE_MAP_H

#include "base/text.h"
#include "base/vec.h"

typedef struct {
    uint64_t key;
    uint32_t index_plus_one; /* 0 in a free slot */
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity; /* the second is a power of two */
    unsigned shift;         /* leaves as many of a product's top bits as number the slots */
} Map;

/* The key's slot, or the free one where it belongs. Multiplying by the golden ratio spreads runs of keys evenly. */
static inline MapSlot *map_find_slot(const Map *map, uint64_t key)
{
    size_t place = (size_t)(key * 0x9e3779b97f4a7c15 >> map->shift);
    while (map->slots[place].key != key && map->slots[place].index_plus_one)
        place = (place + 1) & (map->capacity - 1);
    return &map->slots[place];
}

/* Returns the key's index, or NONE. */
static inline uint32_t map_get(const Map *map, uint64_t key)
{
    return map->count ? map_find_slot(map, key)->index_plus_one - 1 : NONE;
}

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
