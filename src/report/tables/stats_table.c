#include "report/tables/stats_table.h"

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

#define AS_COLUMN(index, name, type, heading, label) [index] = {name, type, heading},
#define AS_LINE(index, name, type, heading, label) [index] = {name, type, label},

const Column stats_columns[STATS_COLUMN_COUNT] = {EACH_COLUMN(AS_COLUMN)};
static const Column labelled_columns[STATS_COLUMN_COUNT] = {EACH_COLUMN(AS_LINE)};

Cell cell_of_stats(const Stats *stats, size_t column, Writer *scratch)
{
    if (column == STATS_COLUMN_NOTE)
        return cell_of_notes(stats->notes, scratch);
    if (column >= STAT_COUNT)
        return cell_string(column == STATS_COLUMN_KIND ? kind_names[stats->kind] : weight_names[stats->weight]);
    const Figure *figure = &stats->figures[column];
    return figure->is_real ? (Cell){CELL_REAL, .mark = count_mark(figure->count), .real = figure->real}
                           : cell_of_count(figure->count);
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    (void)row;
    return cell_of_stats(source, column, scratch);
}

Table stats_table(Stats *stats, const TableOptions *options)
{
    const bool is_record = options->format == FORMAT_TEXT && !options->columns;
    return (Table){is_record ? labelled_columns : stats_columns,
                   STATS_COLUMN_COUNT,
                   1,
                   .source = stats,
                   .cell = cell,
                   .is_record = is_record};
}
