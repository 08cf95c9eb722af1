/* The fields of recorded packets' bodies. Like every read from a cursor, a bad one yields 0 and sets `overrun`. */
#ifndef PATHPROF_RECORDED_FIELDS_H
#define PATHPROF_RECORDED_FIELDS_H

#include "base/bytes.h"

static inline uint64_t field_number(Cursor *cursor)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && !cursor->overrun && cursor->offset < cursor->bytes.size; shift += 7) {
        const uint8_t byte = cursor->bytes.data[cursor->offset++];
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return value;
    }
    cursor->overrun = true;
    return 0;
}

static inline uint32_t field_at_most(Cursor *cursor, uint64_t most)
{
    const uint64_t value = field_number(cursor);
    cursor->overrun |= value > most || value >= UINT32_MAX;
    return cursor->overrun ? 0 : (uint32_t)value;
}

static inline uint32_t field_u32(Cursor *cursor)
{
    return field_at_most(cursor, UINT32_MAX);
}

/* Of items that take at least `size` bytes each, so that it is safe to allocate for. */
static inline uint32_t field_count(Cursor *cursor, size_t size)
{
    return field_at_most(cursor, (cursor->bytes.size - cursor->offset) / size);
}

static inline Bytes field_bytes(Cursor *cursor)
{
    const uint32_t size = field_count(cursor, 1);
    const uint8_t *data = cursor_take(cursor, size, 1);
    return data ? (Bytes){data, size} : (Bytes){cursor->bytes.data, 0};
}

static inline Text field_text(Cursor *cursor)
{
    const Bytes bytes = field_bytes(cursor);
    return (Text){(const char *)bytes.data, bytes.size};
}

#endif
