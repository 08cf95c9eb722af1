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
    words->spans.items[index] = (Span){(uint32_t)start, (uint32_t)(text->length - start)};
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

static void spell_constants(IrLane *lane)
{
    const Body *body = lane->body;
    const size_t start = lane->draft.text.length;
    for (size_t i = 0; i < body->constants.count && !lane->problem; i++) {
        ir_put_constant(lane, &body->constants.items[i]);
        words_take(&lane->locals, body->first_constant - body->first_argument + i, &lane->draft.text, start);
        if (lane->locals.text.length > lane->printer->limit)
            ir_too_long(lane);
    }
}

/* Returns just the labels of a function, or NULL if its body is damaged. */
static const Words *labels_of(IrLane *lane, uint32_t function)
{
    const Module *module = lane->printer->module;
    if (!lane->labels) {
        lane->labels = NEW_ARRAY(lane->arena, Words *, module->definitions.count);
        lane->label_decoder = body_decoder_new(lane->arena, module);
    }
    if (!lane->labels[function]) {
        Error error;
        const Body *body = body_decode(lane->label_decoder, function, BODY_INSTRUCTIONS | BODY_NAMES, NULL, &error);
        if (!body)
            return NULL;
        Words *words = lane->labels[function] = NEW(lane->arena, Words);
        spell_names(words, lane->arena, body);
        words->spans.items += words->spans.count - body->block_count;
        words->spans.count = body->block_count;
    }
    return lane->labels[function];
}

void ir_put_block_of(IrLane *lane, uint64_t function, uint64_t block)
{
    const Global *global = module_global(lane->printer->module, function);
    const Words *labels = global && global->defines != NONE ? labels_of(lane, global->defines) : NULL;
    if (!labels || block >= labels->spans.count) {
        ir_damaged(lane, "it takes the address of a block that does not exist");
        return;
    }
    ir_put_any_value(lane, function, false);
    ir_put(lane, ", ");
    put_word(lane, labels, (size_t)block);
}

void ir_put_label(const IrPlace *place, uint32_t block)
{
    ir_put_block(place->lane, block);
}

static void put_parameters(IrLane *lane, const Type *signature, uint32_t attributes)
{
    ir_put(lane, "(");
    for (uint32_t i = 0; i < signature->member_count && ir_has_room(lane); i++) {
        ir_put(lane, i ? ", " : "");
        ir_put_type(lane, signature->members[i]);
        ir_put_attributes(lane, attributes, i + 1, " ", "");
        if (lane->body && lane->body->value_names[i].length) {
            ir_put(lane, " ");
            put_word(lane, &lane->locals, i);
        }
    }
    ir_end_parameters(lane, signature);
}

static void put_header(IrLane *lane, ValueId id)
{
    const IrPrinter *printer = lane->printer;
    const Global *function = &printer->module->globals.items[id];
    const Type *signature = &printer->types[printer->types[function->type].element];
    if (!printer->is_old)
        ir_put_attributes(lane, function->attributes, ATTRIBUTES_OF_FUNCTION, "; Function Attrs: ", "\n");
    ir_put(lane, lane->body ? "define " : "declare ");
    ir_put_linkage(lane, function);
    ir_put_visibility(lane, function);
    if (function->convention) {
        ir_put_convention(lane, function->convention);
        ir_put(lane, " ");
    }
    ir_put_attributes(lane, function->attributes, ATTRIBUTES_OF_RESULT, "", " ");
    ir_put_type(lane, signature->element);
    ir_put(lane, " ");
    ir_put_any_value(lane, id, false);
    put_parameters(lane, signature, function->attributes);
    ir_put(lane, function->has_unnamed_address ? " unnamed_addr" : "");
    ir_put_function_attributes(lane, function->attributes);
    ir_put_listed(lane, " section ", &printer->module->sections, function->section);
    ir_put_comdat(lane, " comdat ", function->comdat);
    ir_put_alignment(lane, " align ", function->alignment);
    ir_put_listed(lane, " gc ", &printer->module->collectors, function->collector);
    if (function->value != NONE) {
        ir_put(lane, " prefix ");
        ir_put_any_value(lane, function->value, true);
    }
}

static Predecessors find_predecessors(const Body *body, Arena *arena)
{
    const Predecessors found = {NEW_ARRAY(arena, uint32_t, (size_t)body->block_count + 1),
                                NEW_RAW_ARRAY(arena, uint32_t, body->successors.count),
                                NEW_ARRAY(arena, bool, body->block_count)};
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

static void put_label_line(IrLane *lane, uint32_t block, const Predecessors *predecessors)
{
    Writer *out = &lane->draft.text;
    const uint32_t first = predecessors->starts[block], end = predecessors->starts[block + 1];
    const bool is_named = lane->body->block_names[block].length;
    size_t width = 0;
    if (is_named || first < end || predecessors->in_phi[block]) {
        const Span label = lane->locals.spans.items[lane->locals.spans.count - lane->body->block_count + block];
        const size_t line_start = out->length + 1;
        ir_put(lane, is_named ? "\n" : "\n; <label>:");
        put_bytes(out, lane->locals.text.data + label.start + 1, label.length - 1);
        if (is_named)
            ir_put(lane, ":");
        width = out->length - line_start;
    }
    if (block) {
        ir_pad_to_comment(lane, width);
        ir_put(lane, first < end ? "; preds = " : "; No predecessors!");
        for (uint32_t i = first; i < end; i++) {
            if (i > first)
                ir_put(lane, ", ");
            ir_put_block(lane, predecessors->blocks[i]);
        }
    }
    ir_put(lane, "\n");
}

static size_t width_of_last_line(const Writer *out)
{
    size_t width = 0;
    while (out->data[out->length - 1 - width] != '\n')
        width++;
    return width;
}

static void put_instructions(IrLane *lane, uint32_t block, const IrPlace *place)
{
    const Body *body = lane->body;
    const IrAnnotator *annotator = lane->printer->annotator;
    const bool with_attachments = lane->printer->detail != IR_BRIEF;
    const uint32_t end = body->blocks.items[block + 1].first_instruction;
    for (uint32_t i = body->blocks.items[block].first_instruction; i < end; i++) {
        ir_put_instruction(lane, block, &body->instructions.items[i]);
        if (with_attachments && (body->locations.items[i].scope || lane->next_attachment < body->attachments.count))
            ir_put_attachments(lane, i);
        if (annotator->after_instruction)
            annotator->after_instruction(annotator->context, place, i, width_of_last_line(place->out));
        ir_put(lane, "\n");
    }
}

static void put_definition(IrLane *lane, ValueId id, Worker *worker)
{
    const Body *body = lane->body;
    const IrAnnotator *annotator = lane->printer->annotator;
    const IrPlace place = {body, &lane->draft.text, worker, lane};
    const Predecessors predecessors = find_predecessors(body, worker->scratch);
    lane->next_attachment = 0;
    spell_names(&lane->locals, lane->arena, body);
    spell_constants(lane);
    if (annotator->above_function)
        annotator->above_function(annotator->context, &place);
    put_header(lane, id);
    ir_put(lane, " {");
    for (uint32_t block = 0; block < body->block_count && ir_has_room(lane); block++) {
        put_label_line(lane, block, &predecessors);
        if (annotator->below_label)
            annotator->below_label(annotator->context, &place, block);
        put_instructions(lane, block, &place);
        if (annotator->below_block && !lane->problem)
            annotator->below_block(annotator->context, &place, block);
    }
    ir_put(lane, "}");
}

void ir_put_function(IrLane *lane, ValueId function, Worker *worker)
{
    ir_put(lane, "\n");
    if (lane->body)
        put_definition(lane, function, worker);
    else
        put_header(lane, function);
    ir_put(lane, "\n");
}
