#include "output/markdown.h"

#include "output/format.h"

static const char *const escapes[256] = {
    ['\\'] = "\\\\", ['`'] = "\\`", ['*'] = "\\*", ['_'] = "\\_",  ['['] = "\\[",   [']'] = "\\]",
    ['|'] = "\\|",   ['~'] = "\\~", ['$'] = "\\$", ['<'] = "&lt;", ['&'] = "&amp;",
};

void put_markdown(Writer *out, Text clean)
{
    size_t start = 0;
    for (size_t i = 0; i < clean.length; i++) {
        const char *escape = escapes[(uint8_t)clean.data[i]];
        if (escape) {
            put_bytes(out, clean.data + start, i - start);
            put_string(out, escape);
            start = i + 1;
        }
    }
    if (start < clean.length)
        put_bytes(out, clean.data + start, clean.length - start);
}

static void write_line(CellReader *reader, size_t line, Writer *out)
{
    for (size_t i = 0; i < reader->view->column_count; i++) {
        put_string(out, i ? " | " : "| ");
        put_markdown(out, cell_read_as_text(reader, line, i));
    }
    put_string(out, " |\n");
}

void markdown_table_write(CellReader *reader, Writer *out)
{
    write_line(reader, 0, out);
    for (size_t i = 0; i < reader->view->column_count; i++)
        put_string(out, column_is_text(cell_column(reader, i)) ? "| :-- " : "| --: ");
    put_string(out, "|\n");
    for (size_t row = 0; row < reader->view->row_count && !out->failure; row++)
        write_line(reader, row + 1, out);
}
