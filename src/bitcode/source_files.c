#include "bitcode/source_files.h"

enum {
    TAG_LEXICAL_BLOCK = 0x0b,
    TAG_COMPILE_UNIT = 0x11,
    TAG_FILE = 0x29,
    TAG_SUBPROGRAM = 0x2e,
    TAG_NAMESPACE = 0x39
};
enum { FIELDS_KEPT = 7, DEEPEST_SCOPE = 1024 };

/* The start of a metadata node. Debug nodes are told apart by shape, because 3.1 to 3.5 share a version number. */
typedef struct {
    size_t count;
    uint32_t tag;                 /* 0 if it has none */
    uint64_t fields[FIELDS_KEPT]; /* metadata IDs; UINT64_MAX for anything else */
} Node;

static Node read_node(SourceFiles *sources, uint64_t id)
{
    const Module *module = sources->metadata->module;
    const MetadataEntry entry = metadata_read(sources->metadata, &sources->reader, id);
    Node node = {.count = entry.kind == METADATA_NODE ? entry.count / 2 : 0};
    for (size_t i = 0; i < FIELDS_KEPT; i++) {
        const TypeId type = i < node.count ? type_checked(&module->types, entry.operands[2 * i]) : module->types.count;
        const TypeKind kind = module->types.items[type].kind;
        uint64_t tag;
        node.fields[i] = kind == TYPE_METADATA ? entry.operands[2 * i + 1] : UINT64_MAX;
        if (!i && kind == TYPE_INTEGER && constant_integer(module_constant(module, entry.operands[1]), &tag))
            node.tag = tag & 0xffff;
    }
    return node;
}

static Text read_string(SourceFiles *sources, uint64_t id)
{
    const bool is_string = metadata_read(sources->metadata, &sources->reader, id).kind == METADATA_STRING;
    return is_string ? bit_reader_text(&sources->reader, 0, sources->arena) : (Text){};
}

static SourceFile file_at(SourceFiles *sources, const Node *node, size_t field)
{
    const Text name = read_string(sources, node->fields[field]);
    return (SourceFile){.name = name, .directory = read_string(sources, node->fields[field + 1])};
}

static uint64_t next_towards_file(const Node *node)
{
    if (node->tag == TAG_SUBPROGRAM)
        return node->fields[6];
    if (node->tag == TAG_NAMESPACE)
        return node->fields[3];
    if (node->tag != TAG_LEXICAL_BLOCK)
        return UINT64_MAX;
    if (node->count == 3) /* the short form, which only changes the file */
        return node->fields[2];
    /* Before 2.8 a lexical block has no file of its own, only the scope around it. */
    return node->fields[4] != UINT64_MAX ? node->fields[4] : node->fields[1];
}

static uint32_t add_file(SourceFiles *sources, SourceFile file)
{
    if (!file.name.length)
        file.name = text_of("?");
    const char *directory = file.directory.length && file.name.data[0] != '/' ? file.directory.data : "";
    const uint32_t index =
        text_set_add(sources->arena, &sources->keys, text_format(sources->arena, "%s/%s", directory, file.name.data));
    if (index == sources->files.count)
        VEC_PUSH(sources->arena, sources->files) = file;
    return index;
}

/* From 3.3 on, every scope points to a pair of a name and a folder. */
static uint32_t file_of_pair(SourceFiles *sources, uint64_t id, const Node *pair)
{
    const uint32_t known = map_get(&sources->by_pair, id);
    if (known != NONE)
        return known;
    return map_get_or_put(sources->arena, &sources->by_pair, id, add_file(sources, file_at(sources, pair, 0)));
}

/* Every node on the way is remembered, so that most scopes take one step. */
static uint32_t file_of_node(SourceFiles *sources, uint64_t id, unsigned depth)
{
    const uint32_t known = map_get(&sources->by_scope, id + 1);
    if (known != NONE)
        return known;
    const Node node = read_node(sources, id);
    const Node pair = read_node(sources, sources->metadata->module->types.is_old ? UINT64_MAX : node.fields[1]);
    uint32_t file;
    if (!node.tag || depth == DEEPEST_SCOPE)
        file = add_file(sources, (SourceFile){});
    else if (pair.count == 2 && !pair.tag)
        file = file_of_pair(sources, node.fields[1], &pair);
    else if (node.tag == TAG_FILE || node.tag == TAG_COMPILE_UNIT)
        file = add_file(sources, file_at(sources, &node, node.tag == TAG_FILE ? 1 : 3));
    else
        file = file_of_node(sources, next_towards_file(&node), depth + 1);
    return map_get_or_put(sources->arena, &sources->by_scope, id + 1, file);
}

static const Constant *initializer_of(const Module *module, uint64_t value)
{
    const Global *global = module_global(module, value);
    return global ? module_constant(module, global->value) : nullptr;
}

static Text pointed_string(SourceFiles *sources, uint64_t pointer)
{
    const Module *module = sources->metadata->module;
    const Constant *address = module_constant(module, pointer);
    const Constant *string = constant_is_gep(address) ? initializer_of(module, address->operands[1]) : nullptr;
    if (!string || string->kind != CONSTANT_C_STRING)
        return (Text){};
    char *data = NEW_ARRAY(sources->arena, char, string->count + 1);
    for (size_t i = 0; i < string->count; i++)
        data[i] = (char)string->operands[i];
    return (Text){.data = data, .length = string->count};
}

static SourceFile file_of_unit(SourceFiles *sources, ValueId variable)
{
    const Constant *unit = initializer_of(sources->metadata->module, variable);
    if (!unit || unit->kind != CONSTANT_AGGREGATE || unit->count < 5)
        return (SourceFile){};
    return (SourceFile){.name = pointed_string(sources, unit->operands[3]),
                        .directory = pointed_string(sources, unit->operands[4])};
}

uint32_t source_files_find(SourceFiles *sources, uint32_t scope)
{
    const uint32_t known = map_get(&sources->by_scope, scope);
    if (known != NONE)
        return known;
    sources->reader.stream = &sources->metadata->module->stream;
    sources->reader.arena = sources->arena;
    if (!(scope & SCOPE_IS_GLOBAL))
        return file_of_node(sources, (uint64_t)scope - 1, 0);
    return map_get_or_put(sources->arena, &sources->by_scope, scope,
                          add_file(sources, file_of_unit(sources, scope & ~SCOPE_IS_GLOBAL)));
}
