#include "files/dump.h"

#include "base/clean.h"
#include "files/dump_recorded.h"
#include "recorded/catalog.h"

#include <inttypes.h>

enum { COUNTERS_ON_A_LINE = 8 };

static void dump_arguments(Writer *out, const Packet *packet)
{
    const size_t padding = packet->size - 8 - packet->count;
    dump_put_offset(out, packet->offset + 4, 1);
    put_format(out, "length %zu%s\n", packet->count,
               packet->count ? "" : ": main takes no arguments, so there is no text");
    if (packet->count) {
        dump_put_offset(out, packet->offset + 8, 1);
        put_string(out, "text \"");
        put_clean(out, (Text){(const char *)packet->data, packet->count});
        put_string(out, "\": the command line, with a space after each argument\n");
    }
    if (padding) {
        dump_put_offset(out, packet->offset + 8 + packet->count, 1);
        put_format(out, "padding: %zu byte%s, to reach a multiple of 4\n", padding, plural(padding));
    }
}

static void dump_paths(Writer *out, const Packet *packet, Program *program)
{
    dump_put_offset(out, packet->offset + 4, 1);
    put_format(out, "%zu function%s (not a length: the packet takes %zu bytes)\n", packet->count, plural(packet->count),
               packet->size);
    for (size_t i = 0, left = 0; i < packet_pair_count(packet); i++) {
        const Pair pair = packet_pair(packet, i);
        dump_put_offset(out, packet->offset + 8 + 8 * (uint64_t)i, left ? 2 : 1);
        put_string(out, left ? "path " : "function ");
        put_number(out, pair.first);
        if (!left && program && pair.first <= program->function_count) {
            put_string(out, " (");
            put_clean(out, program_name(program, pair.first - 1));
            put_char(out, ')');
        }
        put_string(out, left ? ": count " : ": ");
        put_number(out, pair.second);
        if (left)
            put_string(out, pair.second == COUNTER_SATURATED ? " (saturated)\n" : "\n");
        else
            put_string(out, pair.second == 1 ? " path\n" : " paths\n");
        left = left ? left - 1 : pair.second;
    }
}

static void dump_counters(Writer *out, const Packet *packet)
{
    const size_t width = packet_is_wide(packet) ? 8 : 4;
    dump_put_offset(out, packet->offset + 4, 1);
    put_format(out, "%zu %s%s%s\n", packet->count, packet->type == PACKET_TRACE ? "block number" : "counter",
               plural(packet->count), packet->type == PACKET_OPTIMAL_EDGE ? " (- is 0xffffffff: not measured)" : "");
    for (size_t first = 0; first < packet->count; first += COUNTERS_ON_A_LINE) {
        dump_put_offset(out, packet->offset + 4 + width * ((uint64_t)first + 1), 2);
        put_char(out, '[');
        put_number(out, first);
        put_char(out, ']');
        for (size_t i = first; i < MIN(packet->count, first + COUNTERS_ON_A_LINE); i++) {
            put_char(out, ' ');
            if (packet->type == PACKET_OPTIMAL_EDGE && packet_counter(packet, i) == COUNTER_UNMEASURED)
                put_char(out, '-');
            else
                put_number(out, packet_counter(packet, i));
        }
        put_char(out, '\n');
    }
}

bool dump_write(PacketReader *reader, Program *program, Writer *out, Error *error)
{
    put_clean(out, text_of(input_name(reader->input)));
    put_string(out, "\n  offset  field\n");
    Arena *scratch = arena_new(out->arena);
    Packet packet;
    ReadOutcome outcome = READ_END;
    for (uint64_t runs = 0; !out->failure && (outcome = packet_read(reader, &packet, error)) == READ_PACKET;) {
        dump_put_offset(out, packet.offset, 0);
        put_format(out, "packet type %u: %s%s", packet.type, packet_type_name(packet.type),
                   packet.big_endian ? ", big-endian" : "");
        if (packet.type == PACKET_ARGUMENTS)
            put_format(out, ", the start of run %" PRIu64, ++runs);
        put_char(out, '\n');
        if (packet.type == PACKET_ARGUMENTS)
            dump_arguments(out, &packet);
        else if (packet.type == PACKET_PATH)
            dump_paths(out, &packet, program);
        else if (!packet_type_is_recorded(packet.type))
            dump_counters(out, &packet);
        else if (!dump_recorded(out, &packet, scratch))
            return origin_fail((Origin){.file = input_name(reader->input), .offset = packet.offset},
                               packet_type_name(packet.type), error);
        arena_reset(scratch);
    }
    if (outcome == READ_FAILED)
        return false;
    dump_put_offset(out, input_offset(reader->input), 0);
    put_string(out, "end of the file\n");
    return true;
}
