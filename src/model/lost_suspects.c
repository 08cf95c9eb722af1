#include "model/lost_suspects.h"

#include <assert.h>

/* How often each function was called directly from blocks that counted paths passed, and main by the runs. */
static uint64_t *count_direct_calls(Arena *arena, const Profile *profile, const FunctionCounts *counts)
{
    const Program *program = profile->program;
    uint64_t *calls = NEW_ARRAY(arena, uint64_t, program->function_count);
    if (program->main != NONE)
        calls[program->main] = profile->run_counts[KIND_PATH];
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        if (!counts[function].has_run || graph->returns_twice || graph->is_miscounted)
            continue;
        for (const Call *call = graph->calls; call < graph->calls + graph->call_count; call++)
            calls[call->callee] = saturating_add(calls[call->callee], counts[function].blocks[call->block].value);
    }
    return calls;
}

static bool lacks_entries(const Program *program, const FunctionCounts *counts, uint32_t function, uint64_t calls)
{
    const Count entries = counts[function].calls;
    return calls > entries.value && !entries.notes &&
           (counts[function].has_run || !program->functions[function].is_replaceable);
}

/* How many counted paths left the function from a block with one of these flags. */
static uint64_t count_exits(const Graph *graph, const FunctionCounts *counts, uint32_t flags)
{
    uint64_t exits = 0;
    for (uint32_t block = 0; counts->blocks && block < graph->block_count; block++)
        if (graph->blocks[block].flags & flags)
            exits = saturating_add(exits, counts->blocks[block].value);
    return exits;
}

/* Its own paths show it. Where they are ambiguous they show nothing, but main must still end once in each run. */
static bool shows_loss(const Profile *profile, const FunctionCounts *counts, uint32_t function)
{
    const Graph *graph = profile->program->functions[function].graph;
    if (counts->imbalance.abandoned || counts->calls.notes & NOTE_RACED)
        return true;
    return function == profile->program->main &&
           count_exits(graph, counts, BLOCK_RETURNS | BLOCK_LEAVES) < profile->run_counts[KIND_PATH];
}

bool setjmp_may_have_returned(const Graph *graph, const FunctionCalls *calls, const Count *blocks, const Count *edges)
{
    for (const CallSite *site = calls->sites.items; graph->returns_twice && site < VEC_END(calls->sites); site++) {
        if (!site->returns_twice || !count_may_be_positive(blocks[site->block]))
            continue;
        if (site->first_return == NONE)
            return true;
        for (uint32_t edge = graph->blocks[site->block].first_edge; edge < graph->blocks[site->block + 1].first_edge;
             edge++)
            if (edge != site->first_return && count_may_be_positive(edges[edge]))
                return true;
    }
    return false;
}

static bool find_jumps(const Profile *profile, const FunctionCounts *counts, const IndexList *functions, bool *is_found,
                       Error *error)
{
    Program *program = profile->program;
    const FunctionCalls *calls = program->source->find_calls(program, functions, profile->is_early, error);
    for (const uint32_t *function = functions->items; calls && function < VEC_END(*functions); function++)
        *is_found |= setjmp_may_have_returned(program->functions[*function].graph, &calls[*function],
                                              counts[*function].blocks, counts[*function].edges);
    return calls != nullptr;
}

bool lost_calls_screen(const Profile *profile, const ProgramCounts *all, bool *are_possible, Error *error)
{
    const Program *program = profile->program;
    Arena *scratch = arena_new(profile->arena);
    const uint64_t *calls = count_direct_calls(scratch, profile, all->functions);
    bool is_possible = program->ends_threads;
    IndexList setting_jumps = {};
    for (uint32_t function = 0; !is_possible && function < program->function_count; function++) {
        const FunctionCounts *counts = &all->functions[function];
        const Graph *graph = program->functions[function].graph;
        if (lacks_entries(program, all->functions, function, calls[function]))
            is_possible = !graph || graph_flags(graph) & BLOCK_MAY_ABANDON;
        if (!counts->has_run)
            continue;
        assert(graph);
        is_possible |= shows_loss(profile, counts, function) || counts->exceptions ||
                       (graph->is_miscounted && graph_flags(graph) & BLOCK_IS_PAD) ||
                       (function != program->main && count_exits(graph, counts, BLOCK_LEAVES));
        if (graph->returns_twice)
            VEC_PUSH(scratch, setting_jumps) = function;
    }
    *are_possible = is_possible;
    const bool done =
        is_possible || !setting_jumps.count || find_jumps(profile, all->functions, &setting_jumps, are_possible, error);
    arena_free(scratch);
    return done;
}

static void suspect(Inquiry *inquiry, uint32_t node)
{
    if (node == NONE || !(inquiry->stops_anywhere || inquiry->nodes[node].escapes & inquiry->escapes))
        return;
    inquiry->nodes[node].is_reached = true;
    if (!inquiry->nodes[node].is_suspect)
        VEC_PUSH(inquiry->arena, inquiry->pending) = node;
    inquiry->nodes[node].is_suspect = true;
}

static const Count *pad_edge(const Graph *graph, const Count *edges, const CallSite *site)
{
    return &edges[graph->blocks[site->block].first_edge + 1];
}

void suspect_callees(Inquiry *inquiry, uint32_t function, const LostFlow *lost)
{
    const Graph *graph = inquiry->program->functions[function].graph;
    const FunctionCalls *calls = &inquiry->calls[function];
    for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
        const bool may_have_stopped = count_may_be_positive(lost->blocks[site->block]) && site_can_stop(inquiry, site);
        if (may_have_stopped || (site->is_invoke && count_may_be_positive(*pad_edge(graph, lost->edges, site))))
            suspect(inquiry, inquiry_callee(inquiry, site));
    }
}

void suspect_address_taken(Inquiry *inquiry)
{
    for (uint32_t function = 0; function < inquiry->pointer_node; function++)
        if (inquiry->calls[function].has_address_taken)
            suspect(inquiry, function);
}

/* Returns the nodes that the counts themselves point to, and sets the ways of escape that may have been taken. */
static IndexList gather_evidence(Inquiry *inquiry)
{
    const Program *program = inquiry->program;
    const uint64_t *direct_calls = count_direct_calls(inquiry->arena, inquiry->profile, inquiry->counts);
    IndexList found = {};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        FunctionCounts *counts = &inquiry->counts[function];
        const FunctionCalls *calls = &inquiry->calls[function];
        CallNode *node = &inquiry->nodes[function];
        node->has_jumps = setjmp_may_have_returned(graph, calls, counts->blocks, counts->edges);
        inquiry->escapes |= node->has_jumps ? ESCAPE_JUMP : 0;
        /* A compiler may merge calls of a function that has no effect, but one that is known to escape has one. */
        const bool lacks = lacks_entries(program, inquiry->counts, function, direct_calls[function]) &&
                           node->escapes & ESCAPE_IS_NAMED;
        if (lacks || node->has_jumps || shows_loss(inquiry->profile, counts, function))
            VEC_PUSH(inquiry->arena, found) = function;
        for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
            if (!site->is_invoke)
                continue;
            /* A path to a pad that several calls share is counted wrongly or not at all, so it shows nothing. */
            const bool is_hidden = graph_edge_is_miscounted(graph, graph->blocks[site->block].first_edge + 1) &&
                                   counts->blocks[site->block].value && site_escapes(inquiry, site) & ESCAPE_THROW &&
                                   site_escapes(inquiry, site) & ESCAPE_IS_NAMED;
            if (is_hidden && !(counts->calls.notes & NOTE_MISCOUNTED))
                function_counts_add_notes(counts, graph, NOTE_MISCOUNTED);
            if (is_hidden || pad_edge(graph, counts->edges, site)->value) {
                inquiry->escapes |= ESCAPE_THROW;
                VEC_PUSH(inquiry->arena, found) = inquiry_callee(inquiry, site);
            }
        }
    }
    if (program->ends_threads)
        VEC_PUSH(inquiry->arena, found) = inquiry->pointer_node;
    return found;
}

/* Whether main returned in every run, and from the end of its code, not in a call that follows its counter. */
static bool main_returned(const Inquiry *inquiry)
{
    const uint32_t main = inquiry->program->main;
    if (main == NONE)
        return false;
    const FunctionCalls *calls = &inquiry->calls[main];
    for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
        const unsigned escapes = site_escapes(inquiry, site);
        if (site->follows_counter && inquiry->counts[main].blocks[site->block].value && escapes & ESCAPE_IS_NAMED &&
            escapes & ESCAPE_EXIT)
            return false;
    }
    return count_exits(inquiry->program->functions[main].graph, &inquiry->counts[main], BLOCK_RETURNS) >=
           inquiry->profile->run_counts[KIND_PATH];
}

static bool handles_signals(const Inquiry *inquiry)
{
    for (const FunctionCalls *calls = inquiry->calls; calls < inquiry->calls + inquiry->pointer_node; calls++)
        for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++)
            if (site->handles_signals)
                return true;
    return false;
}

static void widen_escapes(Inquiry *inquiry, IndexList evidence)
{
    /* A lost path may itself have caught something, which no counted path then shows. */
    if (!main_returned(inquiry) || inquiry->program->ends_threads)
        inquiry->escapes = ESCAPE_ANY;
    /* As when a library catches what a callback throws. */
    for (size_t i = 0; i < evidence.count; i++)
        if (evidence.items[i] != NONE && inquiry->nodes[evidence.items[i]].escapes &&
            !(inquiry->nodes[evidence.items[i]].escapes & inquiry->escapes))
            inquiry->escapes = ESCAPE_ANY;
    const unsigned of_handlers = inquiry->nodes[inquiry->pointer_node].escapes;
    const bool handler_escapes =
        of_handlers & ESCAPE_IS_NAMED && of_handlers & inquiry->escapes & (ESCAPE_EXIT | ESCAPE_JUMP);
    inquiry->stops_anywhere = evidence.count && ((handler_escapes && handles_signals(inquiry)) ||
                                                 (inquiry->program->is_threaded && !main_returned(inquiry)));
}

void suspects_find(Inquiry *inquiry)
{
    const IndexList evidence = gather_evidence(inquiry);
    widen_escapes(inquiry, evidence);
    /* Evidence stands even against a function that seems unable to lose a path. */
    for (size_t i = 0; i < evidence.count; i++) {
        const uint32_t node = evidence.items[i];
        if (node != NONE && node != inquiry->pointer_node && shows_loss(inquiry->profile, &inquiry->counts[node], node))
            inquiry->nodes[node].escapes |= ESCAPE_ANY;
        inquiry->escapes = inquiry->escapes ? inquiry->escapes : ESCAPE_ANY;
        suspect(inquiry, node);
    }
    if (inquiry->stops_anywhere)
        suspect(inquiry, inquiry->pointer_node);
    while (inquiry->pending.count) {
        const uint32_t node = inquiry->pending.items[--inquiry->pending.count];
        Count total;
        if (node == inquiry->pointer_node) {
            suspect_address_taken(inquiry);
        } else {
            const LostFlow lost = inquiry_follow_paths(inquiry, node, (Count){.notes = NOTE_UNFINISHED}, &total);
            suspect_callees(inquiry, node, &lost);
        }
        arena_reset(inquiry->scratch);
    }
    for (uint32_t node = 0; node <= inquiry->pointer_node; node++)
        inquiry->nodes[node].is_reached = false;
    for (size_t i = 0; i < evidence.count; i++)
        suspect(inquiry, evidence.items[i]);
    if (inquiry->stops_anywhere)
        suspect(inquiry, inquiry->pointer_node);
}
