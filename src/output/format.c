#include "output/format.h"

#include "base/clean.h"
#include "base/vec.h"

#include <assert.h>

/* A real this large has lost its last digits, so it is written with an exponent. */
constexpr double too_large_for_digits = 1e19;

static const struct {
    const char *name;
    void (*write)(CellReader *reader, Writer *out);
} formats[] = {
    [FORMAT_TEXT] = {.name = "text", .write = text_table_write},
    [FORMAT_CSV] = {.name = "csv", .write = csv_table_write},
    [FORMAT_TSV] = {.name = "tsv", .write = csv_table_write},
    [FORMAT_JSON] = {.name = "json", .write = json_table_write},
    [FORMAT_MARKDOWN] = {.name = "markdown", .write = markdown_table_write},
    [FORMAT_LATEX] = {.name = "latex", .write = latex_table_write},
};

bool format_parse(const char *name, Format *format, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!strcmp(name, formats[i].name)) {
            *format = (Format)i;
            return true;
        }
    }
    return FAIL(error, STATUS_USAGE, "there is no format '%s'; use text, csv, tsv, json, markdown or latex", name);
}

Cell cell_read(CellReader *reader, size_t row, size_t column)
{
    const View *view = reader->view;
    assert(row < view->row_count && column < view->column_count);
    const ColumnType type = cell_column(reader, column)->type;
    if (type == COLUMN_RANK)
        return view->rows[row] < view->table->row_count ? cell_integer(row + 1) : cell_empty();
    Cell cell = table_cell(view->table, view->rows[row], view->columns[column], &reader->composed);
    if (cell.type == CELL_TEXT)
        cell.text = text_clean(cell.text, &reader->cleaned);
    else if (type == COLUMN_RUNNING && cell.type == CELL_REAL)
        cell.real = reader->totals[column] += cell.real;
    return cell;
}

void put_plain_number(Writer *out, Cell cell)
{
    if (cell.type == CELL_REAL) {
        if (cell.real < too_large_for_digits)
            put_decimal(out, cell.real, 6);
        else
            put_format(out, "%.6e", cell.real);
        return;
    }
    if (cell.negative)
        put_char(out, '-');
    put_number(out, cell.integer);
}

void put_readable_number(Writer *out, Cell cell, ColumnType type)
{
    if (cell.mark)
        put_string(out, cell.mark);
    if (cell.negative)
        put_char(out, '-');
    if (cell.type == CELL_INTEGER && type == COLUMN_ID) {
        put_number(out, cell.integer);
    } else if (cell.type == CELL_INTEGER) {
        put_grouped(out, cell.integer);
    } else if (type == COLUMN_PERCENT || type == COLUMN_RUNNING) {
        put_decimal(out, cell.real, 1);
        put_char(out, '%');
    } else if (cell.real >= too_large_for_digits) {
        put_format(out, "%.1e", cell.real);
    } else if (cell.real >= 1000) {
        put_grouped(out, (uint64_t)(cell.real + 0.5));
    } else {
        put_decimal(out, cell.real, 1);
    }
}

Text cell_read_as_text(CellReader *reader, size_t line, size_t column)
{
    if (!line)
        return column_heading(cell_column(reader, column));
    const Cell cell = cell_read(reader, line - 1, column);
    if (cell.type == CELL_TEXT)
        return cell.text;
    reader->composed.length = 0;
    if (cell.type != CELL_EMPTY)
        put_readable_number(&reader->composed, cell, cell_column(reader, column)->type);
    return writer_text(&reader->composed);
}

void view_write(Arena *arena, const View *view, Writer *out)
{
    Arena *scratch = arena_new(arena);
    CellReader reader = {.view = view,
                         .arena = scratch,
                         .composed = writer_to_memory(scratch),
                         .cleaned = writer_to_memory(scratch),
                         .totals = NEW_ARRAY(scratch, double, view->column_count)};
    formats[view->options->format].write(&reader, out);
    arena_free(scratch);
}
