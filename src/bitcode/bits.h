/* Reading numbers from a string of bits. Only the bitstream reader uses this. */
#ifndef PATHPROF_BITCODE_BITS_H
#define PATHPROF_BITCODE_BITS_H

#include "base/bytes.h"

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* A copy of the position that stays in registers. Each read may start at most one field past `end`, which the
 * input's padding allows for. */
typedef struct {
    const uint8_t *data;
    uint64_t position, end;
} Bits;

/* The continuation bits of the nine 6-bit chunks that one load always holds. */
static const uint64_t vbr6_flags = 0x20820820820820, four_vbr6_flags = 0x820820;
enum { VBR6_CHUNKS = 9, VBR6_SPAN = 6 * VBR6_CHUNKS };

ALWAYS_INLINE uint64_t peek(const Bits *bits)
{
    return load64(bits->data + (bits->position >> 3), false) >> (bits->position & 7);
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
    bits->position += (unsigned)__builtin_ctzll(ends) + 1;
    return join_vbr6(word & (ends ^ (ends - 1)));
}

/* Two from one load, because each load must wait for the length of what came before it. */
ALWAYS_INLINE void read_vbr6_pair(Bits *bits, uint64_t *first, uint64_t *second)
{
    const uint64_t word = peek(bits), ends = ~word & vbr6_flags, later_ends = ends & (ends - 1);
    const unsigned length = (unsigned)__builtin_ctzll(ends | UINT64_C(1) << VBR6_SPAN) + 1;
    if (UNLIKELY(!(ends & four_vbr6_flags) || !(later_ends >> length & four_vbr6_flags))) {
        *first = read_vbr(bits, 6);
        *second = read_vbr(bits, 6);
        return;
    }
    bits->position += (unsigned)__builtin_ctzll(later_ends) + 1;
    *first = join_vbr6(word & (ends ^ (ends - 1)));
    *second = join_vbr6((word & (later_ends ^ (later_ends - 1))) >> length);
}

ALWAYS_INLINE void skip_vbr6(Bits *bits, uint64_t count)
{
    while (count && !overran(bits)) {
        /* Multiplying leaves in each chunk the number of operands that end in it or below. */
        const uint64_t ones = vbr6_flags >> 5, ended = ((~peek(bits) & vbr6_flags) >> 5) * ones;
        const uint64_t all = ended >> (VBR6_SPAN - 6) & 0x3f;
        if (all >= count) {
            bits->position += (unsigned)__builtin_ctzll((ended + (32 - count) * ones) & vbr6_flags) + 1;
            return;
        }
        count -= all;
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
