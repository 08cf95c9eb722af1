#include "report/tables/stats_table.h"

#include "report/tables/record_columns.h"

#include <assert.h>

/* Name, type, heading among other columns, and label on a line of its own. */
/* clang-format off */
#define EACH_COLUMN(X) \
    X(STAT_RUNS,                 "runs",                 COLUMN_NUMBER,  "runs",           "Runs") \
    X(STAT_FUNCTIONS,            "functions",            COLUMN_NUMBER,  "functions",      "Functions") \
    X(STAT_FUNCTIONS_RUN,        "functions_run",        COLUMN_NUMBER,  "functions run",  "  that ran") \
    X(STAT_FUNCTIONS_HASHED,     "functions_hashed",     COLUMN_NUMBER,  "hashed",         "  hashed") \
    X(STAT_FUNCTIONS_CUT,        "functions_cut",        COLUMN_NUMBER,  "cut",            "  cut") \
    X(STAT_POSSIBLE_PATHS,       "possible_paths",       COLUMN_NUMBER,  "possible",       "Possible paths") \
    X(STAT_PATH_NUMBERS,         "path_numbers",         COLUMN_NUMBER,  "numbers",        "  path numbers") \
    X(STAT_EXECUTED_PATHS,       "executed_paths",       COLUMN_NUMBER,  "executed",       "Executed paths") \
    X(STAT_AMBIGUOUS_PATHS,      "ambiguous_paths",      COLUMN_NUMBER,  "ambiguous",      "  ambiguous") \
    X(STAT_TOTAL_FLOW,           "total_flow",           COLUMN_NUMBER,  "flow",           "Total flow") \
    X(STAT_MEAN_BLOCKS,          "mean_blocks",          COLUMN_NUMBER,  "mean blocks",    "Mean path, in blocks") \
    X(STAT_MEAN_BRANCHES,        "mean_branches",        COLUMN_NUMBER,  "mean branches",  "  in branches") \
    X(STAT_MEAN_INSTRUCTIONS,    "mean_instructions",    COLUMN_NUMBER,  "mean instr.",    "  in instructions") \
    X(STAT_LONGEST_BLOCKS,       "longest_blocks",       COLUMN_NUMBER,  "most blocks",    "Longest path, in blocks") \
    X(STAT_LONGEST_BRANCHES,     "longest_branches",     COLUMN_NUMBER,  "most branches",  "  in branches") \
    X(STAT_LONGEST_INSTRUCTIONS, "longest_instructions", COLUMN_NUMBER,  "most instr.",    "  in instructions") \
    X(STAT_PATHS_50,             "paths_50",             COLUMN_NUMBER,  "for 50%",        "Paths for 50% of the flow") \
    X(STAT_PATHS_90,             "paths_90",             COLUMN_NUMBER,  "for 90%",        "  for 90%") \
    X(STAT_PATHS_99,             "paths_99",             COLUMN_NUMBER,  "for 99%",        "  for 99%") \
    X(STAT_HOT_PATHS,            "hot_paths",            COLUMN_NUMBER,  "hot",            "Hot paths") \
    X(STAT_HOT_SHARE,            "hot_share",            COLUMN_PERCENT, "hot share",      "  their share of the flow") \
    X(STAT_BLOCK_COVERAGE,       "block_coverage",       COLUMN_PERCENT, "blocks run",     "Blocks that ran") \
    X(STAT_EDGE_COVERAGE,        "edge_coverage",        COLUMN_PERCENT, "edges run",      "Edges that ran") \
    X(STAT_COVERAGE,             "coverage",             COLUMN_PERCENT, "coverage",       "An edge profile's coverage") \
    X(STAT_ACCURACY,             "accuracy",             COLUMN_PERCENT, "accuracy",       "  and accuracy") \
    X(STAT_DEFINITE_ACCURACY,    "definite_accuracy",    COLUMN_PERCENT, "by definite",    "    ranked by definite flow") \
    X(STAT_POTENTIAL_ACCURACY,   "potential_accuracy",   COLUMN_PERCENT, "by potential",   "    by potential flow") \
    X(STATS_COLUMN_KIND,         "kind",                 COLUMN_TEXT,    "kind",           "Kind of profile") \
    X(STATS_COLUMN_FLOW,         "flow",                 COLUMN_TEXT,    "flow in",        "Flow is measured in") \
    X(STATS_COLUMN_NOTE,         "note",                 COLUMN_TEXT,    "note",           "Note")
/* clang-format on */

static const Column headed_columns[STATS_COLUMN_COUNT] = {EACH_COLUMN(COLUMN_WITH_HEADING)};
static const Column labelled_columns[STATS_COLUMN_COUNT] = {EACH_COLUMN(COLUMN_WITH_LABEL)};

/* The figures that depend on what counts as hot, with labels that can stand under the first. */
static const struct {
    Stat stat;
    const char *label;
} of_threshold[] = {
    {.stat = STAT_HOT_PATHS, .label = "Hot paths"},
    {.stat = STAT_HOT_SHARE, .label = "  their share of the flow"},
    {.stat = STAT_ACCURACY, .label = "  an edge profile's accuracy"},
    {.stat = STAT_DEFINITE_ACCURACY, .label = "    ranked by definite flow"},
    {.stat = STAT_POTENTIAL_ACCURACY, .label = "    by potential flow"},
};

static_assert(MOST_STATS_COLUMNS == STATS_COLUMN_COUNT + (MOST_THRESHOLDS - 1) * COUNT_OF(of_threshold),
              "the header counts the columns");

static bool depends_on_threshold(size_t column)
{
    for (size_t i = 0; i < COUNT_OF(of_threshold); i++)
        if (of_threshold[i].stat == column)
            return true;
    return false;
}

static void add_column(StatsLayout *layout, Column column, size_t threshold, size_t figure)
{
    assert(layout->count < MOST_STATS_COLUMNS);
    layout->columns[layout->count] = column;
    layout->thresholds[layout->count] = (uint8_t)threshold;
    layout->figures[layout->count++] = (uint8_t)figure;
}

static void add_threshold(Arena *arena, StatsLayout *layout, size_t threshold, double percent, bool is_record)
{
    for (size_t i = 0; i < COUNT_OF(of_threshold); i++) {
        Column column = headed_columns[of_threshold[i].stat];
        column.name = text_format(arena, "%s_%g", column.name, percent).data;
        if (is_record)
            column.heading = of_threshold[i].label;
        if (!is_record || !i)
            column.heading = text_format(arena, "%s at %g%%", column.heading, percent).data;
        add_column(layout, column, threshold, of_threshold[i].stat);
    }
}

StatsLayout *stats_layout_new(Arena *arena, const Thresholds *hot, bool is_record)
{
    StatsLayout *layout = NEW(arena, StatsLayout);
    for (size_t column = 0; column < STATS_COLUMN_COUNT; column++) {
        for (size_t i = 0; hot->count > 1 && column == STAT_COUNT && i < hot->count; i++)
            add_threshold(arena, layout, i, hot->percents[i], is_record);
        if (hot->count == 1 || !depends_on_threshold(column))
            add_column(layout, is_record ? labelled_columns[column] : headed_columns[column], 0, column);
    }
    return layout;
}

Cell cell_of_stats(const Stats *stats, size_t column, Writer *scratch)
{
    if (column == STATS_COLUMN_NOTE)
        return cell_of_notes(stats->notes, scratch);
    if (column >= STAT_COUNT)
        return cell_string(column == STATS_COLUMN_KIND ? kind_names[stats->kind] : weight_names[stats->weight]);
    const Figure *figure = &stats->figures[column];
    if (!figure->is_real)
        return cell_of_count(figure->count);
    return (Cell){.type = CELL_REAL, .mark = count_mark(figure->count), .real = figure->real};
}

static Cell cell(void *source, [[maybe_unused]] size_t row, size_t column, Writer *scratch)
{
    return cell_of_stats(source, column, scratch);
}

/* Thirty columns fit neither a terminal nor a page. */
static bool wants_record(const TableOptions *options)
{
    return (options->format == FORMAT_TEXT || options->format == FORMAT_LATEX) && !options->columns;
}

Table stats_table(Stats *stats, const TableOptions *options)
{
    return (Table){.columns = wants_record(options) ? labelled_columns : headed_columns,
                   .column_count = STATS_COLUMN_COUNT,
                   .row_count = 1,
                   .source = stats,
                   .cell = cell,
                   .is_record = wants_record(options)};
}

typedef struct {
    const StatsLayout *layout;
    const Stats *stats;
} LaidOut;

static Cell laid_out_cell(void *source, [[maybe_unused]] size_t row, size_t column, Writer *scratch)
{
    const LaidOut *figures = source;
    return cell_of_stats(&figures->stats[figures->layout->thresholds[column]], figures->layout->figures[column],
                         scratch);
}

Table stats_table_by_threshold(Arena *arena, Stats *stats, const Thresholds *hot, const TableOptions *options)
{
    Table table = stats_table(stats, options);
    LaidOut *figures = NEW(arena, LaidOut);
    *figures = (LaidOut){.layout = stats_layout_new(arena, hot, table.is_record), .stats = stats};
    table.columns = figures->layout->columns;
    table.column_count = figures->layout->count;
    table.source = figures;
    table.cell = laid_out_cell;
    return table;
}
