/* Reading numbers from a string of bits. Only the bitstream reader and the skimmer use this. */
#ifndef PATHPROF_BITCODE_BITS_H
#define PATHPROF_BITCODE_BITS_H

#include "base/bytes.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* A copy of the position that stays in registers. A read may start up to 16 bytes past `end`, which the input's
 * padding allows for. */
typedef struct {
    const uint8_t *data;
    uint64_t position, end;
} Bits;

/* The continuation bits of the nine 6-bit chunks that one load always holds. */
constexpr uint64_t vbr6_flags = 0x20820820820820;
constexpr uint64_t four_vbr6_flags = 0x820820;
constexpr uint64_t two_vbr6_flags = 0x820;
/* The lowest bit of each. */
constexpr uint64_t vbr6_ones = 0x01041041041041;
enum { VBR6_CHUNKS = 9, VBR6_SPAN = 6 * VBR6_CHUNKS };

/* At least 57 bits, from `distance` bits ahead. */
ALWAYS_INLINE uint64_t peek_ahead(const Bits *bits, uint32_t distance)
{
    const uint64_t position = bits->position + distance;
    return load64(bits->data + (position >> 3), false) >> (position & 7);
}

ALWAYS_INLINE uint64_t peek(const Bits *bits)
{
    return peek_ahead(bits, 0);
}

/* How many bits there are up to and including the lowest one that is set. `word` is not 0. */
ALWAYS_INLINE uint64_t bits_up_to_lowest(uint64_t word)
{
    return (uint64_t)__builtin_ctzll(word) + 1;
}

ALWAYS_INLINE bool overran(const Bits *bits)
{
    return UNLIKELY(bits->position > bits->end);
}

ALWAYS_INLINE uint64_t read_fixed(Bits *bits, uint32_t width)
{
    const uint64_t value = peek(bits) & ((UINT64_C(1) << width) - 1);
    bits->position += width;
    return value;
}

ALWAYS_INLINE uint64_t read_vbr(Bits *bits, uint32_t width)
{
    const uint64_t flag = UINT64_C(1) << (width - 1);
    uint64_t value = 0;
    for (uint32_t shift = 0; shift < 64 && !overran(bits); shift += width - 1) {
        const uint64_t chunk = read_fixed(bits, width);
        value |= (chunk & (flag - 1)) << shift;
        if (!(chunk & flag))
            return value;
    }
    bits->position = bits->end + 1;
    return 0;
}

/* The value of up to four chunks. */
ALWAYS_INLINE uint64_t join_vbr6(uint64_t chunks)
{
    return (chunks & 0x1f) | (chunks >> 1 & 0x3e0) | (chunks >> 2 & 0x7c00) | (chunks >> 3 & 0xf8000);
}

/* Nearly every operand has this form, so it is read without a branch on its length. */
ALWAYS_INLINE uint64_t read_vbr6(Bits *bits)
{
    const uint64_t word = peek(bits), ends = ~word & four_vbr6_flags;
    if (UNLIKELY(!ends))
        return read_vbr(bits, 6);
    bits->position += bits_up_to_lowest(ends);
    return join_vbr6(word & (ends ^ (ends - 1)));
}

/* Integer constants, and the values that names belong to, have this form. */
ALWAYS_INLINE uint64_t read_vbr8(Bits *bits)
{
    const uint64_t word = peek(bits), ends = ~word & 0x80808080;
    if (UNLIKELY(!ends))
        return read_vbr(bits, 8);
    bits->position += bits_up_to_lowest(ends);
    const uint64_t chunks = word & (ends ^ (ends - 1));
    return (chunks & 0x7f) | (chunks >> 1 & 0x3f80) | (chunks >> 2 & 0x1fc000) | (chunks >> 3 & 0xfe00000);
}

/* Two from one load, because each load must wait for the length of what came before it. */
ALWAYS_INLINE void read_vbr6_pair(Bits *bits, uint64_t *first, uint64_t *second)
{
    const uint64_t word = peek(bits), ends = ~word & vbr6_flags, later_ends = ends & (ends - 1);
    const uint64_t length = bits_up_to_lowest(ends | UINT64_C(1) << VBR6_SPAN);
    if (UNLIKELY(!(ends & four_vbr6_flags) || !(later_ends >> length & four_vbr6_flags))) {
        *first = read_vbr(bits, 6);
        *second = read_vbr(bits, 6);
        return;
    }
    bits->position += bits_up_to_lowest(later_ends);
    *first = join_vbr6(word & (ends ^ (ends - 1)));
    *second = join_vbr6((word & (later_ends ^ (later_ends - 1))) >> length);
}

/* Puts in each chunk how many numbers end in it or below. The multiplication adds each chunk to all above it. */
ALWAYS_INLINE uint64_t count_vbr6_ends(uint64_t word)
{
    return (~word >> 5 & vbr6_ones) * vbr6_ones;
}

/* The count in the last chunk. */
ALWAYS_INLINE uint64_t all_vbr6_ends(uint64_t counts)
{
    return counts >> (VBR6_SPAN - 6) & 0x3f;
}

/* Sets the top bit of each chunk whose count has reached `wanted`, which is from 1 to 32. */
ALWAYS_INLINE uint64_t mark_vbr6_end(uint64_t counts, uint64_t wanted)
{
    return (counts + (32 - wanted) * vbr6_ones) & vbr6_flags;
}

ALWAYS_INLINE void skip_vbr6(Bits *bits, uint64_t count)
{
    while (count && !overran(bits)) {
        const uint64_t counts = count_vbr6_ends(peek(bits));
        if (all_vbr6_ends(counts) >= count) {
            bits->position += bits_up_to_lowest(mark_vbr6_end(counts, count));
            return;
        }
        count -= all_vbr6_ends(counts);
        bits->position += VBR6_SPAN;
    }
}

ALWAYS_INLINE void align_to_word(Bits *bits)
{
    bits->position = (bits->position + 31) & ~UINT64_C(31);
}

/* Checks that so many items of at least `width` bits can follow. If not, it overruns and returns 0. */
ALWAYS_INLINE size_t checked_length(Bits *bits, uint64_t count, uint32_t width)
{
    if (UNLIKELY(count > UINT32_MAX || bits->position + count * width > bits->end)) {
        bits->position = bits->end + 1;
        return 0;
    }
    return (size_t)count;
}

#endif
