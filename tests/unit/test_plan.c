/* Runs instrumentation plans on random graphs, beside the path numbers that they must come to. */
#include "instrument/plan.h"
#include "profiles.h"

enum { CALLS = 12, MOST_STEPS = 300 };

typedef struct {
    const Plan *plan;
    uint64_t value;  /* of the register */
    uint64_t number; /* the sum of the increments */
    uint64_t calls;  /* counted or implied */
} Machine;

static uint64_t evaluate(const Machine *machine, uint32_t block, Sum sum)
{
    ck_assert(!sum.adds_register || machine->plan->blocks[block].has_register);
    return sum.constant + (sum.adds_register ? machine->value : 0);
}

static void count_path(Machine *machine, uint32_t block, const Step *step)
{
    const Plan *plan = machine->plan;
    ck_assert_uint_eq(evaluate(machine, block, step->path), machine->number);
    bool is_guessed = false;
    for (uint32_t i = 0; i < step->guess_count; i++) {
        is_guessed |= step->guesses[i] == machine->number;
        ck_assert_uint_lt(step->guesses[i], plan->numbering->possible);
    }
    ck_assert(is_guessed || !step->guesses_all);
    for (const PathRange *range = plan->implying.items; range < VEC_END(plan->implying); range++)
        machine->calls += machine->number >= range->first && machine->number - range->first < range->count;
}

/* Returns the next block, or NONE. */
static uint32_t take_arc(Machine *machine, uint32_t block, const Arc *arc)
{
    const Numbering *numbering = machine->plan->numbering;
    const Step *step = arc->edge == NONE ? &machine->plan->blocks[block].exit : &machine->plan->edges[arc->edge];
    machine->number += arc->first;
    machine->calls += step->counts_call;
    ck_assert(step->counts_path == (arc->target == NONE));
    if (step->counts_path)
        count_path(machine, block, step);
    machine->value = evaluate(machine, block, step->next_register);
    for (const Arc *start = node_arcs(numbering, 0); start < node_arcs_end(numbering, 0); start++)
        if (arc_starts_at_joint(start) && start->joint == arc->joint)
            machine->number = start->first;
    return arc->edge == NONE ? NONE : numbering->graph->edges[arc->edge].to;
}

static void make_call(const Plan *plan, Random *random)
{
    const Graph *graph = plan->numbering->graph;
    Machine machine = {.plan = plan, .calls = plan->counts_call_at_entry};
    for (uint32_t block = 0, steps = 0; block != NONE; steps++) {
        if (graph->blocks[block].flags & BLOCK_MAY_ABANDON)
            ck_assert_uint_eq(machine.calls, 1);
        const uint32_t choices = steps < MOST_STEPS ? MAX(graph_degree(graph, block), 1) : 1;
        block = take_arc(&machine, block, node_arcs(plan->numbering, block) + random_below(random, choices));
    }
    ck_assert_uint_eq(machine.calls, 1);
}

START_TEST(a_plan_counts_each_path_and_call_once)
{
    static const uint32_t sizes[] = {1, 3, 5, 8, 12, 20, 60, 600};
    Random random = {(uint64_t)_i + 1};
    for (size_t size = 0; size < COUNT_OF(sizes); size++) {
        Graph *graph = graph_at_random(arena, &random, sizes[size], _i % 3 * 15);
        for (uint32_t block = 0; block < graph->block_count; block++) {
            graph->blocks[block].flags &= ~(uint32_t)BLOCK_MAY_ABANDON;
            if (_i % 4 && !random_below(&random, 4))
                graph->blocks[block].flags |= BLOCK_MAY_ABANDON;
            if (graph_degree(graph, block) == 1 && !random_below(&random, 30))
                graph->blocks[block].flags |= BLOCK_ENDS_PATH;
        }
        uint64_t *weights = NEW_ARRAY(arena, uint64_t, graph->edge_count);
        for (uint32_t edge = 0; edge < graph->edge_count; edge++)
            weights[edge] = random_below(&random, 1000);
        const Plan plan = plan_new(arena, numbering_new(arena, graph, arena), weights);
        for (int call = 0; call < CALLS; call++)
            make_call(&plan, &random);
    }
}
END_TEST

START_TEST(the_heavier_arm_has_no_increment)
{
    const Graph *graph = graph_of_text(arena, "1 2 | 3 | 3 | 4 5 | 6 | 6 |", 1);
    uint64_t weights[] = {8, 8, 8, 8, 8, 8, 8, 8};
    weights[4 + _i] = weights[6 + _i] = 800;
    const Plan plan = plan_new(arena, numbering_new(arena, graph, arena), weights);
    const uint32_t light = 1 - (uint32_t)_i;
    ck_assert_uint_eq(plan.edges[4 + _i].next_register.constant | plan.edges[6 + _i].next_register.constant, 0);
    ck_assert_uint_ne(plan.edges[4 + light].next_register.constant + plan.edges[6 + light].next_register.constant, 0);
    ck_assert(!plan.counts_call_at_entry);
}
END_TEST

void plan_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_plan_counts_each_path_and_call_once, 0, 24);
    tcase_add_loop_test(tests, the_heavier_arm_has_no_increment, 0, 2);
}
