/* What the writers of the table formats share. */
#ifndef PATHPROF_OUTPUT_FORMAT_H
#define PATHPROF_OUTPUT_FORMAT_H

#include "output/table.h"

static inline bool format_is_for_people(Format format)
{
    return format == FORMAT_TEXT || format == FORMAT_MARKDOWN || format == FORMAT_LATEX;
}

static inline bool column_is_text(const Column *column)
{
    return column->type == COLUMN_TEXT || column->type == COLUMN_NAME;
}

static inline Text column_heading(const Column *column)
{
    return text_of(column->heading ? column->heading : column->name);
}

static inline Cell table_cell(const Table *table, size_t row, size_t column, Writer *scratch)
{
    scratch->length = 0;
    return table->cell(table->source, row, column, scratch);
}

/* Reads a view's cells row by row, with ranks and running totals filled in and text cleaned. */
typedef struct {
    const View *view;
    Arena *arena;
    Writer composed, cleaned;
    double *totals;
} CellReader;

/* `row` and `column` are places in the view. Text lasts until the next call. */
Cell cell_read(CellReader *reader, size_t row, size_t column);

/* The same as people read it. Line 0 is the header, and line 1 the first row. */
Text cell_read_as_text(CellReader *reader, size_t line, size_t column);

static inline const Column *cell_column(const CellReader *reader, size_t column)
{
    return &reader->view->table->columns[reader->view->columns[column]];
}

/* Writes a number for programs: no commas, mark or unit. */
void put_plain_number(Writer *out, Cell cell);

/* Writes a number for people. */
void put_readable_number(Writer *out, Cell cell, ColumnType type);

void text_table_write(CellReader *reader, Writer *out);
void csv_table_write(CellReader *reader, Writer *out);
void json_table_write(CellReader *reader, Writer *out);
void markdown_table_write(CellReader *reader, Writer *out);
void latex_table_write(CellReader *reader, Writer *out);

#endif
