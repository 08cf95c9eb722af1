#include "bitcode/print/state.h"
#include "bitcode/source_files.h"

enum { TAG_BITS = 16, VERSION_OF_2_9 = 9, OLDEST_VERSION_FOR_3_3 = 7 };

/* The tags that LLVM's debug information uses: DWARF's, then its own. */
static const char *const tags[] = {
    [0x01] = "array_type",
    [0x02] = "class_type",
    [0x04] = "enumeration_type",
    [0x05] = "formal_parameter",
    [0x08] = "imported_declaration",
    [0x0b] = "lexical_block",
    [0x0d] = "member",
    [0x0f] = "pointer_type",
    [0x10] = "reference_type",
    [0x11] = "compile_unit",
    [0x13] = "structure_type",
    [0x15] = "subroutine_type",
    [0x16] = "typedef",
    [0x17] = "union_type",
    [0x18] = "unspecified_parameters",
    [0x1c] = "inheritance",
    [0x1f] = "ptr_to_member_type",
    [0x21] = "subrange_type",
    [0x24] = "base_type",
    [0x26] = "const_type",
    [0x27] = "constant",
    [0x28] = "enumerator",
    [0x29] = "file_type",
    [0x2a] = "friend",
    [0x2e] = "subprogram",
    [0x2f] = "template_type_parameter",
    [0x30] = "template_value_parameter",
    [0x34] = "variable",
    [0x35] = "volatile_type",
    [0x37] = "restrict_type",
    [0x39] = "namespace",
    [0x3a] = "imported_module",
    [0x3b] = "unspecified_type",
    [0x42] = "rvalue_reference_type",
    [0x100] = "auto_variable",
    [0x101] = "arg_variable",
    [0x102] = "return_variable",
    [0x103] = "vector_type",
};

void ir_spell_attachment_kinds(IrPrinter *printer)
{
    const Metadata *metadata = printer->metadata;
    Writer *out = &printer->threads[0]->draft.text;
    words_start(&printer->kind_words, printer->arena, metadata->kinds.count);
    for (uint32_t i = 0; i < metadata->kinds.count; i++) {
        put_string(out, ", ");
        ir_put_metadata_name(out, metadata->kinds.items[i].name);
        put_char(out, ' ');
        words_take(&printer->kind_words, i, out, 0);
        map_get_or_put(printer->arena, &printer->kinds_by_id, metadata->kinds.items[i].id, i);
    }
}

static MetadataEntry read_entry(IrThread *thread, uint64_t id)
{
    const Metadata *metadata = thread->printer->metadata;
    const Body *body = thread->body;
    if (id < metadata_count(metadata) || !body)
        return metadata_read(metadata, &thread->reader, id);
    const uint64_t local =
        id - (body->first_local_metadata == NONE ? metadata_count(metadata) : body->first_local_metadata);
    if (local >= body->local_metadata.count)
        return (MetadataEntry){.kind = METADATA_MISSING};
    MetadataEntry entry = body->local_metadata.items[local];
    entry.kind = entry.kind == METADATA_NODE ? METADATA_LOCAL_NODE : entry.kind;
    return entry;
}

/* Keeps an entry's operands from being lost to the next read. Returns where they start. */
static size_t save_operands(IrThread *thread, MetadataEntry entry)
{
    const size_t first = thread->node_operands.count;
    VEC_RESERVE(thread->arena, thread->node_operands, entry.count + 1);
    for (size_t i = 0; i < entry.count; i++)
        thread->node_operands.items[thread->node_operands.count++] = entry.operands[i];
    return first;
}

static void put_node_body(IrThread *thread, MetadataEntry node)
{
    const TypeTable *table = &thread->printer->module->types;
    const size_t first = save_operands(thread, node);
    ir_put(thread, "!{");
    for (size_t i = 0; i + 1 < node.count && !thread->problem; i += 2) {
        const TypeKind kind = table->items[type_checked(table, thread->node_operands.items[first + i])].kind;
        const uint64_t value = thread->node_operands.items[first + i + 1];
        if (i)
            ir_put(thread, ", ");
        if (kind == TYPE_VOID) {
            ir_put(thread, "null");
        } else if (kind == TYPE_METADATA) {
            ir_put(thread, "metadata ");
            ir_put_metadata(thread, value);
        } else {
            ir_put_any_value(thread, value, true);
        }
    }
    ir_put(thread, "}");
    thread->node_operands.count = first;
}

static void put_string_entry(IrThread *thread, MetadataEntry string)
{
    ir_put(thread, "!\"");
    ir_put_characters(thread, string.operands, string.count);
    ir_put(thread, "\"");
}

void ir_put_metadata(IrThread *thread, uint64_t id)
{
    /* Outside a function all slots are final. */
    const NodeSlots *slots = &thread->printer->nodes;
    if (!thread->body && id < metadata_count(slots->metadata) &&
        slots->slot_of_item.items[id] < slots->item_of_slot.count) {
        ir_put(thread, "!");
        ir_put_number(thread, slots->slot_of_item.items[id]);
        return;
    }
    const bool is_node = metadata_kind(thread->printer->metadata, id) == METADATA_NODE;
    const MetadataEntry entry = is_node ? (MetadataEntry){.kind = METADATA_NODE} : read_entry(thread, id);
    if (is_node && thread->body) {
        ir_put(thread, "!");
        if (thread->printer->detail == IR_BRIEF)
            ir_put_number(thread, id);
        else
            ir_leave_hole(thread, HOLE_NODE)->id = (uint32_t)id;
    } else if (entry.kind != METADATA_STRING && entry.kind != METADATA_LOCAL_NODE) {
        ir_damaged(thread, "it uses metadata that does not exist");
    } else if (ir_descend(thread)) {
        (entry.kind == METADATA_STRING ? put_string_entry : put_node_body)(thread, entry);
        thread->depth--;
    }
}

void ir_put_attachments(IrThread *thread, uint32_t instruction)
{
    const Body *body = thread->body;
    const Location location = body->locations.items[instruction];
    if (location.scope && !(location.scope & SCOPE_IS_GLOBAL)) {
        ir_put(thread, ", !dbg !");
        ir_leave_hole(thread, HOLE_LOCATION)->location = location;
    }
    for (; thread->next_attachment < body->attachments.count; thread->next_attachment++) {
        const Attachment attachment = body->attachments.items[thread->next_attachment];
        if (attachment.instruction > instruction)
            break;
        const uint32_t kind = map_get(&thread->printer->kinds_by_id, attachment.kind);
        if (kind == NONE || attachment.instruction < instruction) {
            ir_damaged(thread, "a metadata attachment is malformed");
            break;
        }
        put_word(thread, &thread->printer->kind_words, kind);
        ir_put_metadata(thread, attachment.node);
    }
}

void ir_put_named_metadata(IrThread *thread, const NamedMetadata *named)
{
    const MetadataEntry list = metadata_read_named(thread->printer->metadata, named, &thread->reader);
    const size_t first = save_operands(thread, list);
    ir_put_metadata_name(&thread->draft.text, named->name);
    ir_put(thread, " = !{");
    for (size_t i = 0; i < list.count; i++) {
        const uint64_t id = thread->node_operands.items[first + i];
        ir_put(thread, i ? ", " : "");
        if ((uint32_t)id == NONE) /* how 2.7 stores a node that was deleted */
            ir_put(thread, "null");
        else
            ir_put_metadata(thread, id);
    }
    ir_put(thread, "}\n");
    thread->node_operands.count = first;
}

static void put_location(IrThread *thread, Location location)
{
    ir_put(thread, "!{i32 ");
    ir_put_number(thread, location.line);
    ir_put(thread, ", i32 ");
    ir_put_number(thread, location.column);
    ir_put(thread, ", metadata ");
    ir_put_metadata(thread, location.scope - 1);
    if (location.inlined_at) {
        ir_put(thread, ", metadata ");
        ir_put_metadata(thread, location.inlined_at - 1);
        ir_put(thread, "}");
    } else {
        ir_put(thread, ", null}");
    }
}

static const char *tag_of(const IrPrinter *printer, MetadataEntry node)
{
    const TypeTable *table = &printer->module->types;
    uint64_t first;
    if (node.count < 2 || table->items[type_checked(table, node.operands[0])].kind != TYPE_INTEGER ||
        !constant_integer(module_constant(printer->module, node.operands[1]), &first) || first > UINT32_MAX ||
        first >> TAG_BITS < (printer->is_old ? VERSION_OF_2_9 : OLDEST_VERSION_FOR_3_3))
        return nullptr;
    return (uint16_t)first < COUNT_OF(tags) ? tags[(uint16_t)first] : nullptr;
}

void ir_put_node_definition(IrThread *thread, uint32_t slot)
{
    const IrPrinter *printer = thread->printer;
    const uint32_t item = printer->nodes.item_of_slot.items[slot], stored = metadata_count(printer->metadata);
    const size_t start = thread->draft.text.length;
    ir_put(thread, "!");
    ir_put_number(thread, slot);
    ir_put(thread, " = metadata ");
    if (item >= stored) {
        put_location(thread, printer->nodes.locations.items[item - stored]);
    } else {
        const MetadataEntry node = read_entry(thread, item);
        const char *tag = tag_of(printer, node);
        put_node_body(thread, node);
        if (tag) {
            ir_pad_to_comment(thread, thread->draft.text.length - start);
            ir_put(thread, "; [ DW_TAG_");
            ir_put(thread, tag);
            ir_put(thread, " ]");
        }
    }
    ir_put(thread, "\n");
}
