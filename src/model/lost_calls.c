/* Suspects are settled callers first, since the callers' counts say how often each was called. */
#include "model/lost_calls.h"

#include "model/lost_suspects.h"

/* Adds the function's calls to the bounds of its callees. `lost` is null, or what is about to be added to its counts.
 */
static void bound_callees(const Inquiry *inquiry, uint32_t function, const LostFlow *lost)
{
    const FunctionCalls *calls = &inquiry->calls[function];
    bool follows_stop = false;
    for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
        const Count counted = inquiry->counts[function].blocks[site->block],
                    more = lost ? lost->blocks[site->block] : (Count){};
        follows_stop = inquiry->stops_anywhere || (follows_stop && site[-1].block == site->block);
        if (site->callee != NONE) {
            CallNode *callee = &inquiry->nodes[site->callee];
            /* After its counter, a counted path may have stopped in any call before this one. */
            const bool may_be_less = site->follows_counter || (counted.notes && !count_is_lower_bound(counted)) ||
                                     inquiry->nodes[function].has_jumps;
            const uint64_t least = saturating_add(counted.value, follows_stop ? 0 : more.value);
            const bool is_open = counted.notes || more.notes || inquiry->nodes[function].has_jumps;
            callee->least = saturating_add(callee->least, may_be_less ? 0 : least);
            callee->most =
                is_open ? UINT64_MAX : saturating_add(callee->most, saturating_add(counted.value, more.value));
        }
        follows_stop |= site_can_stop(inquiry, site);
    }
}

/* The calls of the function that never finished their first path. */
static Count lost_at_entry(const Inquiry *inquiry, uint32_t function)
{
    const CallNode *node = &inquiry->nodes[function];
    const FunctionCounts *counts = &inquiry->counts[function];
    const bool may_be_other_copy = inquiry->program->functions[function].is_replaceable && !counts->has_run;
    if (counts->calls.notes || may_be_other_copy)
        return (Count){.notes = NOTE_UNFINISHED};
    /* More entries than calls mean a caller outside the program. */
    const uint64_t entries = counts->calls.value, least = MAX(node->least, entries);
    return (Count){.value = least - entries, .notes = least == node->most ? 0 : NOTE_UNFINISHED};
}

static void settle_function(Inquiry *inquiry, uint32_t function)
{
    const Graph *graph = inquiry->program->functions[function].graph;
    CallNode *node = &inquiry->nodes[function];
    FunctionCounts *counts = &inquiry->counts[function];
    const Count at_entry = lost_at_entry(inquiry, function);
    LostFlow lost = inquiry_follow_paths(inquiry, function, at_entry, &counts->unfinished);
    if (!node->has_jumps && setjmp_may_have_returned(graph, &inquiry->calls[function], lost.blocks, lost.edges)) {
        node->has_jumps = true;
        lost = inquiry_follow_paths(inquiry, function, at_entry, &counts->unfinished);
    }
    for (uint32_t block = 0; block < graph->block_count; block++)
        node->may_not_return |= count_may_be_positive(lost.blocks[block]);
    if (!node->may_not_return)
        counts->unfinished = (Count){};
    suspect_callees(inquiry, function, &lost);
    bound_callees(inquiry, function, &lost);
    lost_flow_add(&lost, graph, counts);
    if (node->has_jumps) {
        function_counts_add_notes(counts, graph, NOTE_SETJMP);
        if (node->least == node->most)
            counts->calls = counts->blocks[0] = (Count){.value = node->least};
    }
    counts->has_run |= counts->calls.value > 0;
}

static void settle_suspects(Inquiry *inquiry)
{
    const Graph graph = inquiry_call_graph(inquiry, true);
    const Traversal traversal = graph_traverse(inquiry->arena, &graph);
    const Program *program = inquiry->program;
    if (program->main != NONE)
        inquiry->nodes[program->main].least = inquiry->nodes[program->main].most =
            inquiry->profile->run_counts[KIND_PATH];
    for (uint32_t function = 0; function < inquiry->pointer_node; function++) {
        if (inquiry->calls[function].has_address_taken)
            inquiry->nodes[function].most = UINT64_MAX;
        if (!inquiry->nodes[function].is_suspect)
            bound_callees(inquiry, function, nullptr);
    }
    /* In a recursion some caller is settled too late. */
    for (uint32_t edge = 0; edge < graph.edge_count; edge++) {
        if (traversal.is_back_edge[edge]) {
            inquiry->nodes[graph.edges[edge].to - 1].most = UINT64_MAX;
            inquiry->nodes[graph.edges[edge].to - 1].is_reached = true;
        }
    }
    for (uint32_t i = traversal.count - 1; i--;) {
        const uint32_t node = traversal.closed[i] - 1;
        if (node == inquiry->pointer_node && inquiry->nodes[node].is_reached)
            suspect_address_taken(inquiry);
        else if (inquiry->nodes[node].is_reached)
            settle_function(inquiry, node);
        else if (node != inquiry->pointer_node)
            bound_callees(inquiry, node, nullptr);
        arena_reset(inquiry->scratch);
    }
}

/* What follows a call that never came back was counted all the same, if the counter came first. */
static void doubt_what_follows(const Graph *graph, FunctionCounts *counts, uint32_t block)
{
    while (graph_degree(graph, block) == 1 &&
           !(counts->edges[graph->blocks[block].first_edge].notes & NOTE_ABANDONED)) {
        counts->edges[graph->blocks[block].first_edge].notes |= NOTE_ABANDONED;
        block = graph_successor(graph, block, 0);
        counts->blocks[block].notes |= NOTE_ABANDONED;
    }
}

/* Returns whether that shows for the first time that the function may not have returned. */
static bool check_calls_after_counters(const Inquiry *inquiry, uint32_t function)
{
    const Function *own = &inquiry->program->functions[function];
    const FunctionCalls *calls = &inquiry->calls[function];
    CallNode *node = &inquiry->nodes[function];
    const bool was_known = node->may_not_return;
    for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
        const uint32_t callee = inquiry_callee(inquiry, site);
        if (!site->follows_counter || !inquiry->counts[function].blocks[site->block].value ||
            own->numberings[inquiry->profile->is_early]->is_early)
            continue;
        if (site->escapes & ESCAPE_IS_NAMED ||
            (callee != NONE && !site->escapes && inquiry->nodes[callee].may_not_return)) {
            node->may_not_return = true;
            doubt_what_follows(own->graph, &inquiry->counts[function], site->block);
        }
    }
    return node->may_not_return && !was_known;
}

/* Callees come first, so only a recursion needs another round. */
static void doubt_counted_paths(const Inquiry *inquiry)
{
    const Graph graph = inquiry_call_graph(inquiry, false);
    const Traversal traversal = graph_traverse(inquiry->arena, &graph);
    CallNode *pointer = &inquiry->nodes[inquiry->pointer_node];
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (uint32_t i = 0; i + 1 < traversal.count; i++) {
            const uint32_t function = traversal.closed[i] - 1;
            if (function == inquiry->pointer_node)
                continue;
            has_changed |= check_calls_after_counters(inquiry, function);
            if (!pointer->may_not_return && inquiry->nodes[function].may_not_return &&
                inquiry->calls[function].has_address_taken)
                pointer->may_not_return = has_changed = true;
        }
    }
}

bool lost_calls_restore(const Profile *profile, ProgramCounts *counts, Error *error)
{
    Program *program = profile->program;
    const FunctionCalls *calls = program_number_all(program, profile->is_early, error)
                                     ? program->source->find_calls(program, nullptr, profile->is_early, error)
                                     : nullptr;
    if (!calls)
        return false;
    Arena *arena = arena_new(profile->arena);
    Inquiry inquiry = {.profile = profile,
                       .program = program,
                       .counts = counts->functions,
                       .calls = calls,
                       .arena = arena,
                       .scratch = arena_new(arena),
                       .nodes = NEW_ARRAY(arena, CallNode, (size_t)program->function_count + 1),
                       .pointer_node = program->function_count};
    inquiry_find_escapes(&inquiry);
    suspects_find(&inquiry);
    settle_suspects(&inquiry);
    doubt_counted_paths(&inquiry);
    arena_free(arena);
    return true;
}
