/* Counting that stops at UINT64_MAX in place of wrapping. */
#ifndef PATHPROF_BASE_ARITHMETIC_H
#define PATHPROF_BASE_ARITHMETIC_H

#include <stdckdint.h>
#include <stdint.h>

static inline uint64_t saturating_add(uint64_t a, uint64_t b)
{
    uint64_t sum;
    return ckd_add(&sum, a, b) ? UINT64_MAX : sum;
}

static inline uint64_t saturating_multiply(uint64_t a, uint64_t b)
{
    uint64_t product;
    return ckd_mul(&product, a, b) ? UINT64_MAX : product;
}

/* 0 when there is no whole. */
static inline double percent_of(double part, double whole)
{
    return whole > 0 ? 100 * part / whole : 0;
}

/* Spreads the bits of a number, for hashing. This is SplitMix64's finalizer. */
static inline uint64_t scramble(uint64_t number)
{
    number = (number ^ number >> 30) * 0xbf58476d1ce4e5b9;
    number = (number ^ number >> 27) * 0x94d049bb133111eb;
    return number ^ number >> 31;
}

#endif
