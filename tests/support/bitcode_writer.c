/* Just enough of a bitcode writer for put_module(). It uses no abbreviations. */
#include "synthetic.h"

#include "bitcode/codes.h"

enum { CODE_WIDTH = 3, END_BLOCK = 0, ENTER_BLOCK = 1, UNABBREVIATED = 3 };
enum { VOID_TYPE, BOOLEAN_TYPE, INTEGER_TYPE, FUNCTION_TYPE, POINTER_TYPE };

/* The module's constants, which follow its functions: a condition, then the integers from 0. */
enum { INTEGER_CONSTANTS = 8 };

typedef struct {
    Writer bytes;
    uint64_t pending;
    unsigned pending_bits;
} BitWriter;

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

/* Returns where the block's contents start. */
static size_t enter_block(BitWriter *writer, unsigned id)
{
    put_bits(writer, ENTER_BLOCK, id == BLOCK_MODULE ? 2 : CODE_WIDTH);
    put_vbr(writer, id, 8);
    put_vbr(writer, CODE_WIDTH, 4);
    align(writer);
    put_bits(writer, 0, 32);
    return writer->bytes.length;
}

static void end_block(BitWriter *writer, size_t start)
{
    put_bits(writer, END_BLOCK, CODE_WIDTH);
    align(writer);
    for (size_t i = 0; i < 4; i++)
        writer->bytes.data[start - 4 + i] = (char)((writer->bytes.length - start) / 4 >> 8 * i);
}

/* The first field is the code. */
static void put_record(BitWriter *writer, const uint64_t *fields, size_t count)
{
    put_bits(writer, UNABBREVIATED, CODE_WIDTH);
    put_vbr(writer, fields[0], 6);
    put_vbr(writer, count - 1, 6);
    for (size_t i = 1; i < count; i++)
        put_vbr(writer, fields[i], 6);
}

#define RECORD(writer, ...) \
    put_record(writer, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

static void put_terminator(BitWriter *writer, const Graph *graph, uint32_t block, uint64_t condition)
{
    enum { RETURN = 10, BRANCH, SWITCH };
    const uint32_t degree = graph_degree(graph, block);
    if (!degree) {
        RECORD(writer, RETURN);
    } else if (degree == 1) {
        RECORD(writer, BRANCH, graph_successor(graph, block, 0));
    } else if (degree == 2) {
        RECORD(writer, BRANCH, graph_successor(graph, block, 0), graph_successor(graph, block, 1), condition);
    } else {
        uint64_t fields[2 + 2 * INTEGER_CONSTANTS] = {SWITCH, INTEGER_TYPE};
        for (uint32_t slot = 0; slot < degree; slot++) {
            fields[2 + 2 * slot] = condition + 1 + slot;
            fields[3 + 2 * slot] = graph_successor(graph, block, slot);
        }
        put_record(writer, fields, 2 + 2 * (size_t)degree);
    }
}

static void put_body(BitWriter *writer, const Graph *graph, uint64_t condition)
{
    enum { BLOCK_COUNT = 1, BINARY = 2 };
    const size_t start = enter_block(writer, BLOCK_FUNCTION);
    RECORD(writer, BLOCK_COUNT, graph->block_count);
    for (uint32_t block = 0; block < graph->block_count; block++) {
        for (uint32_t i = 1; i < graph->blocks[block].instructions; i++)
            RECORD(writer, BINARY, condition + 2, condition + 3, 0);
        put_terminator(writer, graph, block, condition);
    }
    end_block(writer, start);
}

static void put_types(BitWriter *writer)
{
    enum { VOID = 2, INTEGER = 7, POINTER, FUNCTION };
    const size_t start = enter_block(writer, BLOCK_OLD_TYPES);
    RECORD(writer, VOID);
    RECORD(writer, INTEGER, 1);
    RECORD(writer, INTEGER, 32);
    RECORD(writer, FUNCTION, 0, 0, VOID_TYPE);
    RECORD(writer, POINTER, FUNCTION_TYPE, 0);
    end_block(writer, start);
}

static void put_constants(BitWriter *writer)
{
    enum { SET_TYPE = 1, UNDEF = 3, INTEGER };
    const size_t start = enter_block(writer, BLOCK_CONSTANTS);
    RECORD(writer, SET_TYPE, BOOLEAN_TYPE);
    RECORD(writer, UNDEF);
    RECORD(writer, SET_TYPE, INTEGER_TYPE);
    for (uint64_t i = 0; i < INTEGER_CONSTANTS; i++)
        RECORD(writer, INTEGER, 2 * i);
    end_block(writer, start);
}

static void put_names(BitWriter *writer, size_t count)
{
    const size_t start = enter_block(writer, BLOCK_SYMBOLS);
    for (size_t i = 0; i < count; i++) {
        const Text name = text_format(writer->bytes.arena, "f%zu", i + 1);
        uint64_t fields[32] = {SYMBOL_OF_VALUE, i};
        for (size_t j = 0; j < name.length; j++)
            fields[2 + j] = (uint8_t)name.data[j];
        put_record(writer, fields, 2 + name.length);
    }
    end_block(writer, start);
}

void put_module(Writer *out, Graph *const *graphs, size_t count)
{
    enum { FUNCTION = 8 };
    BitWriter writer = {writer_to_memory(out->arena)};
    put_string(&writer.bytes, "BC\xc0\xde");
    const size_t start = enter_block(&writer, BLOCK_MODULE);
    put_types(&writer);
    for (size_t i = 0; i < count; i++)
        RECORD(&writer, FUNCTION, POINTER_TYPE, 0, 0, 0, 0, 0, 0, 0);
    put_constants(&writer);
    for (size_t i = 0; i < count; i++)
        put_body(&writer, graphs[i], count);
    put_names(&writer, count);
    end_block(&writer, start);
    put_text(out, writer_text(&writer.bytes));
}
