#include "profiles.h"

static const char *const modules[] = {
    "samples/squeeze/program.bc",
    "samples/throws/program.path.bc",
    "tests/files/switches-2.6/program.bc",
    "tests/files/switches-3.3/program.bc",
    "tests/files/odd/darwin-wrapper.bc",
    "tests/files/ir/old.bc",
    "tests/files/ir/new.bc",
};

START_TEST(an_outline_agrees_with_the_whole_body)
{
    const Program *program = program_of_input(input_of_file(modules[_i]));
    assert_succeeds(program);
    const Module *module = program->module;
    BodyDecoder *outlines = body_decoder_new(arena, module), *wholes = body_decoder_new(arena, module);
    ck_assert_uint_gt(module->definitions.count, 0);
    for (uint32_t function = 0; function < module->definitions.count; function++) {
        const Body *outline = body_decode(outlines, function, BODY_OUTLINE, NULL, &error);
        const Body *whole = body_decode(wholes, function, BODY_INSTRUCTIONS, NULL, &error);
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

START_TEST(a_written_graph_reads_back)
{
    const Graph *written = graph_at_random(arena, &(Random){(uint64_t)_i}, 300, 20);
    Program *program = program_of_graph((Graph *)written);
    assert_succeeds(program && program_load(program, NULL, 0, LOAD_GRAPHS, &error));
    const Graph *read = program->functions[0].graph;
    assert_text(program_name(program, 0), "f1");
    ck_assert_uint_eq(read->edge_count, written->edge_count);
    ck_assert_mem_eq(read->edges, written->edges, read->edge_count * sizeof(Edge));
    for (uint32_t block = 0; block < read->block_count; block++)
        ck_assert_uint_eq(read->blocks[block].instructions, written->blocks[block].instructions);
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
    assert_fails_with(program_load(program, NULL, 0, LOAD_GRAPHS, &error), "damaged bitcode");
}
END_TEST

START_TEST(locations_lead_to_their_file)
{
    Program *program =
        program_of_input(input_of_file(_i ? "tests/files/switches-3.3/program.bc" : "samples/squeeze/program.bc"));
    assert_succeeds(program && program_load(program, NULL, 0, LOAD_DETAILS, &error));
    ck_assert_uint_eq(program->lines.files.files.count, 1);
    assert_text(text_base_name(program_file(program, 0)->name), _i ? "switches.c" : "squeeze.c");
}
END_TEST

void bitcode_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_outline_agrees_with_the_whole_body, 0, COUNT_OF(modules));
    tcase_add_loop_test(tests, a_written_graph_reads_back, 0, 3);
    tcase_add_test(tests, every_truncation_is_refused);
    tcase_add_loop_test(tests, a_branch_to_the_entry_or_to_nowhere_is_damage, 0, 2);
    tcase_add_loop_test(tests, locations_lead_to_their_file, 0, 2);
}
