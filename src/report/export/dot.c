#include "base/clean.h"
#include "report/export/export.h"
#include "report/export/graph_part.h"

#include <math.h>

enum { WIDEST_NAME = 100, HEAT_LEVELS = 6, MOST_LINES = 4 };

/* Past this, Graphviz is told to bound its effort. */
enum { MOST_BLOCKS_AT_FULL_EFFORT = 200 };

static const char path_colour[] = "#1558d6", idle_colour[] = "#909090";

typedef struct {
    Writer *out;
    Writer text, cleaned;
    const Listing *listing;
    bool is_near_path;
    /* The function at hand. */
    uint32_t index;
    const Function *function;
    const ChosenPath *path; /* if it is this function's */
    GraphPart part;
} Drawing;

/* In a label, Graphviz reads a backslash as an escape and an ampersand as an HTML entity. */
static void put_label_text(Drawing *drawing, Text text)
{
    const Text clean = text_clean(text, &drawing->cleaned);
    /* Marks of no width would otherwise pass the longest string that Graphviz reads. */
    Text shown = text_cut_to_width(clean, WIDEST_NAME);
    shown.length = MIN(shown.length, WIDEST_NAME * 4);
    while (shown.length < clean.length && (shown.data[shown.length] & 0xc0) == 0x80)
        shown.length--;
    for (size_t i = 0; i < shown.length; i++) {
        if (shown.data[i] == '"' || shown.data[i] == '\\')
            put_char(drawing->out, '\\');
        put_char(drawing->out, shown.data[i]);
        if (shown.data[i] == '&')
            put_string(drawing->out, "amp;");
    }
    put_string(drawing->out, shown.length < clean.length ? "..." : "");
}

/* Whether the count leaves it open that the thing never ran, and that it did. */
static bool is_open(Count count)
{
    return !count_is_known(count) || (!count.value && count_may_be_positive(count));
}

static void put_noted_count(Writer *out, Count count)
{
    const uint32_t doubts = count.notes & ~(uint32_t)(NOTE_PARALLEL | NOTE_PARTIAL | NOTE_UNKNOWN);
    put_count(out, count);
    put_string(out, doubts ? " " : "");
    put_count_notes(out, doubts);
}

static void put_block_lines(Drawing *drawing, const BlockDetails *block)
{
    const Program *program = drawing->listing->profile->program;
    for (uint32_t i = 0; i < MIN(block->place_count, MOST_LINES); i++) {
        const SourceLine source = block->places[i].source;
        put_string(drawing->out, i ? ", " : "\\n");
        if (!i || source.file != block->places[i - 1].source.file) {
            put_label_text(drawing, text_base_name(program_file(program, source.file)->name));
            put_char(drawing->out, ':');
        }
        put_number(drawing->out, source.line);
    }
    put_string(drawing->out, block->place_count > MOST_LINES ? ", ..." : "");
}

static void put_block(Drawing *drawing, uint32_t block)
{
    Writer *out = drawing->out;
    const BlockDetails *details = &drawing->function->details->blocks[block];
    const Count count = drawing->listing->counts->functions[drawing->index].blocks[block];
    const uint32_t step = drawing->path ? drawing->path->steps[block] : 0;
    put_format(out, "f%ub%u [label=\"", drawing->index + 1, block);
    put_format(out, "block %u%s", block, details->name.length ? ": " : "");
    put_label_text(drawing, details->name);
    if (step)
        put_format(out, " (step %u)", step);
    put_block_lines(drawing, details);
    put_string(out, "\\n");
    put_noted_count(out, count);
    if (is_open(count))
        put_string(out, "\", style=\"rounded,dotted\"");
    else if (!count.value)
        put_format(out, "\", style=\"rounded,dashed\", fontcolor=\"%s\"", idle_colour);
    else
        put_format(out, "\", fillcolor=\"/ylorrd9/%ld\"",
                   1 + lround(graph_part_heat(&drawing->part, count) * (HEAT_LEVELS - 1)));
    if (step)
        put_format(out, ", color=\"%s\", penwidth=3", path_colour);
    put_string(out, "];\n");
}

static void put_edge(Drawing *drawing, uint32_t index)
{
    Writer *out = drawing->out;
    const Graph *graph = drawing->function->graph;
    const Edge edge = graph->edges[index];
    const Count count = drawing->part.branches.totals[index];
    put_format(out, "f%ub%u -> f%ub%u [penwidth=", drawing->index + 1, edge.from, drawing->index + 1, edge.to);
    put_decimal(out, 1 + 4 * graph_part_heat(&drawing->part, count), 1);
    if (graph_degree(graph, edge.from) > 1) {
        put_string(out, ", label=\" ");
        put_noted_count(out, count);
        put_char(out, '"');
    }
    if (is_open(count))
        put_string(out, ", style=dotted");
    else if (!count.value)
        put_string(out, ", style=dashed");
    if (drawing->path && path_takes_edge(drawing->path, edge))
        put_format(out, ", color=\"%s\", fontcolor=\"%s\"", path_colour, path_colour);
    put_string(out, "];\n");
}

static void put_title(Drawing *drawing)
{
    Writer *out = drawing->out;
    const uint32_t block_count = drawing->function->graph->block_count;
    drawing->text.length = drawing->cleaned.length = 0;
    listing_put_heading(drawing->listing, drawing->index, &drawing->text);
    /* The heading starts with the name, which alone may be cut short. */
    const size_t name_length = text_clean(drawing->function->name, &drawing->cleaned).length;
    put_string(out, "label=\"");
    put_label_text(drawing, drawing->function->name);
    put_bytes(out, drawing->text.data + name_length, drawing->text.length - name_length);
    if (drawing->part.block_count < block_count)
        put_format(out, "\\n%u of %u blocks%s", drawing->part.block_count, block_count,
                   drawing->is_near_path ? ": the path and its neighbours" : "; the rest never ran");
    if (drawing->part.quiet_edge_count)
        put_format(out, "\\nwithout %u quieter edge%s", drawing->part.quiet_edge_count,
                   plural(drawing->part.quiet_edge_count));
    if (drawing->path) {
        put_string(out, "\\nin blue: ");
        listing_put_path_count(drawing->path, out);
    }
    put_string(out, "\";\n");
}

static void put_function(Drawing *drawing, uint32_t index, Arena *scratch)
{
    const Listing *listing = drawing->listing;
    drawing->index = index;
    drawing->function = &listing->profile->program->functions[index];
    drawing->path = listing->path && listing->path->function == index ? listing->path : nullptr;
    const Graph *graph = drawing->function->graph;
    const FunctionCounts *counts = &listing->counts->functions[index];
    if (drawing->path && drawing->is_near_path)
        drawing->part = graph_part_near(scratch, graph, counts, drawing->path);
    else
        drawing->part = graph_part_choose(scratch, graph, counts, drawing->path ? drawing->path->steps : nullptr);
    put_format(drawing->out, "subgraph cluster_%u {\n", index + 1);
    put_title(drawing);
    for (uint32_t block = 0; block < graph->block_count; block++)
        if (drawing->part.has_block[block])
            put_block(drawing, block);
    for (size_t i = 0; i < drawing->part.edges.count; i++)
        put_edge(drawing, drawing->part.edges.items[i]);
    put_string(drawing->out, "}\n");
}

bool export_write_dot(const Export *job, Writer *out, Error *)
{
    const Listing *listing = &job->listing;
    Arena *arena = listing->profile->arena, *scratch = arena_new(arena);
    Drawing drawing = {.out = out,
                       .text = writer_to_memory(arena),
                       .cleaned = writer_to_memory(arena),
                       .listing = listing,
                       .is_near_path = job->draws_only_near_path};
    put_string(out, "digraph pathprof {\n"
                    "graph [fontname=Helvetica, fontsize=12, color=\"#c0c0c0\", ranksep=0.3];\n"
                    "node [fontname=Helvetica, fontsize=10, shape=box, style=\"rounded,filled\"];\n"
                    "edge [fontname=Helvetica, fontsize=9, color=\"#606060\", arrowsize=0.6];\n");
    size_t block_count = 0;
    for (size_t i = 0; i < listing->functions.count; i++) {
        put_function(&drawing, listing->functions.items[i], scratch);
        block_count += drawing.part.block_count;
        arena_reset(scratch);
    }
    if (block_count > MOST_BLOCKS_AT_FULL_EFFORT)
        put_string(out, "graph [nslimit=2, nslimit1=2, mclimit=0.2];\n");
    put_string(out, "}\n");
    arena_free(scratch);
    return true;
}
