#include "suite/suite_table.h"

#include "analysis/findings.h"
#include "report/tables/diff_tables.h"
#include "report/tables/stats_table.h"

#include <assert.h>

/* Where a column's cells come from. */
typedef enum {
    BENCHMARK,
    INPUT,
    MODULE,
    PROFILE,
    NEW_INPUT,
    NEW_MODULE,
    NEW_PROFILE,
    OF_STATS,
    OF_DIFF,
    COUNTERS,
    COUNTERS_HIT,
    COUNTERS_TOTAL,
    NOTE,
    FAILURE,
    REPEATS
} Field;

enum { MOST_COLUMNS = 64 };

typedef struct {
    const Suite *suite;
    const StatsLayout *layout;
    size_t column_count;
    Column columns[MOST_COLUMNS];
    Field fields[MOST_COLUMNS];
    size_t parts[MOST_COLUMNS]; /* for OF_STATS and OF_DIFF: the column among those */
    ColumnSet on_request;
    Cell *averages;    /* footer by footer */
    Warnings warnings; /* of the rows that are averaged */
} SuiteTable;

/* The profile's path from the folder that it shares with another file, which may be null. */
static Cell input_cell(const SuiteFile *file, const SuiteFile *other)
{
    if (!file)
        return cell_empty();
    const Text own = file->path, beside = other ? other->path : own;
    size_t shared = 0;
    for (size_t i = 0; i < MIN(own.length, beside.length) && own.data[i] == beside.data[i]; i++)
        shared = own.data[i] == '/' ? i + 1 : shared;
    return cell_text((Text){.data = own.data + shared, .length = own.length - shared});
}

static Cell path_cell(const SuiteFile *file)
{
    return file ? cell_text(file->path) : cell_empty();
}

static void put_word(Writer *out, const char *word)
{
    put_string(out, out->length ? " " : "");
    put_string(out, word);
}

static Cell note_cell(Warnings warnings, Writer *scratch)
{
    put_count_notes(scratch, warnings.notes);
    for (FindingType type = 0; type < FINDING_TYPE_COUNT; type++)
        if (warnings.findings >> type & 1 && !(warnings.notes & count_note_named(text_of(finding_name(type)))))
            put_word(scratch, finding_name(type));
    if (warnings.is_damaged)
        put_word(scratch, "damaged");
    return cell_text(writer_text(scratch));
}

static Cell stats_cell(const StatsLayout *layout, const SuiteRow *row, size_t part, Writer *scratch)
{
    const size_t figure = layout->figures[part];
    const bool is_profraw = row->instrumentation.length;
    if (is_profraw && figure == STATS_COLUMN_KIND)
        return cell_text(row->instrumentation);
    if (is_profraw && figure == STATS_COLUMN_FLOW)
        return cell_empty();
    return cell_of_stats(&row->stats[is_profraw ? 0 : layout->thresholds[part]], figure, scratch);
}

static Cell counters_cell(const SuiteRow *row, Field field)
{
    if (!row->instrumentation.length)
        return cell_empty();
    if (field == COUNTERS_TOTAL)
        return cell_of_count((Count){.value = row->totals.total, .notes = row->warnings.notes});
    return cell_integer(field == COUNTERS ? row->totals.counters : row->totals.counters_hit);
}

static Cell row_cell(const SuiteTable *table, const SuiteRow *row, size_t column, Writer *scratch)
{
    const Field field = table->fields[column];
    if (row->failure && (field == MODULE || field == NEW_MODULE || (field >= OF_STATS && field != FAILURE)))
        return cell_empty();
    switch (field) {
    case BENCHMARK:
        return cell_text(row->benchmark);
    case INPUT:
        return input_cell(row->profile, suite_compares(table->suite) ? row->new_profile : row->module);
    case NEW_INPUT:
        return input_cell(row->new_profile, row->profile);
    case MODULE:
        return path_cell(row->module);
    case PROFILE:
        return path_cell(row->profile);
    case NEW_MODULE:
        return path_cell(row->new_module);
    case NEW_PROFILE:
        return path_cell(row->new_profile);
    case OF_STATS:
        return stats_cell(table->layout, row, table->parts[column], scratch);
    case OF_DIFF:
        return cell_of_diff(&row->diff, table->parts[column], scratch);
    case NOTE:
        return note_cell(row->warnings, scratch);
    case FAILURE:
        return row->failure ? cell_string(row->failure) : cell_empty();
    case REPEATS:
        return input_cell(row->repeats, row->profile);
    default:
        return counters_cell(row, field);
    }
}

static Cell cell(void *source, size_t index, size_t column, Writer *scratch)
{
    const SuiteTable *table = source;
    const Suite *suite = table->suite;
    if (index < suite->rows.count)
        return row_cell(table, &suite->rows.items[index], column, scratch);
    const size_t footer = index - suite->rows.count;
    if (table->fields[column] == BENCHMARK)
        return cell_string(average_names[suite->averages.items[footer]]);
    if (table->fields[column] == NOTE)
        return note_cell(table->warnings, scratch);
    return table->averages[footer * table->column_count + column];
}

static bool is_averaged(const SuiteRow *row)
{
    return !row->failure && !row->repeats;
}

/* Of each figure, over the rows that know it. */
static void compute_averages(Arena *arena, SuiteTable *table)
{
    const Suite *suite = table->suite;
    table->averages = NEW_ARRAY(arena, Cell, suite->averages.count * table->column_count);
    Arena *scratch = arena_new(arena);
    for (size_t column = 0; column < table->column_count; column++) {
        if (table->columns[column].type == COLUMN_TEXT)
            continue;
        Writer unused = writer_to_memory(scratch);
        VEC(Cell) cells = {};
        for (const SuiteRow *row = suite->rows.items; row < VEC_END(suite->rows); row++) {
            const Cell figure = is_averaged(row) ? row_cell(table, row, column, &unused) : cell_empty();
            if (figure.type != CELL_EMPTY)
                VEC_PUSH(scratch, cells) = figure;
        }
        for (size_t i = 0; i < suite->averages.count; i++)
            table->averages[i * table->column_count + column] =
                average_of(suite->averages.items[i], cells.items, cells.count, scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    for (const SuiteRow *row = suite->rows.items; row < VEC_END(suite->rows); row++)
        if (is_averaged(row))
            warnings_add(&table->warnings, row->warnings);
}

static void add_column(SuiteTable *table, Field field, size_t part, Column column)
{
    assert(table->column_count < MOST_COLUMNS);
    /* What a row repeats depends on the other rows, and shards must join into the very table of the whole. */
    if (field == INPUT || field == NEW_INPUT || field == REPEATS)
        table->on_request |= COLUMN_BIT(table->column_count);
    table->fields[table->column_count] = field;
    table->parts[table->column_count] = part;
    table->columns[table->column_count++] = column;
}

/* This and the next also write the names of the columns that people are shown. */
static void add_stats_columns(SuiteTable *table, Writer *brief)
{
    const Suite *suite = table->suite;
    const StatsLayout *layout = table->layout;
    size_t profraw_count = 0;
    for (size_t i = 0; i < suite->rows.count; i++)
        profraw_count += suite_file_is_profraw(suite->rows.items[i].profile);
    const bool has_paths = !profraw_count || profraw_count < suite->rows.count;
    add_column(table, INPUT, 0, (Column){.name = "input", .widest = 40});
    add_column(table, MODULE, 0, (Column){.name = "module"});
    add_column(table, PROFILE, 0, (Column){.name = "profile"});
    put_string(brief, ",input");
    const uint64_t shown = COLUMN_BIT(STAT_POSSIBLE_PATHS) | COLUMN_BIT(STAT_EXECUTED_PATHS) |
                           COLUMN_BIT(STAT_TOTAL_FLOW) | COLUMN_BIT(STAT_PATHS_90) | COLUMN_BIT(STAT_HOT_PATHS) |
                           COLUMN_BIT(STAT_HOT_SHARE) | COLUMN_BIT(STAT_COVERAGE) | COLUMN_BIT(STAT_ACCURACY);
    for (size_t i = 0; i < layout->count; i++) {
        add_column(table, layout->figures[i] == STATS_COLUMN_NOTE ? NOTE : OF_STATS, i, layout->columns[i]);
        if (has_paths && shown & COLUMN_BIT(layout->figures[i]))
            put_format(brief, ",%s", layout->columns[i].name);
    }
    add_column(table, COUNTERS, 0, (Column){.name = "counters", .type = COLUMN_NUMBER});
    add_column(table, COUNTERS_HIT, 0, (Column){.name = "counters_hit", .type = COLUMN_NUMBER, .heading = "hit"});
    add_column(table, COUNTERS_TOTAL, 0, (Column){.name = "counters_total", .type = COLUMN_NUMBER, .heading = "total"});
    if (profraw_count)
        put_string(brief, ",functions,functions_run,counters,counters_hit,counters_total");
}

static void add_diff_columns(SuiteTable *table, Writer *brief)
{
    add_column(table, INPUT, 0, (Column){.name = "old_input", .heading = "old", .widest = 40});
    add_column(table, MODULE, 0, (Column){.name = "old_module"});
    add_column(table, PROFILE, 0, (Column){.name = "old_profile"});
    add_column(table, NEW_INPUT, 0, (Column){.name = "new_input", .heading = "new", .widest = 40});
    add_column(table, NEW_MODULE, 0, (Column){.name = "new_module"});
    add_column(table, NEW_PROFILE, 0, (Column){.name = "new_profile"});
    for (size_t i = 0; i < DIFF_COLUMN_COUNT; i++)
        add_column(table, i == DIFF_COLUMN_NOTE ? NOTE : OF_DIFF, i, diff_columns[i]);
    put_string(brief, ",old_input,unit,overlap,old_covered,new_covered,vanished,new");
    bool has_totals = false;
    for (const SuiteRow *row = table->suite->rows.items; row < VEC_END(table->suite->rows); row++)
        has_totals |= !row->failure && diff_has_totals(&row->diff);
    if (has_totals)
        put_string(brief, ",functions_changed,new_by_totals");
}

Table suite_table(Arena *arena, const Suite *suite)
{
    SuiteTable *table = NEW(arena, SuiteTable);
    table->suite = suite;
    table->layout = stats_layout_new(arena, &suite->hot, false);
    Writer brief = writer_to_memory(arena);
    add_column(table, BENCHMARK, 0, (Column){.name = "benchmark"});
    put_string(&brief, "benchmark");
    if (suite_compares(suite))
        add_diff_columns(table, &brief);
    else
        add_stats_columns(table, &brief);
    add_column(table, FAILURE, 0, (Column){.name = "error"});
    add_column(table, REPEATS, 0, (Column){.name = "repeats", .widest = 40});
    compute_averages(arena, table);
    const Warnings all = table->warnings;
    put_string(&brief, all.notes || all.findings || all.is_damaged ? ",note" : "");
    put_string(&brief, suite->repeat_count ? ",repeats" : "");
    put_string(&brief, suite->failure_count ? ",error" : "");
    const bool has_footers = !suite->shard_count && suite->rows.count > suite->failure_count;
    return (Table){.columns = table->columns,
                   .column_count = table->column_count,
                   .row_count = suite->rows.count,
                   .footer_count = has_footers ? suite->averages.count : 0,
                   .source = table,
                   .cell = cell,
                   .brief = text_copy(arena, writer_text(&brief)).data,
                   .on_request = table->on_request};
}
