/* Prints each function that ran, with its hottest path, block and edge.
 *
 *   cc hottest.c $(pkg-config --cflags --libs pathprof) -o hottest
 *   ./hottest program.bc llvmprof.out
 */
#include <pathprof.h>

#include <inttypes.h>
#include <stdio.h>

/* Paths come in the order of their functions, so `next` moves on from call to call. */
static void print_hottest_path(const pathprof_profile *profile, size_t function, size_t *next)
{
    pathprof_path path, hottest = {0};
    for (; pathprof_get_path(profile, *next, &path) && path.function <= function; ++*next)
        if (path.function == function && path.count.value > hottest.count.value)
            hottest = path;
    if (!hottest.count.value)
        return;
    printf("  path %" PRIu32 " ran %" PRIu64 " times: blocks", hottest.number, hottest.count.value);
    for (size_t i = 0; i < hottest.block_count; i++)
        printf(" %" PRIu32, hottest.blocks[i]);
    printf("\n");
}

static void print_hottest_block_and_edge(const pathprof_profile *profile, size_t function)
{
    pathprof_block block, busiest = {0};
    for (size_t i = 0; pathprof_get_block(profile, function, i, &block); i++)
        if (block.count.value > busiest.count.value)
            busiest = block;
    if (busiest.line)
        printf("  %s:%" PRIu32 " ran %" PRIu64 " times\n", busiest.file, busiest.line, busiest.count.value);
    pathprof_edge edge, heaviest = {0};
    for (size_t i = 0; pathprof_get_edge(profile, function, i, &edge); i++)
        if (edge.count.value > heaviest.count.value)
            heaviest = edge;
    if (heaviest.count.value)
        printf("  edge %" PRIu32 " -> %" PRIu32 " was taken %" PRIu64 " times\n", heaviest.from, heaviest.to,
               heaviest.count.value);
}

int main(int argc, char **argv)
{
    if (argc < 3) {
        fprintf(stderr, "usage: hottest MODULE PROFILE...\n");
        return 2;
    }
    pathprof_error error;
    pathprof_profile *profile =
        pathprof_open(argv[1], (const char *const *)argv + 2, (size_t)argc - 2, PATHPROF_DETAILS, &error);
    if (!profile) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (size_t i = 0; pathprof_get_note(profile, i); i++)
        fprintf(stderr, "note: %s\n", pathprof_get_note(profile, i));
    pathprof_run run;
    for (size_t i = 0; pathprof_get_run(profile, i, &run); i++)
        printf("%s: %s\n", run.left_out ? "left out" : "run", run.command);
    pathprof_function function;
    for (size_t i = 0, next_path = 0; pathprof_get_function(profile, i, &function); i++) {
        if (!function.calls.value)
            continue;
        printf("%s: %" PRIu64 " calls\n", function.name, function.calls.value);
        print_hottest_path(profile, i, &next_path);
        print_hottest_block_and_edge(profile, i);
    }
    pathprof_close(profile);
    return 0;
}
