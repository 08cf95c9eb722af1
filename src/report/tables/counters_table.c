#include "report/tables/tables.h"

enum { RANK, COUNTER, COUNT, PERCENT, CUMULATIVE, NOTE };

static const Column columns[] = {
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [COUNTER] = {"counter", COLUMN_ID},
    [COUNT] = {"count", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [CUMULATIVE] = {"cumulative", COLUMN_RUNNING, "total"},
    [NOTE] = {"note"},
};

typedef struct {
    const Counters *counters;
    IndexList indices;
    Count total;
} CounterRows;

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const CounterRows *rows = source;
    const Count count = counter_at(rows->counters, rows->indices.items[row]);
    if (column == COUNTER)
        return cell_integer(rows->indices.items[row]);
    if (column == NOTE)
        return cell_of_notes(count.notes, scratch);
    return column == COUNT ? cell_of_count(count) : cell_of_share(count, rows->total);
}

bool counters_table(const TableRequest *request, Table *table, Error *error)
{
    const Profile *profile = request->profile;
    (void)error;
    CounterRows *rows = NEW(profile->arena, CounterRows);
    rows->counters = &profile->counters[request->kind];
    /* A trace does not say how many blocks there are, so it lists only those that ran. */
    const bool with_idle = request->lists_idle && request->kind != KIND_TRACE;
    for (uint32_t index = 0; index < rows->counters->count; index++) {
        const Count count = counter_at(rows->counters, index);
        rows->total = count_add(rows->total, count);
        if (with_idle || count.value)
            VEC_PUSH(profile->arena, rows->indices) = index;
    }
    notes_add(
        request->notes,
        "%s: with no module, %s counters are known only by their place in the packet; give the program's .bc file",
        profile_name(profile).data, kind_names[request->kind]);
    *table = (Table){.columns = columns,
                     .column_count = COUNT_OF(columns),
                     .row_count = rows->indices.count,
                     .source = rows,
                     .cell = cell,
                     .brief = "rank,percent,count,counter,note",
                     .on_request = COLUMN_BIT(RANK),
                     .default_sort = "count"};
    return true;
}
