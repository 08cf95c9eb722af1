#include "output/json.h"

#include "output/format.h"

/* Clean text has no control characters, which leaves these two to escape. */
void put_json_string(Writer *out, Text clean)
{
    put_char(out, '"');
    if (clean.length && (memchr(clean.data, '"', clean.length) || memchr(clean.data, '\\', clean.length))) {
        for (size_t i = 0; i < clean.length; i++) {
            if (clean.data[i] == '"' || clean.data[i] == '\\')
                put_char(out, '\\');
            put_char(out, clean.data[i]);
        }
    } else {
        put_text(out, clean);
    }
    put_char(out, '"');
}

/* An array with one object on each line. */
void json_table_write(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    Text *keys = NEW_ARRAY(reader->arena, Text, view->column_count);
    for (size_t i = 0; i < view->column_count; i++)
        keys[i] = text_format(reader->arena, "%s\"%s\":", i ? "," : "{", cell_column(reader, i)->name);
    put_char(out, '[');
    for (size_t row = 0; row < view->row_count && !out->failure; row++) {
        put_string(out, row ? ",\n" : "\n");
        for (size_t i = 0; i < view->column_count; i++) {
            const Cell cell = cell_read(reader, row, i);
            put_text(out, keys[i]);
            if (cell.type == CELL_EMPTY)
                put_string(out, "null");
            else if (cell.type == CELL_TEXT)
                put_json_string(out, cell.text);
            else
                put_plain_number(out, cell);
        }
        put_char(out, '}');
    }
    put_string(out, "\n]\n");
}
