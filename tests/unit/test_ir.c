/* The IR printer on modules that no compiler writes, and on several threads. Its text is tested in tests/cli/ir.sh. */
#include "bitcode/print/printer.h"
#include "profiles.h"

static const char *const fixtures[] = {SOURCE_TREE "/tests/files/ir/old.bc", SOURCE_TREE "/tests/files/ir/new.bc"};

static Module *open_fixture(size_t index)
{
    Input *input = input_open(arena, fixtures[index], &error);
    assert_succeeds(input);
    Module *module = module_open(arena, input, &error);
    assert_succeeds(module);
    return module;
}

/* Returns the text with a final NUL, or null. */
static const char *print(Arena *room, const Module *module)
{
    const Metadata *metadata = metadata_index(room, module, &error);
    IrPrinter *printer = metadata ? ir_printer_new(room, pool_new(room, 1), metadata, &error) : nullptr;
    Writer out = writer_to_memory(room);
    if (!printer || !ir_write_module(printer, nullptr, &out, &error))
        return nullptr;
    put_char(&out, '\0');
    return out.data;
}

/* Only for a module with no bodies, whose values would be renumbered. */
static ValueId add_initializer(Module *module, Constant constant)
{
    VEC_PUSH(arena, module->constants) = constant;
    return module->globals.items[0].value = module_value_count(module) - 1;
}

static Module *open_without_bodies()
{
    Module *module = open_fixture(1);
    for (size_t i = 0; i < module->globals.count; i++)
        module->globals.items[i].defines = NONE;
    return module;
}

static TypeId find_type(const Module *module, TypeKind kind)
{
    TypeId id = 0;
    while (module->types.items[id].kind != kind)
        id++;
    return id;
}

static ValueId add_sum(Module *module, uint64_t left, uint64_t right)
{
    const uint64_t operands[] = {BINARY_ADD, left, right};
    return add_initializer(module, (Constant){CONSTANT_BINARY, find_type(module, TYPE_INTEGER), COUNT_OF(operands),
                                              .operands = COPY_ARRAY(arena, operands, COUNT_OF(operands))});
}

START_TEST(refuses_a_circular_constant)
{
    Module *module = open_without_bodies();
    add_sum(module, 0, module_value_count(module));
    assert_fails_with(print(arena, module), "@numbers: a type, constant or node contains itself");
}
END_TEST

START_TEST(refuses_a_missing_value)
{
    Module *module = open_without_bodies();
    add_sum(module, 0, UINT64_C(1) << 32);
    assert_fails_with(print(arena, module), "a value that does not exist");
}
END_TEST

START_TEST(refuses_a_constant_that_doubles)
{
    Module *module = open_without_bodies();
    for (ValueId i = 0, last = 0; i < 60; i++)
        last = add_sum(module, last, last);
    assert_fails_with(print(arena, module), "past the limit of 16 MiB");
}
END_TEST

START_TEST(refuses_a_type_that_doubles)
{
    enum { LEVELS = 60 };
    Module *module = open_without_bodies();
    TypeTable *types = &module->types;
    types->items = arena_grow(arena, COPY_ARRAY(arena, types->items, types->count + 1), types->count + 1,
                              types->count + 1 + LEVELS, sizeof(Type));
    for (int i = 0; i < LEVELS; i++, types->count++) {
        const TypeId members[] = {types->count - 1, types->count - 1};
        types->items[types->count + 1] = types->items[types->count];
        types->items[types->count] = (Type){TYPE_STRUCT, .member_count = 2, .members = COPY_ARRAY(arena, members, 2)};
    }
    assert_fails_with(print(arena, module), "past the limit of 16 MiB");
}
END_TEST

START_TEST(only_old_types_may_be_circular)
{
    Module *modules[] = {open_fixture(0), open_without_bodies()};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        Type *types = modules[i]->types.items;
        const TypeId array = types[modules[i]->globals.items[0].type].element;
        types[array].element = array;
    }
    const char *text = print(arena, modules[0]);
    assert_succeeds(text);
    ck_assert_ptr_nonnull(strstr(text, "constant [6 x \\1] "));
    assert_fails_with(print(arena, modules[1]), "a type contains itself");
}
END_TEST

START_TEST(writes_a_huge_integer_in_hexadecimal)
{
    enum { WORDS = 65 };
    Module *module = open_without_bodies();
    const TypeId type = find_type(module, TYPE_INTEGER);
    module->types.items[type].size = 64 * WORDS;
    uint64_t *words = NEW_ARRAY(arena, uint64_t, WORDS);
    words[WORDS - 1] = 0xabc;
    add_initializer(module, (Constant){CONSTANT_WIDE_INTEGER, type, WORDS, .operands = words});
    const char *text = print(arena, module);
    assert_succeeds(text);
    ck_assert_ptr_nonnull(strstr(text, " u0x0000000000000ABC0000"));
}
END_TEST

static bool is_printable(const char *text)
{
    while ((*text >= ' ' && *text <= '~') || *text == '\n')
        text++;
    return !*text;
}

START_TEST(any_flipped_bit_gives_clean_text_or_an_error)
{
    const Bytes sound = open_fixture((size_t)_i)->stream.bytes;
    uint8_t *bytes = COPY_ARRAY(arena, sound.data, sound.size);
    size_t faults = 0;
    for (size_t bit = 0; bit < 8 * sound.size; bit += 3) {
        Arena *room = arena_new(arena);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        const Module *module = module_open(room, input_from_memory(room, "x.bc", (Bytes){bytes, sound.size}), &error);
        const char *text = module ? print(room, module) : nullptr;
        faults += text ? !is_printable(text) : !text_starts_with(text_of(error.message), "x.bc: ");
        bytes[bit / 8] = sound.data[bit / 8];
        arena_free(room);
    }
    ck_assert_uint_eq(faults, 0);
}
END_TEST

static Text write_code(const Writer *bitcode, unsigned jobs, const CodeRequest *request)
{
    Program *program = module_program_open(arena, input_of_writer(bitcode), pool_new(arena, jobs), &error);
    Writer out = writer_to_memory(arena);
    assert_succeeds(program && program_write_code(program, request, &out, &error));
    return writer_text(&out);
}

static void assert_threads_change_nothing(const Writer *bitcode, const CodeRequest *request)
{
    const Text alone = write_code(bitcode, 1, request);
    ck_assert_uint_gt(alone.length, 500000);
    ck_assert(text_equal(write_code(bitcode, 4, request), alone));
}

START_TEST(threads_print_a_large_module_in_order)
{
    Writer bitcode = writer_to_memory(arena);
    put_random_module(&bitcode, 400, 100);
    assert_threads_change_nothing(&bitcode, &(CodeRequest){.is_whole = true});
}
END_TEST

/* Real bodies leave holes for metadata and attributes. Zeros after a small module make it count as large. */
START_TEST(threads_fill_holes_in_order)
{
    enum { REPEATS = 600, PADDING = 1 << 20 };
    const char *path = _i ? "tests/files/throws-3.3/program.path.bc" : "samples/squeeze/program.bc";
    const Module *module = module_open(arena, input_of_file(path), &error);
    assert_succeeds(module);
    Writer bitcode = writer_to_memory(arena);
    put_bytes(&bitcode, module->stream.bytes.data, module->stream.bytes.size);
    put_repeated(&bitcode, 0, PADDING);
    uint32_t functions[REPEATS];
    for (uint32_t i = 0; i < REPEATS; i++)
        functions[i] = i % module->definitions.count;
    assert_threads_change_nothing(&bitcode, &(CodeRequest){.functions = functions, .count = REPEATS});
}
END_TEST

START_TEST(a_block_s_code_has_a_label_and_lines_without_debug_calls)
{
    Program *program = program_of_input(input_of_file("samples/squeeze/program.bc"));
    assert_succeeds(program && program_load(program, nullptr, 0, LOAD_GRAPHS, &error));
    const BlockCode *blocks = nullptr;
    const CodeRequest request = {.functions = &program->main, .count = 1, .blocks = &blocks};
    assert_succeeds(program_write_code(program, &request, nullptr, &error));
    const Graph *graph = program->functions[program->main].graph;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        ck_assert(text_starts_with(blocks[block].label, "%"));
        ck_assert_uint_eq(blocks[block].lines.count, graph->blocks[block].instructions);
    }
    assert_text(blocks[0].lines.items[0], "  %1 = alloca i32, align 4");
}
END_TEST

void ir_tests(TCase *tests)
{
    tcase_add_test(tests, threads_print_a_large_module_in_order);
    tcase_add_loop_test(tests, threads_fill_holes_in_order, 0, 2);
    tcase_add_test(tests, a_block_s_code_has_a_label_and_lines_without_debug_calls);
    tcase_add_test(tests, refuses_a_circular_constant);
    tcase_add_test(tests, refuses_a_missing_value);
    tcase_add_test(tests, refuses_a_constant_that_doubles);
    tcase_add_test(tests, refuses_a_type_that_doubles);
    tcase_add_test(tests, only_old_types_may_be_circular);
    tcase_add_test(tests, writes_a_huge_integer_in_hexadecimal);
    tcase_add_loop_test(tests, any_flipped_bit_gives_clean_text_or_an_error, 0, COUNT_OF(fixtures));
}
