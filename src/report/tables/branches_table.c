#include "analysis/correlation.h"
#include "base/sort.h"
#include "report/decision_text.h"
#include "report/tables/tables.h"

/* A saving matters if it is this share of all wrong guesses, and of all branches that were executed. */
constexpr double percent_of_misses_that_matters = 2;
constexpr double percent_of_executed_that_matters = 0.1;

enum { MOST_CASES_TOLD = 4 };

enum {
    RANK = FUNCTION_COLUMN_COUNT,
    BLOCK,
    BRANCH,
    CONDITION,
    COUNT,
    WAY,
    BIAS,
    MISSES,
    PREDICTOR_BLOCK,
    PREDICTOR,
    PREDICTOR_CONDITION,
    PREDICTOR_WAY,
    BIAS_THEN,
    BIAS_OTHERWISE,
    SAVED,
    PERCENT,
    GIVEN,
    NOTE
};

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [BLOCK] = {"block", COLUMN_ID},
    [BRANCH] = {"branch", .widest = 32},
    [CONDITION] = {"condition", .widest = 32},
    [COUNT] = {"count", COLUMN_NUMBER},
    [WAY] = {"way", .widest = 24},
    [BIAS] = {"bias", COLUMN_PERCENT},
    [MISSES] = {"misses", COLUMN_NUMBER},
    [PREDICTOR_BLOCK] = {"predictor_block", COLUMN_ID},
    [PREDICTOR] = {"predictor", .widest = 32},
    [PREDICTOR_CONDITION] = {"predictor_condition"},
    [PREDICTOR_WAY] = {"predictor_way"},
    [BIAS_THEN] = {"bias_then", COLUMN_PERCENT},
    [BIAS_OTHERWISE] = {"bias_otherwise", COLUMN_PERCENT},
    [SAVED] = {"saved", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [GIVEN] = {"given"},
    [NOTE] = {"note"},
};

typedef struct {
    Program *program;
    Wording *wording;
    Correlations found;
} BranchRows;

/* For each way of the predictor, what the branch then mostly does: "true: 100.0% false; false: 97.0% true". */
static void put_cases(const BranchRows *rows, const Branch *branch, Writer *out)
{
    for (size_t i = 0; i < MIN(branch->cases.count, MOST_CASES_TOLD); i++) {
        const Case *one = &branch->cases.items[i];
        put_string(out, i ? "; " : "");
        put_way(rows->wording, out, branch->function, one->given);
        put_string(out, ": ");
        put_share(out, (Count){.value = one->hits, .notes = branch->saved.notes}, (Count){.value = one->count});
        put_char(out, ' ');
        put_way(rows->wording, out, branch->function, one->likeliest);
    }
    put_string(out, branch->cases.count > MOST_CASES_TOLD ? "; ..." : "");
}

static Cell conditional_bias_cell(const Branch *branch, size_t first, size_t end)
{
    Count usual = {.notes = branch->saved.notes}, count = {};
    for (size_t i = first; i < end; i++) {
        usual.value = saturating_add(usual.value, branch->cases.items[i].usual);
        count.value = saturating_add(count.value, branch->cases.items[i].count);
    }
    return cell_of_share(usual, count);
}

static Cell predictor_cell(const BranchRows *rows, const Branch *branch, size_t column, Writer *scratch)
{
    if (branch->predictor == NONE)
        return cell_empty();
    uint32_t file = wording_branch(rows->wording, branch->function, branch->block).file;
    switch (column) {
    case PREDICTOR_BLOCK:
        return cell_integer(branch->predictor);
    case PREDICTOR_CONDITION:
        return cell_text(wording_condition(rows->wording, branch->function, branch->predictor));
    case BIAS_THEN:
        return conditional_bias_cell(branch, 0, 1);
    case BIAS_OTHERWISE:
        return conditional_bias_cell(branch, 1, branch->cases.count);
    case PREDICTOR:
        put_spot(scratch, rows->program, wording_branch(rows->wording, branch->function, branch->predictor), &file);
        break;
    case PREDICTOR_WAY:
        put_way(rows->wording, scratch, branch->function, branch->cases.items[0].given);
        break;
    default:
        put_cases(rows, branch, scratch);
    }
    return cell_text(writer_text(scratch));
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const BranchRows *rows = source;
    const Branch *branch = &rows->found.branches.items[row];
    uint32_t file = NONE;
    switch (column) {
    case BLOCK:
        return cell_integer(branch->block);
    case BRANCH:
        put_spot(scratch, rows->program, wording_branch(rows->wording, branch->function, branch->block), &file);
        return cell_text(writer_text(scratch));
    case CONDITION:
        return cell_text(wording_condition(rows->wording, branch->function, branch->block));
    case COUNT:
        return cell_of_count(branch->count);
    case WAY:
        if (count_is_known(branch->count))
            put_way(rows->wording, scratch, branch->function, branch->usual_edge);
        return cell_text(writer_text(scratch));
    case BIAS:
        return count_is_known(branch->count) ? cell_of_share(branch->usual, branch->count) : cell_empty();
    case MISSES:
        return cell_of_count(branch->misses);
    case SAVED:
        return cell_of_count(branch->saved);
    case PERCENT:
        return cell_of_share(branch->saved, (Count){.value = rows->found.misses});
    case NOTE:
        return cell_of_notes(branch->misses.notes | (count_is_known(branch->saved) ? branch->saved.notes : 0), scratch);
    default:
        if (column < FUNCTION_COLUMN_COUNT)
            return cell_of_function(rows->program, branch->function, column, scratch);
        return predictor_cell(rows, branch, column, scratch);
    }
}

static bool prepare(void *source, const uint32_t *shown, size_t count, ColumnSet wanted, Error *error)
{
    const BranchRows *rows = source;
    const ColumnSet plain =
        COLUMN_BIT(COUNT) | COLUMN_BIT(BIAS) | COLUMN_BIT(MISSES) | COLUMN_BIT(SAVED) | COLUMN_BIT(PERCENT);
    return !count || !(wanted & ~plain) ||
           load_details_of_rows(rows->program, &rows->found.branches.items->function, sizeof(Branch), shown, count,
                                error);
}

/* Of the many branches that nothing predicts, those that are hardest to guess come first. */
static void order_by_misses(Arena *arena, Correlations *found)
{
    const size_t count = found->branches.count;
    Keyed *order = NEW_RAW_ARRAY(arena, Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){.key = ~found->branches.items[i].misses.value, .index = i};
    sort_keyed(arena, order, count);
    Branch *sorted = NEW_RAW_ARRAY(arena, Branch, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = found->branches.items[order[i].index];
    found->branches.items = sorted;
}

static bool make_table(const TableRequest *request, bool only_what_matters, Table *table, Error *error)
{
    Profile *profile = request->profile;
    BranchRows *rows = NEW(profile->arena, BranchRows);
    *rows = (BranchRows){.program = profile->program,
                         .wording = wording_new(profile->arena, profile->program, request->sources)};
    const CorrelationGoal goal = {.kind = request->kind,
                                  .filter = request->options->filter,
                                  .least_percent = only_what_matters ? percent_of_misses_that_matters : 0};
    Correlations *found = &rows->found;
    if (!correlations_find(profile, &goal, found, error))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < found->branches.count; i++) {
        const double saved = (double)found->branches.items[i].saved.value;
        if (!only_what_matters || (percent_of(saved, (double)found->misses) >= percent_of_misses_that_matters &&
                                   percent_of(saved, (double)found->executed) >= percent_of_executed_that_matters))
            found->branches.items[kept++] = found->branches.items[i];
    }
    found->branches.count = kept;
    if (!request->options->sort)
        order_by_misses(profile->arena, found);
    *table = (Table){.columns = columns,
                     .column_count = COUNT_OF(columns),
                     .row_count = kept,
                     .source = rows,
                     .cell = cell,
                     .prepare = prepare,
                     .brief = only_what_matters
                                  ? "rank,saved,misses,function,branch,condition,note,predictor,given"
                                  : "rank,saved,misses,count,function,branch,condition,bias,way,note,predictor,given",
                     .on_request = COLUMN_BIT(RANK),
                     .default_sort = "saved"};
    return true;
}

bool branches_table(const TableRequest *request, Table *table, Error *error)
{
    return make_table(request, false, table, error);
}

bool predictable_branches_table(const TableRequest *request, Table *table, Error *error)
{
    return make_table(request, true, table, error);
}
