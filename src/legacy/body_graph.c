#include "legacy/body_graph.h"

typedef struct {
    const Body *body;
    const Roles *roles;
    Graph *graph;
    Call *calls;
} Builder;

static void add_call(Builder *builder, uint32_t index, const Instruction *call)
{
    Block *block = &builder->graph->blocks[index];
    const ValueId callee = body_global_behind(builder->body, body_operands(builder->body, call)[0].id);
    const Role role = role_of(builder->roles, callee);
    block->flags |= call->opcode == OP_CALL ? BLOCK_HAS_CALL : 0;
    block->instructions -= role == ROLE_DEBUG;
    builder->graph->returns_twice |= role == ROLE_RETURNS_TWICE;
    if (role == ROLE_DEBUG || role == ROLE_INTRINSIC)
        return;
    const Global *global = module_global(builder->body->module, callee);
    const bool is_defined = global && global->defines != NONE;
    block->flags |= BLOCK_MAY_ABANDON | (!global || global->kind != GLOBAL_FUNCTION ? BLOCK_CALLS_POINTER : 0);
    if (is_defined)
        builder->calls[builder->graph->call_count++] = (Call){.block = index, .callee = global->defines};
}

static void add_terminator(Builder *builder, uint32_t block, Opcode opcode)
{
    static const uint32_t flags[OP_LAST_TERMINATOR + 1] = {
        [OP_RETURN] = BLOCK_RETURNS,
        [OP_SWITCH] = BLOCK_SWITCHES,
        [OP_INVOKE] = BLOCK_INVOKES,
        [OP_UNWIND] = BLOCK_LEAVES,
        [OP_RESUME] = BLOCK_LEAVES,
        [OP_UNREACHABLE] = BLOCK_LEAVES,
        [OP_INDIRECT_BRANCH] = BLOCK_JUMPS_INDIRECTLY,
    };
    const Body *body = builder->body;
    builder->graph->blocks[block].flags |= flags[opcode];
    if (opcode == OP_INVOKE && !body->module->types.is_old)
        builder->graph->blocks[body->successors.items[body->blocks.items[block].first_successor + 1]].flags |=
            BLOCK_IS_PAD;
}

/* Sets BLOCK_MISCOUNTED where LLVM would have to split an edge that it cannot: into a landing pad, or out of an
 * indirectbr. */
static void graph_mark_miscounted(Graph *graph, Arena *scratch)
{
    if (!(graph_flags(graph) & (BLOCK_IS_PAD | BLOCK_JUMPS_INDIRECTLY)))
        return;
    const InEdges in = graph_in_edges(scratch, graph);
    for (uint32_t index = 0; index < graph->edge_count; index++) {
        const Edge edge = graph->edges[index];
        const bool is_critical = graph_degree(graph, edge.from) > 1 && in.first[edge.to + 1] - in.first[edge.to] > 1;
        if (is_critical &&
            (graph->blocks[edge.to].flags & BLOCK_IS_PAD || graph->blocks[edge.from].flags & BLOCK_JUMPS_INDIRECTLY)) {
            graph->blocks[edge.to].flags |= BLOCK_MISCOUNTED;
            graph->is_miscounted = true;
        }
    }
}

/* For each instruction, and for the end, how many marked ones come before. */
static const uint32_t *count_marked(const Marks *marks, Arena *scratch)
{
    const size_t count = marks->body->instructions.count;
    uint32_t *before = NEW_RAW_ARRAY(scratch, uint32_t, count + 1), sum = 0;
    for (size_t i = 0; i < count; i++) {
        before[i] = sum;
        sum += marks->of_instruction[i] != MARK_NONE;
    }
    before[count] = sum;
    return before;
}

Graph *graph_of_body(Arena *arena, const Body *body, const Roles *roles, const Marks *marks, Arena *scratch)
{
    Graph *graph = NEW(arena, Graph);
    *graph = (Graph){.block_count = body->block_count,
                     .edge_count = (uint32_t)body->successors.count,
                     .blocks = NEW_ARRAY(arena, Block, body->block_count + 1),
                     .edges = NEW_RAW_ARRAY(arena, Edge, body->successors.count)};
    Builder builder = {
        .body = body, .roles = roles, .graph = graph, .calls = NEW_RAW_ARRAY(scratch, Call, body->calls.count)};
    const uint32_t *marked_before = marks ? count_marked(marks, scratch) : nullptr;
    const uint32_t *call = body->calls.items, *calls_end = VEC_END(body->calls);
    for (uint32_t block = 0; block < body->block_count; block++) {
        const BodyBlock *stored = &body->blocks.items[block];
        graph->blocks[block].first_edge = stored->first_successor;
        graph->blocks[block].instructions = stored->size;
        if (marks)
            graph->blocks[block].instructions -=
                marked_before[stored[1].first_instruction] - marked_before[stored->first_instruction];
        for (; call < calls_end && *call < stored[1].first_instruction; call++)
            if (!marks || !marks->of_instruction[*call])
                add_call(&builder, block, &body->instructions.items[*call]);
        add_terminator(&builder, block, body->instructions.items[stored[1].first_instruction - 1].opcode);
        for (uint32_t edge = stored->first_successor; edge < stored[1].first_successor; edge++) {
            graph->edges[edge] = (Edge){.from = block, .to = body->successors.items[edge]};
            if (!graph->edges[edge].to)
                return nullptr;
        }
    }
    graph->blocks[body->block_count].first_edge = graph->edge_count;
    graph->calls = COPY_ARRAY(arena, builder.calls, graph->call_count);
    graph_mark_miscounted(graph, scratch);
    return graph;
}

Graph *graph_contract(Arena *arena, const Graph *graph, const bool *removed, Arena *scratch)
{
    uint32_t *new_index = NEW_RAW_ARRAY(scratch, uint32_t, graph->block_count), kept = 0;
    for (uint32_t block = 0; block < graph->block_count; block++)
        new_index[block] = removed[block] ? NONE : kept++;
    Graph *result = NEW(arena, Graph);
    *result = (Graph){.call_count = graph->call_count,
                      .blocks = NEW_ARRAY(arena, Block, kept + 1),
                      .edges = NEW_RAW_ARRAY(arena, Edge, graph->edge_count - (graph->block_count - kept)),
                      .calls = COPY_ARRAY(arena, graph->calls, graph->call_count),
                      .stored_blocks = NEW_RAW_ARRAY(arena, uint32_t, kept),
                      .returns_twice = graph->returns_twice};
    for (uint32_t block = 0; block < graph->block_count; block++) {
        if (removed[block])
            continue;
        result->stored_blocks[result->block_count] = block;
        result->blocks[result->block_count++] =
            (Block){.first_edge = result->edge_count,
                    .instructions = graph->blocks[block].instructions,
                    .flags = graph->blocks[block].flags & ~(uint32_t)BLOCK_MISCOUNTED};
        for (uint32_t slot = 0; slot < graph_degree(graph, block); slot++) {
            const uint32_t next = graph_successor(graph, block, slot);
            result->edges[result->edge_count++] = (Edge){
                .from = new_index[block], .to = new_index[removed[next] ? graph_successor(graph, next, 0) : next]};
        }
    }
    result->blocks[kept].first_edge = result->edge_count;
    for (uint32_t i = 0; i < result->call_count; i++)
        result->calls[i].block = new_index[result->calls[i].block];
    graph_mark_miscounted(result, scratch);
    return result;
}
