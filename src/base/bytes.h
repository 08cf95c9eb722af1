/* Unaligned integers in either byte order, and a cursor that checks every read. */
#ifndef PATHPROF_BASE_BYTES_H
#define PATHPROF_BASE_BYTES_H

#include "base/text.h"

#include <stdckdint.h>

constexpr bool HOST_IS_BIG_ENDIAN = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;

static inline uint32_t load32(const void *place, bool big_endian)
{
    uint32_t word;
    memcpy(&word, place, sizeof word);
    return big_endian == HOST_IS_BIG_ENDIAN ? word : __builtin_bswap32(word);
}

static inline uint64_t load64(const void *place, bool big_endian)
{
    uint64_t word;
    memcpy(&word, place, sizeof word);
    return big_endian == HOST_IS_BIG_ENDIAN ? word : __builtin_bswap64(word);
}

/* A read past the end yields zeros and sets `overrun`, leaving `offset` where the data ran out. Callers test that once
 * for each record. */
typedef struct {
    Bytes bytes;
    size_t offset;
    bool big_endian, overrun;
} Cursor;

/* Passes `count` items of `size` bytes and returns the first, or null if they are not all there. */
static inline const uint8_t *cursor_take(Cursor *cursor, uint64_t count, size_t size)
{
    uint64_t total;
    if (cursor->overrun || ckd_mul(&total, count, size) || total > cursor->bytes.size - cursor->offset) {
        cursor->overrun = true;
        return nullptr;
    }
    const uint8_t *first = cursor->bytes.data + cursor->offset;
    cursor->offset += (size_t)total;
    return first;
}

static inline uint32_t cursor_u32(Cursor *cursor)
{
    const uint8_t *place = cursor_take(cursor, 1, sizeof(uint32_t));
    return place ? load32(place, cursor->big_endian) : 0;
}

static inline uint64_t cursor_u64(Cursor *cursor)
{
    const uint8_t *place = cursor_take(cursor, 1, sizeof(uint64_t));
    return place ? load64(place, cursor->big_endian) : 0;
}

#endif
