/* Source lines with their counts, and under each line the shares of its branches. */
#include "analysis/line_counts.h"
#include "base/clean.h"
#include "base/sort.h"
#include "model/decisions.h"
#include "report/decision_text.h"
#include "report/listing/listing.h"
#include "report/route_text.h"

enum { LINES_BEFORE = 2, WIDEST_GAP = 8, COUNT_WIDTH = 15, LINE_WIDTH = 6, STEP_WIDTH = 5, WIDEST_NAME = 72 };
enum { PATH_CONTEXT = 1 };

/* One block's part in one line. */
typedef struct {
    uint32_t function, block, line_id;
    bool has_branch;
} Share;

typedef struct {
    const SourceText *text; /* or null */
    bool was_sought;
} File;

typedef struct {
    const Listing *listing;
    const Program *program;
    const SourceSearch *search;
    Arena *arena;
    Writer *out;
    Writer row;
    File *files;
    const uint32_t *last_lines; /* of each file */
    Branches *branches;         /* of each function */
    Map steps;                  /* by line ID: its place on the chosen path, from 1 */
    Map decisions;              /* by block of that path: the edge that it takes */
    Map near_path;              /* unless whole files are shown: the only lines to show, by file and line */
    Wording *wording;
    Count *line_counts; /* by line ID */
    uint32_t *room;
    /* The section at hand. */
    VEC(Share) shares;
    VEC(Keyed) order;
    SourceLine last_shown;
} Lister;

bool listing_has_lines(const Listing *listing)
{
    for (size_t i = 0; i < listing->functions.count; i++)
        if (listing->profile->program->functions[listing->functions.items[i]].details->start.line)
            return true;
    return false;
}

static bool is_shown(const Lister *lister, uint32_t file, uint64_t line)
{
    return !lister->near_path.count || map_get(&lister->near_path, (uint64_t)file << 32 | line) != NONE;
}

static void add_function(Lister *lister, uint32_t index)
{
    const Function *function = &lister->program->functions[index];
    lister->branches[index] =
        branches_join(lister->arena, function->graph, lister->listing->counts->functions[index].edges);
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        for (uint32_t i = 0; i < details->place_count; i++) {
            const Place *place = &details->places[i];
            if (!is_shown(lister, place->source.file, place->source.line))
                continue;
            VEC_PUSH(lister->arena, lister->order) =
                (Keyed){.key = (uint64_t)place->source.file << 32 | place->source.line,
                        .index = (uint32_t)lister->shares.count};
            VEC_PUSH(lister->arena, lister->shares) = (Share){
                .function = index, .block = block, .line_id = place->line_id, .has_branch = i == details->branch_place};
        }
    }
}

static void number_steps(Lister *lister, const ChosenPath *path)
{
    LineWalk walk = line_walk(lister->program->functions[path->function].details, path->route);
    for (const Place *place; (place = line_walk_next(&walk));) {
        map_get_or_put(lister->arena, &lister->steps, place->line_id, (uint32_t)lister->steps.count + 1);
        const uint64_t key = (uint64_t)place->source.file << 32 | place->source.line;
        for (uint64_t near = key - PATH_CONTEXT; !lister->listing->is_whole && near <= key + PATH_CONTEXT; near++)
            map_get_or_put(lister->arena, &lister->near_path, near, 0);
    }
    for (RouteWalk branch = route_walk(path->route); route_next_decision(&branch);)
        map_get_or_put(lister->arena, &lister->decisions, branch.block, branch.arc->edge);
}

/* `count` is null for a line without code. */
static void put_row(Lister *lister, uint32_t line, const Count *count, uint32_t step)
{
    const SourceText *source = lister->files[lister->last_shown.file].text;
    const bool is_bold = step != NONE && lister->listing->colour;
    Writer *row = &lister->row;
    row->length = 0;
    if (count)
        put_count(row, *count);
    align_right(row, 0, COUNT_WIDTH);
    put_format(row, " %*u", LINE_WIDTH, line);
    if (lister->listing->path) {
        const size_t start = row->length;
        if (step != NONE)
            put_format(row, " >%u", step);
        align_right(row, start, STEP_WIDTH);
    }
    if (source && line <= source->lines.count && source->lines.items[line - 1].length) {
        put_string(row, "  ");
        put_text(row, source->lines.items[line - 1]);
    }
    while (row->data[row->length - 1] == ' ')
        row->length--;
    put_string(lister->out, is_bold ? "\033[1m" : "");
    put_text(lister->out, writer_text(row));
    put_string(lister->out, is_bold ? "\033[0m\n" : "\n");
    lister->last_shown.line = line;
}

static void put_gap(const Lister *lister)
{
    put_format(lister->out, "%*s\n", COUNT_WIDTH + 1 + LINE_WIDTH, "...");
}

/* Any line near the path that has code is shown in its own turn, so these have none. */
static void fill_around_path(Lister *lister, uint64_t end)
{
    const uint32_t file = lister->last_shown.file;
    const size_t line_count = lister->files[file].text->lines.count;
    uint64_t line = (uint64_t)lister->last_shown.line + 1, resumption = end;
    for (; lister->last_shown.line && line < end && line <= line_count && is_shown(lister, file, line); line++)
        put_row(lister, (uint32_t)line, nullptr, NONE);
    while (resumption > line && is_shown(lister, file, resumption - 1))
        resumption--;
    if (resumption > line && lister->last_shown.line && end < UINT32_MAX)
        put_gap(lister);
    for (line = resumption; line < end && line <= line_count; line++)
        put_row(lister, (uint32_t)line, nullptr, NONE);
}

/* Shows lines without code, up to but not including `end`. */
static void fill_to(Lister *lister, uint64_t end)
{
    const SourceText *source = lister->files[lister->last_shown.file].text;
    if (!source)
        return;
    uint64_t line = (uint64_t)lister->last_shown.line + 1;
    if (lister->near_path.count) {
        fill_around_path(lister, end);
        return;
    }
    if (!lister->listing->is_whole && end - line > (lister->last_shown.line ? WIDEST_GAP : LINES_BEFORE)) {
        if (lister->last_shown.line)
            put_gap(lister);
        line = end - LINES_BEFORE;
    }
    for (; line < end && line <= source->lines.count; line++)
        put_row(lister, (uint32_t)line, nullptr, NONE);
}

static void start_file(Lister *lister, uint32_t index)
{
    File *file = &lister->files[index];
    const SourceFile *recorded = program_file(lister->program, index);
    if (!file->was_sought && !text_is(recorded->name, "?"))
        file->text = source_text_load(lister->arena, lister->search, *recorded, lister->last_lines[index]);
    file->was_sought = true;
    put_format(lister->out, "%*s %*s%*s  ", COUNT_WIDTH, "count", LINE_WIDTH, "line",
               lister->listing->path ? STEP_WIDTH : 0, lister->listing->path ? "step" : "");
    put_clean(lister->out, file->text ? text_of(file->text->path) : recorded->name);
    put_string(lister->out, file->text ? "" : " (not found)");
    put_string(lister->out, file->text && file->text->has_changed ? " (changed since it was compiled)\n" : "\n");
    lister->last_shown = (SourceLine){.file = index, .line = 0};
}

/* Writes "^ (n < MAX)", or what else names the branch, below its line. */
static void put_branch_name(Lister *lister, const Share *share)
{
    const Graph *graph = lister->program->functions[share->function].graph;
    const Text condition = wording_condition(lister->wording, share->function, share->block);
    const Spot spot = wording_branch(lister->wording, share->function, share->block);
    Writer *row = &lister->row;
    row->length = 0;
    put_repeated(row, ' ', COUNT_WIDTH + 1 + LINE_WIDTH + (lister->listing->path ? STEP_WIDTH : 0) + 2);
    put_string(row, graph->blocks[share->block].flags & BLOCK_INVOKES ? "^ call" : "^ branch");
    /* The line's number alone would say nothing new. */
    if (strpbrk(spot.text.data, ":#")) {
        put_char(row, ' ');
        put_text(row, spot.text);
    }
    if (condition.length) {
        put_string(row, " (");
        put_text(row, condition);
        put_char(row, ')');
    }
    put_string(row, ": ");
}

static void put_branch_row(Lister *lister)
{
    put_clean(lister->out, writer_text(&lister->row));
    put_char(lister->out, '\n');
}

/* A switch shows only the cases that were taken, and a call that can throw shows only if it did. */
static void put_branch(Lister *lister, const Share *share)
{
    const Graph *graph = lister->program->functions[share->function].graph;
    const Branches *branches = &lister->branches[share->function];
    const uint32_t degree = graph_degree(graph, share->block), first = graph->blocks[share->block].first_edge;
    const Count leaving = branches_leaving(branches, graph, share->block);
    const bool is_call = graph->blocks[share->block].flags & BLOCK_INVOKES;
    if (degree < 2 || !count_is_known(leaving) || !leaving.value || (is_call && !branches->totals[first + 1].value))
        return;
    put_branch_name(lister, share);
    const char *separator = "";
    for (uint32_t edge = first; edge < first + degree; edge++) {
        if (branches->leaders[edge] != edge || (degree > 2 && !branches->totals[edge].value))
            continue;
        put_string(&lister->row, separator);
        separator = degree > 2 ? "; " : ", ";
        put_share(&lister->row, branches->totals[edge], leaving);
        put_char(&lister->row, ' ');
        put_way(lister->wording, &lister->row, share->function, edge);
    }
    put_branch_row(lister);
}

/* What the chosen path did at a branch, and how usual that is. */
static void put_decision(Lister *lister, const Share *share)
{
    const Graph *graph = lister->program->functions[share->function].graph;
    const Branches *branches = &lister->branches[share->function];
    const uint32_t edge = map_get(&lister->decisions, share->block);
    if (edge == NONE || (graph->blocks[share->block].flags & BLOCK_INVOKES && !graph_slot(graph, edge)))
        return;
    const Outcome outcome = wording_outcome(lister->wording, share->function, edge);
    const Count leaving = branches_leaving(branches, graph, share->block);
    put_branch_name(lister, share);
    put_string(&lister->row, outcome.word.length ? "" : "goes ");
    if (outcome.word.length)
        put_text(&lister->row, outcome.word);
    else
        put_way(lister->wording, &lister->row, share->function, edge);
    put_string(&lister->row, " on this path");
    if (count_is_known(leaving) && leaving.value) {
        put_string(&lister->row, ", and that way in ");
        put_share(&lister->row, branches->totals[branches->leaders[edge]], leaving);
        put_string(&lister->row, " of all");
    }
    put_branch_row(lister);
}

static void put_line(Lister *lister, const Keyed *first, const Keyed *end)
{
    const uint32_t line = (uint32_t)first->key;
    const uint32_t line_id = lister->shares.items[first->index].line_id;
    fill_to(lister, line);
    put_row(lister, line, &lister->line_counts[line_id], map_get(&lister->steps, line_id));
    const ChosenPath *path = lister->listing->path;
    for (const Keyed *item = first; item < end; item++) {
        const Share *share = &lister->shares.items[item->index];
        if (!share->has_branch)
            continue;
        if (path && share->function == path->function && path->steps[share->block])
            put_decision(lister, share);
        else if (!lister->near_path.count)
            put_branch(lister, share);
    }
}

static void count_lines(Lister *lister, IndexList functions)
{
    Arena *scratch = arena_new(lister->arena);
    const LineCountList lines =
        line_counts_of(scratch, lister->program, lister->listing->counts, functions, lister->room);
    for (size_t i = 0; i < lines.count; i++)
        lister->line_counts[lines.items[i].line_id] = lines.items[i].count;
    arena_free(scratch);
}

static void put_section(Lister *lister, IndexList functions)
{
    count_lines(lister, functions);
    for (size_t i = 0; i < functions.count; i++)
        add_function(lister, functions.items[i]);
    const Keyed *order = lister->order.items;
    const size_t count = lister->order.count;
    sort_keyed(lister->arena, lister->order.items, count);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key == order[first].key)
            end++;
        const uint32_t file = (uint32_t)(order[first].key >> 32);
        if (!first || file != lister->last_shown.file)
            start_file(lister, file);
        put_line(lister, order + first, order + end);
        if ((lister->listing->is_whole || lister->near_path.count) && (end == count || order[end].key >> 32 != file)) {
            fill_to(lister, UINT32_MAX);
            put_string(lister->out, end == count ? "" : "\n");
        }
    }
    lister->order.count = lister->shares.count = 0;
}

static void put_path_heading(const Lister *lister, const ChosenPath *path)
{
    put_string(lister->out, "Marked with >, ");
    put_clean(lister->out, lister->program->functions[path->function].name);
    put_char(lister->out, ' ');
    listing_put_path_count(path, lister->out);
    put_char(lister->out, '\n');
}

void listing_write_source(const Listing *listing, const SourceSearch *search, Writer *out)
{
    const Program *program = listing->profile->program;
    Arena *arena = program->arena;
    Lister lister = {.listing = listing,
                     .program = program,
                     .search = search,
                     .arena = arena,
                     .out = out,
                     .row = writer_to_memory(arena)};
    /* The listing has its own, fuller, notes on the sources. */
    SourceSearch quiet = *search;
    quiet.notes = &(Notes){.arena = arena};
    lister.wording = wording_new(arena, program, &quiet);
    lister.files = NEW_ARRAY(arena, File, program->lines.files.count);
    lister.line_counts = NEW_RAW_ARRAY(arena, Count, program->lines.lines.count);
    lister.room = NEW_ARRAY(arena, uint32_t, program->lines.lines.count);
    lister.branches = NEW_ARRAY(arena, Branches, program->function_count);
    lister.last_lines = line_table_last_lines(arena, &program->lines);
    if (listing->path) {
        number_steps(&lister, listing->path);
        put_path_heading(&lister, listing->path);
    }
    if (listing->is_whole)
        put_section(&lister, listing->functions);
    for (size_t i = 0; !listing->is_whole && i < listing->functions.count; i++) {
        const uint32_t function = listing->functions.items[i];
        put_string(out, i ? "\n" : "");
        listing_put_heading(listing, function, out);
        put_string(out, program->functions[function].details->start.line
                            ? "\n"
                            : "\n  It has no source lines; --ir shows its code.\n");
        put_section(&lister, (IndexList){.items = listing->functions.items + i, .count = 1});
    }
    listing_put_footer(listing, "", out);
}
