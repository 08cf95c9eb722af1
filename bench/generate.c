/* Writes a random module and the profiles of walks on it, as inputs that nothing was tuned to.
 *
 *   generate FOLDER FUNCTIONS BLOCKS SEED
 *   generate --vary PROFILE RUNS SEED
 *
 * One function has BLOCKS blocks, and the others fewer: mostly a few, as in real programs. The second form repeats a
 * path profile of one run on standard output, each time without a few of its functions, as other inputs would. */
#include "../tests/support/synthetic.h"
#include "base/bytes.h"
#include "base/input.h"
#include "base/outfile.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { LOOP_PERCENT = 6, MOST_CALLS = 40, LEFT_OUT_PERCENT = 3, LARGEST_PROFILE = 1 << 30 };

static bool generate(void *context, Error *error)
{
    char *const *arguments = context;
    Arena *arena = arena_new(nullptr), *scratch = arena_new(arena);
    const size_t count = strtoul(arguments[2], nullptr, 10);
    const uint32_t largest = (uint32_t)strtoul(arguments[3], nullptr, 10);
    Random random = {strtoul(arguments[4], nullptr, 10)};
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
        OutFile *file = outfile_open(arena, text_format(arena, "%s/%s", arguments[1], names[i]).data, nullptr, error);
        if (file && !i)
            put_module(&file->writer, graphs, count);
        else if (file)
            (i == 1 ? put_path_run : put_edge_run)(&file->writer, walks, count);
        done = file && outfile_commit(file, error);
    }
    arena_free(arena);
    return done;
}

static void put_varied_run(Writer *out, Writer *functions, Cursor cursor, Random *random)
{
    cursor_u32(&cursor);
    cursor_take(&cursor, (cursor_u32(&cursor) + UINT64_C(3)) / 4, 4);
    cursor_u32(&cursor);
    put_bytes(out, cursor.bytes.data, cursor.offset);
    uint32_t kept = 0;
    functions->length = 0;
    for (uint32_t left = cursor_u32(&cursor); left && !cursor.overrun; left--) {
        const size_t start = cursor.offset;
        cursor_u32(&cursor);
        cursor_take(&cursor, cursor_u32(&cursor), 8);
        if (random_below(random, 100) >= LEFT_OUT_PERCENT) {
            put_bytes(functions, cursor.bytes.data + start, cursor.offset - start);
            kept++;
        }
    }
    PUT_WORDS(out, kept);
    put_text(out, writer_text(functions));
}

static bool vary(void *context, Error *error)
{
    char *const *arguments = context;
    Arena *arena = arena_new(nullptr);
    Input *input = input_open(arena, arguments[2], error);
    Cursor cursor = {};
    bool done = input && input_read_whole(input, LARGEST_PROFILE, &cursor.bytes, error);
    Writer out = writer_to_descriptor(arena, STDOUT_FILENO), functions = writer_to_memory(arena);
    Random random = {strtoul(arguments[4], nullptr, 10)};
    for (size_t runs = strtoul(arguments[3], nullptr, 10); done && runs; runs--)
        put_varied_run(&out, &functions, cursor, &random);
    done = done && (writer_flush(&out) || FAIL(error, STATUS_SYSTEM, "cannot write the runs"));
    arena_free(arena);
    return done;
}

int main(int count, char **arguments)
{
    Error error = {.status = STATUS_USAGE,
                   .message = "usage: generate FOLDER FUNCTIONS BLOCKS SEED, or generate --vary PROFILE RUNS SEED"};
    if (count == 5 && arena_guard(strcmp(arguments[1], "--vary") ? generate : vary, arguments, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
