#include "report/tables/part_rows.h"

PartRows *part_rows_new(const TableRequest *request, ColumnSet detailed_columns, Error *error)
{
    Profile *profile = request->profile;
    PartRows *rows = NEW(profile->arena, PartRows);
    *rows = (PartRows){.arena = profile->arena,
                       .program = profile->program,
                       .counts = profile_count(profile, request->kind, COUNT_BLOCKS, error),
                       .with_idle = request->lists_idle,
                       .detailed_columns = detailed_columns};
    return rows->counts ? rows : nullptr;
}

static bool prepare(void *source, const uint32_t *shown, size_t count, ColumnSet wanted, Error *error)
{
    const PartRows *rows = source;
    return !count || !(wanted & rows->detailed_columns) ||
           load_details_of_rows(rows->program, &rows->parts.items->function, sizeof(Part), shown, count, error);
}

Table part_rows_table(PartRows *rows, const Column *columns, size_t column_count,
                      Cell (*cell)(void *source, size_t row, size_t column, Writer *scratch))
{
    return (Table){.columns = columns,
                   .column_count = column_count,
                   .row_count = rows->parts.count,
                   .source = rows,
                   .cell = cell,
                   .prepare = prepare,
                   .on_request = COLUMN_BIT(FUNCTION_COLUMN_COUNT),
                   .default_sort = "count"};
}
