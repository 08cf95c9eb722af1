#include "report/tables/diff_tables.h"

#include "base/sort.h"
#include "model/routes.h"

const char *diff_unit_name(const Diff *diff)
{
    static const char *const names[] = {"path", "block", "counter"};
    return names[diff->unit];
}

/* A route may have run under different numbers in the two profiles, so it goes by the lowest that it has. */
static void add_routes(const Diff *diff, const Profile *profile, const Path *paths, size_t count, UnitList *units,
                       Arena *scratch)
{
    const Program *program = profile->program;
    const Twins twins =
        program ? twins_find(scratch, program->functions[paths->function].numberings[profile->is_early]) : (Twins){0};
    Keyed *order = NEW_RAW_ARRAY(scratch, Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){.key = program && path_route(&paths[i]) ? route_identity(path_route(&paths[i]), &twins)
                                                                   : paths[i].number,
                           .index = i};
    sort_keyed(scratch, order, count);
    for (size_t i = 0; i < count; i++) {
        const Path *path = &paths[order[i].index];
        VEC_PUSH(profile->arena, *units) = (Unit){.function = path->function,
                                                  .number = order[i].key,
                                                  .count = {.value = path->count, .notes = path->notes},
                                                  .flow = (double)path_flow(path, diff->weight).value,
                                                  .subject = path};
    }
}

/* This and the next return how many units were passed over because their flow is unknown. */
static size_t list_paths(const Diff *diff, Profile *profile, const Filter *filter, UnitList *units)
{
    const PathList *routes = profile_routes(profile);
    Arena *scratch = arena_new(profile->arena);
    size_t unknown = 0;
    for (size_t first = 0, count; first < routes->count; first += count) {
        const Path *paths = profile_routes_of(profile, routes->items[first].function, &count);
        if (!function_is_kept(filter, profile->program, paths->function))
            continue;
        add_routes(diff, profile, paths, count, units, scratch);
        for (size_t i = 0; i < count; i++)
            unknown += !count_is_known(path_flow(&paths[i], diff->weight));
        arena_reset(scratch);
    }
    arena_free(scratch);
    return unknown;
}

static size_t list_blocks(const Diff *diff, const Profile *profile, const ProgramCounts *counts, const Filter *filter,
                          UnitList *units)
{
    size_t unknown = 0;
    for (uint32_t function = 0; function < diff->program->function_count; function++) {
        const Graph *graph = diff->program->functions[function].graph;
        if (!counts->functions[function].has_run || !function_is_kept(filter, diff->program, function))
            continue;
        for (uint32_t block = 0; block < graph->block_count; block++) {
            const Count count = counts->functions[function].blocks[block];
            const double weight = diff->weight == WEIGHT_COUNT ? 1 : block_weight(graph, block, diff->weight);
            unknown += !count_is_known(count);
            if (count_is_known(count) && count.value)
                VEC_PUSH(profile->arena, *units) =
                    (Unit){.function = function, .number = block, .count = count, .flow = (double)count.value * weight};
        }
    }
    return unknown;
}

static void list_counters(const Profile *profile, Kind kind, const Filter *filter, UnitList *units)
{
    const Counters *counters = &profile->counters[kind];
    for (uint32_t i = 0; i < counters->count; i++)
        if (counters->sums[i] && !counter_is_unmeasured(counters, i) && function_is_kept(filter, NULL, i))
            VEC_PUSH(profile->arena, *units) =
                (Unit){.number = i, .count = counter_at(counters, i), .flow = (double)counters->sums[i]};
}

static bool check_comparable(const Diff *diff, Profile *const profiles[SIDE_COUNT], Kind kind, Error *error)
{
    const Profile *old = profiles[SIDE_OLD], *new = profiles[SIDE_NEW];
    const char *cause = NULL;
    if (diff->unit == UNIT_PATH && old->is_early != new->is_early)
        cause = "only one has paths that must be numbered for early termination; if both do, say --early-termination";
    else if (diff->unit == UNIT_PATH && !old->program != !new->program)
        cause = "only one of them describes its program";
    else if (diff->unit == UNIT_COUNTER && !(old->kinds & new->kinds))
        cause = "they have no kind of counter in common; give the module, to compare their blocks";
    else if (diff->unit == UNIT_COUNTER && kind != KIND_TRACE && old->counters[kind].count != new->counters[kind].count)
        cause = "their numbers of counters do not match, so they are of different programs";
    return !cause || FAIL(error, STATUS_MISFIT, "%s and %s cannot be compared: %s", profile_name(old).data,
                          profile_name(new).data, cause);
}

static Text first_program_name(const Profile *profile)
{
    const Run *run = profile->runs.items;
    while (!run->used)
        run++;
    return run_program_name(profile, run);
}

bool diff_compute(Diff *diff, Profile *const profiles[SIDE_COUNT], Weight weight, const Filter *filter, Notes *notes,
                  Error *error)
{
    Profile *old = profiles[SIDE_OLD], *new = profiles[SIDE_NEW];
    const Kind shared = kind_best_for(FOR_PATHS, old->kinds & new->kinds);
    *diff = (Diff){old->program, shared == KIND_PATH ? UNIT_PATH : old->program ? UNIT_BLOCK : UNIT_COUNTER, weight};
    if (!check_comparable(diff, profiles, shared, error))
        return false;
    if (filter && diff->unit == UNIT_COUNTER && shared != KIND_FUNCTION)
        return FAIL(error, STATUS_USAGE,
                    "--function and --exclude need the module to tell which function each %s counter belongs to",
                    kind_names[shared]);
    if (!text_equal(first_program_name(old), first_program_name(new)))
        notes_add(notes, "the profiles name different programs, '%.*s' and '%.*s'", TEXT_ARGS(first_program_name(old)),
                  TEXT_ARGS(first_program_name(new)));
    UnitList sides[SIDE_COUNT] = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        size_t unknown = 0;
        if (diff->unit == UNIT_PATH) {
            unknown = list_paths(diff, profiles[side], filter, &sides[side]);
        } else if (diff->unit == UNIT_COUNTER) {
            list_counters(profiles[side], shared, filter, &sides[side]);
        } else {
            const ProgramCounts *counts = profile_count_for(profiles[side], FOR_BLOCKS, COUNT_BLOCKS, error);
            if (!counts)
                return false;
            unknown = list_blocks(diff, profiles[side], counts, filter, &sides[side]);
        }
        if (unknown)
            notes_add(notes, "%s: the flow of %zu %s%s is unknown, and is left out of the shares",
                      profile_name(profiles[side]).data, unknown, diff_unit_name(diff), plural(unknown));
    }
    diff->comparison = compare_units(old->arena, sides);
    diff->functions = NEW_RAW_ARRAY(old->arena, uint32_t, diff->comparison.changes.count);
    for (size_t i = 0; i < diff->comparison.changes.count; i++)
        diff->functions[i] = change_unit(&diff->comparison.changes.items[i])->function;
    return true;
}

enum { UNIT, FLOW, OVERLAP, OLD_COVERED, NEW_COVERED, OLD_UNITS, NEW_UNITS, VANISHED, ADDED };

static const Column summary_columns[] = {
    [UNIT] = {"unit", COLUMN_TEXT, "Compared by"},
    [FLOW] = {"flow", COLUMN_TEXT, "Flow measured in"},
    [OVERLAP] = {"overlap", COLUMN_PERCENT, "Overlap"},
    [OLD_COVERED] = {"old_covered", COLUMN_PERCENT, "Old flow that the new covers"},
    [NEW_COVERED] = {"new_covered", COLUMN_PERCENT, "New flow that the old covers"},
    [OLD_UNITS] = {"old_executed", COLUMN_NUMBER, "Ran in the old"},
    [NEW_UNITS] = {"new_executed", COLUMN_NUMBER, "Ran in the new"},
    [VANISHED] = {"vanished", COLUMN_NUMBER, "Vanished"},
    [ADDED] = {"new", COLUMN_NUMBER, "New"},
};

static Cell summary_cell(void *source, size_t row, size_t column, Writer *scratch)
{
    (void)row, (void)scratch;
    const Diff *diff = source;
    const Comparison *comparison = &diff->comparison;
    if (column <= FLOW)
        return cell_string(column == UNIT ? diff_unit_name(diff) : weight_names[diff->weight]);
    if (column <= NEW_COVERED)
        return cell_real(column == OVERLAP ? comparison->overlap : comparison->covered[column - OLD_COVERED]);
    return cell_integer(column <= NEW_UNITS ? comparison->counts[column - OLD_UNITS]
                                            : comparison->only[column - VANISHED]);
}

Table diff_summary_table(Diff *diff)
{
    return (Table){summary_columns, COUNT_OF(summary_columns), 1,
                   .source = diff,  .cell = summary_cell,      .is_record = true};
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
    NUMBERS
};

static const Column change_columns[] = {
    FUNCTION_COLUMNS,
    [PATH] = {"path", COLUMN_ID},
    [BLOCK] = {"block", COLUMN_ID},
    [COUNTER] = {"counter", COLUMN_ID},
    [OLD_COUNT] = {"old_count", COLUMN_NUMBER, "old count"},
    [NEW_COUNT] = {"new_count", COLUMN_NUMBER, "new count"},
    [OLD_PERCENT] = {"old_percent", COLUMN_PERCENT, "old"},
    [NEW_PERCENT] = {"new_percent", COLUMN_PERCENT, "new"},
    [CHANGE] = {"change", COLUMN_PERCENT},
    [MOVEMENT] = {"movement", COLUMN_PERCENT},
    [STATUS] = {"status"},
    [ROUTE] = {"route"},
    [NOTE] = {"note"},
    [NUMBERS] = {"numbers", COLUMN_TEXT, "path", 24},
};

/* Those that the route ran under in either profile, rising. */
static Cell numbers_cell(const Change *change, bool wants_all, Writer *scratch)
{
    size_t next[SIDE_COUNT] = {0};
    for (;;) {
        uint64_t heads[SIDE_COUNT];
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            const Path *path = change->sides[side] ? change->sides[side]->subject : NULL;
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

static Cell place_cell(const Diff *diff, const Unit *unit, Writer *scratch)
{
    const uint32_t function = unit->function;
    if (diff->unit == UNIT_BLOCK)
        return cell_of_block_lines(diff->program, function, (uint32_t)unit->number, scratch);
    if (!unit->subject || !path_route(unit->subject))
        return cell_empty();
    put_route(diff->teller, scratch, function, path_route(unit->subject));
    return cell_text(writer_text(scratch));
}

static Cell change_cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const Diff *diff = source;
    const Change *change = &diff->comparison.changes.items[row];
    const Unit *old = change->sides[SIDE_OLD], *new = change->sides[SIDE_NEW];
    const double moved = change->shares[SIDE_NEW] - change->shares[SIDE_OLD];
    switch (column) {
    case PATH:
    case NUMBERS:
        return diff->unit == UNIT_PATH ? numbers_cell(change, column == NUMBERS, scratch) : cell_empty();
    case BLOCK:
    case COUNTER:
        return column - PATH == diff->unit ? cell_integer(change_unit(change)->number) : cell_empty();
    case OLD_COUNT:
    case NEW_COUNT:
        return cell_of_count(change->sides[column - OLD_COUNT] ? change->sides[column - OLD_COUNT]->count : (Count){0});
    case OLD_PERCENT:
    case NEW_PERCENT:
        return cell_real(change->shares[column - OLD_PERCENT]);
    case CHANGE:
        return (Cell){CELL_REAL, .mark = moved >= 0.05 ? "+" : NULL, .real = moved};
    case MOVEMENT:
        return cell_real(moved < 0 ? -moved : moved);
    case STATUS:
        return cell_string(!old ? "new" : !new ? "vanished" : "");
    case ROUTE:
        return place_cell(diff, change_unit(change), scratch);
    case NOTE:
        return cell_of_notes((old ? old->count.notes : 0) | (new ? new->count.notes : 0), scratch);
    default:
        return diff->unit == UNIT_COUNTER ? cell_empty()
                                          : cell_of_function(diff->program, diff->functions[row], column, scratch);
    }
}

static bool prepare_changes(void *source, const uint32_t *shown, size_t count, ColumnSet wanted, Error *error)
{
    const Diff *diff = source;
    const bool shortens = diff->is_brief && diff->unit == UNIT_PATH && diff->program && wanted & COLUMN_BIT(ROUTE) &&
                          wanted & COLUMN_BIT(CHANGE);
    for (size_t i = 0; shortens && i < count; i++) {
        const Path *path = change_unit(&diff->comparison.changes.items[shown[i]])->subject;
        if (path_route(path))
            route_teller_expect(diff->teller, path->function, path_route(path));
    }
    return !diff->program || !(wanted & COLUMN_BIT(ROUTE)) ||
           load_details_of_rows(diff->program, diff->functions, sizeof *diff->functions, shown, count, error);
}

Table diff_changes_table(Diff *diff)
{
    static const char *const briefs[] = {
        [UNIT_PATH] = "change,old_percent,new_percent,old_count,new_count,function,numbers,status,note,route",
        [UNIT_BLOCK] = "change,old_percent,new_percent,old_count,new_count,function,block,status,note,route",
        [UNIT_COUNTER] = "change,old_percent,new_percent,old_count,new_count,counter,status",
    };
    const ColumnSet unit_columns = COLUMN_BIT(PATH) | COLUMN_BIT(BLOCK) | COLUMN_BIT(COUNTER);
    return (Table){change_columns,
                   COUNT_OF(change_columns),
                   diff->comparison.changes.count,
                   .source = diff,
                   .cell = change_cell,
                   .prepare = prepare_changes,
                   .brief = briefs[diff->unit],
                   .on_request = (unit_columns & ~COLUMN_BIT(PATH + diff->unit)) | COLUMN_BIT(MOVEMENT) |
                                 (diff->unit == UNIT_PATH ? 0 : COLUMN_BIT(NUMBERS)),
                   .default_sort = "movement"};
}
