/* Aligned columns for a terminal. */
#include "output/format.h"

#include "base/clean.h"
#include "base/vec.h"

typedef struct {
    uint32_t length, width;
} Extent;

/* Every cell, header first, rendered once so that the widths are known before anything is written. */
typedef struct {
    Writer cells;
    Extent *extents;
    size_t *widths;
    bool *used;
} Layout;

/* Keeps both ends, and cuts between words where there are any. */
static void put_shortened(Writer *out, Text text, size_t widest)
{
    static const char gap[] = " ... ";
    const size_t width = widest && text.length > widest ? text_width(text) : 0;
    if (width <= widest) {
        put_text(out, text);
        return;
    }
    const size_t tail_width = widest / 3;
    const size_t head_end = text_cut_to_width(text, widest - tail_width - strlen(gap)).length;
    const size_t tail_start = text_cut_to_width(text, width - tail_width).length;
    size_t end = head_end, start = tail_start;
    while (end > head_end / 2 && text.data[end] != ' ')
        end--;
    while (start < text.length && text.data[start - 1] != ' ')
        start++;
    start = start < text.length ? start : tail_start;
    put_bytes(out, text.data, text.data[end] == ' ' ? end : head_end);
    put_string(out, gap);
    put_bytes(out, text.data + start, text.length - start);
}

static void render_row(CellReader *reader, Layout *layout, size_t line)
{
    const View *view = reader->view;
    for (size_t i = 0; i < view->column_count; i++) {
        const Column *column = cell_column(reader, i);
        const Cell cell = line ? cell_read(reader, line - 1, i) : cell_text(column_heading(column));
        const size_t start = layout->cells.length;
        if (cell.type == CELL_TEXT)
            put_shortened(&layout->cells, cell.text, view->options->columns ? 0 : column->widest);
        else if (cell.type != CELL_EMPTY)
            put_readable_number(&layout->cells, cell, column->type);
        const size_t length = layout->cells.length - start;
        const size_t width =
            cell.type == CELL_TEXT && length ? text_width((Text){layout->cells.data + start, length}) : length;
        layout->extents[line * view->column_count + i] = (Extent){.length = (uint32_t)length, .width = (uint32_t)width};
        layout->widths[i] = MAX(layout->widths[i], width);
        layout->used[i] |= (line && length) || view->options->columns || !view->row_count;
    }
}

/* Padding is held back until something follows it, so that no line ends in spaces. */
static const char *write_row(const CellReader *reader, const Layout *layout, size_t line, const char *cells,
                             Writer *out)
{
    const size_t count = reader->view->column_count;
    size_t padding = 0;
    for (size_t i = 0; i < count; i++) {
        const Extent extent = layout->extents[line * count + i];
        if (layout->used[i]) {
            const size_t slack = layout->widths[i] - extent.width;
            const size_t before = column_is_text(cell_column(reader, i)) ? 0 : slack;
            padding += before;
            if (extent.length) {
                put_repeated(out, ' ', padding);
                put_bytes(out, cells, extent.length);
                padding = 0;
            }
            padding += slack - before + 2;
        }
        cells += extent.length;
    }
    return cells;
}

static void write_record(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    size_t widest = 0;
    for (size_t i = 0; i < view->column_count; i++)
        widest = MAX(widest, column_heading(cell_column(reader, i)).length);
    for (size_t i = 0; i < view->column_count; i++) {
        const Column *column = cell_column(reader, i);
        const Cell cell = cell_read(reader, 0, i);
        if (cell.type == CELL_TEXT && !cell.text.length)
            continue;
        put_text(out, column_heading(column));
        put_repeated(out, ' ', widest + 2 - column_heading(column).length);
        if (cell.type == CELL_EMPTY || cell.type == CELL_TEXT)
            put_text(out, cell.type == CELL_TEXT ? cell.text : text_of("unknown"));
        else
            put_readable_number(out, cell, column->type);
        put_char(out, '\n');
    }
}

/* A column with nothing in it is left out, unless it was asked for by name. */
void text_table_write(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    if (view->table->is_record && view->row_count == 1) {
        write_record(reader, out);
        return;
    }
    Arena *arena = reader->arena;
    Layout layout = {.cells = writer_to_memory(arena),
                     .extents = NEW_RAW_ARRAY(arena, Extent, (view->row_count + 1) * view->column_count),
                     .widths = NEW_ARRAY(arena, size_t, view->column_count),
                     .used = NEW_ARRAY(arena, bool, view->column_count)};
    for (size_t line = 0; line <= view->row_count; line++)
        render_row(reader, &layout, line);
    const char *cells = layout.cells.data;
    for (size_t line = 0; line <= view->row_count && !out->failure; line++) {
        const bool bold = !line && view->options->colour;
        put_string(out, bold ? "\033[1m" : "");
        cells = write_row(reader, &layout, line, cells, out);
        put_string(out, bold ? "\033[0m\n" : "\n");
    }
}
