#include "base/map.h"

#include "base/arithmetic.h"
#include "base/bytes.h"

#include <assert.h>

/* Open addressing. The capacity is a power of two, and a slot is free while it is zeroed. */

static void enlarge(Arena *arena, Map *map)
{
    const Map old = *map;
    const size_t capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = NEW_ARRAY(arena, MapSlot, capacity);
    map->capacity = capacity;
    map->shift = (unsigned)__builtin_clzll(capacity) + 1;
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].index_plus_one)
            *map_find_slot(map, old.slots[i].key) = old.slots[i];
}

uint32_t map_get_or_put(Arena *arena, Map *map, uint64_t key, uint32_t index)
{
    assert(index != NONE);
    if (map->count >= map->capacity / 2)
        enlarge(arena, map);
    MapSlot *slot = map_find_slot(map, key);
    if (!slot->index_plus_one) {
        *slot = (MapSlot){.key = key, .index_plus_one = index + 1};
        map->count++;
    }
    return slot->index_plus_one - 1;
}

/* The same on every machine, because batch shards are chosen by it. */
uint64_t text_hash(Text text)
{
    uint64_t hash = text.length, tail = 0;
    size_t done = 0;
    for (; text.length - done >= sizeof hash; done += sizeof hash)
        hash = scramble(hash ^ load64(text.data + done, false));
    for (; done < text.length; done++)
        tail = tail << 8 | (uint8_t)text.data[done];
    return scramble(hash ^ tail);
}

/* Texts whose hashes collide take the next free key. Leaves `key` at the text's own, or at the free one. */
static uint32_t find_text(const TextSet *set, Text text, uint64_t *key)
{
    for (*key = text_hash(text);; ++*key) {
        const uint32_t index = map_get(&set->by_hash, *key);
        if (index == NONE || text_equal(set->texts.items[index], text))
            return index;
    }
}

uint32_t text_set_find(const TextSet *set, Text text)
{
    uint64_t key;
    return find_text(set, text, &key);
}

uint32_t text_set_add(Arena *arena, TextSet *set, Text text)
{
    uint64_t key;
    const uint32_t index = find_text(set, text, &key);
    if (index != NONE)
        return index;
    const Text copy = text_copy(arena, text);
    VEC_PUSH(arena, set->texts) = copy;
    return map_get_or_put(arena, &set->by_hash, key, (uint32_t)set->texts.count - 1);
}
