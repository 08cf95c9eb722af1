/* The packets of llvmprof.out. doc/file-format.md describes them. */
#ifndef PATHPROF_PACKET_PACKET_H
#define PATHPROF_PACKET_PACKET_H

#include "base/bytes.h"
#include "packet/recording.h"

typedef enum {
    PACKET_ARGUMENTS = 1,
    PACKET_FUNCTION,
    PACKET_BLOCK,
    PACKET_EDGE,
    PACKET_PATH,
    PACKET_TRACE,
    PACKET_OPTIMAL_EDGE,
    PACKET_BLOCK_64 = 104,
    PACKET_EDGE_64,
    PACKET_UNIT = RECORDING_UNIT,
    PACKET_BUILD = RECORDING_BUILD,
    PACKET_COUNTS = RECORDING_COUNTS,
} PacketType;

/* What an optimal-edge packet holds for an edge with no counter, and where a path counter stops. */
constexpr uint32_t COUNTER_UNMEASURED = UINT32_MAX;
constexpr uint32_t COUNTER_SATURATED = UINT32_MAX;

/* A whole packet whose framing has been checked. Its data lasts until the next one is read. */
typedef struct {
    PacketType type;
    bool big_endian;
    uint64_t offset;
    size_t size;         /* in bytes, from the type word on */
    size_t count;        /* of counters or functions, or of the bytes in a text or a body */
    const uint8_t *data; /* what follows the count, or the body of a recorded packet */
} Packet;

/* Null for a type that is unknown. */
const char *packet_type_name(uint32_t type);

/* Whether pathprof's own runtime writes it. */
static inline bool packet_type_is_recorded(uint32_t type)
{
    return type >= PACKET_UNIT && type <= PACKET_COUNTS;
}

static inline bool packet_is_wide(const Packet *packet)
{
    return packet->type == PACKET_BLOCK_64 || packet->type == PACKET_EDGE_64;
}

static inline uint64_t packet_counter(const Packet *packet, size_t index)
{
    return packet_is_wide(packet) ? load64(packet->data + 8 * index, packet->big_endian)
                                  : load32(packet->data + 4 * index, packet->big_endian);
}

/* The command line, less the space that ends it. */
static inline Text packet_command(const Packet *packet)
{
    return (Text){(const char *)packet->data,
                  packet->count - (packet->count && packet->data[packet->count - 1] == ' ')};
}

/* A path packet is a series of 8-byte pairs: for each function its ID and its number of paths, then each path's number
 * and count. The IDs rise, and start at 1 or more. */
typedef struct {
    uint32_t first, second;
} Pair;

static inline size_t packet_pair_count(const Packet *packet)
{
    return packet->size / 8 - 1;
}

static inline Pair packet_pair(const Packet *packet, size_t index)
{
    const uint8_t *place = packet->data + 8 * index;
    return (Pair){load32(place, packet->big_endian), load32(place + 4, packet->big_endian)};
}

#endif
