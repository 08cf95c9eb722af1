#include "bitcode/print/state.h"

enum { BASE_LIMIT = 16 << 20, LIMIT_PER_BYTE = 1024 };
/* Each gives about 100 KB of text, which is worth a task and stays in the cache. */
enum { NODES_PER_ITEM = 1024, BITS_PER_ITEM = 128 * 1024 };

enum { ALL_PARTS = BODY_INSTRUCTIONS | BODY_NAMES | BODY_LOCATIONS | BODY_METADATA };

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
                           .threads = NEW_ARRAY(arena, IrThread *, pool_size(pool))};
    for (unsigned i = 0; i < pool_size(pool); i++)
        printer->threads[i] = ir_thread_new(printer);
    if (!printer->attributes || !ir_spell_types(printer, error))
        return nullptr;
    ir_spell_attributes(printer);
    ir_spell_attachment_kinds(printer);
    ir_spell_globals(printer);
    return ir_thread_check(printer->threads[0], text_of("the constants"), 0, error) ? printer : nullptr;
}

static Text name_of(const IrPrinter *printer, ValueId global)
{
    const Span span = printer->value_words.spans.items[global];
    return (Text){.data = printer->value_words.text.data + span.start, .length = span.length};
}

static BlockPlace body_of(const Module *module, ValueId function)
{
    const uint32_t defines = module->globals.items[function].defines;
    return defines == NONE ? (BlockPlace){} : module->definitions.items[defines].body;
}

static bool put_functions(const void *context, IrThread *thread, size_t item, Worker *worker, Error *error)
{
    const FunctionItems *items = context;
    const Module *module = thread->printer->module;
    for (size_t i = items->starts.items[item]; i < items->starts.items[item + 1]; i++) {
        const ValueId id = items->functions.items[i];
        const uint32_t defines = module->globals.items[id].defines;
        if (defines != NONE && !(thread->body = ir_decode(thread, defines, ALL_PARTS, error)))
            return false;
        ir_put_function(thread, id, worker);
        thread->body = nullptr;
        arena_reset(worker->scratch);
        if (!ir_thread_check(thread, name_of(thread->printer, id), body_of(module, id).start, error))
            return false;
    }
    return true;
}

static bool write_functions(Output *output, IndexList functions, Error *error)
{
    Arena *arena = output->printer->nodes.arena;
    FunctionItems items = {.functions = functions};
    uint64_t bits = BITS_PER_ITEM;
    for (uint32_t i = 0; i < functions.count; i++) {
        if (bits >= BITS_PER_ITEM || output->numbers_afresh) {
            VEC_PUSH(arena, items.starts) = i;
            bits = 0;
        }
        const BlockPlace body = body_of(output->printer->module, functions.items[i]);
        bits += body.end - body.start;
    }
    VEC_PUSH(arena, items.starts) = (uint32_t)functions.count;
    return ir_write_items(output, items.starts.count - 1, put_functions, &items, error);
}

static bool put_nodes(const void *context, IrThread *thread, size_t item, Worker *, Error *error)
{
    const NodeSlots *slots = context;
    for (size_t slot = item * NODES_PER_ITEM; slot < MIN((item + 1) * NODES_PER_ITEM, slots->item_of_slot.count);
         slot++)
        ir_put_node_definition(thread, (uint32_t)slot);
    return ir_thread_check(thread, text_of("the metadata"), 0, error);
}

static IndexList list_globals(const IrPrinter *printer, GlobalKind kind)
{
    IndexList list = {};
    for (ValueId id = 0; id < printer->module->globals.count; id++)
        if (printer->module->globals.items[id].kind == kind)
            VEC_PUSH(printer->nodes.arena, list) = id;
    return list;
}

static bool write_data(Output *output, GlobalKind kind, Error *error)
{
    IrThread *thread = output->printer->threads[0];
    const IndexList list = list_globals(output->printer, kind);
    for (size_t i = 0; i < list.count; i++) {
        ir_put(thread, i ? "" : "\n");
        (kind == GLOBAL_VARIABLE ? ir_put_variable : ir_put_alias)(thread, list.items[i]);
        if (!ir_write_draft(output, name_of(output->printer, list.items[i]), error))
            return false;
    }
    return true;
}

static bool write_groups_and_metadata(Output *output, Error *error)
{
    const IrPrinter *printer = output->printer;
    IrThread *thread = printer->threads[0];
    for (size_t i = 0; i < printer->group_texts.texts.count; i++) {
        ir_put(thread, i ? "attributes #" : "\nattributes #");
        ir_put_number(thread, i);
        ir_put(thread, " = { ");
        put_text(&thread->draft.text, printer->group_texts.texts.items[i]);
        ir_put(thread, "}\n");
    }
    for (size_t i = 0; i < printer->metadata->named.count; i++) {
        ir_put(thread, i ? "" : "\n");
        ir_put_named_metadata(thread, &printer->metadata->named.items[i]);
    }
    const size_t count = printer->nodes.item_of_slot.count;
    ir_put(thread, count ? "\n" : "");
    return ir_write_draft(output, text_of("the metadata"), error) &&
           ir_write_items(output, (count + NODES_PER_ITEM - 1) / NODES_PER_ITEM, put_nodes, &printer->nodes, error);
}

static Output start_output(IrPrinter *printer, IrDetail detail, const IrAnnotator *annotator, Writer *out)
{
    static const IrAnnotator silent = {};
    printer->annotator = annotator ? annotator : &silent;
    printer->detail = detail;
    arena_free(printer->nodes.arena);
    printer->nodes = (NodeSlots){.arena = arena_new(printer->arena)};
    if (detail != IR_BRIEF)
        node_slots_start(&printer->nodes, printer->metadata);
    ir_restart_group_slots(printer);
    return (Output){.printer = printer, .out = out, .named_slots = printer->nodes.item_of_slot.count};
}

bool ir_write_module(IrPrinter *printer, const IrAnnotator *annotator, Writer *out, Error *error)
{
    Output output = start_output(printer, IR_AS_LLVM, annotator, out);
    ir_put_preamble(printer->threads[0]);
    if (!ir_put_type_definitions(printer, error))
        return false;
    ir_put_comdat_definitions(printer->threads[0]);
    return ir_write_draft(&output, text_of("the types"), error) && write_data(&output, GLOBAL_VARIABLE, error) &&
           write_data(&output, GLOBAL_ALIAS, error) &&
           write_functions(&output, list_globals(printer, GLOBAL_FUNCTION), error) &&
           (out->failure || write_groups_and_metadata(&output, error));
}

bool ir_write_functions(IrPrinter *printer, const uint32_t *functions, size_t count, IrDetail detail,
                        const IrAnnotator *annotator, Writer *out, Error *error)
{
    Output output = start_output(printer, detail, annotator, out);
    output.numbers_afresh = detail == IR_AS_LLVM;
    IndexList globals = {};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(printer->nodes.arena, globals) = printer->module->definitions.items[functions[i]].global;
    return write_functions(&output, globals, error);
}

static Text take_draft(IrPrinter *printer, Writer *line, Arena *arena)
{
    line->length = 0;
    ir_empty_draft(printer, &printer->threads[0]->draft, line);
    return text_copy(arena, writer_text(line));
}

bool ir_print_pieces(IrPrinter *printer, uint32_t function, Arena *arena, IrPieces *pieces, Error *error)
{
    /* Attribute groups keep their numbers from one function to the next. */
    if (!printer->annotator || printer->detail != IR_BRIEF)
        start_output(printer, IR_BRIEF, nullptr, nullptr);
    IrThread *thread = printer->threads[0];
    const Body *body = thread->body = ir_decode(thread, function, ALL_PARTS, error);
    if (!body)
        return false;
    *pieces = (IrPieces){.body = body,
                         .labels = NEW_ARRAY(arena, Text, body->block_count),
                         .instructions = NEW_ARRAY(arena, Text, body->instructions.count)};
    Writer line = writer_to_memory(arena);
    ir_spell_locals(thread);
    for (uint32_t block = 0, i = 0; block < body->block_count; block++) {
        ir_put_block(thread, block);
        pieces->labels[block] = take_draft(printer, &line, arena);
        for (; i < body->blocks.items[block + 1].first_instruction && !thread->problem; i++) {
            ir_put_instruction(thread, block, &body->instructions.items[i]);
            pieces->instructions[i] = take_draft(printer, &line, arena);
            printer->kept += line.length;
            if (printer->kept > printer->limit)
                ir_too_long(thread);
        }
    }
    thread->body = nullptr;
    const ValueId id = printer->module->definitions.items[function].global;
    return ir_thread_check(thread, name_of(printer, id), body_of(printer->module, id).start, error);
}
