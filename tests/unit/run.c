#include "suites.h"

#include <stdlib.h>

enum { SECONDS_FOR_A_TEST = 120 };

Arena *arena;
Error error;

static void set_up()
{
    arena = arena_new(nullptr);
    error = (Error){};
}

static void tear_down()
{
    arena_free(arena);
}

static void add_suite(SRunner *runner, const char *name, void (*add_tests)(TCase *))
{
    Suite *suite = suite_create(name);
    TCase *tests = tcase_create(name);
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_set_timeout(tests, SECONDS_FOR_A_TEST);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    srunner_add_suite(runner, suite);
}

#define ADD_SUITE(name) add_suite(runner, #name, name##_tests);

int main()
{
    SRunner *runner = srunner_create(nullptr);
    EACH_SUITE(ADD_SUITE)
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
