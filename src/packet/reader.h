/* Reads llvmprof.out as a stream, one packet in memory at a time. */
#ifndef PATHPROF_PACKET_READER_H
#define PATHPROF_PACKET_READER_H

#include "base/input.h"
#include "base/notes.h"
#include "packet/packet.h"

enum { PACKET_SIZE_LIMIT = 256 << 20 };

/* Start it zeroed but for the first three fields. */
typedef struct {
    Input *input;
    Notes *salvage_notes; /* if set, damage is passed over and reported here */
    /* If set, recorded packets are read. A run whose writer was killed is then passed over, and reported here. */
    Notes *recording_notes;
    uint64_t whole_runs, damage_count;
    size_t last_size;
    bool run_has_data, ended;
} PacketReader;

typedef enum { READ_END, READ_PACKET, READ_FAILED } ReadOutcome;

ReadOutcome packet_read(PacketReader *reader, Packet *packet, Error *error);

/* Whether the bytes start with an argument packet as the runtime writes it, and another packet after that. */
bool packet_starts_run(Bytes bytes);

/* Only a plain file can be seen to. */
bool packet_ends_with_recording(const Input *input);

/* Whether the input starts or ends with a recorded run. */
bool packet_finds_recording(Input *input);

#endif
