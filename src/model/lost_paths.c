#include "model/lost_paths.h"

#include <assert.h>

/* Blocks go by their place in the numbering's order, from 1, so each comes after all that it leads to. 0 stands for
 * the moment at which a path stops. */
enum { STOPPED = 0 };

typedef struct {
    const Numbering *numbering;
    uint32_t *places; /* by block; NONE where no path can stop any more */
    uint32_t *meets;  /* by place: the next that lies on every way to a stop, its immediate post-dominator */
    bool *forks;      /* by place: there are several ways on, of which stopping here may be one */
} Ways;

static const Numbering *numbering_of(const Profile *profile, uint32_t function)
{
    return profile->program->functions[function].numberings[profile->is_early];
}

Count *lost_paths_at_joints(Arena *arena, const Profile *profile, uint32_t function)
{
    const uint32_t joint_count = numbering_of(profile, function)->joint_count;
    int64_t *balances = NEW_ARRAY(arena, int64_t, (size_t)joint_count + 1);
    size_t count;
    const Path *paths = profile_paths_of(profile, function, &count);
    bool is_settled = true;
    for (const Path *path = paths; path < paths + count; path++) {
        const Route *route = path_route(path);
        is_settled &= route && (!path->notes || route->start_joint == route->end_joint);
        if (route)
            flow_add_route(balances, route, path->count);
    }
    Count *starts = NEW_ARRAY(arena, Count, (size_t)joint_count + 1);
    for (uint32_t joint = 1; joint <= joint_count; joint++) {
        if (is_settled && balances[joint] >= 0)
            starts[joint].value = (uint64_t)balances[joint];
        else
            starts[joint].notes = NOTE_UNFINISHED;
    }
    return starts;
}

static uint32_t find_meeting(const uint32_t *meets, uint32_t a, uint32_t b)
{
    while (a != b) {
        if (a > b)
            a = meets[a];
        else
            b = meets[b];
    }
    return a;
}

static Ways find_ways(Arena *arena, const Numbering *numbering, const bool *can_stop)
{
    const size_t count = (size_t)numbering->reachable_count + 1;
    const Ways ways = {.numbering = numbering,
                       .places = NEW_ARRAY(arena, uint32_t, numbering->graph->block_count),
                       .meets = NEW_ARRAY(arena, uint32_t, count),
                       .forks = NEW_ARRAY(arena, bool, count)};
    for (uint32_t place = 1; place < count; place++) {
        const uint32_t block = numbering->order[place - 1];
        uint32_t meeting = !can_stop || can_stop[block] ? STOPPED : NONE;
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
            if (arc->kind != ARC_PLAIN || ways.places[arc->target] == NONE)
                continue;
            ways.forks[place] = meeting != NONE;
            meeting = ways.forks[place] ? find_meeting(ways.meets, meeting, ways.places[arc->target])
                                        : ways.places[arc->target];
        }
        ways.meets[place] = meeting;
        ways.places[block] = meeting == NONE ? NONE : place;
    }
    return ways;
}

/* The lost paths that are sure to have come to a block, and whether others may have. */
typedef struct {
    uint64_t sure;
    uint32_t doubt_ends; /* the place from which on the others are sure again; NONE if there are none */
} Arrival;

/* Returns false if a path is known to be lost where it cannot stop. */
static bool add_start(const Ways *ways, uint32_t block, Count start, Arrival *arrivals)
{
    const uint32_t place = ways->places[block];
    if (place == NONE)
        return !start.value;
    arrivals[place].sure = saturating_add(arrivals[place].sure, start.value);
    if (start.notes)
        arrivals[place].doubt_ends = STOPPED;
    return true;
}

/* A joint with several ways to start leaves open which was taken. Some of those arcs count an edge. */
static bool add_starts(Arena *arena, const Ways *ways, const Count *starts, Arrival *arrivals, Count *edges)
{
    const Numbering *numbering = ways->numbering;
    uint32_t *arc_counts = NEW_ARRAY(arena, uint32_t, (size_t)numbering->joint_count + 1);
    for (const Arc *arc = node_arcs(numbering, 0); arc < node_arcs_end(numbering, 0); arc++)
        arc_counts[arc->joint] += arc_starts_at_joint(arc);
    bool can_all_stop = add_start(ways, 0, starts[0], arrivals);
    for (const Arc *arc = node_arcs(numbering, 0); arc < node_arcs_end(numbering, 0); arc++) {
        if (!arc_starts_at_joint(arc))
            continue;
        Count start = starts[arc->joint];
        if (arc_counts[arc->joint] > 1 && start.value)
            start = (Count){.notes = NOTE_UNFINISHED};
        can_all_stop &= add_start(ways, arc->target, start, arrivals);
        if (arc_counted_edge(arc) != NONE && ways->places[arc->target] != NONE)
            edges[arc->edge] = start;
    }
    return can_all_stop;
}

static void pass_on(const Ways *ways, uint32_t place, Arrival *arrivals, const LostFlow *lost)
{
    const Numbering *numbering = ways->numbering;
    const uint32_t block = numbering->order[place - 1], meeting = ways->meets[place];
    const Arrival here = arrivals[place];
    uint32_t doubt_ends = here.doubt_ends < place ? here.doubt_ends : NONE;
    if (!here.sure && doubt_ends == NONE)
        return;
    Count passing = {.value = here.sure, .notes = doubt_ends == NONE ? 0 : NOTE_UNFINISHED};
    lost->blocks[block] = passing;
    arrivals[meeting].sure = saturating_add(arrivals[meeting].sure, here.sure);
    if (ways->forks[place]) {
        passing = (Count){.notes = NOTE_UNFINISHED};
        doubt_ends = MIN(doubt_ends, meeting);
    }
    for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
        if (arc->kind != ARC_PLAIN || ways->places[arc->target] == NONE)
            continue;
        Arrival *next = &arrivals[ways->places[arc->target]];
        next->doubt_ends = MIN(next->doubt_ends, doubt_ends);
        lost->edges[arc->edge] = passing;
    }
}

LostFlow lost_paths_follow(Arena *arena, const Numbering *numbering, const Count *starts, const bool *can_stop)
{
    const Graph *graph = numbering->graph;
    const LostFlow lost = {.blocks = NEW_ARRAY(arena, Count, graph->block_count),
                           .edges = NEW_ARRAY(arena, Count, graph->edge_count)};
    const Ways ways = find_ways(arena, numbering, can_stop);
    Arrival *arrivals = NEW_RAW_ARRAY(arena, Arrival, (size_t)numbering->reachable_count + 1);
    for (uint32_t place = 0; place <= numbering->reachable_count; place++)
        arrivals[place] = (Arrival){.doubt_ends = NONE};
    /* Then something other than a call stopped it, such as a signal. */
    if (!add_starts(arena, &ways, starts, arrivals, lost.edges)) {
        assert(can_stop);
        return lost_paths_follow(arena, numbering, starts, nullptr);
    }
    for (uint32_t place = numbering->reachable_count; place; place--)
        if (ways.meets[place] != NONE)
            pass_on(&ways, place, arrivals, &lost);
    return lost;
}

void lost_flow_add(const LostFlow *lost, const Graph *graph, FunctionCounts *counts)
{
    for (uint32_t block = 0; block < graph->block_count; block++)
        count_add_to(&counts->blocks[block], lost->blocks[block]);
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        count_add_to(&counts->edges[edge], lost->edges[edge]);
    counts->calls = counts->blocks[0];
}

/* Where a block is entered from outside, that count takes the place of the paths that ended there. */
static void set_starts_by_entries(const Profile *profile, uint32_t function, Count *starts, Arena *scratch)
{
    const Numbering *numbering = numbering_of(profile, function);
    uint64_t *started = NEW_ARRAY(scratch, uint64_t, (size_t)numbering->joint_count + 1);
    size_t count;
    for (const Path *path = profile_paths_of(profile, function, &count), *end = path + count; path < end; path++)
        started[path_route(path)->start_joint] = saturating_add(started[path_route(path)->start_joint], path->count);
    uint32_t *joints = NEW_ARRAY(scratch, uint32_t, numbering->graph->block_count);
    for (const Arc *arc = node_arcs(numbering, 0); arc < node_arcs_end(numbering, 0); arc++)
        if (arc_starts_at_joint(arc) && arc->kind == ARC_CUT)
            joints[arc->target] = arc->joint;
    for (const EntryCount *entry = profile_entries_of(profile, function, &count), *end = entry + count; entry < end;
         entry++) {
        const uint32_t joint = joints[entry->block];
        if (joint || !entry->block)
            starts[joint] = (Count){.value = entry->count - MIN(entry->count, started[joint])};
    }
}

void lost_paths_restore_by_entries(const Profile *profile, uint32_t function, FunctionCounts *counts, Arena *scratch)
{
    const Numbering *numbering = numbering_of(profile, function);
    const Graph *graph = numbering->graph;
    Count *starts = lost_paths_at_joints(scratch, profile, function);
    set_starts_by_entries(profile, function, starts, scratch);
    /* More starts than ends belong to calls that were under way when counting began. Their paths are all there. */
    Count total = {};
    for (uint32_t joint = 0; joint <= numbering->joint_count; joint++) {
        starts[joint].notes = 0;
        count_add_to(&total, starts[joint]);
    }
    counts->unfinished = total;
    counts->imbalance = (Imbalance){.abandoned = total.value};
    if (total.value) {
        bool *can_stop = profile->stops_anywhere ? nullptr : NEW_RAW_ARRAY(scratch, bool, graph->block_count);
        for (uint32_t block = 0; can_stop && block < graph->block_count; block++)
            can_stop[block] = graph->blocks[block].flags & BLOCK_MAY_ABANDON;
        const LostFlow lost = lost_paths_follow(scratch, numbering, starts, can_stop);
        lost_flow_add(&lost, graph, counts);
    }
    /* Those calls were not made in these runs, though their first paths are counted. */
    size_t count;
    const EntryCount *first = profile_entries_of(profile, function, &count);
    counts->calls.value = count && !first->block ? first->count : 0;
}
