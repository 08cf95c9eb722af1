/* Each joint, and each measured edge, is an equation that the true readings satisfy. Readings that would put an
 * equation out of reach are dropped, and a search then shows which of the rest belong to a solution. */
#include "legacy/wrapped.h"

/* The effort for one function: arcs decoded, and terms looked at. SQLite's functions need about 15 steps for a term. */
enum { MOST_ARCS = 1 << 22, BASE_STEPS = 1 << 21, STEPS_FOR_A_TERM = 256, MOST_STEPS = 1 << 26 };

/* A reading adds its path's count to each equation that it has a term in, or takes it away. */
typedef struct {
    uint32_t equation;
    bool is_negative;
} Term;

/* One route that an ambiguous number may stand for. It is alive until it is ruled out. */
typedef struct {
    Route route;
    size_t first_term, term_count;
    bool is_alive, is_witnessed; /* by a solution */
} Reading;

/* An ambiguous path, of whose readings exactly one is true. */
typedef struct {
    Path *path;
    uint32_t first_reading, reading_count, alive;
} Choice;

typedef struct {
    int64_t target;
    int64_t least, most;         /* what the open choices can still make of it */
    uint32_t positive, negative; /* while one choice is looked at: how many of its readings have this term */
    bool is_required;            /* likewise: that choice must have it */
} Equation;

typedef struct {
    uint32_t choice, reading;
} Dropped;

typedef struct {
    Arena *scratch;
    const Numbering *numbering;
    VEC(Choice) choices;
    VEC(Reading) readings;
    VEC(Term) terms;
    VEC(Dropped) trail;
    Equation *equations;
    size_t equation_count;
    IndexList touched;
    int64_t steps;
} Solver;

typedef enum { SOLVED, IMPOSSIBLE, GAVE_UP } Outcome;

static void add_terms(Solver *solver, const Route *route, bool with_edges)
{
    if (route->start_joint != route->end_joint && route->start_joint)
        VEC_PUSH(solver->scratch, solver->terms) = (Term){.equation = route->start_joint - 1, .is_negative = true};
    if (route->start_joint != route->end_joint && route->end_joint)
        VEC_PUSH(solver->scratch, solver->terms) = (Term){.equation = route->end_joint - 1, .is_negative = false};
    for (RouteWalk walk = route_walk(route); with_edges && route_next_arc(&walk);)
        if (arc_counted_edge(walk.arc) != NONE)
            VEC_PUSH(solver->scratch, solver->terms) =
                (Term){.equation = solver->numbering->joint_count + walk.arc->edge, .is_negative = false};
}

static void set_up_equations(Solver *solver, const Path *paths, size_t count, const uint64_t *edges)
{
    const uint32_t joints = solver->numbering->joint_count;
    solver->equation_count = joints + (edges ? (size_t)solver->numbering->graph->edge_count : 0);
    solver->equations = NEW_ARRAY(solver->scratch, Equation, solver->equation_count);
    for (size_t i = joints; edges && i < solver->equation_count; i++)
        solver->equations[i].target = (int64_t)edges[i - joints];
    for (const Path *path = paths; path < paths + count; path++) {
        solver->terms.count = 0;
        if (!(path->notes & NOTE_AMBIGUOUS))
            add_terms(solver, path->readings, edges);
        for (size_t i = 0; i < solver->terms.count; i++)
            solver->equations[solver->terms.items[i].equation].target +=
                (solver->terms.items[i].is_negative ? 1 : -1) * (int64_t)path->count;
    }
    solver->terms.count = 0;
    for (size_t i = 0; i < solver->readings.count; i++) {
        Reading *reading = &solver->readings.items[i];
        reading->first_term = solver->terms.count;
        add_terms(solver, &reading->route, edges);
        reading->term_count = solver->terms.count - reading->first_term;
        reading->is_witnessed = false;
    }
    solver->steps = MIN(BASE_STEPS + STEPS_FOR_A_TERM * (int64_t)solver->terms.count, MOST_STEPS);
}

/* Lists the equations that the choice's living readings appear in. */
static void touch_equations(Solver *solver, const Choice *choice)
{
    for (size_t i = 0; i < solver->touched.count; i++) {
        Equation *equation = &solver->equations[solver->touched.items[i]];
        equation->positive = equation->negative = 0;
    }
    solver->touched.count = 0;
    for (uint32_t i = 0; i < choice->reading_count; i++) {
        const Reading *reading = &solver->readings.items[choice->first_reading + i];
        for (size_t j = 0; reading->is_alive && j < reading->term_count; j++) {
            const Term term = solver->terms.items[reading->first_term + j];
            Equation *equation = &solver->equations[term.equation];
            if (!equation->positive && !equation->negative)
                VEC_PUSH(solver->scratch, solver->touched) = term.equation;
            ++*(term.is_negative ? &equation->negative : &equation->positive);
        }
        solver->steps -= 1 + (reading->is_alive ? (int64_t)reading->term_count : 0);
    }
}

/* The least and the most that the choice can add to an equation, after touch_equations(). */
static int64_t least_share(const Equation *equation, const Choice *choice, uint32_t alive)
{
    return (equation->negative ? -1 : equation->positive == alive) * (int64_t)choice->path->count;
}

static int64_t most_share(const Equation *equation, const Choice *choice, uint32_t alive)
{
    return (equation->positive ? 1 : -(equation->negative == alive)) * (int64_t)choice->path->count;
}

static bool allows(const Equation *equation, const Choice *choice, uint32_t alive, int64_t share)
{
    return equation->least - least_share(equation, choice, alive) + share <= equation->target &&
           equation->most - most_share(equation, choice, alive) + share >= equation->target;
}

static bool find_bounds(Solver *solver)
{
    for (size_t i = 0; i < solver->equation_count; i++)
        solver->equations[i].least = solver->equations[i].most = 0;
    for (const Choice *choice = solver->choices.items; choice < VEC_END(solver->choices); choice++) {
        touch_equations(solver, choice);
        for (size_t i = 0; i < solver->touched.count; i++) {
            Equation *equation = &solver->equations[solver->touched.items[i]];
            equation->least += least_share(equation, choice, choice->alive);
            equation->most += most_share(equation, choice, choice->alive);
        }
    }
    solver->steps -= (int64_t)solver->equation_count;
    for (size_t i = 0; i < solver->equation_count; i++)
        if (solver->equations[i].target < solver->equations[i].least ||
            solver->equations[i].target > solver->equations[i].most)
            return false;
    return true;
}

static void drop(Solver *solver, uint32_t choice, uint32_t reading)
{
    solver->readings.items[reading].is_alive = false;
    solver->choices.items[choice].alive--;
    VEC_PUSH(solver->scratch, solver->trail) = (Dropped){.choice = choice, .reading = reading};
}

static void restore(Solver *solver, size_t trail_length)
{
    while (solver->trail.count > trail_length) {
        const Dropped dropped = solver->trail.items[--solver->trail.count];
        solver->readings.items[dropped.reading].is_alive = true;
        solver->choices.items[dropped.choice].alive++;
    }
}

/* Drops the readings of one choice that would put some equation out of reach. */
static void narrow(Solver *solver, uint32_t index)
{
    const Choice *choice = &solver->choices.items[index];
    const uint32_t alive = choice->alive;
    const int64_t count = (int64_t)choice->path->count;
    size_t required = 0;
    touch_equations(solver, choice);
    for (size_t i = 0; i < solver->touched.count; i++) {
        Equation *equation = &solver->equations[solver->touched.items[i]];
        equation->is_required = !allows(equation, choice, alive, 0);
        required += equation->is_required;
    }
    for (uint32_t i = choice->first_reading; i < choice->first_reading + choice->reading_count; i++) {
        const Reading *reading = &solver->readings.items[i];
        size_t met = 0;
        bool is_allowed = reading->is_alive;
        for (size_t j = 0; is_allowed && j < reading->term_count; j++) {
            const Term term = solver->terms.items[reading->first_term + j];
            is_allowed = allows(&solver->equations[term.equation], choice, alive, term.is_negative ? -count : count);
            met += solver->equations[term.equation].is_required;
        }
        if (reading->is_alive && (!is_allowed || met < required))
            drop(solver, index, i);
    }
}

/* False if that leaves no solution. */
static bool narrow_all(Solver *solver)
{
    for (size_t before = SIZE_MAX; before != solver->trail.count && solver->steps > 0;) {
        before = solver->trail.count;
        if (!find_bounds(solver))
            return false;
        for (uint32_t i = 0; i < solver->choices.count; i++) {
            if (solver->choices.items[i].alive > 1)
                narrow(solver, i);
            if (!solver->choices.items[i].alive)
                return false;
        }
    }
    return true;
}

static Outcome search(Solver *solver);

static Outcome search_with(Solver *solver, uint32_t index, uint32_t kept)
{
    const size_t trail_length = solver->trail.count;
    const Choice *choice = &solver->choices.items[index];
    for (uint32_t i = choice->first_reading; i < choice->first_reading + choice->reading_count; i++)
        if (i != kept && solver->readings.items[i].is_alive)
            drop(solver, index, i);
    const Outcome outcome = search(solver);
    restore(solver, trail_length);
    return outcome;
}

/* Each level costs a step for every reading, so the budget also keeps the depth to a few thousand. */
static Outcome search(Solver *solver)
{
    if (!narrow_all(solver))
        return IMPOSSIBLE;
    if (solver->steps <= 0)
        return GAVE_UP;
    uint32_t open = NONE;
    for (uint32_t i = 0; i < solver->choices.count; i++)
        if (solver->choices.items[i].alive > 1 &&
            (open == NONE || solver->choices.items[i].alive < solver->choices.items[open].alive))
            open = i;
    if (open == NONE) {
        for (size_t i = 0; i < solver->readings.count; i++)
            solver->readings.items[i].is_witnessed |= solver->readings.items[i].is_alive;
        return SOLVED;
    }
    Outcome outcome = IMPOSSIBLE;
    const Choice *choice = &solver->choices.items[open];
    for (uint32_t i = choice->first_reading; outcome == IMPOSSIBLE && i < choice->first_reading + choice->reading_count;
         i++)
        if (solver->readings.items[i].is_alive)
            outcome = search_with(solver, open, i);
    return outcome;
}

/* With no solution the equations do not hold, as when calls were abandoned, and then they prove nothing. */
static void solve(Solver *solver)
{
    solver->trail.count = 0;
    if (search(solver) != SOLVED) {
        restore(solver, 0);
        return;
    }
    for (uint32_t index = 0; index < solver->choices.count; index++) {
        const Choice *choice = &solver->choices.items[index];
        for (uint32_t i = choice->first_reading; i < choice->first_reading + choice->reading_count && solver->steps > 0;
             i++) {
            const Reading *reading = &solver->readings.items[i];
            if (reading->is_alive && !reading->is_witnessed && search_with(solver, index, i) == IMPOSSIBLE)
                drop(solver, index, i);
        }
    }
}

static bool list_readings(Solver *solver, Path *paths, size_t count)
{
    const Numbering *numbering = solver->numbering;
    RouteDecoder decoder = route_decoder_new(solver->scratch, numbering, nullptr);
    size_t arcs = 0;
    for (Path *path = paths; path < paths + count; path++) {
        if (!(path->notes & NOTE_AMBIGUOUS))
            continue;
        const uint32_t first = (uint32_t)solver->readings.count;
        for (uint64_t number = path->number; number < numbering->possible; number += numbering->period) {
            const Route route = route_decode(&decoder, number);
            VEC_PUSH(solver->scratch, solver->readings) = (Reading){.route = route, .is_alive = true};
            arcs += route.block_count + (size_t)(route.start_joint != 0);
            if (arcs > MOST_ARCS)
                return false;
        }
        const uint32_t added = (uint32_t)solver->readings.count - first;
        VEC_PUSH(solver->scratch, solver->choices) =
            (Choice){.path = path, .first_reading = first, .reading_count = added, .alive = added};
    }
    return solver->choices.count;
}

static bool is_settled(const Solver *solver)
{
    for (size_t i = 0; i < solver->choices.count; i++)
        if (solver->choices.items[i].alive > 1)
            return false;
    return true;
}

/* `edges` is null, or the measured edge counts of what may be the same runs. */
static void resolve_paths(Arena *arena, const Numbering *numbering, Path *paths, size_t count, const uint64_t *edges,
                          Arena *scratch)
{
    Solver solver = {.scratch = scratch, .numbering = numbering};
    if (numbering->has_escaped || !list_readings(&solver, paths, count))
        return;
    bool must_balance = !numbering->graph->returns_twice && !numbering->graph->is_miscounted;
    for (size_t i = 0; i < count; i++)
        must_balance &= !(paths[i].notes & NOTE_SATURATED);
    for (int with_edges = 0; must_balance && with_edges <= !!edges && !is_settled(&solver); with_edges++) {
        solver.touched.count = 0;
        set_up_equations(&solver, paths, count, with_edges ? edges : nullptr);
        solve(&solver);
    }
    for (const Choice *choice = solver.choices.items; choice < VEC_END(solver.choices); choice++) {
        Route *routes = NEW_RAW_ARRAY(arena, Route, choice->alive);
        for (uint32_t i = choice->first_reading; i < choice->first_reading + choice->reading_count; i++)
            if (solver.readings.items[i].is_alive)
                routes[choice->path->reading_count++] = solver.readings.items[i].route;
        choice->path->readings = routes;
        if (choice->alive == 1)
            choice->path->notes &= ~(uint32_t)NOTE_AMBIGUOUS;
    }
}

typedef struct {
    Profile *profile;
    IndexList functions;
} Resolving;

static bool resolve_function(void *context, size_t item, Worker *worker, Error *)
{
    const Resolving *resolving = context;
    const Profile *profile = resolving->profile;
    const uint32_t function = resolving->functions.items[item];
    const Counters *edges = &profile->counters[KIND_EDGE];
    const size_t first = profile->first_paths[function];
    resolve_paths(worker->arena, profile->program->functions[function].numberings[profile->is_early],
                  profile->paths.items + first, profile->first_paths[function + 1] - first,
                  edges->sums ? edges->sums + edges->first[function] + !edges->lacks_entries : nullptr,
                  worker->scratch);
    return true;
}

bool wrapped_resolve(Profile *profile, Error *error)
{
    Resolving resolving = {.profile = profile};
    for (const Path *path = profile->paths.items; path < VEC_END(profile->paths); path++)
        if (path->notes & NOTE_AMBIGUOUS &&
            (!resolving.functions.count || VEC_LAST(resolving.functions) != path->function))
            VEC_PUSH(profile->arena, resolving.functions) = path->function;
    return !resolving.functions.count ||
           pool_run(profile->program->pool, resolving.functions.count, true, resolve_function, &resolving, error);
}
