/* Routes and decisions. Written out, routes can take the square of their graph's size, so the page holds their numbers
 * and the arcs that decode them. */
#include "report/page/code.h"
#include "report/route_text.h"
#include "report/route_words.h"
#include "report/tables/tables.h"

#include <assert.h>

/* These bound the work of wording one route. A longer one is left to the script, and each is set apart only from so
 * many of its function's heaviest. */
enum { MOST_DECISIONS_TOLD = 200, MOST_RIVALS_TOLD = 512 };

static void add_arc(uint32_t from, const Arc *arc, Json *json)
{
    json_open(json, '[');
    data_number(json, from);
    data_number(json, arc->first);
    data_index(json, arc->target);
    data_index(json, arc->edge);
    if (arc->kind != ARC_PLAIN)
        json_text(json, text_of(route_kind_name(arc->kind)));
    json_close(json, ']');
}

/* Decoding starts at the entry, and goes on only through blocks that may have run, which are all shown. */
static void add_arcs(const Numbering *numbering, const GraphPart *part, Json *json)
{
    json_open(json, '[');
    for (uint32_t block = 0; block < numbering->graph->block_count; block++) {
        if (block && !part->has_block[block])
            continue;
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++)
            add_arc(block, arc, json);
    }
    json_close(json, ']');
}

static void add_route(RouteTeller *teller, const Path *path, Json *json, Writer *scratch)
{
    const Route *route = path_route(path);
    if (!route) {
        json_null(json);
        return;
    }
    scratch->length = 0;
    if (route->branches <= MOST_DECISIONS_TOLD)
        put_route(teller, scratch, path->function, route);
    json_open(json, '[');
    data_number(json, route->number);
    data_index(json, route_next_header(route));
    json_text(json, writer_text(scratch));
    json_close(json, ']');
}

void code_add_routes(const PageCode *code, const View *paths, Json *json)
{
    Arena *arena = arena_new(code->arena);
    RouteTeller *teller = route_teller_new(arena, code->program, code->quotable);
    const Numbering **numberings = NEW_ARRAY(arena, const Numbering *, code->program->function_count);
    uint32_t *rival_counts = NEW_ARRAY(arena, uint32_t, code->program->function_count);
    for (size_t i = 0; i < paths->row_count; i++) {
        const Path *path = paths_table_path(paths->table, paths->rows[i]);
        const Route *route = path_route(path);
        if (!route)
            continue;
        assert(code->parts[path->function].has_block);
        assert(!numberings[path->function] || numberings[path->function] == route->numbering);
        numberings[path->function] = route->numbering;
        if (route->branches <= MOST_DECISIONS_TOLD && rival_counts[path->function]++ < MOST_RIVALS_TOLD)
            route_teller_expect(teller, path->function, route);
    }

    Writer scratch = writer_to_memory(arena);
    json_key(json, "routes");
    json_open(json, '[');
    for (size_t i = 0; i < paths->row_count; i++)
        add_route(teller, paths_table_path(paths->table, paths->rows[i]), json, &scratch);
    json_close(json, ']');

    json_key(json, "arcs");
    json_open(json, '{');
    for (const uint32_t *function = code->functions.items; function < VEC_END(code->functions); function++) {
        if (numberings[*function]) {
            data_function_key(json, *function);
            add_arcs(numberings[*function], &code->parts[*function], json);
        }
    }
    json_close(json, '}');
    arena_free(arena);
}

typedef struct {
    const PageCode *code;
    Wording *wording;
    Writer scratch;
} Decisions;

/* `file` is the one that goes without saying. */
static void add_spot(Decisions *decisions, const char *prefix, Spot spot, uint32_t file, Json *json)
{
    decisions->scratch.length = 0;
    put_string(&decisions->scratch, prefix);
    put_spot(&decisions->scratch, decisions->code->program, spot, &file);
    json_text(json, writer_text(&decisions->scratch));
}

static void add_branch(Decisions *decisions, uint32_t index, uint32_t block, Json *json)
{
    const Function *function = &decisions->code->program->functions[index];
    const Graph *graph = function->graph;
    const Spot spot = wording_branch(decisions->wording, index, block);
    json_open(json, '[');
    data_number(json, block);
    data_index(json, function->details->blocks[block].branch_place);
    add_spot(decisions, "", spot, function->details->start.file, json);
    json_text(json, wording_condition(decisions->wording, index, block));
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        if (!decisions->code->parts[index].has_block[graph->edges[edge].to])
            continue;
        const Outcome outcome = wording_outcome(decisions->wording, index, edge);
        data_number(json, edge);
        data_number(json, graph->edges[edge].to);
        if (outcome.word.length)
            json_text(json, outcome.word);
        else
            add_spot(decisions, "to ", outcome.destination, spot.file, json);
    }
    json_close(json, ']');
}

void code_add_decisions(const PageCode *code, Json *json)
{
    Arena *arena = arena_new(code->arena);
    Decisions decisions = {
        .code = code, .wording = wording_new(arena, code->program, code->quotable), .scratch = writer_to_memory(arena)};
    json_key(json, "decisions");
    json_open(json, '{');
    for (const uint32_t *function = code->functions.items; function < VEC_END(code->functions); function++) {
        const Graph *graph = code->program->functions[*function].graph;
        data_function_key(json, *function);
        json_open(json, '[');
        for (uint32_t block = 0; block < graph->block_count; block++)
            if (code->parts[*function].has_block[block] && graph_degree(graph, block) > 1)
                add_branch(&decisions, *function, block, json);
        json_close(json, ']');
    }
    json_close(json, '}');
    arena_free(arena);
}
