/* Finding added blocks: by their shape, and in an edge-instrumented module by the counters' indices. */
#include "cfg/recover.h"

static bool skip_text(Text *rest, Text part)
{
    if (part.length && (rest->length < part.length || memcmp(rest->data, part.data, part.length) != 0))
        return false;
    if (part.length)
        *rest = (Text){rest->data + part.length, rest->length - part.length};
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
            candidates[block] = in.first[target + 1] - in.first[target] > 1 &&
                                (marks->is_stripped || has_split_name(marks->body->block_names, source, block, target));
        }
        source = candidates[block] ? source : block;
    }
    return candidates;
}

SplitFunction recover_split_function(Arena *arena, const Graph *stored, const Marks *marks, ValueId counters,
                                     Arena *scratch)
{
    const Body *body = marks->body;
    SplitFunction function = {stored, recover_candidates(arena, stored, marks, scratch)};
    for (uint32_t block = 0; block < stored->block_count; block++) {
        size_t found = 0;
        for (uint32_t i = body->blocks.items[block].first_instruction;
             i < body->blocks.items[block + 1].first_instruction; i++) {
            uint64_t index;
            if (marks->of_instruction[i] == MARK_COUNTER &&
                marks_counter(body, &body->instructions.items[i], &index) == counters) {
                VEC_PUSH(arena, function.sites) = (CounterSite){(uint32_t)MIN(index, NONE), block};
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

/* Goes through the module's counter slots in order, beside the counters that the code really has. */
typedef struct {
    const Site *sites; /* by index; the function is NONE where nothing counts */
    uint64_t count, next;
    VEC(bool *) assumed; /* candidates taken as added, the latest last */
    Arena *scratch;
} Walk;

/* If a counter turns up too late, an earlier candidate was the program's own and had an unmeasured slot. Any will do,
 * because no counter lies between the latest ones. */
static bool keep_latest_candidate(Walk *walk)
{
    if (!walk->assumed.count)
        return false;
    *walk->assumed.items[--walk->assumed.count] = false;
    walk->next++;
    return true;
}

static bool counter_is_in(const Walk *walk, uint32_t function, uint32_t block)
{
    return walk->next < walk->count && walk->sites[walk->next].function == function &&
           walk->sites[walk->next].block == block;
}

static bool pass_slot(Walk *walk, uint32_t function, uint32_t block)
{
    while (walk->next < walk->count && walk->sites[walk->next].function != NONE &&
           !counter_is_in(walk, function, block))
        if (!keep_latest_candidate(walk))
            return false;
    return walk->next++ < walk->count;
}

static bool walk_function(Walk *walk, SplitFunction *function, uint32_t index, Pass pass, bool has_entry_slot)
{
    const Graph *graph = function->stored;
    if (has_entry_slot && !pass_slot(walk, index, 0))
        return false;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const uint32_t degree = graph_degree(graph, block);
        function->added[block] &= !counter_is_in(walk, index, block);
        if (function->added[block]) {
            VEC_PUSH(walk->scratch, walk->assumed) = &function->added[block];
            continue;
        }
        for (uint32_t slot = 0; slot < (degree || pass != PASS_OPTIMAL_EDGE ? degree : 1); slot++)
            if (!pass_slot(walk, index, degree > 1 ? graph_successor(graph, block, slot) : block))
                return false;
    }
    return true;
}

bool recover_added_blocks(SplitFunction *functions, size_t count, Pass pass, uint64_t counter_count, Arena *scratch)
{
    uint64_t most = 0, edges = 0;
    for (size_t i = 0; i < count; i++) {
        const Graph *graph = functions[i].stored;
        most += 1 + (uint64_t)graph->edge_count + graph->block_count;
        edges += graph->edge_count;
        for (uint32_t block = 0; block < graph->block_count; block++)
            edges -= functions[i].added[block];
    }
    if (counter_count > most)
        return false;
    Site *sites =
        memset(NEW_RAW_ARRAY(scratch, Site, (size_t)counter_count), 0xff, (size_t)counter_count * sizeof(Site));
    for (uint32_t i = 0; i < count; i++) {
        for (size_t j = 0; j < functions[i].sites.count; j++) {
            const CounterSite site = functions[i].sites.items[j];
            if (site.index >= counter_count || sites[site.index].function != NONE)
                return false;
            sites[site.index] = (Site){i, site.block};
        }
    }
    /* Before 2.6 an edge profile has no entry counters. */
    const bool has_entry_slots = pass != PASS_EDGE || counter_count != edges;
    Walk walk = {.sites = sites, .count = counter_count, .scratch = scratch};
    for (uint32_t i = 0; i < count; i++)
        if (!walk_function(&walk, &functions[i], i, pass, has_entry_slots))
            return false;
    while (walk.next < counter_count)
        if (sites[walk.next].function != NONE || !keep_latest_candidate(&walk))
            return false;
    return true;
}
