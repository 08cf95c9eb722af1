#include "profraw/tables/tables.h"

#include "base/arithmetic.h"
#include "profraw/tables/facts.h"

typedef enum {
    RANK,
    FUNCTION_ID,
    FUNCTION,
    SYMBOL,
    CALLS,
    TOTAL,
    PERCENT,
    CUMULATIVE,
    LARGEST,
    COUNTERS,
    HIT,
    HASH,
    NOTE,
    COUNTS,
} FunctionColumn;

static const Column columns[] = {
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [FUNCTION_ID] = {"function_id", COLUMN_ID},
    [FUNCTION] = {"function", COLUMN_NAME, .widest = 72},
    [SYMBOL] = {"symbol", COLUMN_NAME},
    [CALLS] = {"calls", COLUMN_NUMBER},
    [TOTAL] = {"total", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [CUMULATIVE] = {"cumulative", COLUMN_RUNNING},
    [LARGEST] = {"largest", COLUMN_NUMBER},
    [COUNTERS] = {"counters", COLUMN_NUMBER},
    [HIT] = {"hit", COLUMN_NUMBER},
    [HASH] = {"hash", COLUMN_TEXT},
    [NOTE] = {"note", COLUMN_TEXT},
    [COUNTS] = {"counts", COLUMN_TEXT},
};

typedef struct {
    Arena *arena;
    const ProfrawProfile *profile;
    IndexList rows;
    double total;
} Source;

static Cell note_cell(const ProfrawProfile *profile, const ProfrawRecord *record, const ProfrawTotals *totals)
{
    if (profraw_is_marked_hot(record))
        return cell_string(record->counts[0] == UINT64_MAX ? "marked-hot" : "marked-warm");
    if (totals->total >= PROFRAW_LARGEST_COUNT)
        return cell_string("saturated");
    return profile->flags & PROFRAW_CONTEXT_SENSITIVE && profraw_has_context_bit(record)
               ? cell_string("context-sensitive")
               : cell_empty();
}

static Cell counted_cell(const Source *source, const ProfrawRecord *record, FunctionColumn column)
{
    ProfrawTotals totals = {};
    profraw_totals_add(&totals, record);
    if (column == NOTE)
        return note_cell(source->profile, record, &totals);
    if (profraw_is_marked_hot(record))
        return cell_empty();
    if (column == PERCENT || column == CUMULATIVE)
        return cell_real(percent_of((double)totals.total, source->total));
    if (column == TOTAL)
        return cell_integer(totals.total);
    return cell_integer(column == LARGEST ? totals.largest : totals.counters_hit);
}

static Cell read_cell(void *context, size_t row, size_t column, Writer *scratch)
{
    const Source *source = context;
    const ProfrawRecord *record = &source->profile->records.items[source->rows.items[row]];
    const Text symbol = profraw_name_of(source->profile, record)->text;
    switch ((FunctionColumn)column) {
    case FUNCTION_ID:
        return cell_integer(source->rows.items[row]);
    case FUNCTION:
        return profraw_function_cell(source->arena, symbol, scratch);
    case SYMBOL:
        return cell_text(symbol);
    case CALLS:
        return profraw_calls_cell(source->profile, record);
    case COUNTERS:
        return cell_integer(record->counter_count);
    case HASH:
        return profraw_hash_cell(record, scratch);
    case COUNTS:
        return profraw_counts_cell(record, scratch);
    default:
        return counted_cell(source, record, (FunctionColumn)column);
    }
}

Table profraw_functions_table(Arena *arena, const ProfrawProfile *profile, bool only_those_run)
{
    Source *source = NEW(arena, Source);
    *source = (Source){.arena = arena, .profile = profile};
    for (uint32_t i = 0; i < profile->records.count; i++) {
        ProfrawTotals totals = {};
        profraw_totals_add(&totals, &profile->records.items[i]);
        source->total += (double)totals.total;
        if (totals.functions_run || !only_those_run)
            VEC_PUSH(arena, source->rows) = i;
    }
    return (Table){.columns = columns,
                   .column_count = COUNT_OF(columns),
                   .row_count = source->rows.count,
                   .source = source,
                   .cell = read_cell,
                   .brief = "rank,percent,total,calls,hit,counters,function,note",
                   .on_request = COLUMN_BIT(RANK) | COLUMN_BIT(COUNTS),
                   .default_sort = "total"};
}
