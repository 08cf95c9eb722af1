#include "bitcode/print/state.h"

enum { BASE_LIMIT = 16 << 20, LIMIT_PER_BYTE = 1024 };
/* Each gives about 100 KB of text, which is worth a task and stays in the cache. */
enum { NODES_PER_ITEM = 1024, BITS_PER_ITEM = 128 * 1024 };

/* Item i prints functions[starts[i]] up to functions[starts[i + 1]]. */
typedef struct {
    IndexList functions, starts;
} FunctionItems;

IrPrinter *ir_printer_new(Arena *arena, Pool *pool, const Metadata *metadata, Error *error)
{
    const Module *module = metadata->module;
    const uint64_t limit = BASE_LIMIT + (uint64_t)LIMIT_PER_BYTE * module->stream.bytes.size;
    IrPrinter *printer = NEW(arena, IrPrinter);
    *printer = (IrPrinter){.arena = arena,
                           .pool = pool,
                           .module = module,
                           .metadata = metadata,
                           .attributes = attributes_read(arena, module, error),
                           .types = module->types.items,
                           .is_old = module->types.is_old,
                           .limit = (size_t)MIN(limit, SIZE_MAX),
                           .lanes = NEW_ARRAY(arena, IrLane *, pool_size(pool))};
    for (unsigned i = 0; i < pool_size(pool); i++)
        printer->lanes[i] = ir_lane_new(printer);
    if (!printer->attributes || !ir_spell_types(printer, error))
        return NULL;
    ir_spell_attributes(printer);
    ir_spell_attachment_kinds(printer);
    ir_spell_globals(printer);
    return ir_lane_check(printer->lanes[0], text_of("the constants"), 0, error) ? printer : NULL;
}

static Text name_of(const IrPrinter *printer, ValueId global)
{
    const Span span = printer->value_words.spans.items[global];
    return (Text){printer->value_words.text.data + span.start, span.length};
}

static BlockPlace body_of(const Module *module, ValueId function)
{
    const uint32_t defines = module->globals.items[function].defines;
    return defines == NONE ? (BlockPlace){0} : module->definitions.items[defines].body;
}

static bool put_functions(const void *context, IrLane *lane, size_t item, Worker *worker, Error *error)
{
    const FunctionItems *items = context;
    const Module *module = lane->printer->module;
    const unsigned parts = BODY_INSTRUCTIONS | BODY_NAMES | BODY_LOCATIONS | BODY_METADATA;
    for (size_t i = items->starts.items[item]; i < items->starts.items[item + 1]; i++) {
        const ValueId id = items->functions.items[i];
        const uint32_t defines = module->globals.items[id].defines;
        if (defines != NONE && !(lane->body = ir_decode(lane, defines, parts, error)))
            return false;
        ir_put_function(lane, id, worker);
        lane->body = NULL;
        arena_reset(worker->scratch);
        if (!ir_lane_check(lane, name_of(lane->printer, id), body_of(module, id).start, error))
            return false;
    }
    return true;
}

static bool write_functions(Relay *relay, IndexList functions, Error *error)
{
    Arena *arena = relay->printer->nodes.arena;
    FunctionItems items = {.functions = functions};
    uint64_t bits = BITS_PER_ITEM;
    for (uint32_t i = 0; i < functions.count; i++) {
        if (bits >= BITS_PER_ITEM || relay->numbers_afresh) {
            VEC_PUSH(arena, items.starts) = i;
            bits = 0;
        }
        const BlockPlace body = body_of(relay->printer->module, functions.items[i]);
        bits += body.end - body.start;
    }
    VEC_PUSH(arena, items.starts) = (uint32_t)functions.count;
    return relay_items(relay, items.starts.count - 1, put_functions, &items, error);
}

static bool put_nodes(const void *context, IrLane *lane, size_t item, Worker *worker, Error *error)
{
    (void)worker;
    const NodeSlots *slots = context;
    for (size_t slot = item * NODES_PER_ITEM; slot < MIN((item + 1) * NODES_PER_ITEM, slots->item_of_slot.count);
         slot++)
        ir_put_node_definition(lane, (uint32_t)slot);
    return ir_lane_check(lane, text_of("the metadata"), 0, error);
}

static IndexList list_globals(const IrPrinter *printer, GlobalKind kind)
{
    IndexList list = {0};
    for (ValueId id = 0; id < printer->module->globals.count; id++)
        if (printer->module->globals.items[id].kind == kind)
            VEC_PUSH(printer->nodes.arena, list) = id;
    return list;
}

static bool write_data(Relay *relay, GlobalKind kind, Error *error)
{
    IrLane *lane = relay->printer->lanes[0];
    const IndexList list = list_globals(relay->printer, kind);
    for (size_t i = 0; i < list.count; i++) {
        ir_put(lane, i ? "" : "\n");
        (kind == GLOBAL_VARIABLE ? ir_put_variable : ir_put_alias)(lane, list.items[i]);
        if (!relay_draft(relay, name_of(relay->printer, list.items[i]), error))
            return false;
    }
    return true;
}

static bool write_groups_and_metadata(Relay *relay, Error *error)
{
    const IrPrinter *printer = relay->printer;
    IrLane *lane = printer->lanes[0];
    for (size_t i = 0; i < printer->group_texts.texts.count; i++) {
        ir_put(lane, i ? "attributes #" : "\nattributes #");
        ir_put_number(lane, i);
        ir_put(lane, " = { ");
        put_text(&lane->draft.text, printer->group_texts.texts.items[i]);
        ir_put(lane, "}\n");
    }
    for (size_t i = 0; i < printer->metadata->named.count; i++) {
        ir_put(lane, i ? "" : "\n");
        ir_put_named_metadata(lane, &printer->metadata->named.items[i]);
    }
    const size_t count = printer->nodes.item_of_slot.count;
    ir_put(lane, count ? "\n" : "");
    return relay_draft(relay, text_of("the metadata"), error) &&
           relay_items(relay, (count + NODES_PER_ITEM - 1) / NODES_PER_ITEM, put_nodes, &printer->nodes, error);
}

static Relay start_relay(IrPrinter *printer, IrDetail detail, const IrAnnotator *annotator, Writer *out)
{
    static const IrAnnotator silent = {0};
    printer->annotator = annotator ? annotator : &silent;
    printer->detail = detail;
    arena_free(printer->nodes.arena);
    printer->nodes = (NodeSlots){.arena = arena_new(printer->arena)};
    if (detail != IR_BRIEF)
        node_slots_start(&printer->nodes, printer->metadata);
    ir_restart_group_slots(printer);
    return (Relay){printer, out, .named_slots = printer->nodes.item_of_slot.count};
}

bool ir_write_module(IrPrinter *printer, const IrAnnotator *annotator, Writer *out, Error *error)
{
    Relay relay = start_relay(printer, IR_AS_LLVM, annotator, out);
    ir_put_preamble(printer->lanes[0]);
    if (!ir_put_type_definitions(printer, error))
        return false;
    ir_put_comdat_definitions(printer->lanes[0]);
    return relay_draft(&relay, text_of("the types"), error) && write_data(&relay, GLOBAL_VARIABLE, error) &&
           write_data(&relay, GLOBAL_ALIAS, error) &&
           write_functions(&relay, list_globals(printer, GLOBAL_FUNCTION), error) &&
           (out->failure || write_groups_and_metadata(&relay, error));
}

bool ir_write_functions(IrPrinter *printer, const uint32_t *functions, size_t count, IrDetail detail,
                        const IrAnnotator *annotator, Writer *out, Error *error)
{
    Relay relay = start_relay(printer, detail, annotator, out);
    relay.numbers_afresh = detail == IR_AS_LLVM;
    IndexList globals = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(printer->nodes.arena, globals) = printer->module->definitions.items[functions[i]].global;
    return write_functions(&relay, globals, error);
}
