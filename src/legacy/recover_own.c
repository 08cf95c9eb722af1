/* An optimizer's empty block on an edge can look just like one that the path pass added. These are the ways, short of
 * the path numbers, in which it gives itself away. */
#include "legacy/recover.h"

#include "base/arithmetic.h"
#include "bitcode/name_endings.h"

/* LLVM makes a name unique by appending the next value of one counter for the whole function. So the numbers that the
 * pass gave to its values and to its blocks form one series. */
typedef struct {
    uint32_t lowest, highest; /* of its values */
    uint32_t slack;           /* how far its blocks can have taken the series beyond those */
    bool *is_of_value;        /* from `lowest` on; null if the series is not known */
} Series;

static bool is_marked_value(const Marks *marks, ValueId value)
{
    const Body *body = marks->body;
    return value >= body->first_result && marks->of_instruction[body->definitions.items[value - body->first_result]];
}

static Series find_series(const Marks *marks, Arena *scratch)
{
    const Body *body = marks->body;
    Series series = {.lowest = NONE, .slack = body->block_count};
    uint32_t *numbers = NEW_RAW_ARRAY(scratch, uint32_t, body->name_endings.count), count = 0;
    for (const NameEnding *name = body->name_endings.items; name < VEC_END(body->name_endings); name++) {
        numbers[count] = is_marked_value(marks, name->value) ? name_ending_number(*name) : 0;
        count += numbers[count] != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        series.lowest = MIN(series.lowest, numbers[i]);
        series.highest = MAX(series.highest, numbers[i]);
    }
    /* Another pass, or a renaming, breaks the series. */
    if (!count || marks->has_other_counters || series.highest - series.lowest >= count + series.slack)
        return series;
    series.is_of_value = NEW_ARRAY(scratch, bool, series.highest - series.lowest + 1);
    for (uint32_t i = 0; i < count; i++)
        series.is_of_value[numbers[i] - series.lowest] = true;
    return series;
}

/* The number at the end of a name, or 0. */
static uint64_t number_of(Text name)
{
    uint64_t number = 0, scale = 1;
    for (size_t i = name.length; i && name.data[i - 1] >= '0' && name.data[i - 1] <= '9' && scale < NONE;
         i--, scale *= 10)
        number += scale * (uint64_t)(name.data[i - 1] - '0');
    return number;
}

static void judge_numbers(const Marks *marks, bool *candidates, SplitSigns *signs, Arena *scratch)
{
    const Body *body = marks->body;
    Series series = {};
    for (uint32_t block = 0; block < body->block_count; block++) {
        const uint64_t number = candidates[block] ? number_of(body->block_names[block]) : 0;
        if (number && !series.slack)
            series = find_series(marks, scratch);
        if (!number || !series.is_of_value)
            continue;
        const bool is_within = number >= series.lowest && number <= series.highest;
        const bool is_far = number + series.slack < series.lowest || number > (uint64_t)series.highest + series.slack;
        if (is_far || (is_within && series.is_of_value[number - series.lowest])) {
            candidates[block] = false;
            signs->own_count++;
        } else if (is_within) {
            signs->has_added = true;
        }
    }
}

/* Adds to the digest of each predecessor what the target's own phis take from it. */
static void find_phi_inputs(const Marks *marks, uint32_t target, uint64_t *digests)
{
    const Body *body = marks->body;
    for (uint32_t i = body->blocks.items[target].first_instruction; body->instructions.items[i].opcode == OP_PHI; i++) {
        const Instruction *phi = marks->of_instruction[i] ? nullptr : body_expand(body, i);
        for (uint32_t k = 0; phi && k + 1 < phi->operand_count; k += 2) {
            const Operand *input = body_operands(body, phi) + k;
            digests[input[1].id] += scramble((uint64_t)i << 32 | input[0].id);
        }
    }
}

typedef struct {
    const Graph *stored;
    const Marks *marks;
    uint32_t *first_towards; /* by target: the first candidate that leads there from the latest source that has one */
    bool *has_digests;       /* by target */
    uint64_t *digests;       /* by candidate: of the values that its target's phis take from it */
} Siblings;

/* Edges from one source to one target must bring its phis the same values. That is why optimizers keep an empty block
 * on one of them, and it comes after those that the pass put on the others. */
static bool differs_from_sibling(Siblings *siblings, uint32_t source, uint32_t block)
{
    const uint32_t target = graph_successor(siblings->stored, block, 0), sibling = siblings->first_towards[target];
    if (sibling <= source) {
        siblings->first_towards[target] = block;
        return false;
    }
    if (!siblings->has_digests[target])
        find_phi_inputs(siblings->marks, target, siblings->digests);
    siblings->has_digests[target] = true;
    return siblings->digests[block] != siblings->digests[sibling];
}

/* The pass splits a block's edges in order and puts each new block right after it. So those that it added stand first,
 * in falling order of their slots. */
static void judge_places(const Graph *stored, const Marks *marks, bool *candidates, Arena *scratch)
{
    Siblings siblings = {.stored = stored,
                         .marks = marks,
                         .first_towards = NEW_ARRAY(scratch, uint32_t, stored->block_count),
                         .has_digests = NEW_ARRAY(scratch, bool, stored->block_count),
                         .digests = NEW_ARRAY(scratch, uint64_t, stored->block_count)};
    for (uint32_t block = 1, source = 0, slot = graph_degree(stored, 0); block < stored->block_count; block++) {
        while (candidates[block] && slot && graph_successor(stored, source, slot - 1) != block)
            slot--;
        candidates[block] = candidates[block] && slot && !differs_from_sibling(&siblings, source, block);
        if (!candidates[block]) {
            source = block;
            slot = graph_degree(stored, block);
        }
    }
}

SplitSigns recover_own_blocks(const Graph *stored, const Marks *marks, bool *candidates, Arena *scratch)
{
    SplitSigns signs = {};
    judge_numbers(marks, candidates, &signs, scratch);
    judge_places(stored, marks, candidates, scratch);
    return signs;
}
