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
    Writer *out = &printer->lanes[0]->draft.text;
    words_start(&printer->kind_words, printer->arena, metadata->kinds.count);
    for (uint32_t i = 0; i < metadata->kinds.count; i++) {
        put_string(out, ", ");
        ir_put_metadata_name(out, metadata->kinds.items[i].name);
        put_char(out, ' ');
        words_take(&printer->kind_words, i, out, 0);
        map_get_or_put(printer->arena, &printer->kinds_by_id, metadata->kinds.items[i].id, i);
    }
}

static MetadataEntry read_entry(IrLane *lane, uint64_t id)
{
    const Metadata *metadata = lane->printer->metadata;
    const Body *body = lane->body;
    if (id < metadata_count(metadata) || !body)
        return metadata_read(metadata, &lane->reader, id);
    const uint64_t local =
        id - (body->first_local_metadata == NONE ? metadata_count(metadata) : body->first_local_metadata);
    if (local >= body->local_metadata.count)
        return (MetadataEntry){METADATA_MISSING};
    MetadataEntry entry = body->local_metadata.items[local];
    entry.kind = entry.kind == METADATA_NODE ? METADATA_LOCAL_NODE : entry.kind;
    return entry;
}

/* Keeps an entry's operands from being lost to the next read. Returns where they start. */
static size_t save_operands(IrLane *lane, MetadataEntry entry)
{
    const size_t first = lane->node_operands.count;
    VEC_RESERVE(lane->arena, lane->node_operands, entry.count + 1);
    for (size_t i = 0; i < entry.count; i++)
        lane->node_operands.items[lane->node_operands.count++] = entry.operands[i];
    return first;
}

static void put_node_body(IrLane *lane, MetadataEntry node)
{
    const TypeTable *table = &lane->printer->module->types;
    const size_t first = save_operands(lane, node);
    ir_put(lane, "!{");
    for (size_t i = 0; i + 1 < node.count && !lane->problem; i += 2) {
        const TypeKind kind = table->items[type_checked(table, lane->node_operands.items[first + i])].kind;
        const uint64_t value = lane->node_operands.items[first + i + 1];
        if (i)
            ir_put(lane, ", ");
        if (kind == TYPE_VOID) {
            ir_put(lane, "null");
        } else if (kind == TYPE_METADATA) {
            ir_put(lane, "metadata ");
            ir_put_metadata(lane, value);
        } else {
            ir_put_any_value(lane, value, true);
        }
    }
    ir_put(lane, "}");
    lane->node_operands.count = first;
}

static void put_string_entry(IrLane *lane, MetadataEntry string)
{
    ir_put(lane, "!\"");
    ir_put_characters(lane, string.operands, string.count);
    ir_put(lane, "\"");
}

void ir_put_metadata(IrLane *lane, uint64_t id)
{
    /* Outside a function all slots are final. */
    const NodeSlots *slots = &lane->printer->nodes;
    if (!lane->body && id < metadata_count(slots->metadata) &&
        slots->slot_of_item.items[id] < slots->item_of_slot.count) {
        ir_put(lane, "!");
        ir_put_number(lane, slots->slot_of_item.items[id]);
        return;
    }
    const bool is_known = id < metadata_count(lane->printer->metadata) && lane->is_node[id];
    const MetadataEntry entry = is_known ? (MetadataEntry){METADATA_NODE} : read_entry(lane, id);
    if (entry.kind == METADATA_NODE && lane->body) {
        lane->is_node[id] = true;
        ir_put(lane, "!");
        if (lane->printer->detail == IR_BRIEF)
            ir_put_number(lane, id);
        else
            ir_leave_hole(lane, HOLE_NODE)->id = (uint32_t)id;
    } else if (entry.kind != METADATA_STRING && entry.kind != METADATA_LOCAL_NODE) {
        ir_damaged(lane, "it uses metadata that does not exist");
    } else if (ir_descend(lane)) {
        (entry.kind == METADATA_STRING ? put_string_entry : put_node_body)(lane, entry);
        lane->depth--;
    }
}

void ir_put_attachments(IrLane *lane, uint32_t instruction)
{
    const Body *body = lane->body;
    const Location location = body->locations.items[instruction];
    if (location.scope && !(location.scope & SCOPE_IS_GLOBAL)) {
        ir_put(lane, ", !dbg !");
        ir_leave_hole(lane, HOLE_LOCATION)->location = location;
    }
    for (; lane->next_attachment < body->attachments.count; lane->next_attachment++) {
        const Attachment attachment = body->attachments.items[lane->next_attachment];
        if (attachment.instruction > instruction)
            break;
        const uint32_t kind = map_get(&lane->printer->kinds_by_id, attachment.kind);
        if (kind == NONE || attachment.instruction < instruction) {
            ir_damaged(lane, "a metadata attachment is malformed");
            break;
        }
        put_word(lane, &lane->printer->kind_words, kind);
        ir_put_metadata(lane, attachment.node);
    }
}

void ir_put_named_metadata(IrLane *lane, const NamedMetadata *named)
{
    const MetadataEntry list = metadata_read_named(named, &lane->reader);
    const size_t first = save_operands(lane, list);
    ir_put_metadata_name(&lane->draft.text, named->name);
    ir_put(lane, " = !{");
    for (size_t i = 0; i < list.count; i++) {
        const uint64_t id = lane->node_operands.items[first + i];
        ir_put(lane, i ? ", " : "");
        if ((uint32_t)id == NONE) /* how 2.7 stores a node that was deleted */
            ir_put(lane, "null");
        else
            ir_put_metadata(lane, id);
    }
    ir_put(lane, "}\n");
    lane->node_operands.count = first;
}

static void put_location(IrLane *lane, Location location)
{
    ir_put(lane, "!{i32 ");
    ir_put_number(lane, location.line);
    ir_put(lane, ", i32 ");
    ir_put_number(lane, location.column);
    ir_put(lane, ", metadata ");
    ir_put_metadata(lane, location.scope - 1);
    if (location.inlined_at) {
        ir_put(lane, ", metadata ");
        ir_put_metadata(lane, location.inlined_at - 1);
        ir_put(lane, "}");
    } else {
        ir_put(lane, ", null}");
    }
}

static const char *tag_of(const IrPrinter *printer, MetadataEntry node)
{
    const TypeTable *table = &printer->module->types;
    uint64_t first;
    if (node.count < 2 || table->items[type_checked(table, node.operands[0])].kind != TYPE_INTEGER ||
        !constant_integer(module_constant(printer->module, node.operands[1]), &first) || first > UINT32_MAX ||
        first >> TAG_BITS < (printer->is_old ? VERSION_OF_2_9 : OLDEST_VERSION_FOR_3_3))
        return NULL;
    return (uint16_t)first < COUNT_OF(tags) ? tags[(uint16_t)first] : NULL;
}

void ir_put_node_definition(IrLane *lane, uint32_t slot)
{
    const IrPrinter *printer = lane->printer;
    const uint32_t item = printer->nodes.item_of_slot.items[slot], stored = metadata_count(printer->metadata);
    const size_t start = lane->draft.text.length;
    ir_put(lane, "!");
    ir_put_number(lane, slot);
    ir_put(lane, " = metadata ");
    if (item >= stored) {
        put_location(lane, printer->nodes.locations.items[item - stored]);
    } else {
        const MetadataEntry node = read_entry(lane, item);
        const char *tag = tag_of(printer, node);
        put_node_body(lane, node);
        if (tag) {
            ir_pad_to_comment(lane, lane->draft.text.length - start);
            ir_put(lane, "; [ DW_TAG_");
            ir_put(lane, tag);
            ir_put(lane, " ]");
        }
    }
    ir_put(lane, "\n");
}
