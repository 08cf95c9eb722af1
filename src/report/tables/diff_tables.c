#include "report/tables/diff_tables.h"

#include "report/tables/record_columns.h"

#include <math.h>

/* Each pair of columns is in the order of the sides, and the four on functions in that of Fate. */
enum {
    UNIT,
    FLOW,
    OVERLAP,
    OLD_COVERED,
    NEW_COVERED,
    OLD_UNITS,
    NEW_UNITS,
    VANISHED,
    ADDED,
    FUNCTIONS_UNCHANGED,
    FUNCTIONS_CHANGED,
    FUNCTIONS_REMOVED,
    FUNCTIONS_ADDED,
    OLD_IN_TOTALS,
    NEW_IN_TOTALS,
    SUMMARY_NOTE
};

static_assert((int)SUMMARY_NOTE == (int)DIFF_COLUMN_NOTE, "the header counts the columns");

/* Name, type, heading among other columns, and label on a line of its own. */
/* clang-format off */
#define EACH_COLUMN(X) \
    X(UNIT,                "unit",                COLUMN_TEXT,    "unit",          "Compared by") \
    X(FLOW,                "flow",                COLUMN_TEXT,    "flow in",       "Flow measured in") \
    X(OVERLAP,             "overlap",             COLUMN_PERCENT, "overlap",       "Overlap") \
    X(OLD_COVERED,         "old_covered",         COLUMN_PERCENT, "old covered",   "Old flow that the new covers") \
    X(NEW_COVERED,         "new_covered",         COLUMN_PERCENT, "new covered",   "New flow that the old covers") \
    X(OLD_UNITS,           "old_executed",        COLUMN_NUMBER,  "old ran",       "Ran in the old") \
    X(NEW_UNITS,           "new_executed",        COLUMN_NUMBER,  "new ran",       "Ran in the new") \
    X(VANISHED,            "vanished",            COLUMN_NUMBER,  "vanished",      "Vanished") \
    X(ADDED,               "new",                 COLUMN_NUMBER,  "new",           "New") \
    X(FUNCTIONS_UNCHANGED, "functions_unchanged", COLUMN_NUMBER,  "unchanged",     "Functions with the same graph") \
    X(FUNCTIONS_CHANGED,   "functions_changed",   COLUMN_NUMBER,  "changed",       "  with another graph") \
    X(FUNCTIONS_REMOVED,   "functions_removed",   COLUMN_NUMBER,  "removed",       "  only in the old build") \
    X(FUNCTIONS_ADDED,     "functions_added",     COLUMN_NUMBER,  "added",         "  only in the new build") \
    X(OLD_IN_TOTALS,       "old_by_totals",       COLUMN_PERCENT, "old by totals", "Old flow compared by totals") \
    X(NEW_IN_TOTALS,       "new_by_totals",       COLUMN_PERCENT, "new by totals", "New flow compared by totals") \
    X(SUMMARY_NOTE,        "note",                COLUMN_TEXT,    "note",          "Note")
/* clang-format on */

const Column diff_columns[DIFF_COLUMN_COUNT] = {EACH_COLUMN(COLUMN_WITH_HEADING)};
static const Column labelled_columns[DIFF_COLUMN_COUNT] = {EACH_COLUMN(COLUMN_WITH_LABEL)};

/* A share of flows that are off may be off either way. */
static Cell share_cell(const DiffSummary *summary, double percent)
{
    return (Cell){
        .type = CELL_REAL, .mark = count_mark((Count){.notes = summary->notes}) ? "~" : nullptr, .real = percent};
}

Cell cell_of_diff(const DiffSummary *summary, size_t column, Writer *scratch)
{
    const Comparison *comparison = &summary->comparison;
    switch (column) {
    case UNIT:
        return cell_string(unit_kind_name(summary->unit));
    case FLOW:
        return cell_string(weight_names[summary->weight]);
    case OVERLAP:
        return share_cell(summary, comparison->overlap);
    case OLD_COVERED:
    case NEW_COVERED:
        return share_cell(summary, comparison->covered[column - OLD_COVERED]);
    case OLD_UNITS:
    case NEW_UNITS:
        return cell_integer(comparison->counts[column - OLD_UNITS]);
    case VANISHED:
    case ADDED:
        return cell_integer(comparison->only[column - VANISHED]);
    case OLD_IN_TOTALS:
    case NEW_IN_TOTALS:
        return share_cell(summary, comparison->in_totals[column - OLD_IN_TOTALS]);
    case SUMMARY_NOTE:
        return cell_of_notes(summary->notes, scratch);
    default:
        return summary->has_two_programs ? cell_integer(summary->fates[column - FUNCTIONS_UNCHANGED]) : cell_empty();
    }
}

static Cell summary_cell(void *source, [[maybe_unused]] size_t row, size_t column, Writer *scratch)
{
    return cell_of_diff(source, column, scratch);
}

Table diff_summary_table(DiffSummary *summary)
{
    const ColumnSet of_builds = COLUMN_BIT(SUMMARY_NOTE) - COLUMN_BIT(FUNCTIONS_UNCHANGED);
    return (Table){.columns = labelled_columns,
                   .column_count = DIFF_COLUMN_COUNT,
                   .row_count = 1,
                   .source = summary,
                   .cell = summary_cell,
                   .on_request = summary->has_two_programs ? 0 : of_builds,
                   .is_record = true};
}

enum {
    PATH = FUNCTION_COLUMN_COUNT,
    BLOCK,
    COUNTER,
    OLD_COUNT,
    NEW_COUNT,
    OLD_PERCENT,
    NEW_PERCENT,
    CHANGE,
    MOVEMENT,
    STATUS,
    ROUTE,
    NOTE,
    NUMBERS,
    COMPARED
};

static const Column change_columns[] = {
    FUNCTION_COLUMNS,
    [PATH] = {.name = "path", .type = COLUMN_ID},
    [BLOCK] = {.name = "block", .type = COLUMN_ID},
    [COUNTER] = {.name = "counter", .type = COLUMN_ID},
    [OLD_COUNT] = {.name = "old_count", .type = COLUMN_NUMBER, .heading = "old count"},
    [NEW_COUNT] = {.name = "new_count", .type = COLUMN_NUMBER, .heading = "new count"},
    [OLD_PERCENT] = {.name = "old_percent", .type = COLUMN_PERCENT, .heading = "old"},
    [NEW_PERCENT] = {.name = "new_percent", .type = COLUMN_PERCENT, .heading = "new"},
    [CHANGE] = {.name = "change", .type = COLUMN_PERCENT},
    [MOVEMENT] = {.name = "movement", .type = COLUMN_PERCENT},
    [STATUS] = {.name = "status"},
    [ROUTE] = {.name = "route"},
    [NOTE] = {.name = "note"},
    [NUMBERS] = {.name = "numbers", .heading = "path", .widest = 24},
    [COMPARED] = {.name = "compared", .heading = "by"},
};

/* Those that the route ran under in either profile, rising. */
static Cell numbers_cell(const Change *change, bool wants_all, Writer *scratch)
{
    size_t next[SIDE_COUNT] = {};
    for (;;) {
        uint64_t heads[SIDE_COUNT];
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            const Path *path = change->sides[side] ? change->sides[side]->subject : nullptr;
            heads[side] = path && next[side] < path_number_count(path) ? path_number(path, next[side]) : UINT64_MAX;
        }
        const uint64_t number = MIN(heads[SIDE_OLD], heads[SIDE_NEW]);
        if (number == UINT64_MAX)
            return cell_text(writer_text(scratch));
        if (!wants_all)
            return cell_integer(number);
        put_string(scratch, scratch->length ? " " : "");
        put_number(scratch, number);
        for (size_t side = 0; side < SIDE_COUNT; side++)
            next[side] += heads[side] == number;
    }
}

static Cell place_cell(const ChangeRows *rows, const Change *change, Writer *scratch)
{
    const Diff *diff = rows->diff;
    const Unit *unit = change_unit(change);
    const uint32_t function = unit->function;
    if (diff->summary.unit == UNIT_BLOCK)
        return cell_of_block_lines(diff->programs[change_side(change)], function, (uint32_t)unit->number, scratch);
    if (!unit->subject || !path_route(unit->subject))
        return cell_empty();
    put_route(rows->tellers[change_side(change)], scratch, function, path_route(unit->subject));
    return cell_text(writer_text(scratch));
}

static const char *status_of(const Diff *diff, const Change *change)
{
    const Fate fate = diff->fates ? diff->fates[change_unit(change)->group] : FATE_UNCHANGED;
    if (fate == FATE_ADDED || fate == FATE_REMOVED)
        return fate == FATE_ADDED ? "added" : "removed";
    if (!change->sides[SIDE_OLD])
        return "new";
    if (!change->sides[SIDE_NEW])
        return "vanished";
    return fate == FATE_CHANGED ? "changed" : "";
}

static Cell difference_cell(const DiffSummary *summary, double points)
{
    Cell cell = share_cell(summary, points);
    /* Less would be shown as +0.0%. */
    if (points >= 0.05)
        cell.mark = cell.mark ? "~+" : "+";
    return cell;
}

static Cell change_cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const ChangeRows *rows = source;
    const Diff *diff = rows->diff;
    const DiffSummary *summary = &diff->summary;
    const Change *change = &diff->changes.items[row];
    const Unit *old = change->sides[SIDE_OLD], *new = change->sides[SIDE_NEW], *unit = change_unit(change);
    Program *program = diff->programs[change_side(change)];
    const double moved = change->shares[SIDE_NEW] - change->shares[SIDE_OLD];
    switch (column) {
    case PATH:
    case NUMBERS:
        return summary->unit == UNIT_PATH && !unit->is_total ? numbers_cell(change, column == NUMBERS, scratch)
                                                             : cell_empty();
    case BLOCK:
    case COUNTER:
        return column - PATH == summary->unit && !unit->is_total ? cell_integer(unit->number) : cell_empty();
    case OLD_COUNT:
    case NEW_COUNT:
        return cell_of_count(change->sides[column - OLD_COUNT] ? change->sides[column - OLD_COUNT]->count : (Count){});
    case OLD_PERCENT:
    case NEW_PERCENT:
        return change->sides[column - OLD_PERCENT] ? share_cell(summary, change->shares[column - OLD_PERCENT])
                                                   : cell_real(0);
    case CHANGE:
        return difference_cell(summary, moved);
    case MOVEMENT:
        return share_cell(summary, fabs(moved));
    case STATUS:
        return cell_string(status_of(diff, change));
    case COMPARED:
        return cell_string(unit->is_total ? "total" : unit_kind_name(summary->unit));
    case ROUTE:
        return unit->is_total ? cell_empty() : place_cell(rows, change, scratch);
    case NOTE:
        return cell_of_notes((old ? old->count.notes : 0) | (new ? new->count.notes : 0), scratch);
    default:
        return summary->unit == UNIT_COUNTER ? cell_empty()
                                             : cell_of_function(program, unit->function, column, scratch);
    }
}

static bool prepare_changes(void *source, const uint32_t *shown, size_t count, ColumnSet wanted, Error *error)
{
    const ChangeRows *rows = source;
    const Diff *diff = rows->diff;
    const bool shortens = rows->is_brief && wanted & COLUMN_BIT(ROUTE) && wanted & COLUMN_BIT(CHANGE);
    for (size_t i = 0; shortens && i < count; i++) {
        const Change *change = &diff->changes.items[shown[i]];
        const Path *path = change_unit(change)->subject;
        if (path && path_route(path))
            route_teller_expect(rows->tellers[change_side(change)], path->function, path_route(path));
    }
    bool done = true;
    for (size_t side = 0; done && side < SIDE_COUNT && diff->programs[side] && wanted & COLUMN_BIT(ROUTE); side++) {
        Arena *scratch = arena_new(diff->programs[side]->arena);
        IndexList functions = {};
        for (size_t i = 0; i < count; i++)
            if (change_side(&diff->changes.items[shown[i]]) == side)
                VEC_PUSH(scratch, functions) = change_unit(&diff->changes.items[shown[i]])->function;
        done = !functions.count ||
               program_load(diff->programs[side], functions.items, functions.count, LOAD_DETAILS, error);
        arena_free(scratch);
    }
    return done;
}

Table diff_changes_table(ChangeRows *rows)
{
#define FIGURES "change,old_percent,new_percent,old_count,new_count,"
    static const char *const briefs[][2] = {
        [UNIT_PATH] = {FIGURES "function,numbers,status,note,route",
                       FIGURES "function,compared,numbers,status,note,route"},
        [UNIT_BLOCK] = {FIGURES "function,block,status,note,route",
                        FIGURES "function,compared,block,status,note,route"},
        [UNIT_COUNTER] = {FIGURES "counter,status"},
    };
    const DiffSummary *summary = &rows->diff->summary;
    ColumnSet on_request = COLUMN_BIT(PATH) | COLUMN_BIT(BLOCK) | COLUMN_BIT(COUNTER) | COLUMN_BIT(MOVEMENT);
    on_request &= ~COLUMN_BIT(PATH + summary->unit);
    if (summary->unit != UNIT_PATH)
        on_request |= COLUMN_BIT(NUMBERS);
    if (!summary->has_two_programs)
        on_request |= COLUMN_BIT(COMPARED);
    return (Table){.columns = change_columns,
                   .column_count = COUNT_OF(change_columns),
                   .row_count = rows->diff->changes.count,
                   .source = rows,
                   .cell = change_cell,
                   .prepare = prepare_changes,
                   .brief = briefs[summary->unit][diff_has_totals(summary)],
                   .on_request = on_request,
                   .default_sort = "movement"};
}
