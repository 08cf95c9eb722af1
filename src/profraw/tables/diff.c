#include "profraw/tables/tables.h"

#include "base/overlap.h"
#include "base/sort.h"
#include "profraw/tables/facts.h"

typedef enum { FUNCTION, SYMBOL, OLD, NEW, CHANGE, PERCENT, OLD_CALLS, NEW_CALLS, COUNTERS_CHANGED, NOTE } DiffColumn;

static const Column columns[] = {
    [FUNCTION] = {"function", COLUMN_NAME, .widest = 72},
    [SYMBOL] = {"symbol", COLUMN_NAME},
    [OLD] = {"old", COLUMN_NUMBER},
    [NEW] = {"new", COLUMN_NUMBER},
    [CHANGE] = {"change", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT},
    [OLD_CALLS] = {"old_calls", COLUMN_NUMBER},
    [NEW_CALLS] = {"new_calls", COLUMN_NUMBER},
    [COUNTERS_CHANGED] = {"counters_changed", COLUMN_NUMBER},
    [NOTE] = {"note", COLUMN_TEXT},
};

/* Either record may be null. */
typedef struct {
    const ProfrawRecord *old_record, *new_record;
    bool rebuilt; /* they have only their name in common */
} Pair;

typedef struct {
    Arena *arena;
    const ProfrawProfile *old_profile, *new_profile;
    Pair *pairs;
    size_t pair_count;
    VEC(Keyed) order;
    ProfrawTotals old_totals, new_totals;
    double overlap;
} Source;

/* False where there is no count. */
static bool total_of(const ProfrawRecord *record, uint64_t *total)
{
    ProfrawTotals totals = {};
    if (record)
        profraw_totals_add(&totals, record);
    *total = totals.total;
    return record && !profraw_is_marked_hot(record);
}

static bool is_comparable(const Pair *pair)
{
    return pair->old_record && pair->new_record && !pair->rebuilt;
}

static size_t count_changed(const Pair *pair)
{
    size_t changed = 0;
    for (size_t i = 0; i < pair->old_record->counter_count; i++)
        changed += pair->old_record->counts[i] != pair->new_record->counts[i];
    return changed;
}

static Cell total_cell(const Pair *pair, DiffColumn column)
{
    uint64_t old_total, new_total;
    const bool has_old = total_of(pair->old_record, &old_total), has_new = total_of(pair->new_record, &new_total);
    if (column == OLD)
        return has_old ? cell_integer(old_total) : cell_empty();
    if (column == NEW)
        return has_new ? cell_integer(new_total) : cell_empty();
    if (column == CHANGE)
        return cell_difference(old_total, new_total);
    return old_total ? cell_real(percent_of((double)new_total - (double)old_total, (double)old_total)) : cell_empty();
}

static Text symbol_of(const Source *source, const Pair *pair)
{
    return profraw_name_of(source->old_profile, pair->old_record ? pair->old_record : pair->new_record)->text;
}

static Cell read_cell(void *context, size_t row, size_t column, Writer *scratch)
{
    const Source *source = context;
    const Pair *pair = &source->pairs[source->order.items[row].index];
    const Text symbol = symbol_of(source, pair);
    switch ((DiffColumn)column) {
    case FUNCTION:
        return profraw_function_cell(source->arena, symbol, scratch);
    case SYMBOL:
        return cell_text(symbol);
    case OLD_CALLS:
        return pair->old_record ? profraw_calls_cell(source->old_profile, pair->old_record) : cell_empty();
    case NEW_CALLS:
        return pair->new_record ? profraw_calls_cell(source->new_profile, pair->new_record) : cell_empty();
    case COUNTERS_CHANGED:
        return is_comparable(pair) ? cell_integer(count_changed(pair)) : cell_empty();
    case NOTE:
        if (is_comparable(pair))
            return cell_empty();
        if (pair->rebuilt)
            return cell_string("rebuilt");
        return cell_string(pair->old_record ? "only-old" : "only-new");
    default:
        return total_cell(pair, (DiffColumn)column);
    }
}

/* The records of one name that found no partner. */
typedef struct {
    uint32_t old_count, new_count;
    Pair *last_old;
} Leftovers;

/* Where one record of a name is left over on each side, the function was edited or built by another compiler. */
static void pair_records(Source *source, const ProfrawSum *old_sum)
{
    const ProfrawProfile *old_profile = source->old_profile, *new_profile = source->new_profile;
    Pair *pairs = NEW_ARRAY(source->arena, Pair, old_profile->records.count + new_profile->records.count);
    Leftovers *of_name = NEW_ARRAY(source->arena, Leftovers, old_profile->names->list.count);
    size_t count = old_profile->records.count;
    for (size_t i = 0; i < new_profile->records.count; i++) {
        const ProfrawRecord *record = &new_profile->records.items[i];
        const uint32_t match = profraw_sum_find(old_sum, record);
        const bool is_left = match == NONE || pairs[match].new_record;
        pairs[is_left ? count++ : match].new_record = record;
        of_name[record->name].new_count += is_left;
    }
    for (size_t i = 0; i < old_profile->records.count; i++) {
        pairs[i].old_record = &old_profile->records.items[i];
        Leftovers *left = &of_name[old_profile->records.items[i].name];
        if (!pairs[i].new_record)
            *left = (Leftovers){.old_count = left->old_count + 1, .new_count = left->new_count, .last_old = &pairs[i]};
    }
    source->pairs = pairs;
    source->pair_count = old_profile->records.count;
    for (size_t i = old_profile->records.count; i < count; i++) {
        const Leftovers *left = &of_name[pairs[i].new_record->name];
        if (left->old_count == 1 && left->new_count == 1)
            *left->last_old =
                (Pair){.old_record = left->last_old->old_record, .new_record = pairs[i].new_record, .rebuilt = true};
        else
            pairs[source->pair_count++] = pairs[i];
    }
}

/* A function that never ran is the same as one that is absent, because -sparse leaves it out. */
static bool differs(const Pair *pair)
{
    if (is_comparable(pair))
        return count_changed(pair);
    return (pair->old_record && profraw_has_run(pair->old_record)) ||
           (pair->new_record && profraw_has_run(pair->new_record));
}

static void keep_chosen(Source *source, const Filter *filter)
{
    size_t kept = 0;
    for (size_t i = 0; i < source->pair_count; i++) {
        const Pair pair = source->pairs[i];
        if (!profraw_filter_keeps(source->arena, filter, symbol_of(source, &pair)))
            continue;
        source->pairs[kept++] = pair;
        if (pair.old_record)
            profraw_totals_add(&source->old_totals, pair.old_record);
        if (pair.new_record)
            profraw_totals_add(&source->new_totals, pair.new_record);
    }
    source->pair_count = kept;
}

/* A mark of a hot function is no count. */
static double count_of(const ProfrawRecord *record, size_t counter)
{
    return profraw_is_marked_hot(record) ? 0 : (double)record->counts[counter];
}

/* Unlike a total in 64 bits, this does not saturate. */
static double weight_of(const ProfrawRecord *record)
{
    double weight = 0;
    for (size_t i = 0; record && i < record->counter_count; i++)
        weight += count_of(record, i);
    return weight;
}

static double measure_overlap(const Source *source)
{
    Overlap overlap = {};
    const Pair *end = source->pairs + source->pair_count;
    for (const Pair *pair = source->pairs; pair < end; pair++) {
        overlap.old_total += weight_of(pair->old_record);
        overlap.new_total += weight_of(pair->new_record);
    }
    for (const Pair *pair = source->pairs; pair < end; pair++) {
        if (is_comparable(pair)) {
            for (size_t i = 0; i < pair->old_record->counter_count; i++)
                overlap_add(&overlap, count_of(pair->old_record, i), count_of(pair->new_record, i));
        } else {
            overlap_add(&overlap, weight_of(pair->old_record), 0);
            overlap_add(&overlap, 0, weight_of(pair->new_record));
        }
    }
    return overlap_percent(&overlap);
}

static const Column summary_columns[] = {
    {"overlap", COLUMN_PERCENT}, {"old", COLUMN_NUMBER}, {"new", COLUMN_NUMBER}, {"functions_changed", COLUMN_NUMBER}};

static Cell summary_cell(void *context, [[maybe_unused]] size_t row, size_t column, Writer *)
{
    const Source *source = context;
    const Cell cells[COUNT_OF(summary_columns)] = {
        source->pair_count ? cell_real(source->overlap) : cell_empty(), cell_integer(source->old_totals.total),
        cell_integer(source->new_totals.total), cell_integer(source->order.count)};
    return cells[column];
}

ProfrawDiff profraw_diff(Arena *arena, const ProfrawSum *old_sum, const ProfrawSum *new_sum, const Filter *filter)
{
    Source *source = NEW(arena, Source);
    *source = (Source){.arena = arena, .old_profile = &old_sum->total, .new_profile = &new_sum->total};
    pair_records(source, old_sum);
    keep_chosen(source, filter);
    source->overlap = measure_overlap(source);
    for (uint32_t i = 0; i < source->pair_count; i++)
        if (differs(&source->pairs[i]))
            VEC_PUSH(arena, source->order) = (Keyed){.key = ~total_cell(&source->pairs[i], CHANGE).integer, .index = i};
    sort_keyed(arena, source->order.items, source->order.count);
    const Table changes = {.columns = columns,
                           .column_count = COUNT_OF(columns),
                           .row_count = source->order.count,
                           .source = source,
                           .cell = read_cell,
                           .brief = "change,percent,old,new,old_calls,new_calls,function,note"};
    const Table summary = {.columns = summary_columns,
                           .column_count = COUNT_OF(summary_columns),
                           .row_count = 1,
                           .source = source,
                           .cell = summary_cell};
    return (ProfrawDiff){
        .overlap = source->overlap, .function_count = source->pair_count, .changes = changes, .summary = summary};
}
