/* Counts as comments, so that the listing is still LLVM assembly. */
#include "analysis/weight.h"
#include "base/clean.h"
#include "base/sort.h"
#include "bitcode/print/printer.h"
#include "report/listing/listing.h"
#include "report/route_text.h"

enum { HOT_PATHS = 5, PLACE_COLUMN = 72, SHARE_WIDTH = 6, COUNT_WIDTH = 15 };

/* What one thread knows about the function that it is printing. */
typedef struct {
    const Graph *graph;
    const FunctionCounts *counts;
    const ChosenPath *path; /* if it is this function's */
    Branches branches;
    SourceFiles files;
    SourceLine last_line;
} Progress;

typedef struct {
    const Listing *listing;
    Progress *progress; /* one for each worker */
} Annotation;

static Progress *progress_at(const void *context, const IrPlace *place)
{
    return &((const Annotation *)context)->progress[place->worker->index];
}

static void put_labels(const IrPlace *place, const Route *route)
{
    const Graph *graph = route->numbering->graph;
    put_format(place->out, "%s at ", route_kind_name(route_start(route)));
    for (uint32_t i = 0; i < route_block_count(route); i++) {
        ir_put_label(place, graph_stored_block(graph, route_block(route, i)));
        put_string(place->out, " -> ");
    }
    put_string(place->out, route_kind_name(route_end(route)));
    if (route_end(route) == ARC_LOOP) {
        put_string(place->out, " at ");
        ir_put_label(place, graph_stored_block(graph, graph->edges[route_arc(route, route->arc_count - 1)->edge].to));
    }
}

static uint64_t weight_of(const Path *path)
{
    return path_flow(path, WEIGHT_INSTRUCTIONS).value;
}

static void put_hot_path(const IrPlace *place, const Path *path, uint64_t total)
{
    Writer *out = place->out;
    put_string(out, ";   ");
    size_t start = out->length;
    if (weight_of(path))
        put_share(out, weight_of(path), total);
    align_right(out, start, SHARE_WIDTH);
    put_char(out, ' ');
    start = out->length;
    put_count(out, path_count(path));
    align_right(out, start, COUNT_WIDTH);
    put_format(out, " %10u  ", path->number);
    if (path_route(path))
        put_labels(place, path_route(path));
    else
        put_string(out, "ambiguous");
    put_char(out, '\n');
}

static void put_hot_paths(const IrPlace *place, const Profile *profile)
{
    size_t count;
    const Path *paths = profile_paths_of(profile, place->body->function, &count);
    if (!count)
        return;
    Keyed *ranking = NEW_RAW_ARRAY(place->worker->scratch, Keyed, count);
    uint64_t total = 0;
    for (uint32_t i = 0; i < count; i++) {
        ranking[i] = (Keyed){~weight_of(&paths[i]), i};
        total = saturating_add(total, weight_of(&paths[i]));
    }
    sort_keyed(place->worker->scratch, ranking, count);
    put_format(place->out, "; Hot paths, %zu of the %zu that ran, by share of this function's instructions:\n",
               MIN(count, HOT_PATHS), count);
    put_format(place->out, ";   %*s %*s %10s  blocks\n", SHARE_WIDTH, "share", COUNT_WIDTH, "count", "path");
    for (size_t i = 0; i < MIN(count, HOT_PATHS); i++)
        put_hot_path(place, &paths[ranking[i].index], total);
}

static void above_function(const void *context, const IrPlace *place)
{
    const Listing *listing = ((const Annotation *)context)->listing;
    const Program *program = listing->profile->program;
    const uint32_t function = place->body->function;
    Progress *progress = progress_at(context, place);
    progress->graph = program->functions[function].graph;
    progress->counts = &listing->counts->functions[function];
    progress->path = listing->path && listing->path->function == function ? listing->path : NULL;
    progress->branches = branches_join(place->worker->scratch, progress->graph, progress->counts->edges);
    progress->files.arena = place->worker->arena;
    progress->files.metadata = program->metadata;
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

static void below_label(const void *context, const IrPlace *place, uint32_t stored)
{
    Progress *progress = progress_at(context, place);
    Writer *out = place->out;
    const uint32_t block = graph_original_block(progress->graph, stored);
    progress->last_line = (SourceLine){0};
    if (block == NONE) {
        put_string(out, "  ; added by instrumenting\n");
        return;
    }
    put_string(out, "  ; count ");
    put_count(out, progress->counts->blocks[block]);
    put_doubts(out, progress->counts->blocks[block]);
    if (progress->path && progress->path->steps[block])
        put_format(out, "  >>> step %u of %u", progress->path->steps[block], route_block_count(progress->path->route));
    put_char(out, '\n');
}

static void below_block(const void *context, const IrPlace *place, uint32_t stored)
{
    const Progress *progress = progress_at(context, place);
    const Graph *graph = progress->graph;
    const uint32_t block = graph_original_block(graph, stored);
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
        ir_put_label(place, graph_stored_block(graph, graph->edges[edge].to));
        put_string(out, ": ");
        put_count(out, count);
        put_doubts(out, count);
        if (graph_degree(graph, block) > 1 && count_is_known(leaving) && leaving.value) {
            put_string(out, " (");
            put_share(out, count.value, leaving.value);
            put_char(out, ')');
        }
    }
    put_char(out, '\n');
}

/* Names the source line wherever it changes. */
static void after_instruction(const void *context, const IrPlace *place, uint32_t instruction, size_t width)
{
    Progress *progress = progress_at(context, place);
    const Location location = place->body->locations.items[instruction];
    if (!location.line || !location.scope)
        return;
    const SourceLine line = {source_files_find(&progress->files, location.scope), location.line};
    if (line.line == progress->last_line.line && line.file == progress->last_line.file)
        return;
    progress->last_line = line;
    put_repeated(place->out, ' ', width < PLACE_COLUMN ? PLACE_COLUMN - width : 1);
    put_string(place->out, "; ");
    put_clean(place->out, text_cut_to_width(text_base_name(progress->files.files.items[line.file].name), PLACE_COLUMN));
    put_char(place->out, ':');
    put_number(place->out, line.line);
}

bool listing_write_ir(const Listing *listing, Writer *out, Error *error)
{
    Program *program = listing->profile->program;
    const Metadata *metadata = program_metadata(program, error);
    IrPrinter *printer = metadata ? ir_printer_new(program->arena, program->pool, metadata, error) : NULL;
    if (!printer)
        return false;
    const Annotation annotation = {listing, NEW_ARRAY(program->arena, Progress, pool_size(program->pool))};
    const IrAnnotator annotator = {&annotation, above_function, below_label, below_block, after_instruction};
    if (listing->is_whole)
        return ir_write_module(printer, &annotator, out, error);
    if (!ir_write_functions(printer, listing->functions.items, listing->functions.count, IR_BRIEF, &annotator, out,
                            error))
        return false;
    listing_put_footer(listing, "; ", out);
    return true;
}
