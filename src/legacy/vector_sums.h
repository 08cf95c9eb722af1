/* The loops that a profile of many runs spends its time in. They use the widest vectors that the processor has. */
#ifndef PATHPROF_LEGACY_VECTOR_SUMS_H
#define PATHPROF_LEGACY_VECTOR_SUMS_H

#include <stddef.h>
#include <stdint.h>

/* Adds `count` 32-bit words to as many sums. */
void words_add(uint64_t *sums, const uint8_t *words, size_t count, bool big_endian);

/* The sum of each word times its weight, modulo 2^32. */
uint32_t words_weigh(const uint32_t *weights, const uint8_t *words, size_t count, bool big_endian);

#endif
