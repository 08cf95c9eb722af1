#include "suite/run_outlines.h"

#include "packet/reader.h"

static void add_highest_paths(Arena *arena, RunOutline *outline, const Packet *packet)
{
    for (size_t next = 0; next < packet_pair_count(packet);) {
        const Pair header = packet_pair(packet, next++);
        HighestPath highest = {.function = NONE};
        for (const size_t end = next + header.second; next < end; next++) {
            const Pair path = packet_pair(packet, next);
            if (path.second)
                highest = (HighestPath){.function = header.first - 1, .number = MAX(highest.number, path.first)};
        }
        if (highest.function != NONE)
            VEC_PUSH(arena, outline->highest_paths) = highest;
    }
}

/* The same in either byte order. */
static uint64_t hash_counts(const Packet *packet)
{
    if (packet_type_is_recorded(packet->type))
        return text_hash((Text){.data = (const char *)packet->data, .length = packet->count});
    /* A sum lets the steps overlap, and scrambling each term with its place keeps the order in it. */
    const bool has_pairs = packet->type == PACKET_PATH;
    const size_t count = has_pairs ? packet_pair_count(packet) : packet->count;
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        const uint64_t value = has_pairs ? (uint64_t)packet_pair(packet, i).first << 32 | packet_pair(packet, i).second
                                         : packet_counter(packet, i);
        if (value)
            hash += scramble(value ^ scramble(i + 1));
    }
    return hash;
}

RunOutline *run_outlines_read(Arena *arena, const SuiteFile *file, const Profile *survey, bool is_recorded,
                              bool wants_paths)
{
    const Run *runs = survey->runs.items;
    RunOutline *outlines = NEW_ARRAY(arena, RunOutline, survey->runs.count);
    Arena *scratch = arena_new(arena);
    /* The survey has refused or reported any damage already. */
    Notes ignored = {.arena = scratch};
    Error error;
    PacketReader reader = {.input = input_open(scratch, file->path.data, &error),
                           .salvage_notes = &ignored,
                           .recording_notes = is_recorded ? &ignored : nullptr};
    Packet packet;
    for (size_t run = 0; reader.input && survey->runs.count && packet_read(&reader, &packet, &error) == READ_PACKET;) {
        while (run + 1 < survey->runs.count && runs[run + 1].offset <= packet.offset)
            run++;
        if (packet.type == PACKET_ARGUMENTS || packet.type == PACKET_UNIT || packet.type == PACKET_BUILD)
            continue;
        if (!run || !runs[run - 1].is_merged)
            outlines[run].data_hash = scramble(outlines[run].data_hash ^ hash_counts(&packet)) | 1;
        if (wants_paths && packet.type == PACKET_PATH)
            add_highest_paths(arena, &outlines[run], &packet);
    }
    arena_free(scratch);
    return outlines;
}
