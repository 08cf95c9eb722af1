/* Writes the fields of recorded packets, to a writer in memory. */
#ifndef PATHPROF_PACKET_RECORDING_WRITER_H
#define PATHPROF_PACKET_RECORDING_WRITER_H

#include "base/writer.h"
#include "packet/recording.h"

static inline void put_leb(Writer *out, uint64_t value)
{
    out->length += recording_store_number((uint8_t *)writer_reserve(out, RECORDING_LONGEST_NUMBER), value);
}

static inline void put_fixed(Writer *out, uint64_t value, size_t size)
{
    recording_store((uint8_t *)writer_reserve(out, size), value, size);
    out->length += size;
}

static inline void put_sized(Writer *out, Text text)
{
    put_leb(out, text.length);
    put_text(out, text);
}

/* Returns where the packet starts, for recording_close(). Its body comes next. */
static inline size_t recording_open(Writer *out)
{
    put_repeated(out, 0, RECORDING_HEAD_SIZE);
    return out->length - RECORDING_HEAD_SIZE;
}

/* Returns the checksum. */
static inline uint64_t recording_close(Writer *out, size_t start, uint32_t type)
{
    const size_t used = out->length - start;
    put_repeated(out, 0, recording_packet_size(used) - used);
    return recording_seal((uint8_t *)out->data + start, type, used);
}

#endif
