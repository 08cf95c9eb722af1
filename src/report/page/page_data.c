#include "report/page/page_data.h"

#include "base/clean.h"
#include "output/format.h"
#include "output/json.h"
#include "report/export/gzip.h"
#include "report/page/template.h"
#include "report/tables/cells.h"

/* Above this, a script's numbers lose digits. */
#define LARGEST_EXACT_DOUBLE (UINT64_C(1) << 53)

enum { BYTES_PER_LINE = 57 };

PageData page_data_new(Arena *arena)
{
    return (PageData){writer_to_memory(arena), writer_to_memory(arena)};
}

void data_next(PageData *data)
{
    if (data->out.length && !strchr("[{:", data->out.data[data->out.length - 1]))
        put_char(&data->out, ',');
}

void data_open(PageData *data, char bracket)
{
    data_next(data);
    put_char(&data->out, bracket);
}

void data_text(PageData *data, Text text)
{
    data_next(data);
    put_json_string(&data->out, text_clean(text, &data->cleaned));
}

void data_number(PageData *data, uint64_t number)
{
    data_next(data);
    put_number(&data->out, number);
}

void data_null(PageData *data)
{
    data_next(data);
    put_string(&data->out, "null");
}

static void data_cell(PageData *data, Cell cell)
{
    if (cell.type == CELL_EMPTY) {
        data_null(data);
    } else if (cell.type == CELL_TEXT) {
        data_text(data, cell.text);
    } else {

        const bool is_quoted = cell.mark || (cell.type == CELL_INTEGER && cell.integer > LARGEST_EXACT_DOUBLE);
        data_next(data);
        put_string(&data->out, is_quoted ? "\"" : "");
        put_string(&data->out, cell.mark ? cell.mark : "");
        put_plain_number(&data->out, cell);
        put_string(&data->out, is_quoted ? "\"" : "");
    }
}

void data_count(PageData *data, Count count)
{
    data_cell(data, cell_of_count(count));
}

void data_key(PageData *data, const char *key)
{
    data_text(data, text_of(key));
    put_char(&data->out, ':');
}

void data_function_key(PageData *data, uint32_t function)
{
    data_next(data);
    put_format(&data->out, "\"%u\":", function + 1);
}

static void data_column(PageData *data, const Column *column)
{
    static const char *const types[] = {
        [COLUMN_TEXT] = "text",       [COLUMN_NAME] = "text",       [COLUMN_ID] = "id",  [COLUMN_NUMBER] = "number",
        [COLUMN_PERCENT] = "percent", [COLUMN_RUNNING] = "percent", [COLUMN_RANK] = "id"};
    data_open(data, '[');
    data_text(data, text_of(column->name));
    data_text(data, column_heading(column));
    data_text(data, text_of(types[column->type]));
    data_close(data, ']');
}

void data_view(PageData *data, const View *view)
{
    Arena *scratch = arena_new(data->out.arena);
    CellReader reader = {view, scratch, writer_to_memory(scratch), writer_to_memory(scratch),
                         NEW_ARRAY(scratch, double, view->column_count)};
    data_open(data, '{');
    data_key(data, "leftOut");
    data_number(data, view->left_out);
    data_key(data, "footerCount");
    data_number(data, view->table->footer_count);
    data_key(data, "columns");
    data_open(data, '[');
    for (size_t column = 0; column < view->column_count; column++)
        data_column(data, cell_column(&reader, column));
    data_close(data, ']');
    data_key(data, "rows");
    data_open(data, '[');
    for (size_t row = 0; row < view->row_count; row++) {
        data_open(data, '[');
        for (size_t column = 0; column < view->column_count; column++) {
            Cell cell = cell_read(&reader, row, column);
            /* The script wants shares as plain numbers. */
            const ColumnType type = cell_column(&reader, column)->type;
            cell.mark = type == COLUMN_PERCENT || type == COLUMN_RUNNING ? NULL : cell.mark;
            data_cell(data, cell);
        }
        data_close(data, ']');
    }
    data_close(data, ']');
    data_close(data, '}');
    arena_free(scratch);
}

/* In short lines, which mail leaves alone. */
static void put_base64(Writer *out, Text bytes)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    for (size_t first = 0; first < bytes.length; first += 3) {
        const size_t count = MIN(bytes.length - first, 3);
        uint32_t group = 0;
        for (size_t i = 0; i < count; i++)
            group |= (uint32_t)(uint8_t)bytes.data[first + i] << (16 - 8 * i);
        if (first % BYTES_PER_LINE == 0)
            put_char(out, '\n');
        for (size_t i = 0; i < 4; i++)
            put_char(out, digits[i <= count ? group >> (18 - 6 * i) & 63 : 64]);
    }
}

/* No byte of a user's file reaches the HTML parser: it sees only base64. */
void page_data_wrap(const PageData *data, Writer *out)
{
    static const char marker[] = "@DATA@";
    const char *html = (const char *)page_template, *place = strstr(html, marker);
    Writer packed = writer_to_memory(data->out.arena);
    put_gzip(&packed, writer_text(&data->out));
    put_bytes(out, html, (size_t)(place - html));
    put_base64(out, writer_text(&packed));
    put_string(out, place + strlen(marker));
}
