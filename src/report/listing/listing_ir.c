/* Counts as comments, so that the listing is still LLVM assembly. */
#include "analysis/weight.h"
#include "base/clean.h"
#include "base/sort.h"
#include "model/routes.h"
#include "report/listing/listing.h"
#include "report/route_text.h"

enum { HOT_PATHS = 5, PLACE_COLUMN = 72, SHARE_WIDTH = 6, COUNT_WIDTH = 15, NUMBER_WIDTH = 10 };

/* What one thread knows about the function that it is printing. */
typedef struct {
    const Graph *graph;
    const FunctionCounts *counts;
    const ChosenPath *path; /* if it is this function's */
    Branches branches;

} Progress;

typedef struct {
    const Listing *listing;
    Progress *progress; /* one for each worker */
} Annotation;

static Progress *progress_at(const void *context, const CodePlace *place)
{
    return &((const Annotation *)context)->progress[place->worker->index];
}

static void put_labels(const CodePlace *place, const Route *route)
{
    put_format(place->out, "%s at ", route_kind_name(route_start(route)));
    for (RouteWalk walk = route_walk(route); route_next_block(&walk);) {
        place->put_label(place, walk.block);
        put_string(place->out, " -> ");
    }
    put_string(place->out, route_kind_name(route_end(route)));
    if (route_end(route) == ARC_LOOP) {
        put_string(place->out, " at ");
        place->put_label(place, route_next_header(route));
    }
}

static Count weight_of(const Path *path)
{
    return path_flow(path, WEIGHT_INSTRUCTIONS);
}

static void put_hot_path(const CodePlace *place, const Path *path, Count total)
{
    Writer *out = place->out;
    put_string(out, ";   ");
    size_t start = out->length;
    if (weight_of(path).value)
        put_share(out, weight_of(path), total);
    align_right(out, start, SHARE_WIDTH);
    put_char(out, ' ');
    start = out->length;
    put_count(out, path_count(path));
    align_right(out, start, COUNT_WIDTH);
    put_char(out, ' ');
    start = out->length;
    put_path_numbers(out, path);
    align_right(out, start, NUMBER_WIDTH);
    put_string(out, "  ");
    if (path_route(path))
        put_labels(place, path_route(path));
    else
        put_string(out, "ambiguous");
    put_char(out, '\n');
}

static void put_hot_paths(const CodePlace *place, const Profile *profile)
{
    size_t count;
    const Path *paths = profile_routes_of(profile, place->function, &count);
    if (!count)
        return;
    Keyed *ranking = NEW_RAW_ARRAY(place->worker->scratch, Keyed, count);
    Count total = {};
    for (uint32_t i = 0; i < count; i++) {
        ranking[i] = (Keyed){.key = ~weight_of(&paths[i]).value, .index = i};
        total = count_add(total, weight_of(&paths[i]));
    }
    sort_keyed(place->worker->scratch, ranking, count);
    put_format(place->out, "; Hot paths, %zu of the %zu that ran, by share of this function's instructions:\n",
               MIN(count, HOT_PATHS), count);
    put_format(place->out, ";   %*s %*s %10s  blocks\n", SHARE_WIDTH, "share", COUNT_WIDTH, "count", "path");
    for (size_t i = 0; i < MIN(count, HOT_PATHS); i++)
        put_hot_path(place, &paths[ranking[i].index], total);
}

static void above_function(const void *context, const CodePlace *place)
{
    const Listing *listing = ((const Annotation *)context)->listing;
    const Program *program = listing->profile->program;
    const uint32_t function = place->function;
    Progress *progress = progress_at(context, place);
    progress->graph = program->functions[function].graph;
    progress->counts = &listing->counts->functions[function];
    progress->path = listing->path && listing->path->function == function ? listing->path : nullptr;
    progress->branches = branches_join(place->worker->scratch, progress->graph, progress->counts->edges);

    put_string(place->out, "; ");
    listing_put_heading(listing, function, place->out);
    put_char(place->out, '\n');
    put_hot_paths(place, listing->profile);
    if (progress->path) {
        put_string(place->out, "; Marked with >>>, ");
        listing_put_path_count(progress->path, place->out);
        put_string(place->out, ": ");
        put_labels(place, progress->path->route);
        put_char(place->out, '\n');
    }
}

static void put_doubts(Writer *out, Count count)
{
    const uint32_t doubts = count.notes & ~(uint32_t)(NOTE_PARALLEL | NOTE_UNKNOWN | NOTE_ABANDONED);
    if (doubts) {
        put_string(out, " [");
        put_count_notes(out, doubts);
        put_char(out, ']');
    }
}

static void below_label(const void *context, const CodePlace *place, uint32_t block)
{
    Progress *progress = progress_at(context, place);
    Writer *out = place->out;

    if (block == NONE) {
        put_string(out, "  ; added by instrumenting\n");
        return;
    }
    put_string(out, "  ; count ");
    put_count(out, progress->counts->blocks[block]);
    put_doubts(out, progress->counts->blocks[block]);
    if (progress->path && progress->path->steps[block])
        put_format(out, "  >>> step %u of %u", progress->path->steps[block], progress->path->route->block_count);
    put_char(out, '\n');
}

static void below_block(const void *context, const CodePlace *place, uint32_t block)
{
    const Progress *progress = progress_at(context, place);
    const Graph *graph = progress->graph;
    if (block == NONE || !graph_degree(graph, block) || !progress->counts->blocks[block].value)
        return;
    Writer *out = place->out;
    const Count leaving = branches_leaving(&progress->branches, graph, block);
    const uint32_t first = graph->blocks[block].first_edge;
    for (uint32_t edge = first; edge < graph->blocks[block + 1].first_edge; edge++) {
        const Count count = progress->branches.totals[edge];
        if (progress->branches.leaders[edge] != edge)
            continue;
        put_string(out, edge == first ? "  ; to " : ", to ");
        place->put_label(place, graph->edges[edge].to);
        put_string(out, ": ");
        put_count(out, count);
        put_doubts(out, count);
        if (graph_degree(graph, block) > 1 && count_is_known(leaving) && leaving.value) {
            put_string(out, " (");
            put_share(out, count, leaving);
            put_char(out, ')');
        }
    }
    put_char(out, '\n');
}

static void at_new_line([[maybe_unused]] const void *context, const CodePlace *place, Text file, uint32_t line,
                        size_t width)
{
    put_repeated(place->out, ' ', width < PLACE_COLUMN ? PLACE_COLUMN - width : 1);
    put_string(place->out, "; ");
    put_clean(place->out, text_cut_to_width(text_base_name(file), PLACE_COLUMN));
    put_char(place->out, ':');
    put_number(place->out, line);
}

bool listing_write_ir(const Listing *listing, Writer *out, Error *error)
{
    Program *program = listing->profile->program;
    profile_routes(listing->profile);
    const Annotation annotation = {.listing = listing,
                                   .progress = NEW_ARRAY(program->arena, Progress, pool_size(program->pool))};
    const CodeAnnotator annotator = {.context = &annotation,
                                     .above_function = above_function,
                                     .below_label = below_label,
                                     .below_block = below_block,
                                     .at_new_line = at_new_line};
    const CodeRequest request = {.is_whole = listing->is_whole,
                                 .functions = listing->functions.items,
                                 .count = listing->functions.count,
                                 .is_brief = true,
                                 .annotator = &annotator};
    if (!program_write_code(program, &request, out, error))
        return false;
    if (!listing->is_whole)
        listing_put_footer(listing, "; ", out);
    return true;
}
