#include "report/route_words.h"

#include "model/decisions.h"

/* A shortened route takes this many columns if its telling decisions allow. With more rivals than this, the work of
 * choosing those would grow too fast, so it is told in full. */
enum { WIDEST_ROUTE = 84, WIDEST_CONDITION = 34, MOST_RIVALS = 2048, WORD_BITS = 64 };

/* The routes of one function that will be shown. */
typedef struct {
    VEC(const Route *) routes;
    uint64_t **takers;    /* by edge: a bit for each route that takes it, or null for none */
    bool *has_twin_start; /* by block: paths start there, and at another that reads the same */
} Rivals;

typedef struct {
    uint32_t edge;
    bool is_kept;
} Step;

struct RouteTeller {
    Arena *arena;
    const Program *program;
    Wording *wording;
    Rivals *functions;
    VEC(Step) steps; /* of the route at hand */
    Writer draft;
};

RouteTeller *route_teller_new(Arena *arena, const Program *program, const SourceSearch *sources)
{
    RouteTeller *teller = NEW(arena, RouteTeller);
    *teller = (RouteTeller){.arena = arena,
                            .program = program,
                            .wording = wording_new(arena, program, sources),
                            .functions = NEW_ARRAY(arena, Rivals, program->function_count),
                            .draft = writer_to_memory(arena)};
    return teller;
}

void route_teller_expect(RouteTeller *teller, uint32_t function, const Route *route)
{
    VEC_PUSH(teller->arena, teller->functions[function].routes) = route;
}

static const bool *find_twin_starts(RouteTeller *teller, uint32_t function, const Numbering *numbering)
{
    Rivals *rivals = &teller->functions[function];
    if (rivals->has_twin_start)
        return rivals->has_twin_start;
    rivals->has_twin_start = NEW_ARRAY(teller->arena, bool, numbering->graph->block_count);
    Map blocks = {};
    for (const Arc *arc = node_arcs(numbering, 0); arc < node_arcs_end(numbering, 0); arc++) {
        if (!arc_starts_at_joint(arc))
            continue;
        const uint32_t same =
            map_get_or_put(teller->arena, &blocks,
                           text_hash(wording_arrival(teller->wording, function, arc->target).text), arc->target);
        if (same != arc->target)
            rivals->has_twin_start[same] = rivals->has_twin_start[arc->target] = true;
    }
    return rivals->has_twin_start;
}

/* The state of one telling. */
typedef struct {
    RouteTeller *teller;
    Writer *out;
    uint32_t function;
    const Route *route;
    size_t condition_width; /* 0 leaves conditions out */
    uint32_t file;          /* the last that was named */
    uint32_t standing_at;   /* the branch that was named last, if nothing has been said of it yet; otherwise NONE */
} Telling;

static void put_place(Telling *telling, Spot spot)
{
    put_spot(telling->out, telling->teller->program, spot, &telling->file);
    telling->standing_at = spot.branch;
}

static void put_joint(Telling *telling, const char *words, uint32_t block)
{
    put_string(telling->out, words);
    put_place(telling, wording_arrival(telling->teller->wording, telling->function, block));
    if (block && find_twin_starts(telling->teller, telling->function, telling->route->numbering)[block]) {
        put_format(telling->out, " in block %u", block);
        telling->standing_at = NONE;
    }
}

static void put_decision(Telling *telling, uint32_t edge, const char *separator)
{
    Wording *wording = telling->teller->wording;
    const Route *route = telling->route;
    const uint32_t block = route->numbering->graph->edges[edge].from;
    if (telling->standing_at != block) {
        put_string(telling->out, separator);
        put_place(telling, wording_branch(wording, telling->function, block));
    }
    const Text condition = telling->condition_width ? wording_condition(wording, telling->function, block) : (Text){};
    if (condition.length) {
        const bool fits = condition.length <= telling->condition_width;
        Text shown = {.data = condition.data, .length = fits ? condition.length : telling->condition_width - 2};
        while (!fits && shown.length && (shown.data[shown.length] & 0xc0) == 0x80)
            shown.length--;
        put_string(telling->out, " (");
        put_text(telling->out, shown);
        put_string(telling->out, fits ? ")" : "..)");
    }
    const Outcome outcome = wording_outcome(wording, telling->function, edge);
    const Arc *last = &route->numbering->arcs[route->last_arc];
    telling->standing_at = NONE;
    if (outcome.word.length) {
        put_char(telling->out, ' ');
        put_text(telling->out, outcome.word);
    } else if (edge != last->edge || last->kind != ARC_LOOP) {
        /* Where a back edge leads is said by the route's end. */
        put_string(telling->out, " -> ");
        put_place(telling, outcome.destination);
    }
}

static void put_end(Telling *telling, const char *separator)
{
    const Route *route = telling->route;
    const uint32_t header = route_next_header(route);
    put_string(telling->out, separator);
    if (route_end(route) == ARC_CUT)
        put_string(telling->out, "cut");
    else if (route_end(route) == ARC_CALL)
        put_format(telling->out, "stops in a call in block %u", route->last_block);
    else if (header == NONE)
        put_string(telling->out,
                   route->numbering->graph->blocks[route->last_block].flags & BLOCK_RETURNS ? "returns" : "leaves");
    else if (route_start(route) == ARC_LOOP && header == route_first_block(route))
        put_string(telling->out, "repeats");
    else
        put_joint(telling, "loop at ", header);
}

/* Calls mostly return, which goes without saying. */
static bool is_worth_telling(const Graph *graph, uint32_t edge)
{
    return !(graph->blocks[graph->edges[edge].from].flags & BLOCK_INVOKES) || graph_slot(graph, edge);
}

static void tell(Telling telling)
{
    const Route *route = telling.route;
    telling.file = telling.standing_at = NONE;
    if (route->start_joint) {
        put_joint(&telling, route_start(route) == ARC_LOOP ? "loop at " : "resumes at ", route_first_block(route));
    } else if (telling.teller->program->functions[telling.function].details->start.line) {
        put_joint(&telling, "entry -> ", 0);
    } else {
        put_string(telling.out, "entry");
        telling.standing_at = 0;
    }
    const char *separator = " -> ";
    for (const Step *step = telling.teller->steps.items; step < VEC_END(telling.teller->steps); step++) {
        if (step->is_kept) {
            put_decision(&telling, step->edge, separator);
            separator = " -> ";
        } else if (is_worth_telling(route->numbering->graph, step->edge)) {
            separator = " ... ";
        }
    }
    put_end(&telling, separator);
}

static void list_takers(Arena *arena, Rivals *rivals, const Graph *graph, size_t words)
{
    rivals->takers = NEW_ARRAY(arena, uint64_t *, graph->edge_count);
    for (size_t i = 0; i < rivals->routes.count; i++) {
        for (RouteWalk walk = route_walk(rivals->routes.items[i]); route_next_decision(&walk);) {
            uint64_t **takers = &rivals->takers[walk.arc->edge];
            *takers = *takers ? *takers : NEW_ARRAY(arena, uint64_t, words);
            (*takers)[i / WORD_BITS] |= UINT64_C(1) << i % WORD_BITS;
        }
    }
}

static size_t count_common(const uint64_t *a, const uint64_t *b, size_t words)
{
    size_t count = 0;
    for (size_t i = 0; b && i < words; i++)
        count += (size_t)__builtin_popcountll(a[i] & b[i]);
    return count;
}

/* Keeps decisions until no rival with the same start makes them all: each time the one that the fewest of them share.
 */
static void keep_telling_steps(RouteTeller *teller, Rivals *rivals, const Route *route)
{
    const size_t words = (rivals->routes.count + WORD_BITS - 1) / WORD_BITS;
    if (!rivals->takers)
        list_takers(teller->arena, rivals, route->numbering->graph, words);
    uint64_t alike[MOST_RIVALS / WORD_BITS] = {};
    for (size_t i = 0; i < rivals->routes.count; i++)
        alike[i / WORD_BITS] |= (uint64_t)(route_first_block(rivals->routes.items[i]) == route_first_block(route))
                                << i % WORD_BITS;
    for (;;) {
        Step *best = nullptr;
        size_t fewest = count_common(alike, alike, words);
        for (Step *step = teller->steps.items; step < VEC_END(teller->steps); step++) {
            const size_t sharing = count_common(alike, rivals->takers[step->edge], words);
            if (sharing && sharing < fewest) {
                best = step;
                fewest = sharing;
            }
        }
        if (!best)
            return;
        best->is_kept = true;
        for (size_t i = 0; i < words; i++)
            alike[i] &= rivals->takers[best->edge][i];
    }
}

static bool fits(Telling telling)
{
    telling.out = &telling.teller->draft;
    telling.out->length = 0;
    tell(telling);
    return telling.out->length <= WIDEST_ROUTE;
}

/* Keeps more decisions, in order, for as long as they fit. */
static void fill_up(const Telling *telling, bool only_switches)
{
    const Graph *graph = telling->route->numbering->graph;
    for (Step *step = telling->teller->steps.items; step < VEC_END(telling->teller->steps); step++) {
        const bool is_switch = graph->blocks[graph->edges[step->edge].from].flags & BLOCK_SWITCHES;
        if (step->is_kept || !is_worth_telling(graph, step->edge) || (only_switches && !is_switch))
            continue;
        step->is_kept = true;
        if (!fits(*telling)) {
            step->is_kept = false;
            return;
        }
    }
}

/* The room that the telling decisions leave goes to their conditions, to switches, which say most, and to the rest. */
static void shorten(Telling *telling, Rivals *rivals)
{
    keep_telling_steps(telling->teller, rivals, telling->route);
    for (telling->condition_width = WIDEST_CONDITION; !fits(*telling) && telling->condition_width;)
        telling->condition_width = telling->condition_width > WIDEST_CONDITION / 2 ? WIDEST_CONDITION / 2 : 0;
    fill_up(telling, true);
    fill_up(telling, false);
}

void put_route(RouteTeller *teller, Writer *out, uint32_t function, const Route *route)
{
    Rivals *rivals = &teller->functions[function];
    const bool is_shortened = rivals->routes.count && rivals->routes.count <= MOST_RIVALS;
    Telling telling = {.teller = teller, .out = out, .function = function, .route = route, .condition_width = SIZE_MAX};
    teller->steps.count = 0;
    for (RouteWalk walk = route_walk(route); route_next_decision(&walk);)
        VEC_PUSH(teller->arena, teller->steps) =
            (Step){.edge = walk.arc->edge,
                   .is_kept = !is_shortened && is_worth_telling(route->numbering->graph, walk.arc->edge)};
    if (is_shortened)
        shorten(&telling, rivals);
    tell(telling);
}
