/* Reads any bytes as a recorded file, with their checksums put right so that the bodies are reached. */
#include "reports.h"

#include "files/dump.h"
#include "recorded/merge.h"

enum { MOST_UNITS = 8 };

/* A unit's ID changes with its checksum, so each build is also given the IDs of the units before it. */
static void reseal(uint8_t *data, size_t size)
{
    enum { IDS_AT = RECORDING_LINKED_SIZE + 12, SMALLEST = RECORDING_HEAD_SIZE + RECORDING_TAIL_SIZE };
    uint64_t ids[MOST_UNITS];
    size_t id_count = 0;
    for (size_t at = 0; at + SMALLEST <= size; at += 4) {
        const uint32_t type = load32(data + at, false), length = load32(data + at + 4, false);
        if (!packet_type_is_recorded(type) || length % 4 || length < SMALLEST || length > size - at)
            continue;
        for (size_t i = 0; type == PACKET_BUILD && i < id_count && IDS_AT + 8 * i + 8 <= length; i++)
            recording_store(data + at + IDS_AT + 8 * i, ids[i], 8);
        const uint64_t id = recording_seal(data + at, type, length - RECORDING_TAIL_SIZE);
        if (type == PACKET_UNIT && id_count < MOST_UNITS)
            ids[id_count++] = id;
        at += length - 4;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(nullptr);
    uint8_t *copy = arena_copy(arena, data, size, 1);
    reseal(copy, size);
    const Bytes bytes = {copy, size};
    const ProfileOptions options = {.keep_going = size & 1, .keeps_spread = size & 2};
    Error error;
    Notes notes = {arena};
    Writer out = writer_to_memory(arena);
    dump_write(&(PacketReader){.input = input_from_memory(arena, "profile", bytes), .recording_notes = &notes}, nullptr,
               &out, &error);
    Input *input = input_from_memory(arena, "profile", bytes);
    recorded_merge(arena, &(InputList){&input, 1, 1}, &options, &out, &notes, &error);
    exercise_reports(arena, nullptr, bytes, &options);
    arena_free(arena);
    return 0;
}
