/* The IR of the blocks that a page shows, for functions that have no source. */
#include "report/page/code.h"

#include <stdlib.h>

/* These start the lines that divide up the printer's text, which is otherwise printable. */
enum { FUNCTION_MARK = 1, BLOCK_MARK, END_MARK };

static void mark_function(const void *context, const CodePlace *place)
{
    (void)context;
    put_format(place->out, "%c%u\n", FUNCTION_MARK, place->function);
}

static void mark_block(const void *context, const CodePlace *place, uint32_t block)
{
    const PageCode *code = context;
    const uint32_t function = place->function;
    if (block == NONE || !code->parts[function].has_block[block])
        return;
    put_format(place->out, "%c%u ", BLOCK_MARK, block);
    place->put_label(place, block);
    put_char(place->out, '\n');
}

static void mark_end(const void *context, const CodePlace *place, uint32_t block)
{
    (void)context;
    (void)block;
    put_format(place->out, "%c\n", END_MARK);
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* Returns the line after the block. Calls of llvm.dbg are left out here, as they are from the counts. */
static const char *add_block(const char *line, PageData *data)
{
    char *label;
    data_open(data, '[');
    data_number(data, strtoul(line + 1, &label, 10));
    data_text(data, (Text){label + 1, strcspn(label + 1, "\n")});
    for (line = next_line(line); *line && *line != END_MARK; line = next_line(line)) {
        const Text instruction = {line, strcspn(line, "\n")};
        if (!text_starts_with(instruction, "  call void @llvm.dbg.") &&
            !text_starts_with(instruction, "  tail call void @llvm.dbg."))
            data_text(data, instruction);
    }
    data_close(data, ']');
    return line;
}

static const char *add_function(const char *line, PageData *data)
{
    data_function_key(data, (uint32_t)strtoul(line + 1, NULL, 10));
    data_open(data, '[');
    for (line = next_line(line); *line && *line != FUNCTION_MARK;)
        line = *line == BLOCK_MARK ? add_block(line, data) : next_line(line);
    data_close(data, ']');
    return line;
}

static bool print_functions(const PageCode *code, IndexList functions, Writer *out, Error *error)
{
    const CodeAnnotator annotator = {
        .context = code, .above_function = mark_function, .below_label = mark_block, .below_block = mark_end};
    const CodeRequest request = {
        .functions = functions.items, .count = functions.count, .is_brief = true, .annotator = &annotator};
    return program_write_code(code->program, &request, out, error);
}

bool code_add_ir(const PageCode *code, IndexList functions, PageData *data, Error *error)
{
    Writer text = writer_to_memory(code->arena);
    if (functions.count && program_has_code(code->program) && !print_functions(code, functions, &text, error))
        return false;
    put_char(&text, '\0');
    data_key(data, "isInstrumented");
    data_number(data, code->program->is_instrumented);
    data_key(data, "ir");
    data_open(data, '{');
    for (const char *line = text.data; *line;)
        line = *line == FUNCTION_MARK ? add_function(line, data) : next_line(line);
    data_close(data, '}');
    return true;
}
