#include "bitcode_writer.h"

enum { CODE_WIDTH = 3, END_BLOCK = 0, ENTER_BLOCK = 1, UNABBREVIATED = 3 };

BitWriter bit_writer_new(Arena *arena)
{
    BitWriter writer = {writer_to_memory(arena)};
    put_string(&writer.bytes, "BC\xc0\xde");
    return writer;
}

static void put_bits(BitWriter *writer, uint64_t value, unsigned width)
{
    writer->pending |= value << writer->pending_bits;
    for (writer->pending_bits += width; writer->pending_bits >= 8; writer->pending_bits -= 8, writer->pending >>= 8)
        put_char(&writer->bytes, (char)writer->pending);
}

static void put_vbr(BitWriter *writer, uint64_t value, unsigned width)
{
    const uint64_t flag = UINT64_C(1) << (width - 1);
    for (; value >= flag; value >>= width - 1)
        put_bits(writer, flag | (value & (flag - 1)), width);
    put_bits(writer, value, width);
}

static void align(BitWriter *writer)
{
    while (writer->pending_bits || writer->bytes.length % 4)
        put_bits(writer, 0, 1);
}

size_t enter_block(BitWriter *writer, unsigned id)
{
    put_bits(writer, ENTER_BLOCK, id == BLOCK_MODULE ? 2 : CODE_WIDTH);
    put_vbr(writer, id, 8);
    put_vbr(writer, CODE_WIDTH, 4);
    align(writer);
    put_bits(writer, 0, 32);
    return writer->bytes.length;
}

void end_block(BitWriter *writer, size_t start)
{
    put_bits(writer, END_BLOCK, CODE_WIDTH);
    align(writer);
    for (size_t i = 0; i < 4; i++)
        writer->bytes.data[start - 4 + i] = (char)((writer->bytes.length - start) / 4 >> 8 * i);
}

void put_record(BitWriter *writer, const uint64_t *fields, size_t count)
{
    put_bits(writer, UNABBREVIATED, CODE_WIDTH);
    put_vbr(writer, fields[0], 6);
    put_vbr(writer, count - 1, 6);
    for (size_t i = 1; i < count; i++)
        put_vbr(writer, fields[i], 6);
}

void put_text_record(BitWriter *writer, unsigned code, uint32_t first, Text text)
{
    uint64_t *fields = NEW_ARRAY(writer->bytes.arena, uint64_t, text.length + 2);
    size_t count = 0;
    fields[count++] = code;
    if (first != NONE)
        fields[count++] = first;
    for (size_t i = 0; i < text.length; i++)
        fields[count++] = (uint8_t)text.data[i];
    put_record(writer, fields, count);
}
