/* Tables for LaTeX, with no package but booktabs.
 *
 * Unless its columns were chosen by name, a table is made to fit a page of the class article. These are tried in turn:
 * smaller type, wrapping its headings and text, and setting its columns in several panels, each of which repeats those
 * that name the rows. A table that is too long goes on in another tabular. Lengths are in hundredths of an em. */
#include "base/clean.h"
#include "base/vec.h"
#include "output/format.h"
#include "output/latex.h"

#include <assert.h>

typedef struct {
    const char *command; /* null for a plain tabular in the document's own size */
    size_t line_width;   /* article's 345 points, less a margin for error */
    size_t gap;          /* between two columns */
    size_t page_lines;   /* that leave room for a heading or a caption */
} Size;

/* A plain one may be indented as a paragraph, and has half a gap at either end. */
static const Size sizes[] = {
    {.line_width = 3150, .gap = 120, .page_lines = 38},
    {.command = "\\footnotesize", .line_width = 4020, .gap = 70, .page_lines = 48},
    {.command = "\\scriptsize", .line_width = 4290, .gap = 70, .page_lines = 56},
};

enum {
    NARROWEST_TEXT = 700, /* that is wrapped */
    LONGEST_CELL = 200,   /* in characters, so that no row is higher than a page */
};

typedef struct {
    bool is_text, is_used;
    size_t natural, least; /* its widths with nothing wrapped, and with all that can be */
    size_t width;          /* in the panel at hand */
} Extent;

/* Every cell as it will read, the header first. */
typedef struct {
    Arena *arena;
    size_t line_count, column_count, footer_count;
    Text *cells;
    Extent *extents;
} Grid;

static Text shorten(Arena *arena, Text text)
{
    const Text start = text_cut_to_width(text, LONGEST_CELL);
    /* Marks of no width are spelt out, so the bytes need a limit too. */
    size_t length = MIN(start.length, LONGEST_CELL);
    while (length < text.length && (text.data[length] & 0xc0) == 0x80)
        length--;
    return length == text.length ? text : text_format(arena, "%.*s ...", (int)length, text.data);
}

static Grid grid_new(Arena *arena, size_t line_count, size_t column_count)
{
    return (Grid){.arena = arena,
                  .line_count = line_count,
                  .column_count = column_count,
                  .cells = NEW_ARRAY(arena, Text, line_count * column_count),
                  .extents = NEW_ARRAY(arena, Extent, column_count)};
}

static Grid read_rows(CellReader *reader)
{
    const View *view = reader->view;
    Grid grid = grid_new(reader->arena, view->row_count + 1, view->column_count);
    grid.footer_count = view->table->footer_count;
    for (size_t line = 0; line < grid.line_count; line++)
        for (size_t i = 0; i < grid.column_count; i++)
            grid.cells[line * grid.column_count + i] = text_copy(grid.arena, cell_read_as_text(reader, line, i));
    for (size_t i = 0; i < grid.column_count; i++)
        grid.extents[i].is_text = column_is_text(cell_column(reader, i));
    return grid;
}

/* A line for each column that has something. A label that is indented goes on from the one above. */
static Grid read_record(CellReader *reader)
{
    Grid grid = grid_new(reader->arena, reader->view->column_count + 1, 2);
    grid.cells[0] = text_of("figure");
    grid.cells[1] = text_of("value");
    grid.extents[0].is_text = true;
    grid.line_count = 1;
    for (size_t i = 0; i < reader->view->column_count; i++) {
        const Text value = text_copy(grid.arena, cell_read_as_text(reader, 1, i));
        if (!value.length && column_is_text(cell_column(reader, i)))
            continue;
        grid.cells[2 * grid.line_count] = column_heading(cell_column(reader, i));
        grid.cells[2 * grid.line_count++ + 1] = value.length ? value : text_of("unknown");
    }
    return grid;
}

static void measure(Grid *grid)
{
    for (size_t line = 0; line < grid->line_count; line++) {
        for (size_t i = 0; i < grid->column_count; i++) {
            Text *cell = &grid->cells[line * grid->column_count + i];
            Extent *extent = &grid->extents[i];
            *cell = shorten(grid->arena, *cell);
            const LatexWidth width = latex_measure(*cell);
            size_t least = width.whole;
            if (!line)
                least = width.widest_word;
            else if (extent->is_text)
                least = MIN(width.whole, NARROWEST_TEXT);
            extent->natural = MAX(extent->natural, width.whole);
            extent->least = MAX(extent->least, least);
            extent->is_used |= (line && cell->length) || grid->line_count == 1;
        }
    }
}

static size_t panel_width(const Grid *grid, IndexList panel, const Size *size, bool is_wrapped)
{
    size_t width = 0;
    for (size_t i = 0; i < panel.count; i++)
        width += (is_wrapped ? grid->extents[panel.items[i]].least : grid->extents[panel.items[i]].natural) +
                 (i ? size->gap : 0);
    return width;
}

/* Widens the columns from their least. Text gets the room first, the narrow columns of it whole; then the headings. */
static void share_width(const Grid *grid, IndexList panel, const Size *size)
{
    enum { STEP = 10 };
    size_t room = size->line_width - MIN(size->line_width, panel_width(grid, panel, size, true));
    for (size_t i = 0; i < panel.count; i++)
        grid->extents[panel.items[i]].width = grid->extents[panel.items[i]].least;
    for (size_t before = SIZE_MAX; room && room < before;) {
        before = room;
        for (size_t i = 0; i < panel.count; i++) {
            Extent *extent = &grid->extents[panel.items[i]];
            const size_t more = extent->is_text ? MIN(MIN(room, STEP), extent->natural - extent->width) : 0;
            extent->width += more;
            room -= more;
        }
    }
    for (size_t i = 0; i < panel.count; i++) {
        Extent *extent = &grid->extents[panel.items[i]];
        if (extent->natural - extent->width <= room) {
            room -= extent->natural - extent->width;
            extent->width = extent->natural;
        }
    }
}

static void put_cell(Writer *out, Text text, const Extent *extent, bool is_heading)
{
    if (text_starts_with(text, "  ")) {
        const size_t indent = strspn(text.data, " ");
        put_format(out, "\\hspace*{%zuem}", indent / 2);
        text = (Text){.data = text.data + indent, .length = text.length - indent};
    }
    if (latex_measure(text).whole <= extent->width) {
        put_latex_within(out, text, SIZE_MAX);
        return;
    }
    put_format(out, "\\parbox[%c]{%zu.%02zuem}{\\ragged%s\\strut ", is_heading ? 'b' : 't', extent->width / 100,
               extent->width % 100, extent->is_text ? "right" : "left");
    put_latex_within(out, text, extent->width);
    put_string(out, "\\strut}");
}

static void put_line(Writer *out, const Grid *grid, IndexList panel, size_t line)
{
    for (size_t i = 0; i < panel.count; i++) {
        put_string(out, i ? " & " : "");
        put_cell(out, grid->cells[line * grid->column_count + panel.items[i]], &grid->extents[panel.items[i]], !line);
    }
    put_string(out, " \\\\\n");
}

/* Ragged lines are taken to be two-thirds full. */
static size_t height_of(const Grid *grid, IndexList panel, size_t line)
{
    size_t height = 1;
    for (size_t i = 0; i < panel.count; i++) {
        const size_t whole = latex_measure(grid->cells[line * grid->column_count + panel.items[i]]).whole;
        const size_t width = grid->extents[panel.items[i]].width;
        if (whole > width)
            height = MAX(height, whole * 3 / 2 / width + 1);
    }
    return height;
}

static void put_tabular(Writer *out, const Grid *grid, IndexList panel, size_t first, size_t end, const char *edge)
{
    put_format(out, "\\begin{tabular}{%s", edge);
    for (size_t i = 0; i < panel.count; i++)
        put_char(out, grid->extents[panel.items[i]].is_text ? 'l' : 'r');
    put_format(out, "%s}\n\\toprule\n", edge);
    put_line(out, grid, panel, 0);
    for (size_t line = first; line < end && !out->failure; line++) {
        if (line == first || line == grid->line_count - grid->footer_count)
            put_string(out, "\\midrule\n");
        put_line(out, grid, panel, line);
    }
    put_string(out, "\\bottomrule\n\\end{tabular}");
}

static void put_panel(Writer *out, const Grid *grid, IndexList panel, const Size *size)
{
    share_width(grid, panel, size);
    size_t first = 1;
    do {
        size_t end = first;
        for (size_t height = height_of(grid, panel, 0); end < grid->line_count; end++) {
            height += height_of(grid, panel, end);
            if (height > size->page_lines && end > first)
                break;
        }
        put_string(out, "\\noindent");
        put_tabular(out, grid, panel, first, end, "@{}");
        put_string(out, "\\par\\medskip\n");
        first = end;
    } while (first < grid->line_count && !out->failure);
}

/* The first column, and any text that follows it at once, name the rows. */
static void put_panels(Writer *out, const Grid *grid, IndexList columns, const Size *size)
{
    assert(columns.count);
    const size_t key_count = columns.count > 2 && grid->extents[columns.items[1]].is_text ? 2 : 1;
    IndexList panel = {.items = COPY_ARRAY(grid->arena, columns.items, columns.count), .count = key_count};
    for (size_t i = key_count; i < columns.count; i++) {
        panel.items[panel.count++] = columns.items[i];
        if (panel.count > key_count + 1 && panel_width(grid, panel, size, true) > size->line_width) {
            panel.count--;
            put_panel(out, grid, panel, size);
            panel.count = key_count;
            panel.items[panel.count++] = columns.items[i];
        }
    }
    put_panel(out, grid, panel, size);
}

static IndexList list_columns(const Grid *grid, bool with_unused)
{
    IndexList columns = {};
    for (uint32_t i = 0; i < grid->column_count; i++)
        if (with_unused || grid->extents[i].is_used || !i)
            VEC_PUSH(grid->arena, columns) = i;
    return columns;
}

void latex_table_write(CellReader *reader, Writer *out)
{
    const View *view = reader->view;
    const bool is_as_asked = view->options->columns;
    Grid grid =
        view->table->is_record && view->row_count == 1 && !is_as_asked ? read_record(reader) : read_rows(reader);
    const IndexList all = list_columns(&grid, true);
    if (!is_as_asked)
        measure(&grid);
    put_string(out, "% needs \\usepackage{booktabs}\n");
    if (is_as_asked ||
        (panel_width(&grid, all, sizes, false) <= sizes->line_width && grid.line_count <= sizes->page_lines)) {
        for (size_t i = 0; i < grid.column_count; i++)
            grid.extents[i].width = SIZE_MAX;
        put_tabular(out, &grid, all, 1, grid.line_count, "");
        put_char(out, '\n');
        return;
    }
    const IndexList used = list_columns(&grid, false);
    const Size *size = &sizes[1];
    if (panel_width(&grid, used, size, false) > size->line_width)
        size++;
    put_format(out, "{\\par%s\\setlength{\\tabcolsep}{0.%02zuem}\n", size->command, size->gap / 2);
    put_panels(out, &grid, used, size);
    put_string(out, "}\n");
}
