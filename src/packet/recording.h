/* The packets that pathprof's own runtime writes; doc/file-format.md specifies them. The pass, the runtime and the
 * reader share this file, so it needs nothing but libc. */
#ifndef PATHPROF_PACKET_RECORDING_H
#define PATHPROF_PACKET_RECORDING_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { RECORDING_UNIT = 200, RECORDING_BUILD, RECORDING_COUNTS };
enum { RECORDING_VERSION = 1 };

/* A packet is its type, size and version; a body; a checksum of all that; and the size again, so that a writer can find
 * the last packet from the end of the file. A unit's checksum is also its ID. */
enum { RECORDING_HEAD_SIZE = 12, RECORDING_TAIL_SIZE = 12 };

/* The bodies of build and counts packets start alike: the distance back to the latest build packet before them, or 0,
 * and a build's ID. */
enum { RECORDING_LINK_AT = RECORDING_HEAD_SIZE, RECORDING_BUILD_AT = 20, RECORDING_LINKED_SIZE = 28 };

/* The runtime cuts a longer command line short, so that a reader which seeks a run after damage can recognise it. */
enum { RECORDING_LONGEST_COMMAND = 64 << 10 };

enum {
    RECORDED_RUN_INTERRUPTED = 1, /* some thread may have been outside any call when the counts were taken */
    RECORDED_RUN_INCOMPLETE = 2,  /* the runtime ran out of memory, and lost counts */
};

enum {
    RECORDED_FUNCTION_IS_LOCAL = 1,
    RECORDED_FUNCTION_IS_HASHED = 2,
    RECORDED_FUNCTION_IS_WEAK = 4, /* like an inline function, of which the linker keeps one copy */
    RECORDED_FUNCTION_IS_UNOPTIMIZED = 8,
};

/* The model's BlockFlags that are stored as they are. The reader asserts their values. */
enum { RECORDED_BLOCK_FLAGS = 0x2ff };

enum { RECORDING_LONGEST_NUMBER = 10 };

/* Fixed-width fields are little-endian on every machine. */
static inline uint64_t recording_load(const uint8_t *place, size_t size)
{
    uint64_t value = 0;
    memcpy(&value, place, size);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(value) : value;
}

static inline void recording_store(uint8_t *place, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        place[i] = (uint8_t)(value >> 8 * i);
}

/* Writes unsigned LEB128, and returns its size. */
static inline size_t recording_store_number(uint8_t *place, uint64_t value)
{
    size_t size = 0;
    for (; value >= 0x80; value >>= 7)
        place[size++] = (uint8_t)(value | 0x80);
    place[size++] = (uint8_t)value;
    return size;
}

static inline uint64_t recording_mix(uint64_t sum, uint64_t word)
{
    sum = (sum ^ word) * UINT64_C(0x9e3779b97f4a7c15);
    return sum ^ sum >> 32;
}

static inline uint64_t recording_checksum(const uint8_t *bytes, size_t size)
{
    uint64_t sum = size;
    for (; size >= 8; bytes += 8, size -= 8)
        sum = recording_mix(sum, recording_load(bytes, 8));
    return recording_mix(sum, recording_load(bytes, size));
}

/* The size of the packet whose head and body take `used` bytes. */
static inline size_t recording_packet_size(size_t used)
{
    return used + -used % 4 + RECORDING_TAIL_SIZE;
}

/* Fills in the head, the padding and the tail around a body, and returns the checksum. */
static inline uint64_t recording_seal(uint8_t *packet, uint32_t type, size_t used)
{
    const size_t size = recording_packet_size(used), tail = size - RECORDING_TAIL_SIZE;
    recording_store(packet, type, 4);
    recording_store(packet + 4, size, 4);
    recording_store(packet + 8, RECORDING_VERSION, 4);
    recording_store(packet + used, 0, tail - used);
    const uint64_t checksum = recording_checksum(packet, tail);
    recording_store(packet + tail, checksum, 8);
    recording_store(packet + tail + 8, size, 4);
    return checksum;
}

#endif
