/* Source lines with their counts, and under each line the shares of its branches. */
#include "analysis/line_counts.h"
#include "base/clean.h"
#include "base/sort.h"
#include "report/listing/listing.h"
#include "report/route_text.h"

enum { LINES_BEFORE = 2, WIDEST_GAP = 8, COUNT_WIDTH = 15, LINE_WIDTH = 6, STEP_WIDTH = 5, WIDEST_NAME = 72 };
enum { MOST_EMPTY_BLOCKS = 8 };

/* One block's part in one line. */
typedef struct {
    uint32_t function, block, line_id;
    bool has_branch;
} Share;

typedef struct {
    const SourceText *text; /* or NULL */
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
    Count *line_counts;         /* by line ID */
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

static void add_function(Lister *lister, uint32_t index)
{
    const Function *function = &lister->program->functions[index];
    lister->branches[index] =
        branches_join(lister->arena, function->graph, lister->listing->counts->functions[index].edges);
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        for (uint32_t i = 0; i < details->place_count; i++) {
            const Place *place = &details->places[i];
            VEC_PUSH(lister->arena, lister->order) =
                (Keyed){(uint64_t)place->source.file << 32 | place->source.line, (uint32_t)lister->shares.count};
            VEC_PUSH(lister->arena, lister->shares) = (Share){index, block, place->line_id, i == details->branch_place};
        }
    }
}

static void number_steps(Lister *lister, const ChosenPath *path)
{
    LineWalk walk = line_walk(lister->program->functions[path->function].details, path->route);
    for (const Place *place; (place = line_walk_next(&walk));)
        map_get_or_put(lister->arena, &lister->steps, place->line_id, (uint32_t)lister->steps.count + 1);
}

/* `count` is NULL for a line without code. */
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

/* Shows lines without code, up to but not including `end`. */
static void fill_to(Lister *lister, uint64_t end)
{
    const SourceText *source = lister->files[lister->last_shown.file].text;
    if (!source)
        return;
    uint64_t line = (uint64_t)lister->last_shown.line + 1;
    if (!lister->listing->is_whole && end - line > (lister->last_shown.line ? WIDEST_GAP : LINES_BEFORE)) {
        if (lister->last_shown.line)
            put_format(lister->out, "%*s\n", COUNT_WIDTH + 1 + LINE_WIDTH, "...");
        line = end - LINES_BEFORE;
    }
    for (; line < end && line <= source->lines.count; line++)
        put_row(lister, (uint32_t)line, NULL, NONE);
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
    put_string(lister->out, file->text ? "\n" : " (not found)\n");
    lister->last_shown = (SourceLine){index, 0};
}

/* The first line that a block, or the jumps that follow it, reach; or NULL. */
static const Place *destination_of(const Function *function, uint32_t block)
{
    const BlockDetails *blocks = function->details->blocks;
    for (int i = 0; i < MOST_EMPTY_BLOCKS && !blocks[block].place_count && graph_degree(function->graph, block) == 1;
         i++)
        block = graph_successor(function->graph, block, 0);
    return blocks[block].place_count ? blocks[block].places : NULL;
}

static void put_destination(Lister *lister, const Function *function, uint32_t block)
{
    const Place *place = destination_of(function, block);
    if (!place) {
        put_format(lister->out, " to block %u", block);
    } else if (place->source.file == lister->last_shown.file) {
        put_format(lister->out, " to line %u", place->source.line);
    } else {
        put_string(lister->out, " to ");
        const Text name = text_base_name(program_file(lister->program, place->source.file)->name);
        put_clean(lister->out, text_cut_to_width(name, WIDEST_NAME));
        put_format(lister->out, ":%u", place->source.line);
    }
}

/* As the parts of && and || do. */
static bool forks_to_one_line(const Function *function, uint32_t block)
{
    const Place *first = destination_of(function, graph_successor(function->graph, block, 0));
    const Place *second = destination_of(function, graph_successor(function->graph, block, 1));
    return graph_degree(function->graph, block) == 2 && first && second && first->line_id == second->line_id;
}

/* A switch shows only the cases that were taken, and a call that can throw shows only if it did. */
static void put_branch(Lister *lister, const Share *share)
{
    const Function *function = &lister->program->functions[share->function];
    const Graph *graph = function->graph;
    const Branches *branches = &lister->branches[share->function];
    const uint32_t degree = graph_degree(graph, share->block), first = graph->blocks[share->block].first_edge;
    const Count leaving = branches_leaving(branches, graph, share->block);
    const bool is_call = graph->blocks[share->block].flags & BLOCK_INVOKES;
    if (degree < 2 || !count_is_known(leaving) || !leaving.value || (is_call && !branches->totals[first + 1].value))
        return;
    put_repeated(lister->out, ' ', COUNT_WIDTH + 1 + LINE_WIDTH + (lister->listing->path ? STEP_WIDTH : 0) + 2);
    const bool is_one_line = branches->leaders[first + 1] != first && forks_to_one_line(function, share->block);
    const char *separator = is_call ? "^ returns or throws: " : "^ branch: ";
    for (uint32_t edge = first; edge < first + degree; edge++) {
        if (branches->leaders[edge] != edge || (degree > 2 && !branches->totals[edge].value))
            continue;
        put_string(lister->out, separator);
        separator = ", ";
        put_marked_share(lister->out, branches->totals[edge], leaving);
        if (is_one_line && edge == first) {
            separator = " and ";
            continue;
        }
        put_string(lister->out, is_one_line ? ", both" : "");
        put_destination(lister, function, graph->edges[edge].to);
    }
    put_char(lister->out, '\n');
}

static void put_line(Lister *lister, const Keyed *first, const Keyed *end)
{
    const uint32_t line = (uint32_t)first->key;
    const uint32_t line_id = lister->shares.items[first->index].line_id;
    fill_to(lister, line);
    put_row(lister, line, &lister->line_counts[line_id], map_get(&lister->steps, line_id));
    for (const Keyed *item = first; item < end; item++)
        if (lister->shares.items[item->index].has_branch)
            put_branch(lister, &lister->shares.items[item->index]);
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
        if (lister->listing->is_whole && (end == count || order[end].key >> 32 != file)) {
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
        put_section(&lister, (IndexList){listing->functions.items + i, 1});
    }
    listing_put_footer(listing, "", out);
}
