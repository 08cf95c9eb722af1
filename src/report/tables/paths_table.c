#include "analysis/estimate.h"

#include "report/route_text.h"
#include "report/route_words.h"
#include "report/tables/tables.h"

#include <math.h>
#include <stdlib.h>

/* How many estimates stand for "all", and how many are ranked when another order is asked for. */
enum { MOST_ESTIMATES = 10000 };

enum {
    RANK = FUNCTION_COLUMN_COUNT,
    PATH,
    COUNT,
    FLOW,
    PERCENT,
    CUMULATIVE,
    POSSIBLE,
    START,
    END,
    INSTRUCTIONS,
    BRANCHES,
    BLOCKS,
    LINES,
    ROUTE,
    LEAST,
    MOST,
    DEFINITE,
    POTENTIAL,
    MEAN,
    DEVIATION,
    MINIMUM,
    MAXIMUM,
    NOTE,
    NUMBERS,
    AFTER,
    ROUTES,
    DECISIONS,
};

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [PATH] = {"path", COLUMN_ID},
    [COUNT] = {"count", COLUMN_NUMBER},
    [FLOW] = {"flow", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [CUMULATIVE] = {"cumulative", COLUMN_RUNNING, "total"},
    [POSSIBLE] = {"possible", COLUMN_NUMBER},
    [START] = {"start"},
    [END] = {"end"},
    [INSTRUCTIONS] = {"instructions", COLUMN_NUMBER},
    [BRANCHES] = {"branches", COLUMN_NUMBER},
    [BLOCKS] = {"blocks"},
    [LINES] = {"lines"},
    [ROUTE] = {"route"},
    [LEAST] = {"least", COLUMN_NUMBER},
    [MOST] = {"most", COLUMN_NUMBER},
    [DEFINITE] = {"definite", COLUMN_NUMBER},
    [POTENTIAL] = {"potential", COLUMN_NUMBER},
    [MEAN] = {"mean", COLUMN_NUMBER},
    [DEVIATION] = {"deviation", COLUMN_NUMBER},
    [MINIMUM] = {"min", COLUMN_NUMBER},
    [MAXIMUM] = {"max", COLUMN_NUMBER},
    [NOTE] = {"note"},
    [NUMBERS] = {"numbers", COLUMN_TEXT, "path", 24},
    [AFTER] = {"after", COLUMN_ID},
    [DECISIONS] = {"decisions"},
    [ROUTES] = {"possible_routes", COLUMN_NUMBER},
};

static const ColumnSet bound_columns =
    COLUMN_BIT(LEAST) | COLUMN_BIT(MOST) | COLUMN_BIT(DEFINITE) | COLUMN_BIT(POTENTIAL);
static const ColumnSet spread_columns =
    COLUMN_BIT(MEAN) | COLUMN_BIT(DEVIATION) | COLUMN_BIT(MINIMUM) | COLUMN_BIT(MAXIMUM);

typedef struct {
    Profile *profile;
    Weight weight;
    const PathList *paths;     /* the rows: the profile's numbers or its routes */
    const Estimate *estimates; /* or null; in place of those */
    Magnitude *possible;       /* by function, once it is asked for */
    Count total;
    RouteTeller *teller; /* with a program */
    bool is_brief;
    Bounds *bounds; /* of measured paths, once they are asked for */
} PathRows;

static const Path *path_of(const PathRows *rows, size_t row)
{
    return rows->estimates ? &rows->estimates[row].path : &rows->paths->items[row];
}

static Cell share_cell(const PathRows *rows, size_t row)
{
    if (rows->estimates)
        return (Cell){
            .type = CELL_REAL, .mark = "~", .real = percent_of(rows->estimates[row].flow, (double)rows->total.value)};
    return cell_of_share(path_flow(path_of(rows, row), rows->weight), rows->total);
}

static Cell bound_cell(const PathRows *rows, size_t row, size_t column)
{
    if (!rows->estimates && !rows->bounds)
        return cell_empty();
    const Bounds bounds = rows->estimates ? rows->estimates[row].bounds : rows->bounds[row];
    const Count bound = column == LEAST || column == DEFINITE ? bounds.least : bounds.most;
    if (column == LEAST || column == MOST || !count_is_known(bound))
        return cell_of_count(bound);
    return cell_of_count(count_scale(bound, path_weight(path_of(rows, row), rows->weight).value));
}

/* The deviation is the sample's, so one run has none. */
static Cell spread_cell(const Spread *spread, size_t column)
{
    if (!spread || (column == DEVIATION && spread->runs < 2) || (column != MEAN && spread->has_only_mean))
        return cell_empty();
    if (column == MEAN || column == DEVIATION)
        return cell_real(column == MEAN ? spread->mean : sqrt(spread->squares / (double)(spread->runs - 1)));
    return cell_integer(column == MINIMUM ? spread->least : spread->most);
}

static Cell route_cell(const PathRows *rows, const Path *path, size_t column, Writer *scratch)
{
    const Route *route = path_route(path);
    if (!route)
        return cell_empty();
    if (column == START || column == END)
        return cell_string(route_kind_name(column == START ? route_start(route) : route_end(route)));
    if (column == BLOCKS)
        put_route_blocks(scratch, route);
    else if (column == DECISIONS)
        put_route_decisions(scratch, route);
    else if (column == LINES)
        put_route_lines(scratch, rows->profile->program, path->function, route);
    else
        put_route(rows->teller, scratch, path->function, route);
    return cell_text(writer_text(scratch));
}

/* The block whose back edge or cut came before the path, where its number tells that. */
static Cell after_cell(const PathRows *rows, const Path *path)
{
    const Route *route = path_route(path);
    const uint32_t edge = route && route->start_joint && path_number_count(path) == 1 && !rows->estimates
                              ? route->numbering->arcs[route->first_arc].edge
                              : NONE;
    return edge == NONE ? cell_empty() : cell_integer(route->numbering->graph->edges[edge].from);
}

static const Numbering *numbering_of(const Profile *profile, const Path *path)
{
    return path->reading_count ? path->readings->numbering
                               : profile->program->functions[path->function].numberings[profile->is_early];
}

static Cell possible_cell(const Profile *profile, const Path *path)
{
    if (!profile->program)
        return cell_empty();
    return cell_of_count(count_add((Count){.value = numbering_of(profile, path)->possible}, (Count){}));
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const PathRows *rows = source;
    const Path *path = path_of(rows, row);
    switch (column) {
    case PATH:
        return cell_integer(path->number);
    case NUMBERS:
        put_path_numbers(scratch, path);
        return cell_text(writer_text(scratch));
    case AFTER:
        return after_cell(rows, path);
    case ROUTES:
        return rows->possible ? cell_of_magnitude(rows->possible[path->function]) : cell_empty();
    case COUNT:
        return cell_of_count(path_count(path));
    case FLOW:
        return cell_of_count(path_flow(path, rows->weight));
    case PERCENT:
    case CUMULATIVE:
        return share_cell(rows, row);
    case POSSIBLE:
        return possible_cell(rows->profile, path);
    case INSTRUCTIONS:
    case BRANCHES:
        return cell_of_count(path_weight(path, column == BRANCHES ? WEIGHT_BRANCHES : WEIGHT_INSTRUCTIONS));
    case NOTE:
        return cell_of_notes(path->notes, scratch);
    default:
        if (column < FUNCTION_COLUMN_COUNT)
            return cell_of_function(rows->profile->program, path->function, column, scratch);
        if (bound_columns & COLUMN_BIT(column))
            return bound_cell(rows, row, column);
        if (spread_columns & COLUMN_BIT(column))
            return spread_cell(path->spread, column);
        return route_cell(rows, path, column, scratch);
    }
}

static Bounds *bound_measured_paths(const PathRows *rows)
{
    const Profile *profile = rows->profile;
    const Bounds unknown = {.least.notes = NOTE_UNKNOWN, .most.notes = NOTE_UNKNOWN};
    Bounds *bounds = NEW_RAW_ARRAY(profile->arena, Bounds, rows->paths->count);
    Arena *scratch = arena_new(profile->arena);
    for (size_t first = 0, count, number_count; first < rows->paths->count; first += count) {
        const Path *paths = path_list_find(rows->paths, rows->paths->items[first].function, &count);
        const Path *numbers = profile_paths_of(profile, paths->function, &number_count);
        ArcFlows *flows = arc_flows_of_paths(scratch, numbers, number_count);
        if (flows && rows->paths != &profile->paths)
            arc_flows_join_twins(scratch, flows);
        for (size_t i = 0; i < count; i++)
            bounds[first + i] = flows ? arc_flows_bound(flows, paths[i].readings) : unknown;
        arena_reset(scratch);
    }
    arena_free(scratch);
    return bounds;
}

static void count_possible(PathRows *rows, const uint32_t *shown, size_t count)
{
    const Profile *profile = rows->profile;
    Arena *scratch = arena_new(profile->arena);
    if (!rows->possible)
        rows->possible = NEW_ARRAY(profile->arena, Magnitude, profile->program->function_count);
    for (size_t i = 0; i < count; i++) {
        const Path *path = path_of(rows, shown[i]);
        if (!rows->possible[path->function].exact) {
            rows->possible[path->function] = routes_possible(numbering_of(profile, path), scratch);
            arena_reset(scratch);
        }
    }
    arena_free(scratch);
}

static bool prepare(void *source, const uint32_t *shown, size_t count, ColumnSet wanted, Error *error)
{
    PathRows *rows = source;
    if (!rows->profile->program || !count)
        return true;
    if (wanted & bound_columns && !rows->estimates && !rows->bounds)
        rows->bounds = bound_measured_paths(rows);
    if (wanted & COLUMN_BIT(ROUTES))
        count_possible(rows, shown, count);
    /* The call for the rows that are shown asks for many columns, and one for sorting only for one. */
    for (size_t i = 0; rows->is_brief && wanted & COLUMN_BIT(PERCENT) && wanted & COLUMN_BIT(ROUTE) && i < count; i++) {
        const Path *path = path_of(rows, shown[i]);
        if (path_route(path))
            route_teller_expect(rows->teller, path->function, path_route(path));
    }
    return !(wanted & (COLUMN_BIT(LINES) | COLUMN_BIT(ROUTE))) ||
           load_details_of_rows(rows->profile->program, &path_of(rows, 0)->function,
                                rows->estimates ? sizeof(Estimate) : sizeof(Path), shown, count, error);
}

/* For sorting by some column, the table layer wants rows in the order that breaks ties. */
static int compare_estimates(const void *left, const void *right)
{
    const Path *a = &((const Estimate *)left)->path, *b = &((const Estimate *)right)->path;
    if (a->function != b->function)
        return a->function < b->function ? -1 : 1;
    return (a->number > b->number) - (a->number < b->number);
}

static bool use_estimates(const TableRequest *request, PathRows *rows, Table *table, Error *error)
{
    Profile *profile = request->profile;
    const TableOptions *options = request->options;
    const char *name = profile_name(profile).data;
    if (request->kind == KIND_FUNCTION)
        return FAIL(error, STATUS_UNSUPPORTED, "%s: function counters say nothing of paths; try 'pathprof functions'",
                    name);
    if (!profile->program)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "%s: there is no path packet; give the module to estimate paths from the %s counters", name,
                    kind_names[request->kind]);
    const size_t wanted = options->top && !options->sort ? options->top : MAX(options->top, MOST_ESTIMATES);
    Estimates estimates;
    if (!estimate_paths(profile, request->kind, request->weight, options->filter, wanted, &estimates, error) ||
        !estimate_total_flow(profile, request->kind, request->weight, nullptr, &rows->total, error))
        return false;
    if (!options->top && !estimates.is_complete)
        notes_add(request->notes, "%s: these are the %zu heaviest estimates; a larger --top lists more", name,
                  estimates.list.count);
    if (estimates.skipped)
        notes_add(
            request->notes,
            "%s: no paths can be estimated for %u function%s, whose counts are unknown or whose path numbers collide",
            name, estimates.skipped, plural(estimates.skipped));
    if (options->sort && estimates.list.count)
        qsort(estimates.list.items, estimates.list.count, sizeof(Estimate), compare_estimates);
    rows->estimates = estimates.list.items;
    table->row_count = estimates.list.count;
    table->brief = "rank,percent,count,least,most,function,numbers,route";
    table->default_sort = nullptr;
    return true;
}

static const char *choose_brief(const PathRows *rows, bool has_spread)
{
    Profile *profile = rows->profile;
    const char *numbers = "numbers";
    /* Rows that differ only in the back edge before them would otherwise look like a mistake. */
    if (rows->paths == &profile->paths)
        numbers = profile_routes(profile)->count < profile->paths.count ? "path,after" : "path";
    return text_format(profile->arena, "rank,percent,count,%sfunction,%s,note,route",
                       has_spread ? "mean,deviation,min,max," : "", numbers)
        .data;
}

static bool has_summed_runs(const Profile *profile)
{
    for (const Run *run = profile->runs.items; run < VEC_END(profile->runs); run++)
        if (run->is_merged && run->used & KIND_BIT(KIND_PATH))
            return true;
    return false;
}

static bool make_table(const TableRequest *request, const PathList *paths, Table *table, Error *error)
{
    Profile *profile = request->profile;
    PathRows *rows = NEW(profile->arena, PathRows);
    *rows = (PathRows){
        .profile = profile, .weight = request->weight, .paths = paths, .is_brief = table_is_brief(request->options)};
    if (profile->program)
        rows->teller = route_teller_new(profile->arena, profile->program, request->sources);
    const bool has_spread = paths->count && paths->items[0].spread,
               is_by_number = paths == &profile->paths && request->kind == KIND_PATH;
    *table = (Table){.columns = columns,
                     .column_count = COUNT_OF(columns),
                     .row_count = paths->count,
                     .source = rows,
                     .cell = cell,
                     .prepare = prepare,
                     .brief = choose_brief(rows, has_spread),
                     .on_request = COLUMN_BIT(RANK) | COLUMN_BIT(is_by_number ? NUMBERS : AFTER) |
                                   (has_spread ? 0 : spread_columns),
                     .default_sort = "flow"};
    if (request->kind != KIND_PATH)
        return use_estimates(request, rows, table, error);
    for (size_t i = 0; i < paths->count; i++)
        count_add_to(&rows->total, path_flow(&paths->items[i], request->weight));
    rows->total = count_known_part(rows->total);
    if (has_spread && has_summed_runs(profile))
        notes_add(request->notes,
                  "%s: some runs are known only by their sum, which gives a mean but no deviation or range",
                  profile_name(profile).data);
    return true;
}

bool paths_table(const TableRequest *request, Table *table, Error *error)
{
    return make_table(request, &request->profile->paths, table, error);
}

bool routes_table(const TableRequest *request, Table *table, Error *error)
{
    return make_table(request, profile_routes(request->profile), table, error);
}

const Path *paths_table_path(const Table *table, size_t row)
{
    return path_of(table->source, row);
}

Cell paths_table_shown_share(const View *view)
{
    Cell total = cell_real(0);
    for (size_t i = 0; i < view->row_count; i++) {
        const Cell share = share_cell(view->table->source, view->rows[i]);
        total.real += share.type == CELL_REAL ? share.real : 0;
        if (share.mark && (!total.mark || *share.mark == '~'))
            total.mark = share.mark;
    }
    return total;
}

bool paths_table_wants_spread(const TableOptions *options)
{
    for (size_t column = MEAN; column <= MAXIMUM; column++)
        if ((options->columns && strstr(options->columns, columns[column].name)) ||
            (options->sort && strstr(options->sort, columns[column].name)))
            return true;
    return false;
}
