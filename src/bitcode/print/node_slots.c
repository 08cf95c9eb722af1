/* Metadata nodes are numbered depth first, in order of use. A location counts as the node {line, column, scope,
 * inlined-at}, and is the same node as a stored one with those operands. */
#include "bitcode/print/state.h"

/* In place of a slot: a string, or a node that is printed where it is used. */
constexpr uint32_t NO_SLOT = NONE - 1;

enum { LINE_BITS = 24, COLUMN_BITS = 8 };

/* Returns the item that stands for the location, which is `item` unless it has one already. */
static uint32_t item_of_location(NodeSlots *slots, Location location, uint32_t item)
{
    /* No node has the scope 0, so that serves for those that do not exist. */
    uint32_t *map = &slots->map_of_scope[location.scope <= metadata_count(slots->metadata) ? location.scope : 0];
    if (!*map) {
        VEC_PUSH(slots->arena, slots->maps) = (Map){};
        *map = (uint32_t)slots->maps.count;
    }
    const uint64_t key = (uint64_t)location.inlined_at << 32 | location.line << COLUMN_BITS | location.column;
    return map_get_or_put(slots->arena, &slots->maps.items[*map - 1], key, item);
}

static bool is_location(const Module *module, MetadataEntry node, Location *location)
{
    uint64_t fields[4] = {};
    if (node.count != 2 * COUNT_OF(fields))
        return false;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const Type *type = &module->types.items[type_checked(&module->types, node.operands[2 * i])];
        const uint64_t value = node.operands[2 * i + 1];
        const bool is_reference = i >= 2;
        if (is_reference && type->kind == TYPE_METADATA && value < NO_SLOT)
            fields[i] = value + 1;
        else if (is_reference && type->kind != TYPE_VOID)
            return false;
        if (!is_reference && (type->kind != TYPE_INTEGER || type->size != 32 ||
                              !constant_integer(module_constant(module, value), &fields[i])))
            return false;
    }
    *location = (Location){.line = (uint32_t)fields[0],
                           .column = (uint32_t)fields[1],
                           .scope = (uint32_t)fields[2],
                           .inlined_at = (uint32_t)fields[3]};
    return fields[2] && !(fields[0] >> LINE_BITS) && !(fields[1] >> COLUMN_BITS);
}

static void give_slot(NodeSlots *slots, uint32_t item)
{
    slots->slot_of_item.items[item] = (uint32_t)slots->item_of_slot.count;
    VEC_PUSH(slots->arena, slots->item_of_slot) = item;
}

static void push_entry(NodeSlots *slots, uint64_t id)
{
    if (id < metadata_count(slots->metadata) && slots->slot_of_item.items[id] == NONE)
        VEC_PUSH(slots->arena, slots->pending) = (uint32_t)id;
}

static void visit_entry(NodeSlots *slots, uint32_t id)
{
    const Module *module = slots->metadata->module;
    uint32_t *slot_of = slots->slot_of_item.items;
    slot_of[id] = NO_SLOT;
    if (metadata_kind(slots->metadata, id) == METADATA_STRING)
        return;
    const MetadataEntry entry = metadata_read(slots->metadata, &slots->reader, id);
    if (entry.kind == METADATA_NODE) {
        Location location;
        const uint32_t item = is_location(module, entry, &location) ? item_of_location(slots, location, id) : id;
        if (slot_of[item] >= NO_SLOT)
            give_slot(slots, item);
        slot_of[id] = slot_of[item];
    }
    for (size_t i = entry.count / 2; i--;)
        if (module->types.items[type_checked(&module->types, entry.operands[2 * i])].kind == TYPE_METADATA)
            push_entry(slots, entry.operands[2 * i + 1]);
}

static void visit_pending(NodeSlots *slots)
{
    while (slots->pending.count) {
        const uint32_t id = slots->pending.items[--slots->pending.count];
        if (slots->slot_of_item.items[id] == NONE)
            visit_entry(slots, id);
    }
}

uint32_t node_slot(NodeSlots *slots, uint32_t id)
{
    push_entry(slots, id);
    visit_pending(slots);
    return slots->slot_of_item.items[id];
}

uint32_t location_slot(NodeSlots *slots, Location location)
{
    if (!memcmp(&location, &slots->last_location, sizeof location))
        return slots->last_slot;
    slots->last_location = location;
    /* LLVM has no room for larger numbers either. */
    location.line = location.line >> LINE_BITS ? 0 : location.line;
    location.column = location.column >> COLUMN_BITS ? 0 : location.column;
    const uint32_t item = item_of_location(slots, location, (uint32_t)slots->slot_of_item.count);
    if (item == slots->slot_of_item.count) {
        VEC_PUSH(slots->arena, slots->slot_of_item) = NONE;
        VEC_PUSH(slots->arena, slots->locations) = location;
    }
    if (slots->slot_of_item.items[item] == NONE) {
        give_slot(slots, item);
        push_entry(slots, (uint64_t)location.inlined_at - 1);
        push_entry(slots, (uint64_t)location.scope - 1);
        visit_pending(slots);
    }
    return slots->last_slot = slots->slot_of_item.items[item];
}

void node_slots_start(NodeSlots *slots, const Metadata *metadata)
{
    slots->metadata = metadata;
    slots->reader = (BitReader){.stream = &metadata->module->stream, .arena = slots->arena};
    slots->map_of_scope = NEW_ARRAY(slots->arena, uint32_t, (size_t)metadata_count(metadata) + 1);
    VEC_RESERVE(slots->arena, slots->slot_of_item, (size_t)metadata_count(metadata) + 1);
    while (slots->slot_of_item.count < metadata_count(metadata))
        slots->slot_of_item.items[slots->slot_of_item.count++] = NONE;
    for (size_t i = 0; i < slots->metadata->named.count; i++) {
        const MetadataEntry list = metadata_read_named(metadata, &slots->metadata->named.items[i], &slots->reader);
        for (size_t k = list.count; k--;)
            push_entry(slots, list.operands[k]);
        visit_pending(slots);
    }
}

void node_slots_truncate(NodeSlots *slots, size_t count)
{
    for (size_t i = 0; i < slots->slot_of_item.count; i++)
        if (slots->slot_of_item.items[i] >= count)
            slots->slot_of_item.items[i] = NONE;
    slots->item_of_slot.count = count;
    slots->last_location = (Location){};
}
