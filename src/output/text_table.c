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

static void put_shortened(Writer *out, Text text, size_t widest)
{
    const bool cut = widest && text.length > widest && text_width(text) > widest;
    put_text(out, cut ? text_cut_to_width(text, widest - 3) : text);
    if (cut)
        put_string(out, "...");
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
        layout->extents[line * view->column_count + i] = (Extent){(uint32_t)length, (uint32_t)width};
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

/* A column with nothing in it is left out, unless it was asked for by name. */
void text_table_write(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    Arena *arena = reader->arena;
    Layout layout = {writer_to_memory(arena), NEW_RAW_ARRAY(arena, Extent, (view->row_count + 1) * view->column_count),
                     NEW_ARRAY(arena, size_t, view->column_count), NEW_ARRAY(arena, bool, view->column_count)};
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
