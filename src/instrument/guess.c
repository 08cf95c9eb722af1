#include "instrument/guess.h"

/* The share of a place's counts that makes a path worth a test. */
constexpr double WORTHY_SHARE = 0.1;

/* How often a place must count in each call of its function, to be worth tests and to be worth an inline probe. */
constexpr double WARM = 0.05;
constexpr double HOT = 1.0;

/* A way from the start of a path to some block. */
typedef struct {
    uint64_t number;
    double frequency;
    bool is_tight; /* it starts at a loop, and has no slow call in it */
} Way;

typedef struct {
    Way likeliest[MOST_GUESSES]; /* the most frequent first */
    uint32_t count;
    double frequency; /* of all */
    bool has_more;
} Ways;

static void add_way(Ways *ways, Way way)
{
    if (ways->count == MOST_GUESSES) {
        ways->has_more = true;
        if (way.frequency <= ways->likeliest[MOST_GUESSES - 1].frequency)
            return;
        ways->count--;
    }
    uint32_t place = ways->count++;
    for (; place && ways->likeliest[place - 1].frequency < way.frequency; place--)
        ways->likeliest[place] = ways->likeliest[place - 1];
    ways->likeliest[place] = way;
}

static void add_start(Ways *ways, uint64_t number, double frequency, bool is_loop)
{
    add_way(ways, (Way){number, frequency, is_loop});
    ways->frequency += frequency;
}

static Ways *start_ways(Arena *arena, const Numbering *numbering, const uint64_t *weights)
{
    Ways *ways = NEW_ARRAY(arena, Ways, numbering->graph->block_count);
    double *ends = NEW_ARRAY(arena, double, numbering->joint_count + 1), calls = 1;
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->arc_count; arc++)
        if (arc->edge != NONE) {
            ends[arc->joint] += (double)weights[arc->edge] + 1;
            calls += numbering->graph->edges[arc->edge].from ? 0 : (double)weights[arc->edge];
        }
    add_start(&ways[0], 0, calls, false);
    for (const Arc *arc = node_arcs(numbering, 0); arc < node_arcs_end(numbering, 0); arc++)
        if (arc_starts_at_joint(arc))
            add_start(&ways[arc->target], arc->first, ends[arc->joint], arc->kind == ARC_LOOP);
    return ways;
}

/* An array is slow only where the same counter comes again within a few cycles. */
static void guess_step(Arena *arena, Plan *plan, Step *step, const Ways *ways, uint64_t increment, double heat)
{
    const bool is_hashed = plan_is_hashed(plan);
    step->is_hot = heat >= HOT;
    if (heat < WARM && (ways->count > 1 || !is_hashed))
        return;
    for (const Way *way = ways->likeliest; way < ways->likeliest + ways->count; way++) {
        const bool is_worthy = way->frequency >= WORTHY_SHARE * ways->frequency;
        if (is_hashed ? is_worthy || !ways->has_more : is_worthy && way->is_tight)
            step->guesses[step->guess_count++] = way->number + increment;
    }
    step->guesses_all = !ways->has_more && step->guess_count == ways->count;
    for (uint32_t i = 0; is_hashed && i < step->guess_count; i++)
        if (map_get_or_put(arena, &plan->guessed_places, step->guesses[i], (uint32_t)plan->guessed.count) ==
            plan->guessed.count)
            VEC_PUSH(arena, plan->guessed) = step->guesses[i];
}

static void pass_on(const Ways *ways, const Arc *arc, double share, Ways *next)
{
    for (const Way *way = ways->likeliest; way < ways->likeliest + ways->count; way++)
        add_way(next, (Way){way->number + arc->first, way->frequency * share, way->is_tight});
    next->frequency += ways->frequency * share;
    next->has_more |= ways->has_more;
}

void plan_guess(Arena *arena, Plan *plan, const uint64_t *weights)
{
    const Numbering *numbering = plan->numbering;
    const Graph *graph = numbering->graph;
    Arena *scratch = arena_new(arena);
    Ways *all = start_ways(scratch, numbering, weights);
    for (uint32_t i = numbering->reachable_count; i--;) {
        const uint32_t block = numbering->order[i];
        Ways *ways = &all[block];
        for (uint32_t way = 0; graph->blocks[block].flags & BLOCK_MAY_ABANDON && way < ways->count; way++)
            ways->likeliest[way].is_tight = false;
        double total = 0;
        for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++)
            total += (double)weights[edge] + 1;
        for (const Arc *arc = node_arcs(numbering, block); arc < node_arcs_end(numbering, block); arc++) {
            if (arc_starts_at_joint(arc))
                continue;
            Step *step = arc->edge == NONE ? &plan->blocks[block].exit : &plan->edges[arc->edge];
            const double share = arc->edge == NONE ? 1 : ((double)weights[arc->edge] + 1) / total;
            if (step->counts_path && (plan_is_hashed(plan) || arc->kind == ARC_LOOP))
                guess_step(arena, plan, step, ways, arc->first, ways->frequency * share / all[0].frequency);
            if (arc->target != NONE)
                pass_on(ways, arc, share, &all[arc->target]);
        }
    }
    arena_free(scratch);
}
