#include "report/tables/tables.h"

enum {
    RANK = FUNCTION_COLUMN_COUNT,
    CALLS,
    EXECUTED,
    PERCENT,
    CUMULATIVE,
    PATHS,
    PATH_COUNT,
    POSSIBLE,
    INSTRUCTIONS,
    BLOCKS,
    BLOCKS_RUN,
    SOURCE,
    NOTE,
    PATH_NUMBERS,
    UNFINISHED
};

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [CALLS] = {"calls", COLUMN_NUMBER},
    [EXECUTED] = {"executed", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [CUMULATIVE] = {"cumulative", COLUMN_RUNNING, "total"},
    [PATHS] = {"paths", COLUMN_NUMBER},
    [PATH_COUNT] = {"count", COLUMN_NUMBER},
    [POSSIBLE] = {"possible", COLUMN_NUMBER},
    [INSTRUCTIONS] = {"instructions", COLUMN_NUMBER},
    [BLOCKS] = {"blocks", COLUMN_NUMBER},
    [BLOCKS_RUN] = {"blocks_run", COLUMN_NUMBER},
    [SOURCE] = {"source", .widest = 48},
    [NOTE] = {"note"},
    [PATH_NUMBERS] = {"path_numbers", COLUMN_NUMBER},
    [UNFINISHED] = {"unfinished", COLUMN_NUMBER},
};

typedef struct {
    Profile *profile;
    const ProgramCounts *calls, *blocks; /* null without a module */
    IndexList functions;
    size_t ranked_column; /* the one that `percent` is a share of */
    Count total;
    Magnitude *possible; /* by function, once it is asked for */
} FunctionRows;

static const Count unknown = {.value = 0, .notes = NOTE_UNKNOWN};

static Count sum_paths(const Profile *profile, uint32_t function, size_t column)
{
    size_t count;
    const Path *paths =
        column == PATHS ? profile_routes_of(profile, function, &count) : profile_paths_of(profile, function, &count);
    Count sum = {.value = column == PATHS ? count : 0};
    for (size_t i = 0; column == PATH_COUNT && i < count; i++)
        sum = count_add(sum, path_count(&paths[i]));
    return profile->kinds & KIND_BIT(KIND_PATH) ? sum : unknown;
}

static Count count_of(const FunctionRows *rows, uint32_t function, size_t column)
{
    const Counters *counters = &rows->profile->counters[KIND_FUNCTION];
    if (column == PATHS || column == PATH_COUNT)
        return sum_paths(rows->profile, function, column);
    if (rows->blocks)
        return column == CALLS ? rows->calls->functions[function].calls
                               : rows->blocks->functions[function].instructions;
    return column == CALLS && counters->sums && function < counters->count ? counter_at(counters, function) : unknown;
}

static Cell graph_cell(const FunctionRows *rows, uint32_t index, size_t column, Writer *scratch)
{
    const Profile *profile = rows->profile;
    const Function *function = &profile->program->functions[index];
    if (column == UNFINISHED)
        return rows->calls->kind == KIND_PATH ? cell_of_count(rows->calls->functions[index].unfinished) : cell_empty();
    if (column == POSSIBLE)
        return cell_of_magnitude(rows->possible[index]);
    if (column == PATH_NUMBERS)
        return cell_of_count(count_add((Count){.value = function->numberings[profile->is_early]->possible}, (Count){}));
    if (column == BLOCKS_RUN) {
        const FunctionCounts *counts = &rows->blocks->functions[index];
        return cell_of_count(
            (Count){.value = counts->blocks_run,
                    .notes = counts->instructions.notes & (NOTE_UNKNOWN | NOTE_PARTIAL | NOTE_UNFINISHED)});
    }
    if (column == SOURCE) {
        if (function->details->start.line)
            put_source_line(scratch, profile->program, function->details->start);
        return cell_text(writer_text(scratch));
    }
    uint64_t instructions = 0;
    for (uint32_t block = 0; column == INSTRUCTIONS && block < function->graph->block_count; block++)
        instructions += function->graph->blocks[block].instructions;
    return cell_integer(column == INSTRUCTIONS ? instructions : function->graph->block_count);
}

static uint32_t notes_of(const FunctionRows *rows, uint32_t function)
{
    uint32_t notes = count_of(rows, function, rows->ranked_column).notes & ~(uint32_t)NOTE_PARTIAL;
    if (!rows->blocks)
        return notes;
    notes |= rows->calls->functions[function].calls.notes;
    /* What paths lost has been put back, or has a note of its own. */
    const bool has_abandoned = rows->blocks->kind != KIND_PATH && rows->blocks->functions[function].imbalance.abandoned;
    return notes | (has_abandoned ? NOTE_ABANDONED : 0);
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const FunctionRows *rows = source;
    const uint32_t function = rows->functions.items[row];
    switch (column) {
    case CALLS:
    case EXECUTED:
    case PATHS:
    case PATH_COUNT:
        return cell_of_count(count_of(rows, function, column));
    case PERCENT:
    case CUMULATIVE:
        return cell_of_share(count_of(rows, function, rows->ranked_column), rows->total);
    case NOTE:
        return cell_of_notes(notes_of(rows, function), scratch);
    default:
        if (column < FUNCTION_COLUMN_COUNT)
            return cell_of_function(rows->profile->program, function, column, scratch);
        return rows->blocks ? graph_cell(rows, function, column, scratch) : cell_empty();
    }
}

static bool count_possible(FunctionRows *rows, Error *error)
{
    const Profile *profile = rows->profile;
    if (!program_number_all(profile->program, profile->is_early, error))
        return false;
    Arena *scratch = arena_new(profile->arena);
    rows->possible = NEW_ARRAY(profile->arena, Magnitude, profile->program->function_count);
    for (const uint32_t *function = rows->functions.items; function < VEC_END(rows->functions); function++) {
        rows->possible[*function] =
            routes_possible(profile->program->functions[*function].numberings[profile->is_early], scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return true;
}

static bool prepare(void *source, const uint32_t *shown, size_t count, ColumnSet wanted, Error *error)
{
    FunctionRows *rows = source;
    Program *program = rows->profile->program;
    if (wanted & COLUMN_BIT(PATHS))
        profile_routes(rows->profile);
    if (!program || !count)
        return true;
    if (wanted & COLUMN_BIT(SOURCE) &&
        !load_details_of_rows(program, rows->functions.items, sizeof(uint32_t), shown, count, error))
        return false;
    if (wanted & (COLUMN_BIT(POSSIBLE) | COLUMN_BIT(PATH_NUMBERS)))
        return count_possible(rows, error);
    return !(wanted & (COLUMN_BIT(INSTRUCTIONS) | COLUMN_BIT(BLOCKS))) ||
           program_load(program, nullptr, 0, LOAD_GRAPHS, error);
}

static void list_without_module(const TableRequest *request, FunctionRows *rows)
{
    const Profile *profile = request->profile;
    const Counters *counters = &profile->counters[KIND_FUNCTION];
    rows->ranked_column = request->kind == KIND_PATH ? PATH_COUNT : CALLS;
    for (uint32_t function = 0; request->kind != KIND_PATH && function < counters->count; function++)
        if (counters->sums[function] || request->lists_idle)
            VEC_PUSH(profile->arena, rows->functions) = function;
    for (size_t i = 0; request->kind == KIND_PATH && i < profile->paths.count; i++)
        if (!i || profile->paths.items[i].function != profile->paths.items[i - 1].function)
            VEC_PUSH(profile->arena, rows->functions) = profile->paths.items[i].function;
}

static bool list_with_module(const TableRequest *request, FunctionRows *rows, Error *error)
{
    Profile *profile = request->profile;
    const Kind block_kind = request->kind == KIND_FUNCTION ? kind_best_for(FOR_BLOCKS, profile->kinds) : request->kind;
    if (!(rows->calls = profile_count(profile, request->kind, COUNT_TOTALS, error)) ||
        !(rows->blocks = profile_count(profile, block_kind, COUNT_TOTALS, error)))
        return false;
    rows->ranked_column = block_kind == KIND_FUNCTION ? CALLS : EXECUTED;
    for (uint32_t function = 0; function < profile->program->function_count; function++)
        if (rows->calls->functions[function].has_run || request->lists_idle)
            VEC_PUSH(profile->arena, rows->functions) = function;
    return true;
}

bool functions_table(const TableRequest *request, Table *table, Error *error)
{
    Profile *profile = request->profile;
    FunctionRows *rows = NEW(profile->arena, FunctionRows);
    rows->profile = profile;
    if (!profile->program)
        list_without_module(request, rows);
    else if (!list_with_module(request, rows, error))
        return false;
    for (size_t i = 0; i < rows->functions.count; i++)
        rows->total = count_add(rows->total, count_of(rows, rows->functions.items[i], rows->ranked_column));
    /* Functions that only may have run have no rows, but are part of the whole. */
    if (rows->ranked_column == EXECUTED)
        rows->total = rows->blocks->instructions;
    const char *brief = "rank,percent,count,paths,function,note";
    if (rows->ranked_column != PATH_COUNT)
        brief = rows->ranked_column == EXECUTED ? "rank,percent,executed,calls,paths,function,note,source"
                                                : "rank,percent,calls,function,note,source";
    *table = (Table){.columns = columns,
                     .column_count = COUNT_OF(columns),
                     .row_count = rows->functions.count,
                     .source = rows,
                     .cell = cell,
                     .prepare = prepare,
                     .brief = brief,
                     .on_request = COLUMN_BIT(RANK),
                     .default_sort = columns[rows->ranked_column].name};
    return true;
}
