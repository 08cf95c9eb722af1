#include "output/json.h"

#include "base/clean.h"
#include "output/format.h"

/* Clean text has no control characters, which leaves these two to escape. */
static void add_clean_text(Json *json, Text clean)
{
    Writer *out = json_item(json);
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

void json_text(Json *json, Text text)
{
    add_clean_text(json, text_clean(text, &json->cleaned));
}

void json_key(Json *json, const char *name)
{
    put_char(json_item(json), '"');
    put_string(json->out, name);
    put_string(json->out, "\":");
    json->follows_item = false;
}

void json_null(Json *json)
{
    put_string(json_item(json), "null");
}

/* The next item starts a line. */
static void break_line(Json *json)
{
    put_char(json_item(json), '\n');
    json->follows_item = false;
}

/* An array with one object on each line. */
void json_table_write(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    Json json = json_to(out);
    json_open(&json, '[');
    for (size_t row = 0; row < view->row_count && !out->failure; row++) {
        break_line(&json);
        json_open(&json, '{');
        for (size_t i = 0; i < view->column_count; i++) {
            const Cell cell = cell_read(reader, row, i);
            json_key(&json, cell_column(reader, i)->name);
            if (cell.type == CELL_EMPTY)
                json_null(&json);
            else if (cell.type == CELL_TEXT)
                add_clean_text(&json, cell.text);
            else
                put_plain_number(json_item(&json), cell);
        }
        json_close(&json, '}');
    }
    put_string(out, "\n]\n");
}
