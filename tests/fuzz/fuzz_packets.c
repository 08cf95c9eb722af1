/* Reads any bytes as llvmprof.out: alone, and against modules of several shapes. */
#include "reports.h"

#include "files/dump.h"

#include <stdlib.h>

static const char *const modules[] = {
    SOURCE_TREE "/samples/squeeze/program.bc",     SOURCE_TREE "/samples/collatz/program.path.bc",
    SOURCE_TREE "/samples/throws/program.bc",      SOURCE_TREE "/tests/files/switches-2.6/program.bc",
    SOURCE_TREE "/tests/files/jumps/program.bc",   SOURCE_TREE "/tests/files/throws-3.3/program.bc",
    SOURCE_TREE "/tests/files/wrapped/program.bc", SOURCE_TREE "/tests/files/escapes/program.bc",
};

/* Packets are whole words, so the bytes beyond the last word choose the module and the options. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(nullptr);
    const unsigned choice = size % 4 ? data[size - 1] : 0;
    const Bytes bytes = {data, size - (size % 4 != 0)};
    const ProfileOptions options = {.keep_going = choice & 8, .force = choice & 16, .keeps_spread = choice & 32};
    Error error;
    Notes notes = {arena};
    Writer out = writer_to_memory(arena);
    dump_write(&(PacketReader){input_from_memory(arena, "profile", bytes), options.keep_going ? &notes : nullptr},
               nullptr, &out, &error);
    exercise_reports(arena, nullptr, bytes, &options);
    Input *input = input_open(arena, modules[choice % COUNT_OF(modules)], &error);
    Program *program = input ? module_program_open(arena, input, pool_new(arena, 1), &error) : nullptr;
    if (!program)
        abort();
    exercise_reports(arena, program, bytes, &options);
    arena_free(arena);
    return 0;
}
