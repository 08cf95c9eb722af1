/* Tables: column descriptors and a source of typed cells. Choosing, sorting and every format are written once, here. */
#ifndef PATHPROF_OUTPUT_TABLE_H
#define PATHPROF_OUTPUT_TABLE_H

#include "base/filter.h"
#include "base/writer.h"

typedef enum { CELL_EMPTY, CELL_INTEGER, CELL_REAL, CELL_TEXT } CellType;

typedef struct {
    CellType type;
    bool negative;    /* of an integer */
    const char *mark; /* such as ">=", before the number in the formats that people read */
    union {
        uint64_t integer;
        double real;
        Text text;
    };
} Cell;

static inline Cell cell_empty()
{
    return (Cell){.type = CELL_EMPTY};
}

static inline Cell cell_integer(uint64_t integer)
{
    return (Cell){.type = CELL_INTEGER, .integer = integer};
}

static inline Cell cell_difference(uint64_t from, uint64_t to)
{
    return (Cell){.type = CELL_INTEGER, .negative = to < from, .integer = to < from ? from - to : to - from};
}

static inline Cell cell_real(double real)
{
    return (Cell){.type = CELL_REAL, .real = real};
}

static inline Cell cell_text(Text text)
{
    return (Cell){.type = CELL_TEXT, .text = text};
}

static inline Cell cell_string(const char *string)
{
    return cell_text(text_of(string));
}

typedef enum {
    COLUMN_TEXT,    /* sorts A to Z */
    COLUMN_NAME,    /* text that the filter looks at */
    COLUMN_ID,      /* an integer that sorts upward and has no commas */
    COLUMN_NUMBER,  /* an integer or a real, largest first */
    COLUMN_PERCENT, /* a real out of 100, largest first */
    COLUMN_RUNNING, /* like that, but shown as the total of this row and those above */
    COLUMN_RANK,    /* the row's place from 1; the source is not asked */
} ColumnType;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the fields are in the order that tables spell them */
typedef struct {
    const char *name;
    ColumnType type;
    const char *heading; /* for people, where it is not the name */
    unsigned widest;     /* if not 0, the text format shortens longer cells unless the column was asked for by name */
} Column;

/* Bit n stands for column n. */
typedef uint64_t ColumnSet;
#define COLUMN_BIT(column) ((ColumnSet)1 << (column))

typedef struct {
    const Column *columns;
    size_t column_count; /* at most 64 */
    size_t row_count;    /* rows that tie keep this order */
    size_t footer_count; /* further rows, which stay last whatever is sorted or cut */
    void *source;
    /* Text that is put together on demand goes into `scratch`, which is empty on entry. */
    Cell (*cell)(void *source, size_t row, size_t column, Writer *scratch);
    /* Optional: loads what these cells need, before they are read. */
    bool (*prepare)(void *source, const uint32_t *rows, size_t count, ColumnSet columns, Error *error);
    const char *brief;        /* the columns, as for --columns, that text, Markdown and LaTeX show; null for all */
    ColumnSet on_request;     /* columns that appear only by name, or in `brief` */
    bool is_record;           /* it has one row, which text and LaTeX show as a line for each column */
    const char *default_sort; /* as for --sort; null keeps the source's order */
} Table;

typedef enum { FORMAT_TEXT, FORMAT_CSV, FORMAT_TSV, FORMAT_JSON, FORMAT_MARKDOWN, FORMAT_LATEX } Format;

/* A zeroed one asks for every row, as plain text. */
typedef struct {
    Format format;
    const char *columns; /* names between commas */
    const char *sort;    /* a name, with ":asc" or ":desc" to override its direction */
    size_t top;          /* 0 for all */
    const Filter *filter;
    bool colour, omit_header;
} TableOptions;

bool format_parse(const char *name, Format *format, Error *error);

/* The rows and columns that a table will show. */
typedef struct {
    const Table *table;
    const TableOptions *options;
    uint32_t *rows, *columns;
    size_t row_count, column_count; /* the rows include the footer */
    size_t left_out;                /* rows that passed the filter but not the top */
} View;

/* An unknown column is a usage error. */
bool table_select(Arena *arena, const Table *table, const TableOptions *options, View *view, Error *error);

void view_write(Arena *arena, const View *view, Writer *out);

/* Selects and writes. The text format ends by saying how many rows were left out. */
bool table_write(Arena *arena, const Table *table, const TableOptions *options, Writer *out, Error *error);

#endif
