#include "bitcode/module.h"

#include "base/bytes.h"
#include "bitcode/codes.h"
#include "bitcode/metadata.h"

enum {
    CODE_VERSION = 1,
    CODE_TRIPLE,
    CODE_DATA_LAYOUT,
    CODE_ASSEMBLY,
    CODE_SECTION,
    CODE_LIBRARY,
    CODE_PURGE_VALUES = 10,
    CODE_COLLECTOR,
    CODE_COMDAT,
};
enum { WRAPPER_MAGIC = 0x0b17c0de, MOST_GLOBALS = 1 << 24 };

/* Nothing names the release before 3.8, but these releases each made a global's record longer. */
enum { FUNCTION_LENGTH_IN_3_4 = 11, FUNCTION_LENGTH_IN_3_5 = 13, FUNCTION_LENGTH_IN_3_6 = 14 };
enum { VARIABLE_LENGTH_IN_3_5 = 12, ALIAS_LENGTH_IN_3_5 = 7 };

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
                    .is_externally_initialized = operand(reader, 9),
                    .dll_storage = (uint8_t)operand(reader, 10),
                    .comdat = operand(reader, 11)};
}

static Global read_function(const BitReader *reader)
{
    return (Global){.convention = operand(reader, 1),
                    .linkage = (uint8_t)operand(reader, 3),
                    .attributes = operand(reader, 4),
                    .alignment = (uint8_t)operand(reader, 5),
                    .section = operand(reader, 6),
                    .visibility = (uint8_t)operand(reader, 7),
                    .collector = operand(reader, 8),
                    .has_unnamed_address = operand(reader, 9),
                    .value = operand(reader, 10) - 1,
                    .dll_storage = (uint8_t)operand(reader, 11),
                    .comdat = operand(reader, 12)};
}

static Global read_alias(const BitReader *reader)
{
    return (Global){.value = operand(reader, 1),
                    .linkage = (uint8_t)operand(reader, 2),
                    .visibility = (uint8_t)operand(reader, 3),
                    .dll_storage = (uint8_t)operand(reader, 4),
                    .thread_local_mode = (uint8_t)operand(reader, 5),
                    .has_unnamed_address = operand(reader, 6)};
}

static Global read_global(const BitReader *reader, GlobalKind kind)
{
    if (kind == GLOBAL_VARIABLE)
        return read_variable(reader);
    return kind == GLOBAL_FUNCTION ? read_function(reader) : read_alias(reader);
}

static Release least_release(GlobalKind kind, size_t length)
{
    static const uint8_t length_in_3_5[] = {[GLOBAL_VARIABLE] = VARIABLE_LENGTH_IN_3_5,
                                            [GLOBAL_FUNCTION] = FUNCTION_LENGTH_IN_3_5,
                                            [GLOBAL_ALIAS] = ALIAS_LENGTH_IN_3_5};
    if (length >= length_in_3_5[kind])
        return RELEASE_3_5;
    return kind == GLOBAL_FUNCTION && length >= FUNCTION_LENGTH_IN_3_4 ? RELEASE_3_4 : RELEASE_2_9;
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
    module->release = MAX(module->release, least_release(kind, reader->operands.count));
    Global global = read_global(reader, kind);
    global.kind = kind;
    global.type = type_checked(&module->types, operand(reader, 0));
    global.defines = NONE;
    const Type *pointer = &module->types.items[global.type];
    if (kind == GLOBAL_FUNCTION && reader->operands.count >= FUNCTION_LENGTH_IN_3_6)
        bit_block_unsupported(&parser->block, TOO_NEW);
    if (module->globals.count == MOST_GLOBALS)
        bit_block_unsupported(&parser->block, "the module is past the limit of 16,777,216 globals");
    if (reader->operands.count < 3 || module->constant_blocks.count || module->first_purged != NONE ||
        pointer->kind != TYPE_POINTER ||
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
        return nullptr;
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
    } else if (reader->code == CODE_COMDAT) {
        /* The name's length comes before it, cut to 8 bits, so the record's own is used. */
        VEC_PUSH(reader->arena, parser->module->comdats) =
            (Comdat){.name = bit_reader_text(reader, 2, reader->arena), .selection = operand(reader, 0)};
    } else if (reader->code == CODE_PURGE_VALUES) {
        parser->module->first_purged = operand(reader, 0);
        if (operand(reader, 0) < parser->module->globals.count)
            bit_block_damaged(&parser->block, "a global is purged from the values");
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

/* 2.6 lists each name of metadata among the symbols too, under the number of the module's last value. That is a
 * constant, or else a global, which has a name of its own. */
static bool names_metadata(const Module *module, Arena *arena, uint64_t value, Text name, TextSet *known)
{
    if (!module->types.is_old || !module->metadata.count || value + 1 < module->globals.count)
        return false;
    if (value >= module->globals.count)
        return true;
    if (!module->globals.items[value].name.length)
        return false;
    if (!known->texts.count) {
        text_set_add(arena, known, text_of(""));
        const Metadata *metadata = metadata_index(arena, module, &(Error){});
        for (size_t i = 0; metadata && i < metadata->named.count; i++)
            text_set_add(arena, known, metadata->named.items[i].name);
    }
    return text_set_find(known, name) != NONE;
}

static void read_symbols(Module *module, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    block.leaves_text = true;
    TextSet metadata_names = {};
    while (bit_block_next_record(&block)) {
        const uint64_t value = reader->operands.count ? reader->operands.items[0] : UINT64_MAX;
        const Text name = bit_reader_text(reader, 1, reader->arena);
        if (reader->code != SYMBOL_OF_VALUE || names_metadata(module, reader->arena, value, name, &metadata_names))
            continue;
        if (!module_global(module, value)) {
            bit_block_damaged(&block, "a name belongs to a global that does not exist");
            break;
        }
        module->globals.items[value].name = name;
        if (text_is(name, "llvm.dbg.stoppoint"))
            module->stop_point = (ValueId)value;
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
    if (module->types.is_old) {
        module->release = RELEASE_2_9;
    } else {
        module->release = MAX(module->release, RELEASE_3_3);
        module->attribute_groups = parser->block_10;
    }
    if (parser->type_names.end)
        types_read_names(&module->types, &parser->reader, parser->type_names);
}

static bool refuse_identified(BitReader *reader, Error *error)
{
    BitBlock block = bit_block_open(reader, reader->child);
    Text producer = bit_block_next_record(&block) ? bit_reader_text(reader, 0, reader->arena) : text_of("3.8 or later");
    if (text_starts_with(producer, "LLVM"))
        producer = (Text){.data = producer.data + 4, .length = producer.length - 4};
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
        stream->bytes = (Bytes){.data = stream->bytes.data + offset, .size = size};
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
    module->stop_point = module->first_purged = NONE;
    if (!input_read_whole(input, MODULE_SIZE_LIMIT, &module->stream.bytes, error) || !unwrap(&module->stream, error))
        return nullptr;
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
        return nullptr;
    return bit_reader_check(&parser.reader, error) ? module : nullptr;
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
            return nullptr;
    return module;
}
