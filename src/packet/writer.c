#include "packet/writer.h"

static void put_word(Writer *out, uint32_t word)
{
    put_bytes(out, &word, sizeof word);
}

void packet_put_arguments(Writer *out, Text command)
{
    const size_t length = command.length + (command.length > 0);
    put_word(out, PACKET_ARGUMENTS);
    put_word(out, (uint32_t)length);
    put_text(out, command);

    put_string(out, length ? " " : "");
    put_repeated(out, '\0', -length % sizeof(uint32_t));
}

void packet_put_counters(Writer *out, PacketType type, const uint64_t *counters, size_t count)
{
    put_word(out, type);
    if (packet_is_wide(&(Packet){.type = type})) {
        put_bytes(out, &(uint64_t){count}, sizeof(uint64_t));
        put_bytes(out, counters, count * sizeof *counters);
        return;
    }
    put_word(out, (uint32_t)count);
    for (size_t i = 0; i < count; i++)
        put_word(out, (uint32_t)counters[i]);
}

void packet_put_paths(Writer *out, uint32_t function_count, const Pair *pairs, size_t pair_count)
{
    put_word(out, PACKET_PATH);
    put_word(out, function_count);
    put_bytes(out, pairs, pair_count * sizeof *pairs);
}
