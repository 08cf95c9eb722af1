/* Ordering indices by 64-bit keys. */
#ifndef PATHPROF_BASE_SORT_H
#define PATHPROF_BASE_SORT_H

#include "base/vec.h"

typedef struct {
    uint64_t key;
    uint32_t index;
} Keyed;

/* Sorts by rising key in linear time. Equal keys keep their order. For falling order, complement the keys. */
void sort_keyed(Arena *arena, Keyed *items, size_t count);

/* The place of `wanted` among rising values, or NONE. */
uint32_t sorted_find(const uint32_t *values, size_t count, uint32_t wanted);

/* A key that rises with the number. */
uint64_t key_of_real(double number);

#endif
