#include "../support/bitcode_writer.h"
#include "profiles.h"

static const char *const modules[] = {
    "samples/squeeze/program.bc",
    "samples/throws/program.path.bc",
    "tests/files/switches-2.6/program.bc",
    "tests/files/switches-3.3/program.bc",
    "tests/files/throws-3.3/program.path.bc",
    "tests/files/odd/darwin-wrapper.bc",
    "tests/files/ir/old.bc",
    "tests/files/ir/new.bc",
    "tests/files/ir/2.5-purged.bc",
    "tests/files/ir/3.4.bc",
    "tests/files/ir/3.5.bc",
};

START_TEST(an_outline_agrees_with_the_whole_body)
{
    const Program *program = program_of_input(input_of_file(modules[_i]));
    assert_succeeds(program);
    const Module *module = module_reader_of(program)->module;
    BodyDecoder *outlines = body_decoder_new(arena, module), *wholes = body_decoder_new(arena, module);
    ck_assert_uint_gt(module->definitions.count, 0);
    for (uint32_t function = 0; function < module->definitions.count; function++) {
        const Body *outline = body_decode(outlines, function, BODY_OUTLINE, nullptr, &error);
        const Body *whole = body_decode(wholes, function, BODY_INSTRUCTIONS, nullptr, &error);
        assert_succeeds(outline && whole);
        ck_assert_uint_eq(outline->block_count, whole->block_count);
        ck_assert_uint_eq(outline->successors.count, whole->successors.count);
        for (size_t i = 0; i < whole->successors.count; i++)
            ck_assert_uint_eq(outline->successors.items[i], whole->successors.items[i]);
        for (const BodyBlock *block = whole->blocks.items; block < whole->blocks.items + whole->block_count; block++)
            ck_assert_uint_eq(outline->blocks.items[block - whole->blocks.items].size,
                              block[1].first_instruction - block->first_instruction);
    }
}
END_TEST

static void assert_same_instruction(const Body *skimmed, const Body *whole, uint32_t index)
{
    const Instruction *expected = &whole->instructions.items[index], *found = &skimmed->instructions.items[index];
    ck_assert_uint_eq(found->opcode, expected->opcode);
    ck_assert_uint_eq(found->result, expected->result);
    if (expected->opcode == OP_CALL || expected->opcode == OP_INVOKE)
        ck_assert_uint_eq(body_operands(skimmed, found)->id, body_operands(whole, expected)->id);
    if (expected->opcode <= OP_LAST_TERMINATOR)
        return;
    ck_assert_ptr_eq(body_expand(skimmed, index), found);
    ck_assert(found->variant == expected->variant && found->flags == expected->flags);
    ck_assert_uint_eq(found->operand_count, expected->operand_count);
    ck_assert_mem_eq(body_operands(skimmed, found), body_operands(whole, expected),
                     expected->operand_count * sizeof(Operand));
}

/* The C++ samples call through pointers, with and without a result. */
START_TEST(a_skimmed_body_expands_to_the_whole_one)
{
    const Module *module = module_open(arena, input_of_file(modules[_i]), &error);
    assert_succeeds(module);
    BodyDecoder *skims = body_decoder_new(arena, module), *wholes = body_decoder_new(arena, module);
    for (uint32_t function = 0; function < module->definitions.count; function++) {
        const Body *skimmed = body_decode(skims, function, BODY_OPCODES, nullptr, &error);
        const Body *whole = body_decode(wholes, function, BODY_INSTRUCTIONS, nullptr, &error);
        assert_succeeds(skimmed && whole);
        ck_assert_uint_eq(skimmed->instructions.count, whole->instructions.count);
        for (uint32_t i = 0; i < whole->instructions.count; i++)
            assert_same_instruction(skimmed, whole, i);
    }
}
END_TEST

/* The module is large enough for threads to open it and to decode its bodies. */
START_TEST(written_graphs_read_back)
{
    enum { FUNCTIONS = 300 };
    Writer bitcode = writer_to_memory(arena);
    Graph *const *written = put_random_module(&bitcode, FUNCTIONS, 300);
    ck_assert_uint_gt(bitcode.length, 1000000);
    Program *program = module_program_open(arena, input_of_writer(&bitcode), pool_new(arena, _i ? 4 : 1), &error);
    assert_succeeds(program && program_load(program, nullptr, 0, LOAD_DETAILS, &error));
    assert_text(program_name(program, 0), "f1");
    size_t differences = 0;
    for (size_t i = 0; i < FUNCTIONS; i++) {
        const Graph *read = program->functions[i].graph;
        ck_assert_uint_eq(read->edge_count, written[i]->edge_count);
        differences += read->edge_count && memcmp(read->edges, written[i]->edges, read->edge_count * sizeof(Edge)) != 0;
        for (uint32_t block = 0; block < read->block_count; block++)
            differences += read->blocks[block].instructions != written[i]->blocks[block].instructions;
    }
    ck_assert_uint_eq(differences, 0);
}
END_TEST

static const Program *load_graphs(const char *folder, const char *name)
{
    Program *program = program_of_input(input_of_file(text_format(arena, "tests/files/%s/%s", folder, name).data));
    assert_succeeds(program && program_load(program, nullptr, 0, LOAD_GRAPHS, &error));
    return program;
}

static const struct {
    const char *folder;
    uint32_t instructions;
    bool may_hide_blocks;
} recoveries[] = {
    {.folder = "squeeze-presplit", .instructions = 413},
    {.folder = "empty-blocks", .instructions = 27, .may_hide_blocks = true},
    {.folder = "shapes-O2", .instructions = 203},
    {.folder = "throws-3.3", .instructions = 247},
    {.folder = "quits-early", .instructions = 64},
    {.folder = "wide", .instructions = 1200},
};

START_TEST(a_path_instrumented_module_gives_the_original_graphs)
{
    const Program *original = load_graphs(recoveries[_i].folder, "program.bc");
    const Program *instrumented = load_graphs(recoveries[_i].folder, "program.path.bc");
    uint32_t instructions = 0;
    for (uint32_t function = 0; function < original->function_count; function++) {
        const Graph *expected = original->functions[function].graph, *found = instrumented->functions[function].graph;
        ck_assert_uint_eq(found->block_count, expected->block_count);
        ck_assert_mem_eq(found->blocks, expected->blocks, expected->block_count * sizeof(Block));
        ck_assert_mem_eq(found->edges, expected->edges, expected->edge_count * sizeof(Edge));
        for (uint32_t block = 0; block < found->block_count; block++)
            instructions += found->blocks[block].instructions;
    }
    ck_assert_uint_eq(instructions, recoveries[_i].instructions);
    ck_assert(module_may_hide_blocks(instrumented) == recoveries[_i].may_hide_blocks);
}
END_TEST

START_TEST(predicted_block_counters_are_left_out)
{
    const Program *program = load_graphs("predicted", "program.block.bc");
    ck_assert(program->is_instrumented);
    ck_assert_uint_eq(program->functions[0].graph->blocks[0].instructions, 1);
    ck_assert_uint_eq(program->functions[0].graph->blocks[1].instructions, 2);
}
END_TEST

START_TEST(every_truncation_is_refused)
{
    Bytes whole;
    assert_succeeds(input_read_whole(input_of_file("samples/collatz/program.bc"), MODULE_SIZE_LIMIT, &whole, &error));
    for (size_t size = 4; size < whole.size; size++)
        assert_fails_with(module_open(arena, input_from_memory(arena, "cut", (Bytes){whole.data, size}), &error),
                          "truncated");
}
END_TEST

START_TEST(a_branch_to_the_entry_or_to_nowhere_is_damage)
{
    Program *program = program_of_graph(graph_of_text(arena, _i ? "1 | 0" : "1 | 2", 1));
    assert_succeeds(program);
    assert_fails_with(program_load(program, nullptr, 0, LOAD_GRAPHS, &error), "damaged bitcode");
}
END_TEST

START_TEST(locations_lead_to_their_file)
{
    Program *program =
        program_of_input(input_of_file(_i ? "tests/files/switches-3.3/program.bc" : "samples/squeeze/program.bc"));
    assert_succeeds(program && program_load(program, nullptr, 0, LOAD_DETAILS, &error));
    ck_assert_uint_eq(program->lines.files.count, 1);
    assert_text(text_base_name(program_file(program, 0)->name), _i ? "switches.c" : "squeeze.c");
}
END_TEST

enum { VOID, I32, META, SIGNATURE, POINTER };
enum { NONE_CONSTANT = 1, FILE_TAG, UNIT_TAG, SUBPROGRAM_TAG, BLOCK_TAG, LINE_7 };
enum { NAME_A, NAME_B, FOLDER, UNIT_NODE, FILE_NODE, SUBPROGRAM_NODE, OLD_BLOCK_NODE, BLOCK_FILE_NODE, LOCATION_NODE };

/* A module of one function, up to where its body goes. Its scopes have the shapes of 2.7 and of 3.0. */
static size_t start_module_with_scopes(BitWriter *writer)
{
    const size_t module = enter_block(writer, BLOCK_MODULE);
    size_t block = enter_block(writer, BLOCK_OLD_TYPES);
    RECORD(writer, 2);
    RECORD(writer, 7, 32);
    RECORD(writer, 16);
    RECORD(writer, 9, 0, 0, VOID);
    RECORD(writer, 8, SIGNATURE, 0);
    end_block(writer, block);
    RECORD(writer, GLOBAL_FUNCTION, POINTER, 0, 0, 0, 0, 0, 0, 0);
    block = enter_block(writer, BLOCK_CONSTANTS);
    static const uint64_t integers[] = {0, 0x70029, 0x70011, 0x7002e, 0x7000b, 7};
    for (size_t i = 0; i < COUNT_OF(integers); i++)
        RECORD(writer, CONSTANT_INTEGER, 2 * integers[i]);
    end_block(writer, block);
    block = enter_block(writer, BLOCK_METADATA);
    put_text_record(writer, 1, NONE, text_of("a.c"));
    put_text_record(writer, 1, NONE, text_of("b.h"));
    put_text_record(writer, 1, NONE, text_of("/src"));
    RECORD(writer, 2, I32, UNIT_TAG, VOID, 0, VOID, 0, META, NAME_A, META, FOLDER);
    RECORD(writer, 2, I32, FILE_TAG, META, NAME_B, META, FOLDER, META, UNIT_NODE);
    RECORD(writer, 2, I32, SUBPROGRAM_TAG, VOID, 0, VOID, 0, VOID, 0, VOID, 0, VOID, 0, META, UNIT_NODE);
    RECORD(writer, 2, I32, BLOCK_TAG, META, SUBPROGRAM_NODE, I32, LINE_7, I32, NONE_CONSTANT);
    RECORD(writer, 2, I32, BLOCK_TAG, META, OLD_BLOCK_NODE, META, FILE_NODE);
    RECORD(writer, 2, I32, LINE_7, I32, NONE_CONSTANT, META, OLD_BLOCK_NODE, VOID, 0);
    put_text_record(writer, 6, 1, text_of("dbg"));
    end_block(writer, block);
    return module;
}

/* Loads a function of two blocks, in which `record` follows the first one's branch. */
static Program *load_with_record(const uint64_t *record, size_t count)
{
    BitWriter writer = bit_writer_new(arena);
    const size_t module = start_module_with_scopes(&writer), body = enter_block(&writer, BLOCK_FUNCTION);
    RECORD(&writer, 1, 2);
    RECORD(&writer, 11, 1);
    put_record(&writer, record, count);
    RECORD(&writer, 10);
    const size_t attachments = enter_block(&writer, BLOCK_ATTACHMENTS);
    RECORD(&writer, 7, 1, 1, LOCATION_NODE);
    end_block(&writer, attachments);
    end_block(&writer, body);
    end_block(&writer, module);
    Program *program = program_of_input(input_of_writer(&writer.bytes));
    return program && program_load(program, nullptr, 0, LOAD_DETAILS, &error) ? program : nullptr;
}

START_TEST(attached_locations_and_block_files_are_read)
{
    const Program *program = load_with_record((uint64_t[]){35, 9, 0, BLOCK_FILE_NODE + 1, 0}, 5);
    assert_succeeds(program);
    const BlockDetails *blocks = program->functions[0].details->blocks;
    ck_assert(blocks[0].place_count == 1 && blocks[0].places->source.line == 9);
    assert_text(program_file(program, blocks[0].places->source.file)->name, "b.h");
    ck_assert(blocks[1].place_count == 1 && blocks[1].places->source.line == 7);
    assert_text(program_file(program, blocks[1].places->source.file)->name, "a.c");
}
END_TEST

START_TEST(a_record_of_a_later_release_is_named)
{
    assert_fails_with(load_with_record((uint64_t[]){43, 0, 0}, 3), "LLVM 3.6 or 3.7");
}
END_TEST

void bitcode_tests(TCase *tests)
{
    tcase_add_test(tests, attached_locations_and_block_files_are_read);
    tcase_add_test(tests, a_record_of_a_later_release_is_named);
    tcase_add_loop_test(tests, an_outline_agrees_with_the_whole_body, 0, COUNT_OF(modules));
    tcase_add_loop_test(tests, a_skimmed_body_expands_to_the_whole_one, 0, COUNT_OF(modules));
    tcase_add_loop_test(tests, written_graphs_read_back, 0, 2);
    tcase_add_loop_test(tests, a_path_instrumented_module_gives_the_original_graphs, 0, COUNT_OF(recoveries));
    tcase_add_test(tests, predicted_block_counters_are_left_out);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_loop_test(tests, a_branch_to_the_entry_or_to_nowhere_is_damage, 0, 2);
    tcase_add_loop_test(tests, locations_lead_to_their_file, 0, 2);
}
