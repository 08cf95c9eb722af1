#include "packet/writer.h"

#include <inttypes.h>

static const char divisor_mark[] = " [counts divided by ";

static void put_word(Writer *out, uint32_t word)
{
    put_bytes(out, &word, sizeof word);
}

void packet_put_arguments(Writer *out, Text command, uint64_t divisor)
{
    const Text mark = divisor > 1 ? text_format(out->arena, "%s%" PRIu64 "]", divisor_mark, divisor) : (Text){0};
    const size_t length = command.length + mark.length + (command.length || mark.length);
    put_word(out, PACKET_ARGUMENTS);
    put_word(out, (uint32_t)length);
    put_text(out, command);
    put_text(out, mark);
    put_string(out, length ? " " : "");
    put_repeated(out, '\0', -length % sizeof(uint32_t));
}

uint64_t packet_command_divisor(Text command)
{
    if (!command.length || command.data[command.length - 1] != ']')
        return 1;
    uint64_t divisor = 0;
    size_t start = command.length - 1;
    for (uint64_t unit = 1; start && command.data[start - 1] >= '0' && command.data[start - 1] <= '9'; unit *= 10)
        divisor += unit * (uint64_t)(command.data[--start] - '0');
    const size_t length = strlen(divisor_mark);
    return divisor && start >= length && !memcmp(command.data + start - length, divisor_mark, length) ? divisor : 1;
}

void packet_put_counters(Writer *out, PacketType type, const uint64_t *counters, size_t count)
{
    put_word(out, type);
    if (packet_is_wide(&(Packet){type})) {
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
