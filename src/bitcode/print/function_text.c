/* Headers, labels and the names of local values. */
#include "bitcode/print/state.h"

/* Each block's predecessors, one for each edge, latest first as in LLVM's lists of uses. */
typedef struct {
    uint32_t *starts, *blocks;
    bool *in_phi;
} Predecessors;

static void spell_local(Words *words, size_t index, Text name, uint32_t *next_slot)
{
    Writer *text = &words->text;
    const size_t start = text->length;
    put_char(text, '%');
    if (name.length)
        ir_put_name(text, name);
    else
        put_number(text, (*next_slot)++);
    if (text->length > UINT32_MAX)
        arena_exhausted();
    words->spans.items[index] = (Span){.start = (uint32_t)start, .length = (uint32_t)(text->length - start)};
}

/* What has no name takes the next number: arguments, then each block and its results. */
static void spell_names(Words *words, Arena *arena, const Body *body)
{
    const size_t first_block = body_value_count(body) - body->first_argument;
    uint32_t next_slot = 0;
    words_start(words, arena, first_block + body->block_count);
    for (size_t i = 0; i < body->first_constant - body->first_argument; i++)
        spell_local(words, i, body->value_names[i], &next_slot);
    for (uint32_t block = 0, i = 0; block < body->block_count; block++) {
        spell_local(words, first_block + block, body->block_names[block], &next_slot);
        for (; i < body->blocks.items[block + 1].first_instruction; i++) {
            const ValueId result = body->instructions.items[i].result, local = result - body->first_argument;
            if (result != NONE)
                spell_local(words, local, body->value_names[local], &next_slot);
        }
    }
    writer_reserve(&words->text, IR_WORD_PADDING);
}

void ir_spell_locals(IrThread *thread)
{
    const Body *body = thread->body;
    spell_names(&thread->locals, thread->arena, body);
    const size_t start = thread->draft.text.length;
    for (size_t i = 0; i < body->constants.count && !thread->problem; i++) {
        ir_put_constant(thread, &body->constants.items[i]);
        words_take(&thread->locals, body->first_constant - body->first_argument + i, &thread->draft.text, start);
        if (thread->locals.text.length > thread->printer->limit)
            ir_too_long(thread);
    }
}

/* Returns just the labels of a function, or null if its body is damaged. */
static const Words *labels_of(IrThread *thread, uint32_t function)
{
    const Module *module = thread->printer->module;
    if (!thread->labels) {
        thread->labels = NEW_ARRAY(thread->arena, Words *, module->definitions.count);
        thread->label_decoder = body_decoder_new(thread->arena, module);
    }
    if (!thread->labels[function]) {
        Error error;
        const Body *body =
            body_decode(thread->label_decoder, function, BODY_INSTRUCTIONS | BODY_NAMES, nullptr, &error);
        if (!body)
            return nullptr;
        Words *words = thread->labels[function] = NEW(thread->arena, Words);
        spell_names(words, thread->arena, body);
        words->spans.items += words->spans.count - body->block_count;
        words->spans.count = body->block_count;
    }
    return thread->labels[function];
}

void ir_put_block_of(IrThread *thread, uint64_t function, uint64_t block)
{
    const Global *global = module_global(thread->printer->module, function);
    const Words *labels = global && global->defines != NONE ? labels_of(thread, global->defines) : nullptr;
    if (!labels || block >= labels->spans.count) {
        ir_damaged(thread, "it takes the address of a block that does not exist");
        return;
    }
    ir_put_any_value(thread, function, false);
    ir_put(thread, ", ");
    put_word(thread, labels, (size_t)block);
}

void ir_put_label(const IrPlace *place, uint32_t block)
{
    ir_put_block(place->thread, block);
}

static void put_parameters(IrThread *thread, const Type *signature, uint32_t attributes)
{
    ir_put(thread, "(");
    for (uint32_t i = 0; i < signature->member_count && ir_has_room(thread); i++) {
        ir_put(thread, i ? ", " : "");
        ir_put_type(thread, signature->members[i]);
        ir_put_attributes(thread, attributes, i + 1, " ", "");
        if (thread->body && thread->body->value_names[i].length) {
            ir_put(thread, " ");
            put_word(thread, &thread->locals, i);
        }
    }
    ir_end_parameters(thread, signature);
}

static void put_header(IrThread *thread, ValueId id)
{
    const IrPrinter *printer = thread->printer;
    const Global *function = &printer->module->globals.items[id];
    const Type *signature = &printer->types[printer->types[function->type].element];
    if (!printer->is_old)
        ir_put_attributes(thread, function->attributes, ATTRIBUTES_OF_FUNCTION, "; Function Attrs: ", "\n");
    ir_put(thread, thread->body ? "define " : "declare ");
    ir_put_linkage(thread, function);
    ir_put_visibility(thread, function);
    if (function->convention) {
        ir_put_convention(thread, function->convention);
        ir_put(thread, " ");
    }
    ir_put_attributes(thread, function->attributes, ATTRIBUTES_OF_RESULT, "", " ");
    ir_put_type(thread, signature->element);
    ir_put(thread, " ");
    ir_put_any_value(thread, id, false);
    put_parameters(thread, signature, function->attributes);
    ir_put(thread, function->has_unnamed_address ? " unnamed_addr" : "");
    ir_put_function_attributes(thread, function->attributes);
    ir_put_listed(thread, " section ", &printer->module->sections, function->section);
    ir_put_comdat(thread, " comdat ", function->comdat);
    ir_put_alignment(thread, " align ", function->alignment);
    ir_put_listed(thread, " gc ", &printer->module->collectors, function->collector);
    if (function->value != NONE) {
        ir_put(thread, " prefix ");
        ir_put_any_value(thread, function->value, true);
    }
}

static Predecessors find_predecessors(const Body *body, Arena *arena)
{
    const Predecessors found = {.starts = NEW_ARRAY(arena, uint32_t, (size_t)body->block_count + 1),
                                .blocks = NEW_RAW_ARRAY(arena, uint32_t, body->successors.count),
                                .in_phi = NEW_ARRAY(arena, bool, body->block_count)};
    for (size_t i = 0; i < body->successors.count; i++)
        found.starts[body->successors.items[i]]++;
    for (uint32_t block = 0; block < body->block_count; block++)
        found.starts[block + 1] += found.starts[block];
    for (uint32_t block = 0, i = 0; block < body->block_count; block++)
        for (; i < body->blocks.items[block + 1].first_successor; i++)
            found.blocks[--found.starts[body->successors.items[i]]] = block;
    /* Up to 2.9 a phi counts as a use of its blocks, and a block that is used shows its number. */
    for (size_t i = 0; body->module->types.is_old && i < body->operands.count; i++)
        if (body->operands.items[i].kind == OPERAND_BLOCK)
            found.in_phi[body->operands.items[i].id] = true;
    return found;
}

static void put_label_line(IrThread *thread, uint32_t block, const Predecessors *predecessors)
{
    Writer *out = &thread->draft.text;
    const uint32_t first = predecessors->starts[block], end = predecessors->starts[block + 1];
    const bool is_named = thread->body->block_names[block].length;
    size_t width = 0;
    if (is_named || first < end || predecessors->in_phi[block]) {
        const Span label = thread->locals.spans.items[thread->locals.spans.count - thread->body->block_count + block];
        const size_t line_start = out->length + 1;
        ir_put(thread, is_named ? "\n" : "\n; <label>:");
        put_bytes(out, thread->locals.text.data + label.start + 1, label.length - 1);
        if (is_named)
            ir_put(thread, ":");
        width = out->length - line_start;
    }
    if (block) {
        ir_pad_to_comment(thread, width);
        ir_put(thread, first < end ? "; preds = " : "; No predecessors!");
        for (uint32_t i = first; i < end; i++) {
            if (i > first)
                ir_put(thread, ", ");
            ir_put_block(thread, predecessors->blocks[i]);
        }
    }
    ir_put(thread, "\n");
}

static size_t width_of_last_line(const Writer *out)
{
    size_t width = 0;
    while (out->data[out->length - 1 - width] != '\n')
        width++;
    return width;
}

static void put_instructions(IrThread *thread, uint32_t block, const IrPlace *place)
{
    const Body *body = thread->body;
    const IrAnnotator *annotator = thread->printer->annotator;
    const bool with_attachments = thread->printer->detail != IR_BRIEF;
    const uint32_t end = body->blocks.items[block + 1].first_instruction;
    for (uint32_t i = body->blocks.items[block].first_instruction; i < end; i++) {
        ir_put_instruction(thread, block, &body->instructions.items[i]);
        if (with_attachments && (body->locations.items[i].scope || thread->next_attachment < body->attachments.count))
            ir_put_attachments(thread, i);
        if (annotator->after_instruction)
            annotator->after_instruction(annotator->context, place, i, width_of_last_line(place->out));
        ir_put(thread, "\n");
    }
}

static void put_definition(IrThread *thread, ValueId id, Worker *worker)
{
    const Body *body = thread->body;
    const IrAnnotator *annotator = thread->printer->annotator;
    const IrPlace place = {.body = body, .out = &thread->draft.text, .worker = worker, .thread = thread};
    const Predecessors predecessors = find_predecessors(body, worker->scratch);
    thread->next_attachment = 0;
    ir_spell_locals(thread);
    if (annotator->above_function)
        annotator->above_function(annotator->context, &place);
    put_header(thread, id);
    ir_put(thread, " {");
    for (uint32_t block = 0; block < body->block_count && ir_has_room(thread); block++) {
        put_label_line(thread, block, &predecessors);
        if (annotator->below_label)
            annotator->below_label(annotator->context, &place, block);
        put_instructions(thread, block, &place);
        if (annotator->below_block && !thread->problem)
            annotator->below_block(annotator->context, &place, block);
    }
    ir_put(thread, "}");
}

void ir_put_function(IrThread *thread, ValueId function, Worker *worker)
{
    ir_put(thread, "\n");
    if (thread->body)
        put_definition(thread, function, worker);
    else
        put_header(thread, function);
    ir_put(thread, "\n");
}
