/* CSV as in RFC 4180, with plain line feeds, and the same between tabs. */
#include "output/format.h"

/* A spreadsheet would run such a cell as a formula. */
static bool looks_like_formula(Text text)
{
    size_t first = 0;
    while (first < text.length && text.data[first] == ' ')
        first++;
    return first < text.length && strchr("=+-@", text.data[first]);
}

/* Clean text holds no tab or line break. A semicolon separates cells in some spreadsheets' locales. */
static bool needs_quotes(Text text, char separator)
{
    if (separator == '\t')
        return text.data[0] == '"';
    return memchr(text.data, ',', text.length) || memchr(text.data, '"', text.length) ||
           memchr(text.data, ';', text.length);
}

static void put_field(Writer *out, Text text, char separator)
{
    const bool quoted = needs_quotes(text, separator);
    if (quoted)
        put_char(out, '"');
    if (looks_like_formula(text))
        put_char(out, '\'');
    if (!quoted) {
        put_text(out, text);
        return;
    }
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '"')
            put_char(out, '"');
        put_char(out, text.data[i]);
    }
    put_char(out, '"');
}

void csv_table_write(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    const char separator = view->options->format == FORMAT_TSV ? '\t' : ',';
    for (size_t line = view->options->omit_header; line <= view->row_count && !out->failure; line++) {
        for (size_t i = 0; i < view->column_count; i++) {
            const Cell cell = line ? cell_read(reader, line - 1, i) : cell_string(cell_column(reader, i)->name);
            if (i)
                put_char(out, separator);
            if (cell.type == CELL_INTEGER || cell.type == CELL_REAL)
                put_plain_number(out, cell);
            else if (cell.type == CELL_TEXT && cell.text.length)
                put_field(out, cell.text, separator);
            else if (view->column_count == 1)
                put_string(out, "\"\""); /* readers skip a blank line */
        }
        put_char(out, '\n');
    }
}
