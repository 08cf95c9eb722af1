/* Runs made-up programs that exit and throw, counts only the paths that finish, and holds what the model makes of those
 * against what really ran. The programs come from a source of their own, so this also tests the model alone. */
#include "model/path_sums.h"
#include "model/profile_builder.h"
#include "profiles.h"

enum { FUNCTIONS = 6, DEEPEST = 8, MOST_STEPS = 4000 };

typedef enum { RETURNED, EXITED, THREW } Outcome;

typedef struct {
    Random random;
    Program *program;
    Graph *graphs[FUNCTIONS];
    FunctionCalls calls[FUNCTIONS];
    uint64_t *blocks[FUNCTIONS], *edges[FUNCTIONS]; /* the truth */
    PathSums sums;
    uint32_t escape_percent, steps;
    bool has_escaped;
} World;

static bool load(Program *program, uint32_t function, [[maybe_unused]] LoadDepth depth, Worker *, Error *)
{
    program->functions[function].graph = ((World *)program->reader)->graphs[function];
    return true;
}

static uint64_t size_of(const Program *, [[maybe_unused]] uint32_t function)
{
    return 1;
}

static const FunctionCalls *find_calls(Program *program, const IndexList *, [[maybe_unused]] bool is_early, Error *)
{
    return ((World *)program->reader)->calls;
}

static CallSite make_site(World *world, uint32_t function, uint32_t block)
{
    const uint32_t choice = random_below(&world->random, 12), later = FUNCTIONS - 1 - function;
    CallSite site = {.block = block, .callee = NONE, .first_return = NONE};
    if (choice < 7 && later)
        site.callee = function + 1 + random_below(&world->random, later);
    else if (choice == 7 && function)
        site.callee = function;
    else if (choice == 8)
        site.is_indirect = true;
    else
        site.escapes = ESCAPE_IS_NAMED | (choice % 2 ? ESCAPE_EXIT : ESCAPE_THROW);
    return site;
}

static void make_function(World *world, uint32_t function)
{
    Graph *graph = world->graphs[function] =
        graph_at_random(arena, &world->random, 1 + random_below(&world->random, 9), 20);
    VEC(Call) direct = {};
    for (uint32_t block = 0; block < graph->block_count; block++) {
        graph->blocks[block].flags = graph_degree(graph, block) ? 0 : BLOCK_RETURNS;
        for (uint32_t left = random_below(&world->random, 3); left--;) {
            CallSite site = make_site(world, function, block);
            site.is_invoke =
                !left && graph_degree(graph, block) == 2 && !site.escapes && random_below(&world->random, 2);
            graph->blocks[block].flags |= BLOCK_MAY_ABANDON | (site.is_invoke ? BLOCK_INVOKES : 0);
            VEC_PUSH(arena, world->calls[function].sites) = site;
            if (site.callee != NONE)
                VEC_PUSH(arena, direct) = (Call){.block = block, .callee = site.callee};
        }
    }
    VEC_RESERVE(arena, direct, 1);
    graph->calls = direct.items;
    graph->call_count = (uint32_t)direct.count;
    world->blocks[function] = NEW_ARRAY(arena, uint64_t, graph->block_count);
    world->edges[function] = NEW_ARRAY(arena, uint64_t, graph->edge_count);
}

static Outcome run_function(World *world, uint32_t function, uint32_t depth);

static Outcome run_site(World *world, const CallSite *site, uint32_t depth)
{
    if (!site->escapes)
        return run_function(world, site->is_indirect ? FUNCTIONS - 1 : site->callee, depth + 1);
    if (random_below(&world->random, 100) >= world->escape_percent)
        return RETURNED;
    world->has_escaped = true;
    return site->escapes & ESCAPE_EXIT ? EXITED : THREW;
}

/* Returns the slot to leave by, or NONE with the outcome that cut the block short. */
static uint32_t run_block(World *world, uint32_t function, uint32_t block, uint32_t depth, Outcome *outcome)
{
    const uint32_t degree = graph_degree(world->graphs[function], block);
    world->blocks[function][block]++;
    for (const CallSite *site = world->calls[function].sites.items; site < VEC_END(world->calls[function].sites);
         site++) {
        if (site->block != block)
            continue;
        *outcome = run_site(world, site, depth);
        if (site->is_invoke && *outcome != EXITED)
            return *outcome == THREW;
        if (*outcome != RETURNED)
            return NONE;
    }
    return degree > 1 && random_below(&world->random, 2) ? random_below(&world->random, degree) : 0;
}

/* A run that goes too deep or too far is called off by setting `steps` past the limit. */
static Outcome run_function(World *world, uint32_t function, uint32_t depth)
{
    const Numbering *numbering = world->program->functions[function].numberings[0];
    uint64_t number = 0;
    for (uint32_t block = 0;;) {
        if (depth > DEEPEST || ++world->steps > MOST_STEPS) {
            world->steps = MOST_STEPS + 1;
            return EXITED;
        }
        Outcome outcome = RETURNED;
        const uint32_t slot = run_block(world, function, block, depth, &outcome);
        if (slot == NONE)
            return outcome;
        const Arc *arc = node_arcs(numbering, block) + slot;
        number += arc->first;
        if (arc->target == NONE) {
            path_sums_stage_function(&world->sums, function);
            path_sums_stage(&world->sums, number, (Count){.value = 1});
        }
        if (arc->kind == ARC_EXIT)
            return RETURNED;
        world->edges[function][arc->edge]++;
        block = numbering->graph->edges[arc->edge].to;
        for (const Arc *start = node_arcs(numbering, 0); arc->joint && start < node_arcs_end(numbering, 0); start++)
            number = start->joint == arc->joint && arc_starts_at_joint(start) ? start->first : number;
    }
}

/* Null if the run was called off, or ended by an exception that nothing caught, which writes no profile. */
static Profile *run_world(World *world, bool counts_entries)
{
    static const ProgramSource source = {.load = load, .size_of = size_of, .find_calls = find_calls};
    static const ProfileOptions options = {};
    for (uint32_t function = 0; function < FUNCTIONS; function++)
        make_function(world, function);
    world->calls[FUNCTIONS - 1].has_address_taken = true;
    Program *program = world->program = program_new(arena, pool_new(arena, 1), "made up", FUNCTIONS, &source, world);
    program->main = 0;
    assert_succeeds(program_number_all(program, false, &error));
    world->sums = (PathSums){.arena = arena, .program = program};
    path_sums_start_run(&world->sums, 1);
    if (run_function(world, 0, 0) == THREW || world->steps > MOST_STEPS)
        return nullptr;
    assert_succeeds(path_sums_decode(&world->sums, &error));
    path_sums_commit(&world->sums);

    Input *input = input_from_memory(arena, "made up", (Bytes){});
    ProfileBuilder builder = builder_new(arena, program, &(InputList){&input, 1, 1}, &options);
    builder_add_run(&builder, 0, 0, text_of("run"), &error)->used = KIND_BIT(KIND_PATH);
    builder.profile->has_entries = counts_entries;
    for (uint32_t function = 0; counts_entries && function < FUNCTIONS; function++)
        builder_add_entries(&builder, (EntryCount){.function = function, .count = world->blocks[function][0]});
    assert_succeeds(builder_finish(&builder, path_sums_list(&world->sums), &error));
    return builder.profile;
}

typedef struct {
    size_t wrong, bounds, needless;
} Score;

static void compare(const World *world, const Count *counts, const uint64_t *truth, uint32_t count, Score *score)
{
    for (uint32_t i = 0; i < count; i++) {
        score->wrong += counts[i].notes ? !count_is_lower_bound(counts[i]) || counts[i].value > truth[i]
                                        : counts[i].value != truth[i];
        score->bounds += counts[i].notes != 0;
        score->needless += counts[i].notes && !world->has_escaped;
    }
}

START_TEST(a_count_is_exact_or_a_marked_lower_bound)
{
    const bool counts_entries = _i % 2;
    Score score = {};
    size_t lossy_runs = 0, settled_runs = 0;
    for (uint64_t seed = 0; seed < 1500; seed++) {
        World world = {.random = {seed * 16 + (uint64_t)_i}, .escape_percent = (uint32_t)(seed % 4 * 10)};
        Profile *profile = run_world(&world, counts_entries);
        const ProgramCounts *counts = profile ? profile_count(profile, KIND_PATH, COUNT_BLOCKS, &error) : nullptr;
        const size_t bounds_before = score.bounds;
        for (uint32_t function = 0; counts && function < FUNCTIONS; function++) {
            const FunctionCounts *own = &counts->functions[function];
            compare(&world, own->blocks, world.blocks[function], world.graphs[function]->block_count, &score);
            compare(&world, own->edges, world.edges[function], world.graphs[function]->edge_count, &score);
            score.wrong += counts_entries && own->calls.notes;
        }
        ck_assert_msg(!score.wrong && !score.needless, "seed %u: %zu wrong, %zu needless", (unsigned)seed, score.wrong,
                      score.needless);
        lossy_runs += counts && world.has_escaped;
        settled_runs += counts && world.has_escaped && score.bounds == bounds_before;
    }
    ck_assert_uint_gt(lossy_runs, 50);
    ck_assert_uint_gt(settled_runs, 0);
}
END_TEST

void lost_paths_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_count_is_exact_or_a_marked_lower_bound, 0, 6);
}
