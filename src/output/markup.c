#include "output/markup.h"

#include "output/format.h"

typedef const char *const Escapes[256];

static Escapes markdown_escapes = {
    ['\\'] = "\\\\", ['`'] = "\\`", ['*'] = "\\*", ['_'] = "\\_",  ['['] = "\\[",   [']'] = "\\]",
    ['|'] = "\\|",   ['~'] = "\\~", ['$'] = "\\$", ['<'] = "&lt;", ['&'] = "&amp;",
};

/* Brackets and stars are braced because \\ and \midrule would take them as their own. */
static Escapes latex_escapes = {
    ['\\'] = "\\textbackslash{}",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['$'] = "\\$",
    ['&'] = "\\&",
    ['#'] = "\\#",
    ['%'] = "\\%",
    ['_'] = "\\_",
    ['^'] = "\\textasciicircum{}",
    ['~'] = "\\textasciitilde{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['"'] = "\\texttt{\"}",
    ['`'] = "\\textasciigrave{}",
    ['-'] = "-{}",
    ['['] = "{[}",
    ['*'] = "{*}",
};

static void put_escaped(Writer *out, Text text, Escapes escapes)
{
    size_t start = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *escape = escapes[(uint8_t)text.data[i]];
        if (escape) {
            put_bytes(out, text.data + start, i - start);
            put_string(out, escape);
            start = i + 1;
        }
    }
    if (start < text.length)
        put_bytes(out, text.data + start, text.length - start);
}

void put_markdown(Writer *out, Text clean)
{
    put_escaped(out, clean, markdown_escapes);
}

void put_latex(Writer *out, Text clean)
{
    put_escaped(out, clean, latex_escapes);
}

typedef struct {
    const char *const *escapes;
    const char *start, *between, *end;
} RowSyntax;

/* Line 0 is the header. */
static void write_line(CellReader *reader, size_t line, const RowSyntax *syntax, Writer *out)
{
    for (size_t i = 0; i < reader->view->column_count; i++) {
        const Column *column = cell_column(reader, i);
        Cell cell = line ? cell_read(reader, line - 1, i) : cell_text(column_heading(column));
        if (cell.type == CELL_INTEGER || cell.type == CELL_REAL) {
            reader->composed.length = 0;
            put_readable_number(&reader->composed, cell, column->type);
            cell = cell_text(writer_text(&reader->composed));
        }
        put_string(out, i ? syntax->between : syntax->start);
        if (cell.type == CELL_TEXT)
            put_escaped(out, cell.text, syntax->escapes);
    }
    put_string(out, syntax->end);
}

void markdown_table_write(CellReader *reader, Writer *out)
{
    static const RowSyntax syntax = {.escapes = markdown_escapes, .start = "| ", .between = " | ", .end = " |\n"};
    write_line(reader, 0, &syntax, out);
    for (size_t i = 0; i < reader->view->column_count; i++)
        put_string(out, column_is_text(cell_column(reader, i)) ? "| :-- " : "| --: ");
    put_string(out, "|\n");
    for (size_t row = 0; row < reader->view->row_count && !out->failure; row++)
        write_line(reader, row + 1, &syntax, out);
}

void latex_table_write(CellReader *reader, Writer *out)
{
    static const RowSyntax syntax = {.escapes = latex_escapes, .start = "", .between = " & ", .end = " \\\\\n"};
    const View *view = reader->view;
    put_string(out, "% needs \\usepackage{booktabs}\n\\begin{tabular}{");
    for (size_t i = 0; i < view->column_count; i++)
        put_char(out, column_is_text(cell_column(reader, i)) ? 'l' : 'r');
    put_string(out, "}\n\\toprule\n");
    write_line(reader, 0, &syntax, out);
    for (size_t row = 0; row < view->row_count && !out->failure; row++) {
        if (!row || row == view->row_count - view->table->footer_count)
            put_string(out, "\\midrule\n");
        write_line(reader, row + 1, &syntax, out);
    }
    put_string(out, "\\bottomrule\n\\end{tabular}\n");
}
