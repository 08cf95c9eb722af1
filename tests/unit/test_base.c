#include "suites.h"

#include "base/arithmetic.h"
#include "base/clean.h"
#include "base/demangle.h"
#include "base/filter.h"
#include "base/input.h"
#include "base/map.h"
#include "base/parallel.h"
#include "base/sort.h"
#include "base/subprocess.h"

#include <stdlib.h>
#include <unistd.h>

static bool allocate_too_much(void *context, Error *)
{
    arena_alloc(context, SIZE_MAX / 2, 4);
    return true;
}

START_TEST(running_out_of_memory_is_an_error)
{
    assert_fails_with(arena_guard(allocate_too_much, arena, &error), "out of memory");
}
END_TEST

static void count_release(void *counter)
{
    ++*(int *)counter;
}

START_TEST(an_arena_releases_its_children_once)
{
    int released = 0;
    Arena *parent = arena_new(arena), *first = arena_new(parent), *second = arena_new(parent);
    arena_defer(first, count_release, &released);
    arena_defer(second, count_release, &released);
    arena_free(first);
    ck_assert_int_eq(released, 1);
    arena_reset(parent);
    arena_free(parent);
    ck_assert_int_eq(released, 2);
}
END_TEST

START_TEST(a_vector_keeps_its_items_while_it_grows)
{
    IndexList list = {};
    for (uint32_t i = 0; i < 100000; i++)
        VEC_PUSH(arena, list) = i * 3;
    size_t wrong = 0;
    for (uint32_t i = 0; i < 100000; i++)
        wrong += list.items[i] != i * 3;
    ck_assert_uint_eq(wrong, 0);
}
END_TEST

START_TEST(numbers_are_written_exactly)
{
    Writer out = writer_to_memory(arena);
    put_grouped(&out, UINT64_MAX);
    put_char(&out, ' ');
    put_grouped(&out, 1000005);
    put_char(&out, ' ');
    put_number(&out, 0);
    put_char(&out, ' ');
    put_decimal(&out, 99.96, 1);
    put_char(&out, ' ');
    put_decimal(&out, -0.0625, 4);
    assert_text(writer_text(&out), "18,446,744,073,709,551,615 1,000,005 0 100.0 -0.0625");
}
END_TEST

START_TEST(cleaning_keeps_letters_and_defuses_controls)
{
    Writer scratch = writer_to_memory(arena);
    assert_text(text_clean(text_of("plain enough text"), &scratch), "plain enough text");
    assert_text(text_clean(text_of("0123456\033[2J\n\177"), &scratch), "0123456\\x1b[2J\\x0a\\x7f");
    assert_text(text_clean(text_of("caf\xe9 caf\xc3\xa9 \x9b \xc2\x9b"), &scratch),
                "caf\xc3\xa9 caf\xc3\xa9 \\x9b \\x9b");
    assert_text(text_clean((Text){(char[]){'\xe2', '\x80', '\xae'}, 3}, &scratch), "\\u202e");
    ck_assert_uint_eq(text_width(text_of("a\xe6\x97\xa5\xc3\xa9")), 4);
    assert_text(text_cut_to_width(text_of("a\xe6\x97\xa5z"), 2), "a");
}
END_TEST

START_TEST(an_excerpt_shows_zeros_and_ends_on_a_whole_character)
{
    assert_text(text_format(arena, "%.*s", TEXT_ARGS(((Text){"a\0b", 3}))), "a\\x00b");
    Writer name = writer_to_memory(arena);
    put_repeated(&name, 'a', EXCERPT_LENGTH - 1);
    put_string(&name, "\xe2\x82\xac and more");
    ck_assert(text_ends_with(text_format(arena, "%.*s", TEXT_ARGS(writer_text(&name))), "a\xe2\x82\xac..."));
}
END_TEST

/* As in the library, nothing here would catch a SIGBUS. */
START_TEST(without_a_watch_a_file_may_shrink_at_any_time)
{
    enum { SIZE = 1 << 20 };
    char path[] = "/tmp/pathprof-test-XXXXXX";
    const int descriptor = mkstemp(path);
    ck_assert_int_eq(pwrite(descriptor, "z", 1, SIZE - 1), 1);
    Input *early = input_open(arena, path, &error), *late = input_open(arena, path, &error);
    Bytes bytes, none;
    assert_succeeds(input_read_whole(early, SIZE, &bytes, &error));
    ck_assert_int_eq(ftruncate(descriptor, 0), 0);
    const bool is_read = input_read_whole(late, SIZE, &none, &error);
    close(descriptor);
    unlink(path);
    assert_fails_with(is_read, "truncated while it was being read");
    ck_assert_int_eq(bytes.data[SIZE - 1], 'z');
}
END_TEST

START_TEST(a_text_set_numbers_distinct_texts)
{
    TextSet set = {};
    for (unsigned i = 0; i < 2000; i++)
        ck_assert_uint_eq(text_set_add(arena, &set, text_format(arena, "name %u", i % 1000)), i % 1000);
    ck_assert_uint_eq(text_set_find(&set, text_of("name 1000")), NONE);
}
END_TEST

START_TEST(sorting_is_stable)
{
    const size_t count = _i ? 5000 : 30;
    Keyed *items = NEW_ARRAY(arena, Keyed, count);
    for (uint32_t i = 0; i < count; i++) {
        items[i] = (Keyed){key_of_real((double)(scramble(i) % 19) - 9), i};
    }
    sort_keyed(arena, items, count);
    for (size_t i = 0; i < count; i++) {
        const uint64_t rank = scramble(items[i].index) % 19 * count + items[i].index;
        ck_assert(!i || scramble(items[i - 1].index) % 19 * count + items[i - 1].index < rank);
    }
}
END_TEST

static bool fail_from_seven([[maybe_unused]] void *context, size_t item, Worker *, Error *failure)
{
    return item < 7 || FAIL(failure, STATUS_DAMAGED, "item %zu.", item);
}

START_TEST(a_parallel_loop_reports_its_lowest_failure)
{
    Pool *pool = pool_new(arena, 4);
    for (int round = 0; round < 50; round++)
        assert_fails_with(pool_run(pool, 1000, true, fail_from_seven, nullptr, &error), "item 7.");
}
END_TEST

START_TEST(a_filter_looks_at_every_name)
{
    const Text symbol = text_of("_ZN5Shape4areaEv"), names[] = {demangle(arena, symbol), symbol};
    assert_text(names[0], "Shape::area()");
    ck_assert(filter_keeps(filter_new(arena, "^Shape::", nullptr, &error), names, 2));
    ck_assert(!filter_keeps(filter_new(arena, "^Shape::", "Ev$", &error), names, 2));
    assert_fails_with(filter_new(arena, "(", nullptr, &error), "bad pattern");
}
END_TEST

START_TEST(a_subprocess_passes_more_than_a_pipe_holds)
{
    Writer in = writer_to_memory(arena), out = writer_to_memory(arena);
    put_repeated(&in, 'x', 1 << 20);
    const Subprocess cat = {(const char *[]){"cat", nullptr}, writer_text(&in), 60000, SIZE_MAX};
    ck_assert_int_eq(subprocess_run(&cat, &out), SUBPROCESS_ENDED);
    ck_assert(text_equal(writer_text(&in), writer_text(&out)));
}
END_TEST

START_TEST(a_subprocess_is_stopped_at_its_limits)
{
    Writer out = writer_to_memory(arena);
    const Subprocess sleeper = {(const char *[]){"sleep", "600", nullptr}, {}, 20, SIZE_MAX},
                     talker = {(const char *[]){"yes", nullptr}, {}, 60000, 4},
                     absent = {(const char *[]){"/no/such/program", nullptr}, {}, 60000, 4};
    ck_assert_int_eq(subprocess_run(&sleeper, &out), SUBPROCESS_STOPPED);
    ck_assert_int_eq(subprocess_run(&talker, &out), SUBPROCESS_STOPPED);
    ck_assert_int_eq(subprocess_run(&absent, &out), SUBPROCESS_NOT_STARTED);
    assert_text(writer_text(&out), "y\ny\n");
}
END_TEST

#ifdef HAVE___GCCLIBCXX_DEMANGLE_CALLBACK
/* Each parameter is a template over two copies of the one before. */
START_TEST(a_name_that_explodes_stays_mangled)
{
    static const char digits[] = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    Writer symbol = writer_to_memory(arena);
    put_string(&symbol, "_Z1f1AIiiE");
    for (size_t i = 0; i + 1 < sizeof digits; i++) {
        put_format(&symbol, "S_IS%c_S%c_E", digits[i], digits[i]);
        if (!i)
            assert_text(demangle(arena, writer_text(&symbol)), "f(A<int, int>, A<A<int, int>, A<int, int> >)");
    }
    ck_assert(text_equal(demangle(arena, writer_text(&symbol)), writer_text(&symbol)));
}
END_TEST
#endif

void base_tests(TCase *tests)
{
#ifdef HAVE___GCCLIBCXX_DEMANGLE_CALLBACK
    tcase_add_test(tests, a_name_that_explodes_stays_mangled);
#endif
    tcase_add_test(tests, running_out_of_memory_is_an_error);
    tcase_add_test(tests, an_arena_releases_its_children_once);
    tcase_add_test(tests, a_vector_keeps_its_items_while_it_grows);
    tcase_add_test(tests, numbers_are_written_exactly);
    tcase_add_test(tests, cleaning_keeps_letters_and_defuses_controls);
    tcase_add_test(tests, an_excerpt_shows_zeros_and_ends_on_a_whole_character);
    tcase_add_test(tests, without_a_watch_a_file_may_shrink_at_any_time);
    tcase_add_test(tests, a_text_set_numbers_distinct_texts);
    tcase_add_loop_test(tests, sorting_is_stable, 0, 2);
    tcase_add_test(tests, a_parallel_loop_reports_its_lowest_failure);
    tcase_add_test(tests, a_filter_looks_at_every_name);
    tcase_add_test(tests, a_subprocess_passes_more_than_a_pipe_holds);
    tcase_add_test(tests, a_subprocess_is_stopped_at_its_limits);
}
