/* The IR of the blocks that a page shows, for functions that have no source. */
#include "report/page/code.h"

static void add_function(const PageCode *code, uint32_t function, const BlockCode *blocks, PageData *data)
{
    data_function_key(data, function);
    data_open(data, '[');
    for (uint32_t block = 0; block < code->program->functions[function].graph->block_count; block++) {
        if (!code->parts[function].has_block[block])
            continue;
        data_open(data, '[');
        data_number(data, block);
        data_text(data, blocks[block].label);
        for (size_t i = 0; i < blocks[block].lines.count; i++)
            data_text(data, blocks[block].lines.items[i]);
        data_close(data, ']');
    }
    data_close(data, ']');
}

bool code_add_ir(const PageCode *code, IndexList functions, PageData *data, Error *error)
{
    const size_t count = program_has_code(code->program) ? functions.count : 0;
    const CodeRequest request = {
        .functions = functions.items, .count = count, .blocks = NEW_ARRAY(code->arena, const BlockCode *, count)};
    if (count && !program_write_code(code->program, &request, NULL, error))
        return false;
    data_key(data, "isInstrumented");
    data_number(data, code->program->is_instrumented);
    data_key(data, "ir");
    data_open(data, '{');
    for (size_t i = 0; i < count; i++)
        add_function(code, functions.items[i], request.blocks[i], data);
    data_close(data, '}');
    return true;
}
