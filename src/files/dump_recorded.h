/* The part of a dump that shows recorded packets. */
#ifndef PATHPROF_FILES_DUMP_RECORDED_H
#define PATHPROF_FILES_DUMP_RECORDED_H

#include "base/writer.h"
#include "packet/packet.h"

/* Starts a line of the dump. */
void dump_put_offset(Writer *out, uint64_t offset, size_t indent);

/* Fails if the packet's contents make no sense. */
bool dump_recorded(Writer *out, const Packet *packet, Arena *scratch);

#endif
