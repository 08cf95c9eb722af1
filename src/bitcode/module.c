#include "bitcode/module.h"

#include "base/bytes.h"
#include "bitcode/codes.h"

enum {
    CODE_VERSION = 1,
    CODE_TRIPLE,
    CODE_DATA_LAYOUT,
    CODE_ASSEMBLY,
    CODE_SECTION,
    CODE_LIBRARY,
    CODE_COLLECTOR = 11
};
enum { WRAPPER_MAGIC = 0x0b17c0de, FUNCTION_OPERANDS_OF_3_6 = 14, MOST_GLOBALS = 1 << 24 };

typedef struct {
    Module *module;
    BitReader reader;
    BitBlock block;
    size_t bodies_seen;
    BlockPlace block_10, type_names;
} Parser;

/* Later releases add operands at the end, so a missing one is 0. */
static uint32_t operand(const BitReader *reader, size_t index)
{
    return index < reader->operands.count ? (uint32_t)reader->operands.items[index] : 0;
}

static Global read_variable(const BitReader *reader)
{
    return (Global){.is_constant = operand(reader, 1),
                    .value = operand(reader, 2) - 1,
                    .linkage = (uint8_t)operand(reader, 3),
                    .alignment = (uint8_t)operand(reader, 4),
                    .section = operand(reader, 5),
                    .visibility = (uint8_t)operand(reader, 6),
                    .thread_local_mode = (uint8_t)operand(reader, 7),
                    .has_unnamed_address = operand(reader, 8),
                    .is_externally_initialized = operand(reader, 9)};
}

static Global read_function(const BitReader *reader)
{
    return (Global){.value = NONE,
                    .convention = operand(reader, 1),
                    .linkage = (uint8_t)operand(reader, 3),
                    .attributes = operand(reader, 4),
                    .alignment = (uint8_t)operand(reader, 5),
                    .section = operand(reader, 6),
                    .visibility = (uint8_t)operand(reader, 7),
                    .collector = operand(reader, 8),
                    .has_unnamed_address = operand(reader, 9)};
}

static Global read_alias(const BitReader *reader)
{
    return (Global){
        .value = operand(reader, 1), .linkage = (uint8_t)operand(reader, 2), .visibility = (uint8_t)operand(reader, 3)};
}

/* Block 10 is the type table unless block 17 comes, so it waits until something needs types. */
static void require_types(Parser *parser)
{
    Module *module = parser->module;
    if (module->types.items)
        return;
    BitReader reader = {.stream = &module->stream, .arena = parser->reader.arena};
    if (parser->block_10.end)
        types_read(&module->types, &reader, parser->block_10);
    else
        bit_block_damaged(&parser->block, "the type table is missing");
    if (reader.problem)
        parser->reader = reader;
}

static void add_global(Parser *parser)
{
    Module *module = parser->module;
    const BitReader *reader = &parser->reader;
    require_types(parser);
    if (reader->problem)
        return;
    const GlobalKind kind = (GlobalKind)reader->code;
    Global global = (kind == GLOBAL_VARIABLE   ? read_variable
                     : kind == GLOBAL_FUNCTION ? read_function
                                               : read_alias)(reader);
    global.kind = (uint8_t)kind;
    global.type = type_checked(&module->types, operand(reader, 0));
    global.defines = NONE;
    const Type *pointer = &module->types.items[global.type];
    if (kind == GLOBAL_FUNCTION && reader->operands.count >= FUNCTION_OPERANDS_OF_3_6)
        bit_block_unsupported(&parser->block, TOO_NEW);
    if (module->globals.count == MOST_GLOBALS)
        bit_block_unsupported(&parser->block, "the module is past the limit of 16,777,216 globals");
    if (reader->operands.count < 3 || module->constant_blocks.count || pointer->kind != TYPE_POINTER ||
        (kind == GLOBAL_FUNCTION && module->types.items[pointer->element].kind != TYPE_FUNCTION))
        bit_block_damaged(&parser->block, "a global is malformed");
    if (kind == GLOBAL_FUNCTION && !operand(reader, 2)) {
        global.defines = (uint32_t)module->definitions.count;
        VEC_PUSH(reader->arena, module->definitions) = (Definition){.global = (ValueId)module->globals.count};
    }
    VEC_PUSH(reader->arena, module->globals) = global;
}

static Text *text_field(Module *module, const BitReader *reader)
{
    switch (reader->code) {
    case CODE_TRIPLE:
        return &module->triple;
    case CODE_DATA_LAYOUT:
        return &module->data_layout;
    case CODE_ASSEMBLY:
        return &module->inline_assembly;
    case CODE_SECTION:
        return &VEC_PUSH(reader->arena, module->sections);
    case CODE_LIBRARY:
        return &VEC_PUSH(reader->arena, module->libraries);
    case CODE_COLLECTOR:
        return &VEC_PUSH(reader->arena, module->collectors);
    default:
        return NULL;
    }
}

static void read_record(Parser *parser)
{
    const BitReader *reader = &parser->reader;
    Text *text = text_field(parser->module, reader);
    if (text) {
        *text = bit_reader_text(reader, 0, reader->arena);
    } else if (reader->code >= GLOBAL_VARIABLE && reader->code <= GLOBAL_ALIAS) {
        add_global(parser);
    } else if (reader->code == CODE_VERSION) {
        parser->module->relative_operands = operand(reader, 0);
        if (operand(reader, 0) > 1)
            bit_block_unsupported(&parser->block, TOO_NEW);
    }
}

static void read_nested_block(Parser *parser, BlockPlace place)
{
    Module *module = parser->module;
    BitReader *reader = &parser->reader;
    switch (place.id) {
    case BLOCK_INFO:
        bitstream_read_block_info(&module->stream, reader, place);
        break;
    case BLOCK_ATTRIBUTES:
        module->attributes = place;
        break;
    case BLOCK_OLD_TYPES:
        parser->block_10 = place;
        break;
    case BLOCK_TYPES:
        if (module->types.items)
            bit_block_damaged(&parser->block, "there are two type tables");
        else
            types_read(&module->types, reader, place);
        break;
    case BLOCK_TYPE_NAMES:
        parser->type_names = place;
        break;
    case BLOCK_SYMBOLS:
        module->symbols = place;
        break;
    case BLOCK_CONSTANTS:
        VEC_PUSH(reader->arena, module->constant_blocks) = place;
        break;
    case BLOCK_METADATA:
        VEC_PUSH(reader->arena, module->metadata) = place;
        break;
    case BLOCK_FUNCTION:
        if (parser->bodies_seen < module->definitions.count)
            module->definitions.items[parser->bodies_seen++].body = place;
        else
            bit_block_damaged(&parser->block, "a body belongs to no function");
        break;
    default:
        break;
    }
}

static void read_symbols(Module *module, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    while (bit_block_next_record(&block)) {
        if (reader->code != SYMBOL_OF_VALUE)
            continue;
        if (!reader->operands.count || !module_global(module, reader->operands.items[0])) {
            bit_block_damaged(&block, "a name belongs to a global that does not exist");
            break;
        }
        Global *global = &module->globals.items[operand(reader, 0)];
        global->name = bit_reader_text(reader, 1, reader->arena);
        if (text_is(global->name, "llvm.dbg.stoppoint"))
            module->stop_point = operand(reader, 0);
    }
}

static void read_module(Parser *parser, BlockPlace place)
{
    Module *module = parser->module;
    parser->block = bit_block_open(&parser->reader, place);
    for (EntryKind kind; (kind = bit_block_next(&parser->block));) {
        if (kind == ENTRY_BLOCK)
            read_nested_block(parser, parser->reader.child);
        else
            read_record(parser);
    }
    require_types(parser);
    if (parser->bodies_seen < module->definitions.count)
        bit_block_damaged(&parser->block, "a function's body is missing");
    if (!module->types.is_old)
        module->attribute_groups = parser->block_10;
    if (parser->type_names.end)
        types_read_names(&module->types, &parser->reader, parser->type_names);
}

static bool refuse_identified(BitReader *reader, Error *error)
{
    BitBlock block = bit_block_open(reader, reader->child);
    Text producer = bit_block_next_record(&block) ? bit_reader_text(reader, 0, reader->arena) : text_of("3.8 or later");
    if (text_starts_with(producer, "LLVM"))
        producer = (Text){producer.data + 4, producer.length - 4};
    return FAIL(error, STATUS_UNSUPPORTED, "%s: this bitcode is too new, from LLVM %.*s; " TOO_NEW_ADVICE,
                reader->stream->name, TEXT_ARGS(producer));
}

static bool unwrap(Bitstream *stream, Error *error)
{
    Cursor cursor = {.bytes = stream->bytes};
    if (cursor_u32(&cursor) == WRAPPER_MAGIC) {
        cursor_u32(&cursor);
        const uint32_t offset = cursor_u32(&cursor), size = cursor_u32(&cursor);
        if (cursor.overrun || (uint64_t)offset + size > stream->bytes.size)
            return FAIL(error, STATUS_DAMAGED,
                        "%s: offset %zu: the file is truncated: its macOS wrapper promises more; copy it again",
                        stream->name, stream->bytes.size);
        stream->bytes = (Bytes){stream->bytes.data + offset, size};
        stream->file_offset = offset;
    }
    if (stream->bytes.size < 4 || memcmp(stream->bytes.data, "BC\xc0\xde", 4) != 0)
        return FAIL(error, STATUS_DAMAGED, "%s: offset %u: no bitcode starts here; give the program's .bc file",
                    stream->name, (unsigned)stream->file_offset);
    return true;
}

Module *module_begin(Arena *arena, Input *input, Error *error)
{
    Module *module = NEW(arena, Module);
    module->stream.name = input_name(input);
    module->stop_point = NONE;
    if (!input_read_whole(input, MODULE_SIZE_LIMIT, &module->stream.bytes, error) || !unwrap(&module->stream, error))
        return NULL;
    Parser parser = {.module = module, .reader = {.stream = &module->stream, .arena = arena}};
    BitBlock top = bit_block_top(&parser.reader);
    const BlockPlace *first = &parser.reader.child;
    if (module->stream.bytes.size < 12)
        bit_block_damaged(&top, "the file is truncated");
    if (bit_block_next(&top) != ENTRY_BLOCK || (first->id != BLOCK_MODULE && first->id != BLOCK_TYPE_NAMES))
        bit_block_damaged(&top, "it holds no module");
    else if (first->id == BLOCK_MODULE)
        read_module(&parser, *first);
    else if (!refuse_identified(&parser.reader, error))
        return NULL;
    return bit_reader_check(&parser.reader, error) ? module : NULL;
}

bool module_read_part(Arena *arena, Module *module, ModulePart part, Error *error)
{
    BitReader reader = {.stream = &module->stream, .arena = arena};
    if (part == MODULE_SYMBOLS && module->symbols.end)
        read_symbols(module, &reader, module->symbols);
    for (size_t i = 0; part == MODULE_CONSTANTS && i < module->constant_blocks.count; i++)
        constants_read(&module->constants, &module->types, &reader, module->constant_blocks.items[i], arena);
    return bit_reader_check(&reader, error);
}

Module *module_open(Arena *arena, Input *input, Error *error)
{
    Module *module = module_begin(arena, input, error);
    for (ModulePart part = 0; module && part < MODULE_PART_COUNT; part++)
        if (!module_read_part(arena, module, part, error))
            return NULL;
    return module;
}
