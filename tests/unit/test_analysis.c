#include "analysis/compare.h"
#include "analysis/estimate.h"
#include "analysis/stats.h"
#include "profiles.h"

/* The example of doc/metrics.md: two diamonds in a row, with two instructions in each block. Paths 0 to 3 take the
 * sides left-left, left-right, right-left and right-right. */
static Program *diamonds()
{
    return program_of_graph(graph_of_text(arena, "1 2 | 3 | 3 | 4 5 | 6 | 6 |", 2));
}

static Profile *measured_diamonds()
{
    return PROFILE_OF(diamonds(), PACKET_PATH, 1, 1, 3, 0, 60, 1, 10, 3, 30);
}

static double figure(const Stats *stats, Stat stat)
{
    const Figure *found = &stats->figures[stat];
    return !count_is_known(found->count) ? -1 : found->is_real ? found->real : (double)found->count.value;
}

START_TEST(statistics_match_the_worked_example)
{
    static const double expected[STAT_COUNT] = {
        [STAT_RUNS] = 1,
        [STAT_FUNCTIONS] = 1,
        [STAT_FUNCTIONS_RUN] = 1,
        [STAT_POSSIBLE_PATHS] = 4,
        [STAT_PATH_NUMBERS] = 4,
        [STAT_EXECUTED_PATHS] = 3,
        [STAT_TOTAL_FLOW] = 100,
        [STAT_MEAN_BLOCKS] = 5,
        [STAT_MEAN_BRANCHES] = 2,
        [STAT_MEAN_INSTRUCTIONS] = 10,
        [STAT_LONGEST_BLOCKS] = 5,
        [STAT_LONGEST_BRANCHES] = 2,
        [STAT_LONGEST_INSTRUCTIONS] = 10,
        [STAT_PATHS_50] = 1,
        [STAT_PATHS_90] = 2,
        [STAT_PATHS_99] = 3,
        [STAT_HOT_PATHS] = 2,
        [STAT_HOT_SHARE] = 90,
        [STAT_BLOCK_COVERAGE] = 100,
        [STAT_EDGE_COVERAGE] = 100,
        [STAT_COVERAGE] = 40,
        [STAT_ACCURACY] = 100 * 60.0 / 90,
        [STAT_DEFINITE_ACCURACY] = 100 * 60.0 / 90,
        [STAT_POTENTIAL_ACCURACY] = 100 * 60.0 / 90,
    };
    Profile *profile = measured_diamonds();
    Stats stats;
    assert_succeeds(profile && stats_compute(profile, &(StatsOptions){WEIGHT_COUNT, 30}, &stats, &error));
    for (Stat stat = 0; stat < STAT_COUNT; stat++)
        ck_assert_double_eq_tol(figure(&stats, stat), expected[stat], 1e-9);
    assert_succeeds(stats_compute(profile, &(StatsOptions){WEIGHT_BRANCHES, 30}, &stats, &error));
    ck_assert_double_eq(figure(&stats, STAT_TOTAL_FLOW), 200);
}
END_TEST

/* Path 0 is 0 1 2 and path 1 is 0 2, and block 3 never runs. */
START_TEST(means_weigh_each_execution_and_coverage_counts_idle_code)
{
    Profile *profile =
        PROFILE_OF(program_of_graph(graph_of_text(arena, "1 2 3 | 2 | | 2", 1)), PACKET_PATH, 1, 1, 2, 0, 1, 1, 3);
    Stats stats;
    assert_succeeds(profile && stats_compute(profile, &(StatsOptions){WEIGHT_INSTRUCTIONS, 0}, &stats, &error));
    ck_assert_double_eq(figure(&stats, STAT_MEAN_BLOCKS), 2.25);
    ck_assert_double_eq(figure(&stats, STAT_LONGEST_BLOCKS), 3);
    ck_assert_double_eq(figure(&stats, STAT_TOTAL_FLOW), 9);
    ck_assert_double_eq(figure(&stats, STAT_BLOCK_COVERAGE), 75);
    ck_assert_double_eq(figure(&stats, STAT_EDGE_COVERAGE), 60);
    ck_assert_double_eq(figure(&stats, STAT_COVERAGE), 100);
}
END_TEST

START_TEST(estimates_match_the_worked_example)
{
    Profile *profile = PROFILE_OF(diamonds(), PACKET_EDGE, 9, 100, 70, 30, 70, 30, 60, 40, 60, 40);
    Estimates estimates;
    assert_succeeds(profile && estimate_paths(profile, KIND_EDGE, WEIGHT_COUNT, nullptr, 10, &estimates, &error));
    Writer out = writer_to_memory(arena);
    for (size_t i = 0; i < estimates.list.count; i++) {
        const Estimate *estimate = &estimates.list.items[i];
        put_format(&out, "%u: %u in %u-%u, ", (unsigned)estimate->path.number, (unsigned)estimate->path.count,
                   (unsigned)estimate->bounds.least.value, (unsigned)estimate->bounds.most.value);
    }
    assert_text(writer_text(&out), "0: 42 in 30-60, 1: 28 in 10-40, 2: 18 in 0-30, 3: 12 in 0-30, ");
    ck_assert(estimates.is_complete);
}
END_TEST

START_TEST(true_counts_lie_within_the_bounds_and_estimates_come_heaviest_first)
{
    Random random = {(uint64_t)_i};
    Graph *graph = graph_at_random(arena, &random, 3 + _i % 14, 15);
    Walks walks = {llvm_numbering_new(arena, graph, false, arena)};
    for (int call = 0; call < 50; call++)
        walks_add(arena, &walks, &random);
    Writer file = writer_to_memory(arena);
    put_edge_run(&file, &walks, 1);
    Profile *profile = profile_of_input(program_of_graph(graph), input_of_writer(&file));
    Estimates estimates;
    assert_succeeds(profile &&
                    estimate_paths(profile, KIND_EDGE, (Weight)(_i % 3), nullptr, 100000, &estimates, &error));
    size_t found = 0, wrong = 0;
    for (size_t i = 0; i < estimates.list.count; i++) {
        const Estimate *estimate = &estimates.list.items[i];
        uint64_t count = 0;
        for (size_t twin = 0; twin < path_number_count(&estimate->path); twin++) {
            const uint32_t index = map_get(&walks.by_number, path_number(&estimate->path, twin));
            count += index == NONE ? 0 : walks.paths.items[index].count;
            found += index != NONE;
        }
        wrong += count < estimate->bounds.least.value || count > estimate->bounds.most.value;
        wrong += i && estimate->flow > estimate[-1].flow * (1 + 1e-9);
    }
    ck_assert_uint_eq(wrong, 0);
    ck_assert_uint_eq(found, walks.paths.count);
}
END_TEST

/* Both branches split evenly, so all four paths tie for the two places, whichever two ran. */
START_TEST(tied_estimates_share_the_last_places)
{
    Profile *profile = _i ? PROFILE_OF(diamonds(), PACKET_PATH, 1, 1, 2, 0, 50, 3, 50)
                          : PROFILE_OF(diamonds(), PACKET_PATH, 1, 1, 2, 1, 50, 2, 50);
    Stats stats;
    assert_succeeds(profile && stats_compute(profile, &(StatsOptions){WEIGHT_COUNT, 30}, &stats, &error));
    for (Stat stat = STAT_ACCURACY; stat <= STAT_POTENTIAL_ACCURACY; stat++)
        ck_assert_double_eq_tol(figure(&stats, stat), 50, 1e-9);
}
END_TEST

START_TEST(comparison_matches_the_worked_example)
{
    Unit old[] = {{.number = 0, .flow = 60}, {.number = 1, .flow = 10}, {.number = 3, .flow = 30}},
         new[] = {{.number = 0, .flow = 80}, {.number = 2, .flow = 40}, {.number = 3, .flow = 80}};
    ChangeList changes = {};
    const Comparison result = compare_units(arena, (UnitList[]){{old, 3}, {new, 3}}, &changes);
    ck_assert_double_eq_tol(result.overlap, 70, 1e-9);
    ck_assert_double_eq_tol(result.covered[SIDE_OLD], 90, 1e-9);
    ck_assert_double_eq_tol(result.covered[SIDE_NEW], 80, 1e-9);
    ck_assert(result.only[SIDE_OLD] == 1 && result.only[SIDE_NEW] == 1 && changes.count == 4);
}
END_TEST

void analysis_tests(TCase *tests)
{
    tcase_add_test(tests, statistics_match_the_worked_example);
    tcase_add_test(tests, means_weigh_each_execution_and_coverage_counts_idle_code);
    tcase_add_test(tests, estimates_match_the_worked_example);
    tcase_add_loop_test(tests, true_counts_lie_within_the_bounds_and_estimates_come_heaviest_first, 0, 60);
    tcase_add_loop_test(tests, tied_estimates_share_the_last_places, 0, 2);
    tcase_add_test(tests, comparison_matches_the_worked_example);
}
