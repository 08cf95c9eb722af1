/* A function is a suspect if the counts show that it lost a path, or if a call of it may have been under way in a path
 * that was lost. Suspects are then settled callers first, since the callers' counts say how often each was called. */
#include "model/lost_calls.h"

#include "model/lost_paths.h"

/* Calls through pointers go by way of one more node after the functions, which calls all whose address is taken. */
typedef struct {
    uint8_t escapes;      /* how a call of it can end, by what it calls */
    bool is_suspect;      /* going by the worst case for each caller */
    bool is_reached;      /* by a lost path of a caller that has been settled, or by evidence */
    bool has_jumps;       /* setjmp may have returned a second time */
    bool may_not_return;  /* some call of it may not have, in these runs */
    uint64_t least, most; /* its calls from the callers that have been settled */
} CallNode;

typedef struct {
    const Profile *profile;
    Program *program;
    FunctionCounts *counts;
    const FunctionCalls *calls;
    Arena *arena, *scratch; /* the second is emptied after each function */
    CallNode *nodes;
    uint32_t pointer_node;
    uint8_t escapes; /* those that these runs may have taken */
    bool stops_anywhere;
    IndexList pending; /* suspects whose callees have not been looked at */
} Inquiry;

static bool is_exact(Count count)
{
    return !count.notes;
}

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
    return calls > entries.value && is_exact(entries) &&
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

/* Whether setjmp may have returned a second time, going by these counts of the function's blocks and edges. */
static bool has_jumps(const Graph *graph, const FunctionCalls *calls, const Count *blocks, const Count *edges)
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
        *is_found |= has_jumps(program->functions[*function].graph, &calls[*function], counts[*function].blocks,
                               counts[*function].edges);
    return calls != NULL;
}

bool lost_calls_screen(const Profile *profile, const ProgramCounts *all, bool *are_possible, Error *error)
{
    const Program *program = profile->program;
    Arena *scratch = arena_new(profile->arena);
    const uint64_t *calls = count_direct_calls(scratch, profile, all->functions);
    bool is_possible = program->ends_threads;
    IndexList setting_jumps = {0};
    for (uint32_t function = 0; !is_possible && function < program->function_count; function++) {
        const FunctionCounts *counts = &all->functions[function];
        const Graph *graph = program->functions[function].graph;
        if (lacks_entries(program, all->functions, function, calls[function]))
            is_possible = !graph || graph_flags(graph) & BLOCK_MAY_ABANDON;
        if (counts->has_run)
            is_possible |= shows_loss(profile, counts, function) || counts->exceptions ||
                           (graph->is_miscounted && graph_flags(graph) & BLOCK_IS_PAD) ||
                           (function != program->main && count_exits(graph, counts, BLOCK_LEAVES));
        if (counts->has_run && graph->returns_twice)
            VEC_PUSH(scratch, setting_jumps) = function;
    }
    *are_possible = is_possible;
    const bool done =
        is_possible || !setting_jumps.count || find_jumps(profile, all->functions, &setting_jumps, are_possible, error);
    arena_free(scratch);
    return done;
}

static uint32_t callee_node(const Inquiry *inquiry, const CallSite *site)
{
    return site->is_indirect ? inquiry->pointer_node : site->callee;
}

/* The calls among all nodes, or among the suspects. Block 0 of the graph leads to each, and node n is its block n + 1.
 */
static Graph make_call_graph(const Inquiry *inquiry, bool only_suspects)
{
    const uint32_t node_count = inquiry->pointer_node + 1;
    VEC(Edge) edges = {0};
    Block *blocks = NEW_ARRAY(inquiry->arena, Block, (size_t)node_count + 2);
    for (uint32_t node = 0; node < node_count; node++)
        if (!only_suspects || inquiry->nodes[node].is_suspect)
            VEC_PUSH(inquiry->arena, edges) = (Edge){.from = 0, .to = node + 1};
    for (uint32_t node = 0; node < node_count; node++) {
        const bool is_pointer = node == inquiry->pointer_node;
        const size_t count = is_pointer ? inquiry->pointer_node : inquiry->calls[node].sites.count;
        blocks[node + 1].first_edge = (uint32_t)edges.count;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t callee = is_pointer ? i : callee_node(inquiry, &inquiry->calls[node].sites.items[i]);
            if (callee == NONE || (is_pointer && !inquiry->calls[i].has_address_taken))
                continue;
            if (!only_suspects || (inquiry->nodes[node].is_suspect && inquiry->nodes[callee].is_suspect))
                VEC_PUSH(inquiry->arena, edges) = (Edge){.from = node + 1, .to = callee + 1};
        }
    }
    blocks[node_count + 1].first_edge = (uint32_t)edges.count;
    return (Graph){
        .block_count = node_count + 1, .edge_count = (uint32_t)edges.count, .blocks = blocks, .edges = edges.items};
}

/* A function can end in every way that its callees can. Each node comes up again only when it gains a way. */
static void find_escapes(const Inquiry *inquiry)
{
    const Graph graph = make_call_graph(inquiry, false);
    const InEdges callers = graph_in_edges(inquiry->arena, &graph);
    IndexList changed = {0};
    for (uint32_t function = 0; function < inquiry->pointer_node; function++) {
        for (size_t i = 0; i < inquiry->calls[function].sites.count; i++)
            inquiry->nodes[function].escapes |= inquiry->calls[function].sites.items[i].escapes;
        VEC_PUSH(inquiry->arena, changed) = function;
    }
    while (changed.count) {
        const uint32_t callee = changed.items[--changed.count];
        for (uint32_t i = callers.first[callee + 1]; i < callers.first[callee + 2]; i++) {
            const uint32_t from = graph.edges[callers.edges[i]].from;
            if (from && inquiry->nodes[callee].escapes & ~inquiry->nodes[from - 1].escapes) {
                inquiry->nodes[from - 1].escapes |= inquiry->nodes[callee].escapes;
                VEC_PUSH(inquiry->arena, changed) = from - 1;
            }
        }
    }
}

static unsigned site_escapes(const Inquiry *inquiry, const CallSite *site)
{
    const uint32_t callee = callee_node(inquiry, site);
    return site->escapes | (callee == NONE ? 0 : inquiry->nodes[callee].escapes);
}

/* Whether the caller can have been left while it was in this call. */
static bool site_can_stop(const Inquiry *inquiry, const CallSite *site)
{
    const unsigned caught = site->is_invoke ? ESCAPE_THROW : 0;
    return inquiry->stops_anywhere || site_escapes(inquiry, site) & inquiry->escapes & ~caught;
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

static LostFlow follow_lost_paths(const Inquiry *inquiry, uint32_t function, Count at_entry, Count *total)
{
    const Numbering *numbering = inquiry->program->functions[function].numberings[inquiry->profile->is_early];
    const FunctionCalls *calls = &inquiry->calls[function];
    Count *starts = lost_paths_at_joints(inquiry->scratch, inquiry->profile, function);
    starts[0] = at_entry;
    /* Paths that count twice, or not at all, upset the balance. */
    const bool is_unsettled =
        inquiry->nodes[function].has_jumps || inquiry->counts[function].calls.notes & (NOTE_MISCOUNTED | NOTE_RACED);
    *total = (Count){0};
    for (uint32_t joint = 0; joint <= numbering->joint_count; joint++) {
        starts[joint] = is_unsettled ? (Count){.notes = NOTE_UNFINISHED} : starts[joint];
        count_add_to(total, starts[joint]);
    }
    bool *can_stop = inquiry->stops_anywhere ? NULL : NEW_ARRAY(inquiry->scratch, bool, numbering->graph->block_count);
    for (const CallSite *site = calls->sites.items; can_stop && site < VEC_END(calls->sites); site++)
        can_stop[site->block] |= !site->follows_counter && site_can_stop(inquiry, site);
    return lost_paths_follow(inquiry->scratch, numbering, starts, can_stop);
}

/* Suspects whatever the function's lost paths may have stopped in, and whatever threw to a pad on one of them. */
static void suspect_callees(Inquiry *inquiry, uint32_t function, const LostFlow *lost)
{
    const Graph *graph = inquiry->program->functions[function].graph;
    const FunctionCalls *calls = &inquiry->calls[function];
    for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
        const bool may_have_stopped = count_may_be_positive(lost->blocks[site->block]) && site_can_stop(inquiry, site);
        if (may_have_stopped || (site->is_invoke && count_may_be_positive(*pad_edge(graph, lost->edges, site))))
            suspect(inquiry, callee_node(inquiry, site));
    }
}

static void suspect_address_taken(Inquiry *inquiry)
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
    IndexList found = {0};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        FunctionCounts *counts = &inquiry->counts[function];
        const FunctionCalls *calls = &inquiry->calls[function];
        CallNode *node = &inquiry->nodes[function];
        node->has_jumps = has_jumps(graph, calls, counts->blocks, counts->edges);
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
                VEC_PUSH(inquiry->arena, found) = callee_node(inquiry, site);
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

static void find_suspects(Inquiry *inquiry)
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
            const LostFlow lost = follow_lost_paths(inquiry, node, (Count){.notes = NOTE_UNFINISHED}, &total);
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

/* Adds the function's calls to the bounds of its callees. `lost` is NULL, or what is about to be added to its counts.
 */
static void bound_callees(const Inquiry *inquiry, uint32_t function, const LostFlow *lost)
{
    const FunctionCalls *calls = &inquiry->calls[function];
    bool follows_stop = false;
    for (const CallSite *site = calls->sites.items; site < VEC_END(calls->sites); site++) {
        const Count counted = inquiry->counts[function].blocks[site->block],
                    more = lost ? lost->blocks[site->block] : (Count){0};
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
    if (!is_exact(counts->calls) || may_be_other_copy)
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
    LostFlow lost = follow_lost_paths(inquiry, function, at_entry, &counts->unfinished);
    if (!node->has_jumps && has_jumps(graph, &inquiry->calls[function], lost.blocks, lost.edges)) {
        node->has_jumps = true;
        lost = follow_lost_paths(inquiry, function, at_entry, &counts->unfinished);
    }
    for (uint32_t block = 0; block < graph->block_count; block++)
        node->may_not_return |= count_may_be_positive(lost.blocks[block]);
    if (!node->may_not_return)
        counts->unfinished = (Count){0};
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
    const Graph graph = make_call_graph(inquiry, true);
    const Traversal traversal = graph_traverse(inquiry->arena, &graph);
    const Program *program = inquiry->program;
    if (program->main != NONE)
        inquiry->nodes[program->main].least = inquiry->nodes[program->main].most =
            inquiry->profile->run_counts[KIND_PATH];
    for (uint32_t function = 0; function < inquiry->pointer_node; function++) {
        if (inquiry->calls[function].has_address_taken)
            inquiry->nodes[function].most = UINT64_MAX;
        if (!inquiry->nodes[function].is_suspect)
            bound_callees(inquiry, function, NULL);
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
            bound_callees(inquiry, node, NULL);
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
        const uint32_t callee = callee_node(inquiry, site);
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
    const Graph graph = make_call_graph(inquiry, false);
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
                                     ? program->source->find_calls(program, NULL, profile->is_early, error)
                                     : NULL;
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
    find_escapes(&inquiry);
    find_suspects(&inquiry);
    settle_suspects(&inquiry);
    doubt_counted_paths(&inquiry);
    arena_free(arena);
    return true;
}
