/* The IR of the blocks that a page shows, for functions that have no source. */
#include "report/page/code.h"

static void add_function(const PageCode *code, uint32_t function, const BlockCode *blocks, Json *json)
{
    data_function_key(json, function);
    json_open(json, '[');
    for (uint32_t block = 0; block < code->program->functions[function].graph->block_count; block++) {
        if (!code->parts[function].has_block[block])
            continue;
        json_open(json, '[');
        data_number(json, block);
        json_text(json, blocks[block].label);
        for (size_t i = 0; i < blocks[block].lines.count; i++)
            json_text(json, blocks[block].lines.items[i]);
        json_close(json, ']');
    }
    json_close(json, ']');
}

bool code_add_ir(const PageCode *code, IndexList functions, Json *json, Error *error)
{
    const size_t count = program_has_code(code->program) ? functions.count : 0;
    const CodeRequest request = {
        .functions = functions.items, .count = count, .blocks = NEW_ARRAY(code->arena, const BlockCode *, count)};
    if (count && !program_write_code(code->program, &request, nullptr, error))
        return false;
    json_key(json, "isInstrumented");
    data_number(json, code->program->is_instrumented);
    json_key(json, "ir");
    json_open(json, '{');
    for (size_t i = 0; i < count; i++)
        add_function(code, functions.items[i], request.blocks[i], json);
    json_close(json, '}');
    return true;
}
