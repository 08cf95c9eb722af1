/* Cells and columns that several tables have. */
#ifndef PATHPROF_REPORT_TABLES_CELLS_H
#define PATHPROF_REPORT_TABLES_CELLS_H

#include "analysis/weight.h"
#include "base/notes.h"
#include "model/counts.h"
#include "model/routes.h"
#include "output/table.h"
#include "report/source_text.h"

/* What a verb asks of a table. */
typedef struct {
    Profile *profile;
    Kind kind;
    Weight weight;
    const TableOptions *options;
    Notes *notes;
    const SourceSearch *sources; /* where to look for the text of conditions, or null */
    bool lists_idle;             /* what never ran gets rows too */
} TableRequest;

/* Makes the table in the profile's arena. */
typedef bool (*TableMaker)(const TableRequest *request, Table *table, Error *error);

/* Every table of things in functions starts with these. */
enum { COLUMN_OF_FUNCTION_ID, COLUMN_OF_FUNCTION, COLUMN_OF_SYMBOL, FUNCTION_COLUMN_COUNT };

/* clang-format off */
#define FUNCTION_COLUMNS \
    {"function_id", COLUMN_ID, "id"}, {"function", COLUMN_NAME, .widest = 48}, {"symbol", COLUMN_NAME}
/* clang-format on */

/* `program` may be null. */
Cell cell_of_function(Program *program, uint32_t function, size_t column, Writer *scratch);

Cell cell_of_count(Count count);
Cell cell_of_share(Count part, Count whole);
Cell cell_of_magnitude(Magnitude magnitude);
Cell cell_of_notes(uint32_t notes, Writer *scratch);

/* Writes a percentage, with a mark if either count has one. Without one, only none and all are shown as 0.0% and
 * 100.0%. */
void put_share(Writer *out, Count part, Count whole);

/* "file:line", with the file's recorded name. */
void put_source_line(Writer *out, const Program *program, SourceLine source);

/* Whether the table is one that people read, with its own choice of columns, so that long cells should be shortened. */
bool table_is_brief(const TableOptions *options);

/* A block's lines, between spaces. The function's details must be loaded. */
Cell cell_of_block_lines(const Program *program, uint32_t function, uint32_t block, Writer *scratch);

/* For a table's `prepare`: loads the details of the rows' functions. Row r's function lies at `first + r * stride`. */
bool load_details_of_rows(Program *program, const uint32_t *first, size_t stride, const uint32_t *rows, size_t count,
                          Error *error);

#endif
