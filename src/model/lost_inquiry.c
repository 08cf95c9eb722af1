#include "model/lost_inquiry.h"

uint32_t inquiry_callee(const Inquiry *inquiry, const CallSite *site)
{
    return site->is_indirect ? inquiry->pointer_node : site->callee;
}

Graph inquiry_call_graph(const Inquiry *inquiry, bool only_suspects)
{
    const uint32_t node_count = inquiry->pointer_node + 1;
    VEC(Edge) edges = {};
    Block *blocks = NEW_ARRAY(inquiry->arena, Block, (size_t)node_count + 2);
    for (uint32_t node = 0; node < node_count; node++)
        if (!only_suspects || inquiry->nodes[node].is_suspect)
            VEC_PUSH(inquiry->arena, edges) = (Edge){.from = 0, .to = node + 1};
    for (uint32_t node = 0; node < node_count; node++) {
        const bool is_pointer = node == inquiry->pointer_node;
        const size_t count = is_pointer ? inquiry->pointer_node : inquiry->calls[node].sites.count;
        blocks[node + 1].first_edge = (uint32_t)edges.count;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t callee = is_pointer ? i : inquiry_callee(inquiry, &inquiry->calls[node].sites.items[i]);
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

void inquiry_find_escapes(const Inquiry *inquiry)
{
    const Graph graph = inquiry_call_graph(inquiry, false);
    const InEdges callers = graph_in_edges(inquiry->arena, &graph);
    IndexList changed = {};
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

unsigned site_escapes(const Inquiry *inquiry, const CallSite *site)
{
    const uint32_t callee = inquiry_callee(inquiry, site);
    return site->escapes | (callee == NONE ? 0 : inquiry->nodes[callee].escapes);
}

bool site_can_stop(const Inquiry *inquiry, const CallSite *site)
{
    const unsigned caught = site->is_invoke ? ESCAPE_THROW : 0;
    return inquiry->stops_anywhere || site_escapes(inquiry, site) & inquiry->escapes & ~caught;
}

LostFlow inquiry_follow_paths(const Inquiry *inquiry, uint32_t function, Count at_entry, Count *total)
{
    const Numbering *numbering = inquiry->program->functions[function].numberings[inquiry->profile->is_early];
    const FunctionCalls *calls = &inquiry->calls[function];
    Count *starts = lost_paths_at_joints(inquiry->scratch, inquiry->profile, function);
    starts[0] = at_entry;
    /* Paths that count twice, or not at all, upset the balance. */
    const bool is_unsettled =
        inquiry->nodes[function].has_jumps || inquiry->counts[function].calls.notes & (NOTE_MISCOUNTED | NOTE_RACED);
    *total = (Count){};
    for (uint32_t joint = 0; joint <= numbering->joint_count; joint++) {
        starts[joint] = is_unsettled ? (Count){.notes = NOTE_UNFINISHED} : starts[joint];
        count_add_to(total, starts[joint]);
    }
    bool *can_stop =
        inquiry->stops_anywhere ? nullptr : NEW_ARRAY(inquiry->scratch, bool, numbering->graph->block_count);
    for (const CallSite *site = calls->sites.items; can_stop && site < VEC_END(calls->sites); site++)
        can_stop[site->block] |= !site->follows_counter && site_can_stop(inquiry, site);
    return lost_paths_follow(inquiry->scratch, numbering, starts, can_stop);
}
