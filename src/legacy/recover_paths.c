/* Checking a numbering against a path-instrumented function. After a back edge or a cut, the code resets the path
 * number to the first number of the paths that start there, which gives away the order of the entry's arcs. */
#include "legacy/recover.h"

#include "base/map.h"
#include "legacy/body_graph.h"

constexpr uint64_t unseen = UINT64_MAX;

typedef struct {
    const Graph *stored;
    const Marks *marks;
    Map resets; /* from (block, predecessor) to the constant that the path number's phi takes */
    bool *has_phi;
    Arena *scratch;
} Evidence;

static uint64_t constant_of(const Body *body, ValueId value)
{
    uint64_t integer;
    return constant_integer(body_constant(body, value), &integer) ? (uint32_t)integer : unseen;
}

/* A phi's input is all ones, which equals NONE, where the pass had nothing to put there. */
static void gather_phis(Evidence *evidence)
{
    const Body *body = evidence->marks->body;
    evidence->has_phi = NEW_ARRAY(evidence->scratch, bool, body->block_count);
    for (uint32_t block = 0; block < body->block_count; block++) {
        for (uint32_t i = body->blocks.items[block].first_instruction; body->instructions.items[i].opcode == OP_PHI;
             i++) {
            if (evidence->marks->of_instruction[i] != MARK_PATH_NUMBER)
                continue;
            evidence->has_phi[block] = true;
            const Operand *operands = body_operands(body, &body->instructions.items[i]);
            for (uint32_t j = 0; j + 1 < body->instructions.items[i].operand_count; j += 2) {
                const uint64_t reset = constant_of(body, operands[j].id);
                if (reset < NONE)
                    map_get_or_put(evidence->scratch, &evidence->resets, (uint64_t)block << 32 | operands[j + 1].id,
                                   (uint32_t)reset);
            }
        }
    }
}

/* Finds the block's first use of the path number, after the counter that ends the previous path if it holds that. Early
 * termination may put a call's counter before that one, but its decrement comes last and has the same number. */
static bool find_first_use(const Marks *marks, uint32_t block, bool holds_counter, uint64_t *number)
{
    const Body *body = marks->body;
    const uint32_t first = body->blocks.items[block].first_instruction,
                   end = body->blocks.items[block + 1].first_instruction;
    const Mark *decrement =
        holds_counter ? memchr(marks->of_instruction + first, MARK_DECREMENT, end - first) : nullptr;
    holds_counter &= !decrement;
    for (uint32_t i = decrement ? (uint32_t)(decrement - marks->of_instruction) : first; i < end; i++) {
        const Instruction *instruction = &body->instructions.items[i];
        const Mark mark = marks->of_instruction[i];
        const bool is_counter = mark == MARK_INCREMENT || mark == MARK_DECREMENT;
        if (holds_counter) {
            holds_counter = !is_counter;
        } else if (is_counter || (mark == MARK_PATH_NUMBER && instruction->opcode == OP_BINARY)) {
            *number =
                constant_of(body, body_operands(body, instruction)[is_counter ? instruction->operand_count - 1 : 0].id);
            return true;
        }
    }
    return false;
}

/* Follows the reset value along first edges, which add nothing to it, until something shows it. */
static uint64_t observe_reset(const Evidence *evidence, const Graph *graph, uint32_t edge, bool *visited)
{
    const Graph *stored = evidence->stored;
    uint32_t from = graph_stored_block(graph, graph->edges[edge].from);
    uint32_t block = graph_successor(stored, from, graph_slot(graph, edge));
    uint64_t number;
    for (bool holds_counter = graph_degree(stored, from) > 1;; holds_counter = false) {
        if (evidence->has_phi[block]) {
            const uint32_t reset = map_get(&evidence->resets, (uint64_t)block << 32 | from);
            return reset == NONE || holds_counter ? unseen : reset;
        }
        if (visited[block] || stored->blocks[block].flags & BLOCK_MISCOUNTED)
            return unseen;
        visited[block] = true;
        if (find_first_use(evidence->marks, block, holds_counter, &number))
            return stored->is_miscounted ? unseen : number;
        if (!graph_degree(stored, block))
            return unseen;
        from = block;
        block = graph_successor(stored, block, 0);
    }
}

typedef enum { ORDER_IMPOSSIBLE, ORDER_CHANGED, ORDER_CONFIRMED } Order;

/* Puts the entry's loop and cut arcs in the order that their resets demand. One whose reset is unseen fills a gap. */
static Order order_starts(const Evidence *evidence, Numbering *numbering, Arena *scratch)
{
    uint32_t own = 0;
    while (own < numbering->nodes[0].arc_count && !numbering->arcs[own].joint)
        own++;
    const uint32_t count = numbering->nodes[0].arc_count - own;
    const Arc *starts = COPY_ARRAY(scratch, numbering->arcs + own, count);
    uint64_t *resets = NEW_RAW_ARRAY(scratch, uint64_t, count);
    bool *visited = NEW_ARRAY(scratch, bool, evidence->stored->block_count), *placed = NEW_ARRAY(scratch, bool, count);
    Map by_reset = {};
    for (uint32_t i = 0; i < count; i++)
        if ((resets[i] = observe_reset(evidence, numbering->graph, starts[i].edge, visited)) != unseen)
            map_get_or_put(scratch, &by_reset, resets[i], i);

    Order order = ORDER_CONFIRMED;
    uint32_t sum = count ? (uint32_t)starts[0].first : 0;
    for (uint32_t place = 0, next = 0, spare = 0; place < count; place++, next++) {
        const uint32_t demanded = map_get(&by_reset, sum);
        while (spare < count && (placed[spare] || resets[spare] != unseen))
            spare++;
        const bool follows = next < count && !placed[next];
        if (!follows || resets[next] != sum) {
            if (demanded != NONE && !placed[demanded])
                next = demanded;
            else if (!follows || resets[next] != unseen)
                next = spare;
        }
        if (next == count)
            return ORDER_IMPOSSIBLE;
        order = next == place ? order : ORDER_CHANGED;
        placed[next] = true;
        numbering->arcs[own + place] = starts[next];
        sum += (uint32_t)numbering->nodes[starts[next].target].paths;
    }
    llvm_numbering_renumber_entry(numbering);
    return order;
}

/* Null if the choice of blocks is refuted. That is too rare for the memory to be worth taking back. */
static Numbering *try_choice(Arena *arena, const Evidence *evidence, const bool *removed, uint32_t path_count,
                             Order least)
{
    const Graph *graph = graph_contract(arena, evidence->stored, removed, evidence->scratch);
    Numbering *numbering = llvm_numbering_new(arena, graph, evidence->marks->is_early, evidence->scratch);
    /* LLVM gives up on a function with a dead end, and leaves its count at 0. */
    const bool holds =
        (numbering->has_escaped && !path_count) ||
        (numbering->nodes[0].paths == path_count && order_starts(evidence, numbering, evidence->scratch) >= least);
    return holds ? numbering : nullptr;
}

/* The pass leaves alone an edge that it never reaches, and one whose target it reaches no other way. And a block that
 * ends one path at a cut and the next at a back edge stands on two edges. Returns how many that are left stand on back
 * edges. */
static uint32_t keep_unsplit_edges(const Evidence *evidence, bool *candidates)
{
    const Graph *stored = evidence->stored;
    const Traversal traversal = graph_traverse(evidence->scratch, stored);
    uint32_t *arrivals = NEW_ARRAY(evidence->scratch, uint32_t, stored->block_count), on_back_edges = 0;
    for (uint32_t i = 0; i < traversal.count; i++)
        for (uint32_t slot = 0; slot < graph_degree(stored, traversal.opened[i]); slot++)
            arrivals[graph_successor(stored, traversal.opened[i], slot)]++;
    for (uint32_t block = 0; block < stored->block_count; block++) {
        if (!candidates[block])
            continue;
        const bool goes_back = traversal.is_back_edge[stored->blocks[block].first_edge];
        uint64_t unused;
        candidates[block] = arrivals[block] && arrivals[graph_successor(stored, block, 0)] > 1 &&
                            !(goes_back && find_first_use(evidence->marks, block, true, &unused));
        on_back_edges += candidates[block] && goes_back;
    }
    return on_back_edges;
}

static Evidence gather_evidence(const Graph *stored, const Marks *marks, Arena *scratch)
{
    Evidence evidence = {.stored = stored, .marks = marks, .scratch = scratch};
    gather_phis(&evidence);
    return evidence;
}

Numbering *recover_unsplit_numbering(Arena *arena, const Graph *stored, const Marks *marks, uint32_t path_count,
                                     Arena *scratch)
{
    const Evidence evidence = gather_evidence(stored, marks, scratch);
    return try_choice(arena, &evidence, NEW_ARRAY(scratch, bool, stored->block_count), path_count, ORDER_CONFIRMED);
}

/* Any other empty block of the program's own changes only the order of the entry's arcs. So the choices are: every
 * candidate was added; none was; or some were, and the order is taken from the constants. */
Numbering *recover_numbering(Arena *arena, const Graph *stored, const Marks *marks, uint32_t path_count,
                             SplitSigns *signs, Arena *scratch)
{
    const Evidence evidence = gather_evidence(stored, marks, scratch);
    bool *candidates = recover_candidates(scratch, stored, marks, scratch);
    uint32_t on_back_edges = 0;
    *signs = (SplitSigns){};
    if (memchr(candidates, true, stored->block_count)) {
        on_back_edges = keep_unsplit_edges(&evidence, candidates);
        *signs = recover_own_blocks(stored, marks, candidates, scratch);
        signs->has_unproven = !marks->body->has_names;
    }
    Numbering *numbering = try_choice(arena, &evidence, candidates, path_count, ORDER_CONFIRMED);
    if (numbering)
        return numbering;
    numbering = signs->has_added ? nullptr : recover_unsplit_numbering(arena, stored, marks, path_count, scratch);
    signs->own_count += numbering ? on_back_edges : 1;
    return numbering ? numbering : try_choice(arena, &evidence, candidates, path_count, ORDER_CHANGED);
}
