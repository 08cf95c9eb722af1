/* Finding added blocks: by their shape, and in an edge-instrumented module by the counters' indices. */
#include "legacy/recover.h"

/* Bounds the search, for each slot. A real module needs about one. */
enum { MOST_VISITS = 16 };

static bool skip_text(Text *rest, Text part)
{
    if (part.length && (rest->length < part.length || memcmp(rest->data, part.data, part.length) != 0))
        return false;
    if (part.length)
        *rest = (Text){.data = rest->data + part.length, .length = rest->length - part.length};
    return true;
}

/* SOURCE.TARGET_crit_edge, and a number if that name was taken. */
static bool has_split_name(const Text *names, uint32_t source, uint32_t block, uint32_t target)
{
    Text rest = names[block];
    return skip_text(&rest, names[source]) && skip_text(&rest, text_of(".")) && skip_text(&rest, names[target]) &&
           skip_text(&rest, text_of("_crit_edge")) && strspn(rest.data, "0123456789") == rest.length;
}

static bool holds_only_a_branch(const Marks *marks, uint32_t block)
{
    const BodyBlock *stored = &marks->body->blocks.items[block];
    uint32_t own = stored->first_instruction;
    while (marks->of_instruction[own])
        own++;
    return marks->body->instructions.items[own].opcode == OP_BRANCH &&
           stored[1].first_successor - stored->first_successor == 1;
}

bool *recover_candidates(Arena *arena, const Graph *stored, const Marks *marks, Arena *scratch)
{
    bool *candidates = NEW_ARRAY(arena, bool, stored->block_count);
    const InEdges in = graph_in_edges(scratch, stored);
    for (uint32_t block = 1, source = 0; block < stored->block_count; block++) {
        if (graph_degree(stored, source) > 1 && in.first[block + 1] - in.first[block] == 1 &&
            stored->edges[in.edges[in.first[block]]].from == source && holds_only_a_branch(marks, block)) {
            const uint32_t target = graph_successor(stored, block, 0);
            candidates[block] =
                in.first[target + 1] - in.first[target] > 1 &&
                (!marks->body->has_names || has_split_name(marks->body->block_names, source, block, target));
        }
        source = candidates[block] ? source : block;
    }
    return candidates;
}

SplitFunction recover_split_function(Arena *arena, const Graph *stored, const Marks *marks, ValueId counters,
                                     Arena *scratch)
{
    const Body *body = marks->body;
    SplitFunction function = {.stored = stored, .added = recover_candidates(arena, stored, marks, scratch)};
    for (uint32_t block = 0; block < stored->block_count; block++) {
        size_t found = 0;
        for (uint32_t i = body->blocks.items[block].first_instruction;
             i < body->blocks.items[block + 1].first_instruction; i++) {
            uint64_t index;
            if (marks->of_instruction[i] == MARK_COUNTER &&
                marks_counter(body, &body->instructions.items[i], &index) == counters) {
                VEC_PUSH(arena, function.sites) = (CounterSite){.index = (uint32_t)MIN(index, NONE), .block = block};
                found++;
            }
        }
        /* A pass splits an edge only to put one counter there. */
        function.added[block] &= found == 1;
    }
    return function;
}

typedef struct {
    uint32_t function, block;
} Site;

/* A place in the counter array, and the block in which the pass would put its counter. */
typedef struct {
    Site site;
    bool *is_added; /* for a candidate's own edge, which has a slot only if the candidate is the program's */
} Slot;

typedef VEC(Slot) SlotList;

static void list_slots(Arena *arena, SlotList *slots, const SplitFunction *function, uint32_t index, Pass pass)
{
    const Graph *graph = function->stored;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const uint32_t degree = graph_degree(graph, block);
        /* The optimal pass also has a slot for leaving the function. */
        const uint32_t slot_count = pass == PASS_OPTIMAL_EDGE ? MAX(degree, 1) : degree;
        for (uint32_t slot = 0; slot < slot_count; slot++) {
            const Site site = {.function = index, .block = degree > 1 ? graph_successor(graph, block, slot) : block};
            VEC_PUSH(arena, *slots) =
                (Slot){.site = site, .is_added = function->added[block] ? &function->added[block] : nullptr};
        }
    }
}

typedef struct {
    size_t slot, counter;
} Position;

typedef struct {
    const SlotList *slots;
    const Site *counters; /* by index; the function is NONE where the optimal pass put none */
    size_t counter_count;
    VEC(Position) assumed; /* where a candidate was taken as added, latest last */
    Map visited;
    Arena *scratch;
} Matching;

static bool counter_fits(const Matching *matching, Position at)
{
    if (at.slot == matching->slots->count || at.counter == matching->counter_count)
        return false;
    const Site counter = matching->counters[at.counter], site = matching->slots->items[at.slot].site;
    return counter.function == NONE || (counter.function == site.function && counter.block == site.block);
}

/* A position that is met again has already led nowhere. */
static bool is_new_position(Matching *matching, Position at)
{
    const uint32_t visit = (uint32_t)matching->visited.count;
    return visit < MOST_VISITS * matching->slots->count &&
           map_get_or_put(matching->scratch, &matching->visited, (uint64_t)at.slot << 32 | at.counter, visit) == visit;
}

/* Lays the slots beside the counters that the code has. Each candidate is first taken as added. The next counter shows
 * whether that was wrong, so the search never goes far before it turns back. */
static bool match_slots(Matching *matching)
{
    const SlotList *slots = matching->slots;
    for (Position at = {}; at.slot < slots->count || at.counter < matching->counter_count; at.slot++) {
        bool *is_added = at.slot < slots->count ? slots->items[at.slot].is_added : nullptr;
        if (is_added && is_new_position(matching, at)) {
            *is_added = true;
            VEC_PUSH(matching->scratch, matching->assumed) = at;
            continue;
        }
        for (bool fits = !is_added && counter_fits(matching, at); !fits; fits = counter_fits(matching, at)) {
            if (!matching->assumed.count)
                return false;
            at = matching->assumed.items[--matching->assumed.count];
            *slots->items[at.slot].is_added = false;
        }
        at.counter++;
    }
    return true;
}

bool recover_added_blocks(SplitFunction *functions, size_t count, Pass pass, uint64_t counter_count, Arena *scratch)
{
    uint64_t edges = 0;
    for (size_t i = 0; i < count; i++) {
        edges += functions[i].stored->edge_count;
        for (uint32_t block = 0; block < functions[i].stored->block_count; block++)
            edges -= functions[i].added[block];
    }
    SlotList slots = {};
    for (uint32_t i = 0; i < count; i++) {
        /* Before 2.6 an edge profile has no entry counters. */
        if (pass != PASS_EDGE || counter_count != edges)
            VEC_PUSH(scratch, slots) = (Slot){.site = {.function = i, .block = 0}};
        list_slots(scratch, &slots, &functions[i], i, pass);
    }
    if (counter_count > slots.count)
        return false;
    Site *counters =
        memset(NEW_RAW_ARRAY(scratch, Site, (size_t)counter_count), 0xff, (size_t)counter_count * sizeof(Site));
    for (uint32_t i = 0; i < count; i++) {
        for (size_t j = 0; j < functions[i].sites.count; j++) {
            const CounterSite site = functions[i].sites.items[j];
            if (site.index >= counter_count || counters[site.index].function != NONE)
                return false;
            counters[site.index] = (Site){.function = i, .block = site.block};
        }
    }
    return match_slots(
        &(Matching){.slots = &slots, .counters = counters, .counter_count = (size_t)counter_count, .scratch = scratch});
}
