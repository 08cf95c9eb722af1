#include "base/sort.h"

#include <string.h>

enum { FEW = 48, RADIX = 256 };

static void sort_few(Keyed *items, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Keyed item = items[i];
        size_t place = i;
        for (; place && items[place - 1].key > item.key; place--)
            items[place] = items[place - 1];
        items[place] = item;
    }
}

static void distribute(const Keyed *from, Keyed *to, size_t count, unsigned shift)
{
    size_t next[RADIX] = {};
    for (size_t i = 0; i < count; i++)
        next[from[i].key >> shift & (RADIX - 1)]++;
    for (size_t digit = 0, start = 0; digit < RADIX; digit++) {
        const size_t size = next[digit];
        next[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        to[next[from[i].key >> shift & (RADIX - 1)]++] = from[i];
}

void sort_keyed(Arena *arena, Keyed *items, size_t count)
{
    if (count <= FEW) {
        sort_few(items, count);
        return;
    }
    /* A radix sort from the lowest byte up, which skips the bytes that all keys share. */
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++)
        varying |= items[i].key ^ items[0].key;
    Arena *scratch = arena_new(arena);
    Keyed *from = items, *to = NEW_RAW_ARRAY(scratch, Keyed, count);
    for (unsigned shift = 0; shift < 64; shift += 8) {
        if (varying >> shift & (RADIX - 1)) {
            distribute(from, to, count, shift);
            Keyed *const sorted = to;
            to = from;
            from = sorted;
        }
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    arena_free(scratch);
}

uint32_t sorted_find(const uint32_t *values, size_t count, uint32_t wanted)
{
    size_t low = 0;
    for (size_t left = count; left > 1; left -= left / 2)
        low += values[low + left / 2] <= wanted ? left / 2 : 0;
    return count && values[low] == wanted ? (uint32_t)low : NONE;
}

/* The bits of a positive double rise with it, and those of a negative one fall. Both zeros get one key. */
uint64_t key_of_real(double number)
{
    const uint64_t sign = UINT64_C(1) << 63;
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits > sign ? ~bits : bits | sign;
}
