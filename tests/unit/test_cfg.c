#include "model/loops.h"
#include "profiles.h"
#include "report/route_text.h"

static Route decode(const Numbering *numbering, uint64_t number)
{
    return route_decode(arena, numbering, number, NEW_ARRAY(arena, uint32_t, numbering->reachable_count));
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

static bool is_valid(const Route *route)
{
    const Graph *graph = route->numbering->graph;
    const uint32_t count = route_block_count(route), last = route_block(route, count - 1);
    const Arc *start = route_arc(route, 0), *end = route_arc(route, route->arc_count - 1);
    bool valid = route_block(route, 0) == (route->start_joint ? graph->edges[start->edge].to : 0);
    for (uint32_t i = 1; i < count; i++) {
        const Edge edge = graph->edges[route_arc(route, i - !route->start_joint)->edge];
        valid &= edge.from == route_block(route, i - 1) && edge.to == route_block(route, i);
    }
    if (end->kind == ARC_LOOP)
        return valid && graph->edges[end->edge].from == last;
    return valid && (end->kind == ARC_CALL ? graph->blocks[last].flags & BLOCK_HAS_CALL : !graph_degree(graph, last));
}

START_TEST(every_number_decodes_to_a_distinct_valid_path)
{
    Random random = {(uint64_t)_i};
    const Numbering *numbering =
        llvm_numbering_new(arena, graph_at_random(arena, &random, 1 + _i % 20, 20), _i % 3 == 0, arena);
    TextSet seen = {0};
    size_t wrong = 0;
    for (uint64_t number = 0; number < numbering->possible; number++) {
        const Route route = decode(numbering, number);
        wrong += !is_valid(&route) ||
                 text_set_add(arena, &seen, (Text){(const char *)route.arcs, route.arc_count * sizeof *route.arcs}) !=
                     number;
    }
    ck_assert_uint_gt(numbering->possible, 0);
    ck_assert_uint_eq(wrong, 0);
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
        for (uint32_t step = 0; step < route.arc_count; step++)
            if (arc_counted_edge(route_arc(&route, step)) != NONE)
                edges[route_arc(&route, step)->edge] += walks.paths.items[i].count;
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
    tcase_add_test(tests, a_deep_graph_needs_no_deep_stack);
    tcase_add_loop_test(tests, loops_nest, 0, COUNT_OF(nests));
}
