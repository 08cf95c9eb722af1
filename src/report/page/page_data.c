#include "report/page/page_data.h"

#include "output/format.h"
#include "report/tables/cells.h"

/* Above this, a script's numbers lose digits. */
constexpr uint64_t LARGEST_EXACT_DOUBLE = UINT64_C(1) << 53;

/* The least that put_plain_number() does not round to 0. */
constexpr double least_real = 1e-6;

static void add_cell(Json *json, Cell cell)
{
    if (cell.type == CELL_EMPTY) {
        json_null(json);
        return;
    }
    if (cell.type == CELL_TEXT) {
        json_text(json, cell.text);
        return;
    }
    /* The script must be able to tell very little from nothing. */
    if (cell.type == CELL_REAL && cell.real > 0)
        cell.real = MAX(cell.real, least_real);
    Writer *out = json_item(json);
    const bool is_quoted = cell.mark || (cell.type == CELL_INTEGER && cell.integer > LARGEST_EXACT_DOUBLE);
    if (is_quoted)
        put_char(out, '"');
    if (cell.mark)
        put_string(out, cell.mark);
    put_plain_number(out, cell);
    if (is_quoted)
        put_char(out, '"');
}

void data_number(Json *json, uint64_t number)
{
    add_cell(json, cell_integer(number));
}

void data_index(Json *json, uint32_t index)
{
    add_cell(json, index == NONE ? cell_empty() : cell_integer(index));
}

void data_count(Json *json, Count count)
{
    Cell cell = cell_of_count(count);
    /* To the script, a bare 0 and nothing else means "never ran". */
    if (!count_may_be_positive(count))
        cell.mark = nullptr;
    else if (!count.value && !cell.mark)
        cell.mark = ">=";
    add_cell(json, cell);
}

void data_function_key(Json *json, uint32_t function)
{
    json_key(json, text_format(json->out->arena, "%u", function + 1).data);
}

static void add_column(Json *json, const Column *column)
{
    static const char *const types[] = {
        [COLUMN_TEXT] = "text",       [COLUMN_NAME] = "text",       [COLUMN_ID] = "id",  [COLUMN_NUMBER] = "number",
        [COLUMN_PERCENT] = "percent", [COLUMN_RUNNING] = "percent", [COLUMN_RANK] = "id"};
    json_open(json, '[');
    json_text(json, text_of(column->name));
    json_text(json, column_heading(column));
    json_text(json, text_of(types[column->type]));
    json_close(json, ']');
}

void data_view(Json *json, const View *view)
{
    Arena *scratch = arena_new(json->out->arena);
    CellReader reader = {.view = view,
                         .arena = scratch,
                         .composed = writer_to_memory(scratch),
                         .cleaned = writer_to_memory(scratch),
                         .totals = NEW_ARRAY(scratch, double, view->column_count)};
    json_open(json, '{');
    json_key(json, "leftOut");
    data_number(json, view->left_out);
    json_key(json, "footerCount");
    data_number(json, view->table->footer_count);
    json_key(json, "columns");
    json_open(json, '[');
    for (size_t column = 0; column < view->column_count; column++)
        add_column(json, cell_column(&reader, column));
    json_close(json, ']');
    json_key(json, "rows");
    json_open(json, '[');
    for (size_t row = 0; row < view->row_count; row++) {
        json_open(json, '[');
        for (size_t column = 0; column < view->column_count; column++)
            add_cell(json, cell_read(&reader, row, column));
        json_close(json, ']');
    }
    json_close(json, ']');
    json_close(json, '}');
    arena_free(scratch);
}
