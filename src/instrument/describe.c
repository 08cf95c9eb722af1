#include "instrument/describe.h"

#include "packet/recording_writer.h"

typedef struct {
    Arena *arena, *scratch;
    const Subjects *subjects;
    Sources *sources;
    TextSet imports; /* the functions that are called here and described elsewhere, if at all */
} Describer;

static void move_part(Writer *out, Writer *part)
{
    put_sized(out, writer_text(part));
    part->length = 0;
}

static void put_shape(Writer *out, const Numbering *numbering)
{
    const Graph *graph = numbering->graph;
    put_leb(out, graph->block_count);
    put_leb(out, graph->edge_count);
    for (uint32_t block = 0; block < graph->block_count; block++) {
        put_leb(out, 2 * (uint64_t)graph_degree(graph, block) + !!(graph->blocks[block].flags & BLOCK_ENDS_PATH));
        for (uint32_t slot = 0; slot < graph_degree(graph, block); slot++) {
            put_leb(out, graph_successor(graph, block, slot));
            put_leb(out, node_arcs(numbering, block)[slot].first);
        }
    }
    put_leb(out, numbering->joint_count);
    const Arc *end = node_arcs_end(numbering, 0);
    for (const Arc *arc = end - numbering->joint_count; arc < end; arc++) {
        put_leb(out, 2 * (uint64_t)arc->target + (arc->kind == ARC_CUT));
        put_leb(out, arc->first);
    }
}

/* From 1: the unit's own functions, then its imports. 0 if the instruction calls no function by name. */
static uint64_t callee_number(Describer *describer, LLVMValueRef instruction)
{
    LLVMValueRef callee = ir_is_call(instruction) ? ir_function_behind(LLVMGetCalledValue(instruction)) : nullptr;
    if (!callee || LLVMGetIntrinsicID(callee))
        return 0;
    const uint32_t index = subjects_find(describer->subjects, callee);
    if (index != NONE)
        return 1 + (uint64_t)index;
    if (ir_is_local(callee))
        return 0;
    return 1 + describer->subjects->list.count + text_set_add(describer->arena, &describer->imports, ir_name(callee));
}

static void put_contents(Describer *describer, Writer *out, const Subject *subject)
{
    for (uint32_t index = 0; index < subject->graph.block_count; index++) {
        const Block *block = &subject->graph.blocks[index];
        put_leb(out, block->flags & RECORDED_BLOCK_FLAGS);
        put_leb(out, block->instructions);
        EACH_INSTRUCTION (instruction, subject->blocks[index]) {
            const uint64_t callee = callee_number(describer, instruction);
            if (callee)
                put_leb(out, callee);
        }
        put_leb(out, 0);
    }
}

/* A branch stands at its "if" or "&&". Its test, where that is on the same line, points at what is being tested. */
static uint32_t branch_column(Describer *describer, LLVMBasicBlockRef block, Location last)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
    if (!LLVMIsABranchInst(branch) || !LLVMIsConditional(branch) || !LLVMIsAInstruction(LLVMGetCondition(branch)))
        return last.column;
    const Location test = sources_locate(describer->sources, LLVMGetCondition(branch));
    const bool is_beside = test.file == last.file && test.line == last.line && test.inlined_at == last.inlined_at;
    return is_beside && test.column ? test.column : last.column;
}

/* Each stretch of instructions on one line, and the column of the branch. */
static void put_places(Describer *describer, Writer *out, LLVMBasicBlockRef block, Map *inlined_copies)
{
    Location last = {};
    uint32_t count = 0;
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block);;
         instruction = LLVMGetNextInstruction(instruction)) {
        Location location = {};
        if (instruction && !ir_is_remark(instruction))
            location = sources_locate(describer->sources, instruction);
        if (instruction && !location.line)
            continue;
        if (count && (location.file != last.file || location.line != last.line)) {
            put_leb(out, count);
            count = 0;
        }
        if (!instruction)
            break;
        if (!count++) {
            put_leb(out, location.file);
            put_leb(out, location.line);
            put_leb(out, location.inlined_at
                             ? map_get_or_put(describer->scratch, inlined_copies, (uintptr_t)location.inlined_at,
                                              (uint32_t)inlined_copies->count + 1)
                             : 0);
        }
        last = location;
    }
    put_leb(out, 0);
    put_leb(out, branch_column(describer, block, last));
}

/* `edges` has the edge of each slot. The default's edge comes first, and has no label. */
static void put_cases(Describer *describer, Writer *out, LLVMValueRef terminator, const uint32_t *edges,
                      uint32_t degree)
{
    Writer *labels = NEW_ARRAY(describer->scratch, Writer, degree);
    for (unsigned slot = 1; slot < LLVMGetNumSuccessors(terminator); slot++) {
        Writer *label = &labels[edges[slot] - edges[0]];
        if (label->length)
            put_string(label, ", ");
        else
            *label = writer_to_memory(describer->scratch);
        char *value = bridge_case_value(terminator, slot);
        put_string(label, value);
        LLVMDisposeMessage(value);
    }
    for (uint32_t slot = 1; slot < degree; slot++)
        put_sized(out, writer_text(&labels[slot]));
}

static void put_details(Describer *describer, Writer *out, const Subject *subject)
{
    Map inlined_copies = {};
    size_t first_slot = 0;
    for (uint32_t block = 0; block < subject->graph.block_count; block++) {
        put_sized(out, ir_name(LLVMBasicBlockAsValue(subject->blocks[block])));
        put_places(describer, out, subject->blocks[block], &inlined_copies);
        LLVMValueRef terminator = LLVMGetBasicBlockTerminator(subject->blocks[block]);
        if (subject->graph.blocks[block].flags & BLOCK_SWITCHES)
            put_cases(describer, out, terminator, &subject->slot_edges.items[first_slot],
                      graph_degree(&subject->graph, block));
        first_slot += LLVMGetNumSuccessors(terminator);
    }
}

static void put_entries(Writer *out, const Plan *plan)
{
    put_leb(out, plan->entry_blocks.count);
    for (size_t i = 0; i < plan->entry_blocks.count; i++)
        put_leb(out, plan->entry_blocks.items[i]);
    put_leb(out, plan->guessed.count);
    for (size_t i = 0; i < plan->guessed.count; i++)
        put_leb(out, plan->guessed.items[i]);
    put_leb(out, plan->implying.count);
    for (size_t i = 0; i < plan->implying.count; i++) {
        put_leb(out, plan->implying.items[i].first);
        put_leb(out, plan->implying.items[i].count);
    }
}

static unsigned function_flags(LLVMValueRef function, const Plan *plan)
{
    const unsigned flags = (plan_is_hashed(plan) ? RECORDED_FUNCTION_IS_HASHED : 0) |
                           (ir_has_attribute(function, "optnone") ? RECORDED_FUNCTION_IS_UNOPTIMIZED : 0);
    if (ir_is_local(function))
        return flags | RECORDED_FUNCTION_IS_LOCAL;
    return LLVMGetLinkage(function) == LLVMExternalLinkage ? flags : flags | RECORDED_FUNCTION_IS_WEAK;
}

/* Each part states its size, so that a reader decodes only those that it needs. */
static void put_function(Describer *describer, Writer *out, const Subject *subject, const Plan *plan)
{
    const Location start = sources_locate_function(describer->sources, subject->function);
    put_sized(out, ir_name(subject->function));
    put_leb(out, function_flags(subject->function, plan));
    put_leb(out, start.file);
    put_leb(out, start.line);
    put_leb(out, plan->numbering->possible);

    Writer part = writer_to_memory(describer->scratch);
    put_entries(&part, plan);
    move_part(out, &part);
    put_shape(&part, plan->numbering);
    move_part(out, &part);
    put_contents(describer, &part, subject);
    move_part(out, &part);
    put_details(describer, &part, subject);
    move_part(out, &part);
}

static void put_files(const Describer *describer, Writer *out)
{
    const Sources *sources = describer->sources;
    put_leb(out, sources->numbered.count);
    for (size_t i = 0; i < sources->numbered.count; i++) {
        const Source *source = &sources->all.items[sources->numbered.items[i]];
        put_sized(out, source->directory);
        put_sized(out, source->name);
        put_leb(out, source_content_hash(source, describer->scratch));
        arena_reset(describer->scratch);
    }
}

Bytes describe_unit(Arena *arena, LLVMModuleRef module, const Subjects *subjects, const Plan *plans, Sources *sources,
                    uint64_t *id)
{
    Describer describer = {.arena = arena, .scratch = arena_new(arena), .subjects = subjects, .sources = sources};
    Writer functions = writer_to_memory(arena), out = writer_to_memory(arena);
    for (size_t i = 0; i < subjects->list.count; i++) {
        put_function(&describer, &functions, &subjects->list.items[i], &plans[i]);
        arena_reset(describer.scratch);
    }

    const size_t start = recording_open(&out);
    Text name;
    name.data = LLVMGetSourceFileName(module, &name.length);
    put_sized(&out, name);
    put_files(&describer, &out);
    put_leb(&out, describer.imports.texts.count);
    for (size_t i = 0; i < describer.imports.texts.count; i++)
        put_sized(&out, describer.imports.texts.items[i]);
    put_leb(&out, subjects->list.count);
    put_text(&out, writer_text(&functions));
    *id = recording_close(&out, start, RECORDING_UNIT);
    return (Bytes){(const uint8_t *)out.data, out.length};
}
