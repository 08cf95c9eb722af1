#include "model/loops.h"
#include "profiles.h"
#include "report/route_text.h"

static Route decode(const Numbering *numbering, uint64_t number)
{
    return route_of_number(numbering, number, arena);
}

/* The example of doc/path-numbers.md. */
START_TEST(a_loop_is_numbered_as_documented)
{
    const Numbering *numbering =
        llvm_numbering_new(arena, graph_of_text(arena, "1 | 2 5 | 3 4 | 4 | 1 |", 1), false, arena);
    Writer out = writer_to_memory(arena);
    for (uint64_t number = 0; number < numbering->possible; number++) {
        const Route route = decode(numbering, number);
        put_format(&out, "%s ", route_kind_name(route_start(&route)));
        put_route_blocks(&out, &route);
        put_format(&out, " %s, ", route_kind_name(route_end(&route)));
    }
    assert_text(writer_text(&out), "entry 0 1 2 3 4 loop, entry 0 1 2 4 loop, entry 0 1 5 exit, "
                                   "loop 1 2 3 4 loop, loop 1 2 4 loop, loop 1 5 exit, ");
}
END_TEST

/* Writes the route's arcs, or returns false if they are no way through the graph or its totals are wrong. */
static bool put_valid_arcs(const Route *route, Writer *out)
{
    const Graph *graph = route->numbering->graph;
    uint32_t blocks = 0, instructions = 0, next = route_first_block(route);
    bool valid = true;
    put_format(out, "%u:", route->first_arc);
    RouteWalk walk = route_walk(route);
    for (; route_next_block(&walk); blocks++) {
        const Arc *arc = walk.arc;
        put_format(out, " %td", arc - route->numbering->arcs);
        valid &= walk.block == next && (arc->edge == NONE || graph->edges[arc->edge].from == walk.block);
        next = arc->kind == ARC_PLAIN ? graph->edges[arc->edge].to : NONE;
        instructions += graph->blocks[walk.block].instructions;
    }
    if (route_end(route) == ARC_CALL)
        valid &= (graph->blocks[walk.block].flags & BLOCK_HAS_CALL) != 0;
    if (route_end(route) == ARC_EXIT)
        valid &= !graph_degree(graph, walk.block);
    return valid && blocks == route->block_count && instructions == route->instructions &&
           walk.block == route->last_block;
}

/* In turn LLVM's two numberings, and the model's own. */
START_TEST(every_number_decodes_to_a_distinct_valid_path)
{
    Random random = {(uint64_t)_i};
    const Graph *graph = graph_at_random(arena, &random, 1 + _i % 20, 20);
    const Numbering *numbering =
        _i % 3 == 2 ? numbering_new(arena, graph, arena) : llvm_numbering_new(arena, graph, _i % 3, arena);
    RouteDecoder decoder = route_decoder_new(arena, numbering, nullptr);
    TextSet seen = {};
    Writer arcs = writer_to_memory(arena);
    size_t wrong = 0;
    for (uint64_t number = 0; number < numbering->possible; number++) {
        route_decode(&decoder, random_below(&random, (uint32_t)numbering->possible));
        const Route route = route_decode(&decoder, number);
        arcs.length = 0;
        wrong += !put_valid_arcs(&route, &arcs) || text_set_add(arena, &seen, writer_text(&arcs)) != number;
    }
    ck_assert_uint_gt(numbering->possible, 0);
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

/* A row of n diamonds has 2^n paths. */
START_TEST(the_models_numbering_is_cut_only_where_64_bits_run_out)
{
    Writer text = writer_to_memory(arena);
    for (int i = 0; i < _i; i++)
        put_format(&text, "%d %d | %d | ", 2 * i + 1, 2 * i + 2, 2 * i + 2);
    put_char(&text, 0);
    const Numbering *numbering = numbering_new(arena, graph_of_text(arena, text.data, 1), arena);
    ck_assert_uint_eq(numbering->cut_count, _i >= 64);
    if (_i < 64)
        ck_assert_uint_eq(numbering->possible, UINT64_C(1) << _i);
    const Route last = decode(numbering, numbering->possible - 1);
    ck_assert(put_valid_arcs(&last, &text) && route_end(&last) == ARC_EXIT);
}
END_TEST

/* The larger graphs are cut. */
START_TEST(a_walks_paths_give_back_its_edge_counts)
{
    Random random = {(uint64_t)_i};
    const Graph *graph = graph_at_random(arena, &random, 2 + (uint32_t)_i * 9, 10);
    Walks walks = {llvm_numbering_new(arena, graph, _i % 2, arena)};
    for (int call = 0; call < 20; call++)
        walks_add(arena, &walks, &random);
    uint64_t *edges = NEW_ARRAY(arena, uint64_t, graph->edge_count), calls = 0;
    for (size_t i = 0; i < walks.paths.count; i++) {
        const Route route = decode(walks.numbering, walks.paths.items[i].number);
        calls += route.start_joint ? 0 : walks.paths.items[i].count;
        for (RouteWalk walk = route_walk(&route); route_next_arc(&walk);)
            if (arc_counted_edge(walk.arc) != NONE)
                edges[walk.arc->edge] += walks.paths.items[i].count;
    }
    ck_assert(graph->block_count < 200 || walks.numbering->cut_count);
    ck_assert_uint_eq(calls, 20);
    ck_assert_mem_eq(edges, walks.edges, graph->edge_count * sizeof *edges);
}
END_TEST

START_TEST(a_deep_graph_needs_no_deep_stack)
{
    const Graph *graph = graph_at_random(arena, &(Random){1}, 200000, 10);
    ck_assert_uint_eq(llvm_numbering_new(arena, graph, false, arena)->reachable_count, 200000);
    ck_assert_uint_gt(loops_find(arena, graph, arena).count, 1000);
}
END_TEST

static const struct {
    const char *graph, *loops; /* header/depth/blocks/entries/test exits */
} nests[] = {
    {"1 | 2 5 | 3 4 | 2 | 1 |", "1/1/4/1/1 2/2/2/1/1 "}, {"1 | 1 2 |", "1/1/1/1/0 "}, {"1 | 2 | 1 3 |", "1/1/2/1/0 "},
    {"1 2 | 2 | 1 3 |", "2/1/2/2/1 irreducible "},       {"1 | | 3 | 2", ""},
};

START_TEST(loops_nest)
{
    const LoopList loops = loops_find(arena, graph_of_text(arena, nests[_i].graph, 1), arena);
    Writer out = writer_to_memory(arena);
    for (const Loop *loop = loops.items; loop < VEC_END(loops); loop++)
        put_format(&out, "%u/%u/%u/%zu/%zu %s", loop->header, loop->depth, loop->block_count, loop->entries.count,
                   loop->test_exits.count, loop->is_irreducible ? "irreducible " : "");
    assert_text(writer_text(&out), nests[_i].loops);
}
END_TEST

void cfg_tests(TCase *tests)
{
    tcase_add_test(tests, a_loop_is_numbered_as_documented);
    tcase_add_loop_test(tests, every_number_decodes_to_a_distinct_valid_path, 0, 100);
    tcase_add_loop_test(tests, a_walks_paths_give_back_its_edge_counts, 0, 60);
    tcase_add_loop_test(tests, the_models_numbering_is_cut_only_where_64_bits_run_out, 62, 67);
    tcase_add_test(tests, a_deep_graph_needs_no_deep_stack);
    tcase_add_loop_test(tests, loops_nest, 0, COUNT_OF(nests));
}
