#include "legacy/body_branches.h"

#include <inttypes.h>

static Text label_of_case(Arena *arena, const Body *body, Operand operand)
{
    const Constant *constant =
        operand.kind == OPERAND_CASE ? &body->cases.items[operand.id] : body_constant(body, operand.id);
    uint64_t value;
    return constant_integer(constant, &value) ? text_format(arena, "%" PRId64, (int64_t)value)
                                              : text_of("of a wide value");
}

static const Text *list_cases(Arena *arena, const Body *body, const Graph *graph)
{
    Text *cases = nullptr;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        if (!(graph->blocks[block].flags & BLOCK_SWITCHES))
            continue;
        const Instruction *terminator =
            &body->instructions.items[body->blocks.items[graph_stored_block(graph, block) + 1].first_instruction - 1];
        if (!cases)
            cases = NEW_ARRAY(arena, Text, graph->edge_count);
        for (uint32_t slot = 1; slot < MIN(graph_degree(graph, block), terminator->operand_count); slot++)
            cases[graph->blocks[block].first_edge + slot] =
                label_of_case(arena, body, body_operands(body, terminator)[slot]);
    }
    return cases;
}

/* A front end keeps every variable in memory. The first thing that an optimizer does is to undo that, which takes the
 * parameters' stores away and brings phis to the loops. */
static bool is_unoptimized(const Body *body, const Graph *graph, const Marks *marks)
{
    const uint32_t parameters = body->first_constant - body->first_argument;
    uint32_t variables = 0, stores = 0;
    for (uint32_t i = 0; i < body->blocks.items[1].first_instruction; i++) {
        const bool is_own = !marks || !marks->of_instruction[i];
        variables += is_own && body->instructions.items[i].opcode == OP_ALLOCA;
        stores += is_own && body->instructions.items[i].opcode == OP_STORE;
    }
    if (!variables || variables < parameters || stores < parameters)
        return false;
    for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++) {
        uint32_t i = body->blocks.items[graph_stored_block(graph, edge->to)].first_instruction;
        for (; edge->to <= edge->from && body->instructions.items[i].opcode == OP_PHI; i++)
            if (!marks || !marks->of_instruction[i])
                return false;
    }
    return true;
}

void details_add_branches(Arena *arena, Details *details, const Body *body, const Graph *graph, const Marks *marks)
{
    details->cases = list_cases(arena, body, graph);
    details->is_unoptimized = is_unoptimized(body, graph, marks);
}
