/* Writes a random module and the profiles of walks on it, as inputs that nothing was tuned to.
 *
 *   generate FOLDER FUNCTIONS BLOCKS SEED
 *
 * One function has BLOCKS blocks, and the others fewer: mostly a few, as in real programs. */
#include "../tests/support/synthetic.h"
#include "base/outfile.h"

#include <stdio.h>
#include <stdlib.h>

enum { LOOP_PERCENT = 6, MOST_CALLS = 40 };

static bool generate(void *context, Error *error)
{
    char *const *arguments = context;
    Arena *arena = arena_new(NULL), *scratch = arena_new(arena);
    const size_t count = strtoul(arguments[2], NULL, 10);
    const uint32_t largest = (uint32_t)strtoul(arguments[3], NULL, 10);
    Random random = {strtoul(arguments[4], NULL, 10)};
    Graph **graphs = NEW_ARRAY(arena, Graph *, count);
    Walks *walks = NEW_ARRAY(arena, Walks, count);
    for (size_t i = 0; i < count; i++) {
        const uint32_t bound = 2U << random_below(&random, 8), blocks = 1 + random_below(&random, bound);
        graphs[i] = graph_at_random(arena, &random, i ? MIN(blocks, largest) : largest, LOOP_PERCENT);
        walks[i].numbering = llvm_numbering_new(arena, graphs[i], false, scratch);
        for (uint32_t calls = !i || random_below(&random, 2) ? 1 + random_below(&random, MOST_CALLS) : 0; calls;
             calls--)
            walks_add(arena, &walks[i], &random);
        arena_reset(scratch);
    }
    static const char *const names[] = {"program.bc", "path.llvmprof.out", "edge.llvmprof.out"};
    bool done = true;
    for (size_t i = 0; done && i < COUNT_OF(names); i++) {
        OutFile *file = outfile_open(arena, text_format(arena, "%s/%s", arguments[1], names[i]).data, NULL, error);
        if (file && !i)
            put_module(&file->writer, graphs, count);
        else if (file)
            (i == 1 ? put_path_run : put_edge_run)(&file->writer, walks, count);
        done = file && outfile_commit(file, error);
    }
    arena_free(arena);
    return done;
}

int main(int count, char **arguments)
{
    Error error = {STATUS_USAGE, "usage: generate FOLDER FUNCTIONS BLOCKS SEED"};
    if (count == 5 && arena_guard(generate, arguments, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
