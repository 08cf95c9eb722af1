/* The list of Check suites, and what they share. */
#ifndef PATHPROF_TESTS_SUITES_H
#define PATHPROF_TESTS_SUITES_H

#include "base/text.h"

#include <check.h>

/* clang-format off */
#define EACH_SUITE(X) \
    X(base) \
    X(packet) \
    X(bitcode) \
    X(cfg) \
    X(profile) \
    X(lost_paths) \
    X(plan) \
    X(recorded) \
    X(analysis) \
    X(decisions) \
    X(output) \
    X(library) \
    X(ir) \
    X(profraw) \
    /* clang-format on */

#define DECLARE_SUITE(name) void name##_tests(TCase *tests);
EACH_SUITE(DECLARE_SUITE)

/* Fresh for each test. */
extern Arena *arena;
extern Error error;

#define assert_text(text, expected) ck_assert_str_eq(text_copy(arena, text).data, expected)
#define assert_succeeds(call) ck_assert_msg(call, "%s", error.message)
#define assert_fails_with(call, part) \
    ck_assert_msg(!(call) && strstr(error.message, part), "wanted a failure with '%s', got '%s'", part, error.message)

#endif
