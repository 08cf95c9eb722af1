/* Writes llvmprof.out packets, in this machine's byte order, since LLVM's path loader reads no other. */
#ifndef PATHPROF_PACKET_WRITER_H
#define PATHPROF_PACKET_WRITER_H

#include "base/writer.h"
#include "packet/packet.h"

/* Takes a command as packet_command() gives it.  */
void packet_put_arguments(Writer *out, Text command);

/* For any type that is a list of counters. Unless the type is a 64-bit one, each must fit 32 bits. */
void packet_put_counters(Writer *out, PacketType type, const uint64_t *counters, size_t count);

/* `pairs` are laid out as packet.h describes. */
void packet_put_paths(Writer *out, uint32_t function_count, const Pair *pairs, size_t pair_count);

#endif
