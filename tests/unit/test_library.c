/* Every public function, through the public header alone. */
#include "api/pathprof.h"
#include "suites.h"

#define SQUEEZE SOURCE_TREE "/samples/squeeze/"
#define FILES SOURCE_TREE "/tests/files/"

#define PROFRAW FILES "profraw/llvm-13-front.profraw"

enum { LONGEST_MATCH = 5 };

static pathprof_error failure;

static void close_profile(void *profile)
{
    pathprof_close(profile);
}

static pathprof_profile *try_open(const char *module, const char *file, unsigned flags)
{
    pathprof_profile *profile = pathprof_open(module, &file, 1, flags, &failure);
    arena_defer(arena, close_profile, profile);
    return profile;
}

static pathprof_profile *must_open(const char *module, const char *file, unsigned flags)
{
    pathprof_profile *profile = try_open(module, file, flags);
    ck_assert_msg(profile, "%s", failure.message);
    return profile;
}

static void assert_count(pathprof_count count, uint64_t value, unsigned limits)
{
    ck_assert_uint_eq(count.value, value);
    ck_assert_uint_eq(count.limits, limits);
}

typedef bool (*PathGetter)(const pathprof_profile *profile, size_t index, pathprof_path *path);

static pathprof_path find_path(const pathprof_profile *profile, PathGetter get, size_t function, uint64_t number)
{
    pathprof_path path;
    for (size_t i = 0;; i++) {
        ck_assert(get(profile, i, &path));
        if (path.function == function && path.whole_number == number)
            return path;
    }
}

static size_t count_paths(const pathprof_profile *profile, PathGetter get, uint64_t *total)
{
    size_t count = 0;
    for (pathprof_path path; get(profile, count, &path); count++) {
        ck_assert_uint_le(path.least.value, path.count.value);
        ck_assert_uint_le(path.count.value, path.most.value);
        *total += path.count.value;
    }
    return count;
}

START_TEST(failures_name_their_cause)
{
    static const struct {
        const char *module, *file, *cause;
        pathprof_status status;
    } cases[] = {
        {nullptr, FILES "none", "cannot", PATHPROF_SYSTEM},
        {nullptr, PROFRAW, "counters but no paths", PATHPROF_UNSUPPORTED},
        {PROFRAW, SQUEEZE "llvmprof.out", "counters but no paths", PATHPROF_UNSUPPORTED},
        {nullptr, SQUEEZE "program.bc", "bitcode, not a profile", PATHPROF_UNSUPPORTED},
        {SQUEEZE "llvmprof.out", SQUEEZE "llvmprof.out", "a profile, not bitcode", PATHPROF_UNSUPPORTED},
        {SQUEEZE "program.bc", FILES "jumps/edge.llvmprof.out", "does not fit", PATHPROF_MISFIT},
        {nullptr, "/dev/null", "empty", PATHPROF_DAMAGED},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        ck_assert_ptr_null(try_open(cases[i].module, cases[i].file, 0));
        ck_assert_msg(failure.status == cases[i].status && strstr(failure.message, cases[i].cause), "%s",
                      failure.message);
    }
    ck_assert_ptr_null(pathprof_open(nullptr, nullptr, 0, 0, &failure));
    ck_assert_int_eq(failure.status, PATHPROF_USAGE);
    ck_assert_ptr_null(pathprof_open(nullptr, nullptr, 0, 0, nullptr));
}
END_TEST

START_TEST(runs_that_do_not_fit_get_a_note)
{
    const char *const files[] = {SOURCE_TREE "/samples/collatz/llvmprof.out", SQUEEZE "llvmprof.out"};
    pathprof_profile *profile = pathprof_open(SQUEEZE "program.bc", files, 2, PATHPROF_ONE_THREAD, nullptr);
    ck_assert_ptr_nonnull(profile);
    pathprof_run run;
    ck_assert(pathprof_get_run(profile, 0, &run) && run.left_out);
    ck_assert(pathprof_get_run(profile, 1, &run) && !run.left_out);
    ck_assert_str_eq(run.command, "./squeeze 200000 5");
    ck_assert_str_eq(run.file, files[1]);
    ck_assert(!pathprof_get_run(profile, 2, &run));
    ck_assert_ptr_nonnull(strstr(pathprof_get_note(profile, 0), "left out run 1"));
    ck_assert_ptr_null(pathprof_get_note(profile, 1));
    pathprof_close(profile);
}
END_TEST

START_TEST(a_path_has_its_blocks_decisions_and_bounds)
{
    const pathprof_profile *profile = must_open(SQUEEZE "program.bc", SQUEEZE "llvmprof.out", PATHPROF_DETAILS);
    const pathprof_path path = find_path(profile, pathprof_get_path, LONGEST_MATCH, 57);
    assert_count(path.count, 1409083, 0);
    ck_assert(path.number == 57 && path.start == PATHPROF_AT_LOOP && path.end == PATHPROF_AT_LOOP);
    ck_assert(path.block_count == 5 && path.blocks[0] == 9 && path.blocks[4] == 13);
    /* It starts 1,745,122 times, and other edges leave its blocks 267 + 337,190 times. */
    assert_count(path.least, 1745122 - 267 - 337190, 0);
    assert_count(path.most, 1745122, 0);
    static const uint32_t deciders[] = {9, 10, 12};
    ck_assert_uint_eq(path.decision_count, 3);
    for (size_t i = 0; i < path.decision_count; i++) {
        pathprof_edge edge;
        pathprof_block block;
        ck_assert(pathprof_get_edge(profile, LONGEST_MATCH, path.decisions[i], &edge));
        ck_assert(edge.from == deciders[i] && edge.slot == 0 && edge.to == deciders[i] + 1 && !edge.is_back_edge);
        ck_assert(pathprof_get_block(profile, LONGEST_MATCH, edge.from, &block));
        ck_assert_uint_eq(block.branch_line, 58);
        ck_assert_str_eq(block.branch_file, "squeeze.c");
    }
}
END_TEST

START_TEST(a_switch_has_its_cases)
{
    const pathprof_profile *profile =
        must_open(FILES "switches-3.3/program.bc", FILES "switches-3.3/path.llvmprof.out", PATHPROF_DETAILS);
    size_t found = 0;
    pathprof_function function;
    pathprof_edge edge;
    for (size_t i = 0; pathprof_get_function(profile, i, &function); i++) {
        for (size_t j = 0; pathprof_get_edge(profile, i, j, &edge); j++) {
            ck_assert(edge.slot || !*edge.cases);
            found += !strcmp(edge.cases, "1");
        }
    }
    ck_assert_uint_gt(found, 0);
}
END_TEST

START_TEST(loops_nest_and_have_back_edges)
{
    const pathprof_profile *profile = must_open(SQUEEZE "program.bc", SQUEEZE "edge.llvmprof.out", 0);
    pathprof_function function;
    ck_assert(pathprof_get_function(profile, LONGEST_MATCH, &function));
    ck_assert_str_eq(function.name, "longest_match");
    assert_count(function.calls, 24575, 0);
    assert_count(function.instructions, 75461559, 0);
    ck_assert_uint_eq(function.loop_count, 2);
    pathprof_loop outer, inner;
    ck_assert(pathprof_get_loop(profile, LONGEST_MATCH, 0, &outer) &&
              pathprof_get_loop(profile, LONGEST_MATCH, 1, &inner));
    ck_assert(outer.depth == 1 && outer.parent == outer.header);
    ck_assert(inner.depth == 2 && inner.parent == outer.header && inner.header == 9 && inner.block_count == 5);
    assert_count(inner.entries, 337190, 0);
    assert_count(inner.back_edges, 1745122, 0);
    assert_count(inner.iterations, 2082312, 0);
    uint64_t taken = 0;
    pathprof_edge edge;
    for (size_t i = 0; pathprof_get_edge(profile, LONGEST_MATCH, i, &edge); i++)
        taken += edge.is_back_edge ? edge.count.value : 0;
    ck_assert_uint_eq(taken, inner.back_edges.value + outer.back_edges.value);
    pathprof_block block;
    ck_assert(!pathprof_get_loop(profile, LONGEST_MATCH, 2, &inner) && !pathprof_get_loop(profile, 9, 0, &inner));
    ck_assert(!pathprof_get_block(profile, LONGEST_MATCH, function.block_count, &block));
    ck_assert(!pathprof_get_edge(profile, LONGEST_MATCH, function.edge_count, &edge));
    ck_assert(!pathprof_get_function(profile, 9, &function));
}
END_TEST

START_TEST(a_route_is_counted_once)
{
    const pathprof_profile *profile = must_open(FILES "continues/program.bc", FILES "continues/path.llvmprof.out", 0);
    uint64_t of_paths = 0, of_routes = 0;
    ck_assert_uint_lt(count_paths(profile, pathprof_get_route, &of_routes),
                      count_paths(profile, pathprof_get_path, &of_paths));
    ck_assert_uint_eq(of_routes, of_paths);
}
END_TEST

START_TEST(estimates_come_on_request)
{
    static const char *const files[] = {SQUEEZE "edge.llvmprof.out", SQUEEZE "llvmprof.out"};
    pathprof_path estimate;
    ck_assert(!pathprof_get_estimate(must_open(SQUEEZE "program.bc", files[_i], 0), 0, &estimate));
    const pathprof_profile *profile = must_open(SQUEEZE "program.bc", files[_i], PATHPROF_ESTIMATES);
    ck_assert(pathprof_get_estimate(profile, 0, &estimate));
    ck_assert(estimate.function == LONGEST_MATCH && estimate.whole_number == 57 && estimate.decision_count == 3);
    /* 1,745,122 * (2,082,045 / 2,082,312) * (1,745,122 / 2,082,312) */
    assert_count(estimate.count, 1462346, PATHPROF_INEXACT | PATHPROF_ESTIMATED);
    uint64_t total = 0;
    ck_assert_uint_ge(count_paths(profile, pathprof_get_estimate, &total), 41);
}
END_TEST

START_TEST(counts_keep_their_marks)
{
    const pathprof_profile *profile = must_open(FILES "jumps/program.bc", FILES "jumps/path.llvmprof.out", 0);
    pathprof_function function;
    ck_assert(pathprof_get_function(profile, 2, &function) && function.may_have_run);
    assert_count(function.calls, 504, PATHPROF_AT_LEAST);
    ck_assert(pathprof_get_function(profile, 0, &function));
    ck_assert_uint_eq(function.instructions.limits, PATHPROF_INEXACT);

    profile = must_open(SQUEEZE "program.bc", SQUEEZE "llvmprof.out", 0);
    for (size_t i = 0; pathprof_get_function(profile, i, &function); i++)
        ck_assert(function.may_have_run == (strcmp(function.symbol, "report_mismatch") != 0));
}
END_TEST

START_TEST(without_a_module_there_are_only_numbers)
{
    const pathprof_profile *profile = must_open(nullptr, SQUEEZE "llvmprof.out", PATHPROF_ESTIMATES);
    pathprof_path path = find_path(profile, pathprof_get_route, LONGEST_MATCH, 57);
    ck_assert(path.start == PATHPROF_AT_UNKNOWN && !path.block_count && !path.decision_count);
    assert_count(path.most, 0, PATHPROF_UNKNOWN);
    pathprof_function function;
    ck_assert(!pathprof_get_function(profile, 0, &function) && !pathprof_get_estimate(profile, 0, &path));
}
END_TEST

void library_tests(TCase *tests)
{
    tcase_add_test(tests, failures_name_their_cause);
    tcase_add_test(tests, runs_that_do_not_fit_get_a_note);
    tcase_add_test(tests, a_path_has_its_blocks_decisions_and_bounds);
    tcase_add_test(tests, a_switch_has_its_cases);
    tcase_add_test(tests, loops_nest_and_have_back_edges);
    tcase_add_test(tests, a_route_is_counted_once);
    tcase_add_loop_test(tests, estimates_come_on_request, 0, 2);
    tcase_add_test(tests, counts_keep_their_marks);
    tcase_add_test(tests, without_a_module_there_are_only_numbers);
}
