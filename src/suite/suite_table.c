#include "suite/suite_table.h"
#include "report/tables/stats_table.h"

enum { BENCHMARK, INPUT, MODULE, PROFILE, FIRST_STAT };
enum { COUNTERS = FIRST_STAT + STATS_COLUMN_COUNT, COUNTERS_HIT, COUNTERS_TOTAL, FAILURE, COLUMN_COUNT };

/* The profile's path from the folder that it shares with its module. */
static Text input_of(const SuiteRow *row)
{
    const Text profile = row->profile->path, module = row->module ? row->module->path : profile;
    size_t shared = 0;
    for (size_t i = 0; i < MIN(profile.length, module.length) && profile.data[i] == module.data[i]; i++)
        shared = profile.data[i] == '/' ? i + 1 : shared;
    return (Text){profile.data + shared, profile.length - shared};
}

static Cell figure_cell(const SuiteRow *row, size_t column, Writer *scratch)
{
    const bool is_profraw = row->instrumentation.length;
    if (column >= COUNTERS) {
        const uint64_t figures[] = {row->totals.counters, row->totals.counters_hit, row->totals.total};
        return is_profraw ? cell_integer(figures[column - COUNTERS]) : cell_empty();
    }
    if (is_profraw && column - FIRST_STAT == STATS_COLUMN_KIND)
        return cell_text(row->instrumentation);
    if (is_profraw && column - FIRST_STAT == STATS_COLUMN_FLOW)
        return cell_empty();
    return cell_of_stats(&row->stats, column - FIRST_STAT, scratch);
}

static Cell cell(void *source, size_t index, size_t column, Writer *scratch)
{
    const Suite *suite = source;
    if (index == suite->rows.count && column >= FIRST_STAT && column < FIRST_STAT + STAT_COUNT)
        return cell_of_stats(&suite->means, column - FIRST_STAT, scratch);
    if (index == suite->rows.count)
        return column == BENCHMARK ? cell_string("mean") : cell_empty();
    const SuiteRow *row = &suite->rows.items[index];
    switch (column) {
    case BENCHMARK:
        return cell_text(row->benchmark);
    case INPUT:
        return cell_text(input_of(row));
    case MODULE:
        return row->module && !row->failure ? cell_text(row->module->path) : cell_empty();
    case PROFILE:
        return cell_text(row->profile->path);
    case FAILURE:
        return row->failure ? cell_string(row->failure) : cell_empty();
    default:
        return row->failure ? cell_empty() : figure_cell(row, column, scratch);
    }
}

Table suite_table(Arena *arena, Suite *suite)
{
    Column *columns = NEW_ARRAY(arena, Column, COLUMN_COUNT);
    columns[BENCHMARK] = (Column){"benchmark"};
    columns[INPUT] = (Column){"input", .widest = 40};
    columns[MODULE] = (Column){"module"};
    columns[PROFILE] = (Column){"profile"};
    memcpy(columns + FIRST_STAT, stats_columns, sizeof stats_columns);
    columns[COUNTERS] = (Column){"counters", COLUMN_NUMBER};
    columns[COUNTERS_HIT] = (Column){"counters_hit", COLUMN_NUMBER, "hit"};
    columns[COUNTERS_TOTAL] = (Column){"counters_total", COLUMN_NUMBER, "total"};
    columns[FAILURE] = (Column){"error"};
    bool has_notes = false;
    size_t profraw_count = 0;
    for (size_t i = 0; i < suite->rows.count; i++) {
        has_notes |= suite->rows.items[i].stats.notes;
        profraw_count += suite_file_is_profraw(suite->rows.items[i].profile);
    }
    const char *of_paths = ",possible_paths,executed_paths,total_flow,paths_90,hot_paths,hot_share,coverage,accuracy";
    const char *brief =
        text_format(arena, "benchmark,input%s%s", profraw_count && profraw_count == suite->rows.count ? "" : of_paths,
                    profraw_count ? ",functions,functions_run,counters,counters_hit,counters_total" : "")
            .data;
    return (Table){
        columns,
        COLUMN_COUNT,
        suite->rows.count,
        !suite->shard_count && suite->rows.count > suite->failure_count,
        suite,
        cell,
        .brief =
            text_format(arena, "%s%s%s", brief, has_notes ? ",note" : "", suite->failure_count ? ",error" : "").data,
        .on_request = COLUMN_BIT(INPUT)};
}
