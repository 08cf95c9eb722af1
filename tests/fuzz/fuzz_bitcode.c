/* Reads any bytes as bitcode, prints the module, and reports on a profile that is made up to fit it. */
#include "reports.h"

#include <assert.h>

static void put_word(Writer *out, uint64_t value)
{
    put_bytes(out, &(uint32_t){(uint32_t)value}, sizeof(uint32_t));
}

static void put_paths(Writer *out, const Program *program)
{
    enum { PATHS_EACH = 3 };
    put_word(out, PACKET_PATH);
    put_word(out, program->function_count);
    for (uint32_t function = 0; function < program->function_count; function++) {
        const uint64_t possible = program->functions[function].numberings[0]->possible;
        put_word(out, function + 1);
        put_word(out, PATHS_EACH);
        for (uint64_t i = 0; i < PATHS_EACH; i++) {
            put_word(out, scramble(function + i) % MAX(possible, 1));
            put_word(out, 1 + i);
        }
    }
}

static void put_counters(Writer *out, const Program *program, PacketType type)
{
    uint64_t count = 0;
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        count += type == PACKET_EDGE ? 1 + graph->edge_count : graph->block_count;
    }
    put_word(out, PACKET_ARGUMENTS);
    put_word(out, 0);
    put_word(out, type);
    put_word(out, count);
    for (uint64_t i = 0; i < count; i++)
        put_word(out, scramble(i) % 5);
}

/* Skimming may overlook damage, but must agree with the whole decoder on any body that this accepts. */
static void compare_decoders(Arena *arena, const Module *module)
{
    BodyDecoder *wholes = body_decoder_new(arena, module), *skims = body_decoder_new(arena, module);
    Error error;
    for (uint32_t function = 0; function < module->definitions.count; function++) {
        const Body *whole = body_decode(wholes, function, BODY_INSTRUCTIONS, nullptr, &error);
        const Body *skimmed = whole ? body_decode(skims, function, BODY_OPCODES, nullptr, &error) : nullptr;
        if (!whole)
            continue;
        assert(skimmed && skimmed->instructions.count == whole->instructions.count);
        assert(skimmed->successors.count == whole->successors.count);
        for (uint32_t i = 0; i < whole->instructions.count; i++) {
            const Instruction *expected = &whole->instructions.items[i], *found = &skimmed->instructions.items[i];
            if (found->opcode > OP_LAST_TERMINATOR)
                found = body_expand(skimmed, i);
            assert(found && found->opcode == expected->opcode && found->result == expected->result);
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(nullptr);
    Error error;
    Program *program =
        module_program_open(arena, input_from_memory(arena, "module", (Bytes){data, size}), pool_new(arena, 1), &error);
    Writer out = writer_to_memory(arena);
    if (program && program_number_all(program, false, &error)) {
        put_paths(&out, program);
        put_counters(&out, program, size & 4 ? PACKET_EDGE : PACKET_BLOCK);
        exercise_reports(arena, program, (Bytes){(const uint8_t *)out.data, out.length},
                         &(ProfileOptions){.force = true});
    }
    if (program) {
        program_write_code(program, &(CodeRequest){.is_whole = true}, &out, &error);
        compare_decoders(arena, module_reader_of(program)->module);
    }
    arena_free(arena);
    return 0;
}
