#include "model/path_sums.h"
#include "profiles.h"

static const uint32_t unmeasured = COUNTER_UNMEASURED;

/* "calls | edges | blocks" */
static const char *describe(Profile *profile)
{
    const ProgramCounts *all = profile ? profile_count_for(profile, FOR_EDGES, COUNT_BLOCKS, &error) : nullptr;
    if (!all)
        return error.message;
    const Graph *graph = profile->program->functions[0].graph;
    Writer out = writer_to_memory(arena);
    put_count(&out, all->functions[0].calls);
    for (uint32_t i = 0; i < graph->edge_count + graph->block_count; i++) {
        put_string(&out, !i || i == graph->edge_count ? " | " : " ");
        put_count(&out,
                  i < graph->edge_count ? all->functions[0].edges[i] : all->functions[0].blocks[i - graph->edge_count]);
    }
    return text_copy(arena, writer_text(&out)).data;
}

static Program *program_of_text(const char *successors)
{
    return program_of_graph(graph_of_text(arena, successors, 1));
}

START_TEST(every_kind_gives_the_same_counts)
{
    static const char expected[] = "5 | 2 3 2 | 5 2 5";
    Program *program = program_of_text("1 2 | 2 |");
    ck_assert_str_eq(describe(PROFILE_OF(program, PACKET_PATH, 1, 1, 2, 0, 2, 1, 3)), expected);
    ck_assert_str_eq(describe(PROFILE_OF(program, PACKET_EDGE, 4, 5, 2, 3, 2)), expected);
    ck_assert_str_eq(describe(PROFILE_OF(program, PACKET_OPTIMAL_EDGE, 5, unmeasured, unmeasured, 3, 2, unmeasured)),
                     expected);
    ck_assert_str_eq(describe(PROFILE_OF(program, PACKET_BLOCK, 3, 5, 2, 5)), expected);
    ck_assert_str_eq(
        describe(PROFILE_OF(program, PACKET_TRACE, 5, 0, 1, 2, 0, 1, PACKET_TRACE, 7, 2, 0, 2, 0, 2, 0, 2)), expected);
    /* Before 2.6 the entry has no counter. */
    ck_assert_str_eq(describe(PROFILE_OF(program, PACKET_EDGE, 3, 2, 3, 2)), expected);
}
END_TEST

START_TEST(what_cannot_be_known_is_unknown)
{
    ck_assert_str_eq(describe(PROFILE_OF(program_of_text("1 2 | 2 |"), PACKET_FUNCTION, 1, 5)), "5 | ? ? ? | 5 ? 5");
    ck_assert_str_eq(describe(PROFILE_OF(program_of_text("1 2 | 3 4 | 3 4 | |"), PACKET_BLOCK, 5, 4, 2, 2, 2, 2)),
                     "4 | 2 2 ? ? ? ? | 4 2 2 2 2");
    ck_assert_str_eq(
        describe(PROFILE_OF(program_of_text("1 1 |"), PACKET_OPTIMAL_EDGE, 4, 7, unmeasured, unmeasured, unmeasured)),
        "7 | 7 ? | 7 7");
}
END_TEST

START_TEST(a_wrap_that_unbalances_the_flow_is_shown)
{
    Profile *profile = PROFILE_OF(program_of_text("1 | 2 3 4 | 1 | 1 |"), PACKET_EDGE, 7, 1, 1, 3000000000, 3000000000,
                                  1, 3000000000, 3000000000);
    ck_assert_str_eq(describe(profile), "1 | 1 3,000,000,000 3,000,000,000 1 3,000,000,000 3,000,000,000 | 1 "
                                        "6,000,000,001 3,000,000,000 3,000,000,000 1");
    profile =
        PROFILE_OF(program_of_text("1 | 2 3 | 1 1 |"), PACKET_EDGE, 6, 1, 1, 1705032704, 1, 3000000000, 3000000000);
    assert_succeeds(profile);
    const FunctionCounts *counts = profile_count(profile, KIND_EDGE, COUNT_BLOCKS, &error)->functions;
    ck_assert(counts->imbalance.has_wrapped && count_is_lower_bound(counts->edges[1]));
}
END_TEST

START_TEST(a_misfit_is_refused_with_the_evidence)
{
    Program *program = program_of_text("1 | 2 3 | 1 |");
    assert_fails_with(PROFILE_OF(program, PACKET_EDGE, 6, 0, 0, 0, 0, 0, 0), "has 6 edge counters, this module has 5");
    assert_fails_with(PROFILE_OF(program, PACKET_EDGE, 5, 1, 1, 4, 1, 3), "do not balance");
    assert_fails_with(PROFILE_OF(program, PACKET_PATH, 1, 2, 1, 0, 1), "function 2, this module defines 1");
    assert_fails_with(PROFILE_OF(program, PACKET_PATH, 1, 1, 1, 4, 1), "has 4 paths");
    assert_fails_with(PROFILE_OF(program, PACKET_PATH, 1, 1, 1, 3, 1), "do not balance");
    assert_fails_with(PROFILE_OF(program, PACKET_PATH, 1, 1, 1, 0, 1), "never finish");
    assert_fails_with(PROFILE_OF(program, PACKET_TRACE, 1, 4), "traces block 4");
    assert_fails_with(PROFILE_OF(program, PACKET_BLOCK, 4, 1, 1, 2, 1), "do not balance");
    assert_fails_with(PROFILE_OF(program, PACKET_OPTIMAL_EDGE, 6, 1, 1, unmeasured, 1, unmeasured, 1), "form a cycle");
}
END_TEST

START_TEST(an_unbalanced_run_among_sound_ones_is_left_out)
{
    Profile *profile =
        PROFILE_OF(program_of_text("1 2 | 2 |"), PACKET_EDGE, 4, 5, 2, 3, 2, PACKET_ARGUMENTS, 0, PACKET_EDGE, 4, 5, 2,
                   4, 2, PACKET_ARGUMENTS, 0, PACKET_EDGE, 4, UINT32_MAX, 0, UINT32_MAX, 0);
    ck_assert_str_eq(describe(profile), "4,294,967,300 | 2 4,294,967,298 2 | 4,294,967,300 2 4,294,967,300");
    ck_assert_uint_eq(profile->run_counts[KIND_EDGE], 2);
}
END_TEST

START_TEST(later_path_runs_are_tested_and_summed)
{
    Profile *profile =
        PROFILE_OF(program_of_text("1 | 2 3 | 1 |"), PACKET_PATH, 1, 1, 3, 0, 1, 2, 5, 3, 1, PACKET_ARGUMENTS, 0,
                   PACKET_PATH, 1, 1, 3, 0, 2, 2, 7, 3, 2, PACKET_ARGUMENTS, 0, PACKET_PATH, 1, 1, 3, 0, 2, 2, 7, 3, 3,
                   PACKET_ARGUMENTS, 0, PACKET_PATH, 1, 1, 3, 0, 1, 2, COUNTER_SATURATED, 3, 1, PACKET_ARGUMENTS, 0,
                   PACKET_PATH, 1, 1, 3, 0, 1, 2, 1, 3, 1, PACKET_ARGUMENTS, 0, PACKET_PATH, 1, 1, 3, 0, 1, 1, 4, 3, 1);
    ck_assert_str_eq(describe(profile),
                     "10 | 10 >=4,294,967,314 10 >=4,294,967,314 | 10 >=4,294,967,324 >=4,294,967,314 10");
    ck_assert_uint_eq(profile->run_counts[KIND_PATH], 5);
}
END_TEST

/* Runs with this many paths take the short cut. The third has one start too many at the loop. */
START_TEST(a_large_unbalanced_run_among_sound_ones_is_left_out)
{
    enum { FUNCTIONS = 600 };
    Graph **graphs = NEW_ARRAY(arena, Graph *, FUNCTIONS);
    for (size_t i = 0; i < FUNCTIONS; i++)
        graphs[i] = graph_of_text(arena, "1 | 2 3 | 1 |", 1);
    Writer module = writer_to_memory(arena), file = writer_to_memory(arena);
    put_module(&module, graphs, FUNCTIONS);
    for (uint32_t run = 1; run <= 4; run++) {
        PUT_WORDS(&file, PACKET_ARGUMENTS, 0, PACKET_PATH, FUNCTIONS);
        for (uint32_t id = 1; id <= FUNCTIONS; id++)
            PUT_WORDS(&file, id, 2, 0, run, 3, run + (run == 3 && id == 77));
    }
    const Profile *profile = profile_of_input(program_of_input(input_of_writer(&module)), input_of_writer(&file));
    assert_succeeds(profile);
    ck_assert(!profile->runs.items[2].used && profile->run_counts[KIND_PATH] == 3);
    ck_assert_uint_eq(profile->paths.items[0].count, 1 + 2 + 4);
}
END_TEST

START_TEST(paths_whose_keys_collide_stay_apart)
{
    PathSums sums = {.arena = arena};
    path_sums_start_run(&sums, 1);
    for (uint32_t i = 0; i < 6; i++) {
        path_sums_stage_function(&sums, i % 3);
        path_sums_stage(&sums, 0 - scramble(i % 3), (Count){.value = 1 + i % 3});
    }
    path_sums_commit(&sums);
    const PathList paths = path_sums_list(&sums);
    ck_assert_uint_eq(paths.count, 3);
    for (uint32_t i = 0; i < 3; i++)
        ck_assert(paths.items[i].function == i && paths.items[i].number == 0 - scramble(i) &&
                  paths.items[i].count == 2 + 2 * i);
}
END_TEST

/* The graphs have far more than 2^32 paths. Whatever is not called ambiguous must be the path that was walked. */
START_TEST(wrapped_numbers_are_never_guessed)
{
    Random random = {(uint64_t)_i};
    Graph *graph = graph_at_random(arena, &random, 900, 2);
    Walks walks = {llvm_numbering_new(arena, graph, false, arena)};
    ck_assert_uint_gt(walks.numbering->possible, UINT64_C(1) << 32);
    for (int call = 0; call < 3; call++)
        walks_add(arena, &walks, &random);
    Writer file = writer_to_memory(arena);
    put_path_run(&file, &walks, 1);
    if (_i % 2)
        put_edge_run(&file, &walks, 1);
    const Profile *profile = profile_of_input(program_of_graph(graph), input_of_writer(&file));
    assert_succeeds(profile);
    size_t settled = 0;
    for (const Path *path = profile->paths.items; path < VEC_END(profile->paths); path++) {
        const Route *route = path_route(path);

        ck_assert(!route || map_get(&walks.by_number, route->number) != NONE);
        settled += route != nullptr;
    }
    ck_assert(_i % 2 == 0 || settled == walks.paths.count);
}
END_TEST

void profile_tests(TCase *tests)
{
    tcase_add_test(tests, every_kind_gives_the_same_counts);
    tcase_add_test(tests, what_cannot_be_known_is_unknown);
    tcase_add_test(tests, a_wrap_that_unbalances_the_flow_is_shown);
    tcase_add_test(tests, a_misfit_is_refused_with_the_evidence);
    tcase_add_test(tests, an_unbalanced_run_among_sound_ones_is_left_out);
    tcase_add_test(tests, later_path_runs_are_tested_and_summed);
    tcase_add_test(tests, a_large_unbalanced_run_among_sound_ones_is_left_out);
    tcase_add_test(tests, paths_whose_keys_collide_stay_apart);
    tcase_add_loop_test(tests, wrapped_numbers_are_never_guessed, 0, 12);
}
