#include "legacy/vector_sums.h"

#include "base/bytes.h"

/* Loops of a fixed length are what compilers vectorize even at -O2. */
enum { STRIDE = 32 };

#define KERNEL static inline __attribute__((always_inline))

KERNEL void add(uint64_t *restrict sums, const uint8_t *restrict words, size_t count, bool big_endian)
{
    size_t done = 0;
    for (; count - done >= STRIDE; done += STRIDE)
        for (size_t i = 0; i < STRIDE; i++)
            sums[done + i] += load32(words + 4 * (done + i), big_endian);
    for (; done < count; done++)
        sums[done] += load32(words + 4 * done, big_endian);
}

KERNEL uint32_t weigh(const uint32_t *weights, const uint8_t *words, size_t count, bool big_endian)
{
    const size_t whole = count / STRIDE * STRIDE;
    uint32_t sum = 0;
    for (size_t i = 0; i < whole; i++)
        sum += weights[i] * load32(words + 4 * i, big_endian);
    for (size_t i = whole; i < count; i++)
        sum += weights[i] * load32(words + 4 * i, big_endian);
    return sum;
}

#if defined(__x86_64__)
#define WIDE __attribute__((target("avx2")))
#define HAS_WIDE_VECTORS __builtin_cpu_supports("avx2")
#else
#define WIDE
#define HAS_WIDE_VECTORS true
#endif

WIDE static void add_wide(uint64_t *restrict sums, const uint8_t *restrict words, size_t count)
{
    add(sums, words, count, HOST_IS_BIG_ENDIAN);
}

WIDE static uint32_t weigh_wide(const uint32_t *weights, const uint8_t *words, size_t count)
{
    return weigh(weights, words, count, HOST_IS_BIG_ENDIAN);
}

void words_add(uint64_t *sums, const uint8_t *words, size_t count, bool big_endian)
{
    if (big_endian == HOST_IS_BIG_ENDIAN && HAS_WIDE_VECTORS)
        add_wide(sums, words, count);
    else
        add(sums, words, count, big_endian);
}

uint32_t words_weigh(const uint32_t *weights, const uint8_t *words, size_t count, bool big_endian)
{
    if (big_endian == HOST_IS_BIG_ENDIAN && HAS_WIDE_VECTORS)
        return weigh_wide(weights, words, count);
    return weigh(weights, words, count, big_endian);
}
