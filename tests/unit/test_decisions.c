#include "analysis/correlation.h"
#include "base/lines.h"
#include "profiles.h"
#include "report/conditions.h"
#include "report/route_text.h"
#include "report/route_words.h"

/* Three diamonds in a row, with branches at blocks 0, 3 and 6. A path's bits, highest first, are the slots that it
 * takes. */
static Correlations correlate(const uint32_t counts[8])
{
    uint32_t words[4 + 2 * 8] = {PACKET_PATH, 1, 1, 8};
    for (uint32_t path = 0; path < 8; path++) {
        words[4 + 2 * path] = path;
        words[5 + 2 * path] = counts[path];
    }
    Profile *profile = profile_of_words(
        program_of_graph(graph_of_text(arena, "1 2 | 3 | 3 | 4 5 | 6 | 6 | 7 8 | 9 | 9 |", 3)), words, COUNT_OF(words));
    Correlations found;
    assert_succeeds(profile && correlations_find(profile, &(CorrelationGoal){.kind = KIND_PATH}, &found, &error));
    ck_assert_uint_eq(found.branches.count, 3);
    return found;
}

/* The third branch does the opposite of the first, whatever the second does. */
START_TEST(a_branch_that_follows_from_an_earlier_one_is_found)
{
    const Correlations found = correlate((const uint32_t[]){0, 400, 0, 300, 100, 0, 200, 0});
    const Branch *third = &found.branches.items[2];
    ck_assert(third->count.value == 1000 && third->misses.value == 300);
    ck_assert(third->predictor == 0 && third->saved.value == 300);
    ck_assert(third->cases.count == 2 && third->cases.items[0].hits == 700 && third->cases.items[1].usual == 0);
    ck_assert_uint_eq(found.branches.items[0].predictor, NONE);
}
END_TEST

/* The example of doc/metrics.md, a hundred times over. */
START_TEST(the_saving_matches_the_worked_example)
{
    const Correlations found = correlate((const uint32_t[]){6000, 0, 1000, 0, 0, 0, 3000, 0});
    ck_assert(found.branches.items[1].misses.value == 4000 && found.branches.items[1].saved.value == 3000);
    ck_assert_uint_eq(found.branches.items[2].misses.value, 0);
}
END_TEST

/* Even odds are the hard case, since chance alone then changes the best guess half of the time. */
START_TEST(independent_branches_have_no_predictor)
{
    Random random = {(uint64_t)_i};
    const uint32_t odds = _i % 2 ? 50 : 30 + (uint32_t)_i;
    uint32_t counts[8] = {};
    for (int call = 0; call < 20 << _i % 12; call++) {
        uint32_t path = 0;
        for (int branch = 0; branch < 3; branch++)
            path = 2 * path + (random_below(&random, 100) < odds);
        counts[path]++;
    }
    const Correlations found = correlate(counts);
    for (size_t i = 0; i < found.branches.count; i++)
        ck_assert(found.branches.items[i].predictor == NONE && !found.branches.items[i].saved.value);
}
END_TEST

/* Each part is followed by + if the code goes on when it is true, and by - otherwise. */
static const struct {
    const char *source;
    uint32_t line, column;
    const char *parts;
} conditions[] = {
    {"if (a && (b || !c) && d)", 1, 1, "a+ b- !c+ d+ "},
    {"if (!(a && b))", 1, 0, "a+ b- "},
    {"if (x = a && b) f();", 1, 1, "x = a && b+ "},
    {"if (a ? b && c : d)", 1, 1, "a ? b && c : d+ "},
    {"if (s[')'] == '(' || /* && */ f(\"&&\", a && b))", 1, 1, "s[')'] == '('- f(\"&&\", a && b)+ "},
    {"for (i = 0; i < n\r\n\t&& p != q; i++)", 2, 2, "i < n+ p != q+ "},
    {"} while (a <= b);", 1, 1, "a <= b+ "},
    {"if (a) x(); else if (b) y();", 1, 18, "b+ "},
    {"if (a) x(); else if (b) y();", 1, 0, nullptr},
    {"if (a) x = b ? c : d;", 1, 8, nullptr},
    {"// if (a)\nnotif (b); if (c", 2, 0, nullptr},
    {"for (;;)", 1, 1, nullptr},
};

START_TEST(conditions_are_split_into_their_tests)
{
    TextList lines = {};
    for (Text rest = text_of(conditions[_i].source); rest.length;)
        VEC_PUSH(arena, lines) = text_take_line(&rest);
    Condition condition;
    const bool is_found = condition_find(arena, &lines, conditions[_i].line, conditions[_i].column, &condition);
    ck_assert_int_eq(is_found, conditions[_i].parts != nullptr);
    Writer out = writer_to_memory(arena);
    for (size_t i = 0; is_found && i < condition.parts.count; i++) {
        put_text(&out, condition_tidy(arena, condition.parts.items[i].text));
        put_string(&out, condition.parts.items[i].goes_on_if_true ? "+ " : "- ");
    }
    assert_text(writer_text(&out), is_found ? conditions[_i].parts : "");
}
END_TEST

/* In turn in full and shortened, among a random choice of rivals. */
START_TEST(different_routes_never_read_the_same)
{
    enum { ROUTES = 60 };
    Random random = {(uint64_t)_i};
    Program *program = program_of_graph(graph_at_random(arena, &random, 5 + (uint32_t)_i * 2, 15));
    assert_succeeds(program && program_load(program, nullptr, 0, LOAD_DETAILS, &error));
    const Numbering *numbering = program_numbering(program, 0, _i % 3 == 0, arena, arena);
    RouteTeller *teller = route_teller_new(arena, program, nullptr);
    Route *routes = NEW_ARRAY(arena, Route, ROUTES);
    for (size_t i = 0; i < ROUTES; i++) {
        routes[i] =
            route_of_number(numbering, random_below(&random, (uint32_t)MIN(numbering->possible, UINT32_MAX)), arena);
        if (_i % 2)
            route_teller_expect(teller, 0, &routes[i]);
    }
    TextSet tellings = {};
    VEC(Text) meanings = {};
    for (size_t i = 0; i < ROUTES; i++) {
        Writer words = writer_to_memory(arena), blocks = writer_to_memory(arena);
        put_route(teller, &words, 0, &routes[i]);
        put_route_blocks(&blocks, &routes[i]);
        const uint32_t place = text_set_add(arena, &tellings, writer_text(&words));
        if (place == meanings.count)
            VEC_PUSH(arena, meanings) = writer_text(&blocks);
        ck_assert_msg(text_equal(meanings.items[place], writer_text(&blocks)), "%s", tellings.texts.items[place].data);
    }
}
END_TEST

void decisions_tests(TCase *tests)
{
    tcase_add_test(tests, a_branch_that_follows_from_an_earlier_one_is_found);
    tcase_add_test(tests, the_saving_matches_the_worked_example);
    tcase_add_loop_test(tests, independent_branches_have_no_predictor, 0, 36);
    tcase_add_loop_test(tests, conditions_are_split_into_their_tests, 0, COUNT_OF(conditions));
    tcase_add_loop_test(tests, different_routes_never_read_the_same, 0, 60);
}
