#include "bitcode_writer.h"
#include "synthetic.h"

enum { VOID_TYPE, BOOLEAN_TYPE, INTEGER_TYPE, FUNCTION_TYPE, POINTER_TYPE };

/* The module's constants, which follow its functions: a condition, then the integers from 0. */
enum { INTEGER_CONSTANTS = 8 };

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
    for (uint32_t i = 0; i < count; i++)
        put_text_record(writer, SYMBOL_OF_VALUE, i, text_format(writer->bytes.arena, "f%u", i + 1));
    end_block(writer, start);
}

void put_module(Writer *out, Graph *const *graphs, size_t count)
{
    enum { FUNCTION = 8 };
    BitWriter writer = bit_writer_new(out->arena);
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

Graph **put_random_module(Writer *out, size_t count, uint32_t most_blocks)
{
    enum { LOOP_PERCENT = 20 };
    Graph **graphs = NEW_ARRAY(out->arena, Graph *, count);
    Random random = {.state = 1};
    for (size_t i = 0; i < count; i++)
        graphs[i] = graph_at_random(out->arena, &random, 1 + random_below(&random, most_blocks), LOOP_PERCENT);
    put_module(out, graphs, count);
    return graphs;
}
