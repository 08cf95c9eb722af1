#include "analysis/stats.h"

#include "analysis/edge_insight.h"
#include "analysis/estimate.h"
#include "base/sort.h"

#include <assert.h>
#include <float.h>

typedef struct {
    Profile *profile;
    const StatsOptions *options;
    Stats *stats;
    Arena *scratch;
    bool *is_kept; /* by function, with a module */
    Keyed *ranked; /* the kept paths, heaviest first; the keys are complemented flows */
    size_t path_count;
    uint32_t path_notes;
} Study;

static void set_count(Study *study, Stat stat, Count count)
{
    study->stats->figures[stat] = (Figure){.count = count};
}

static void set_ratio(Study *study, Stat stat, double part, double whole)
{
    if (whole > 0)
        study->stats->figures[stat] = (Figure){.real = part / whole, .is_real = true};
}

static void set_magnitude(Study *study, Stat stat, Magnitude magnitude)
{
    set_count(study, stat, (Count){.value = magnitude.exact});
    if (magnitude.exact == UINT64_MAX)
        study->stats->figures[stat] = (Figure){
            .count.notes = magnitude.rough < DBL_MAX ? 0 : NOTE_SATURATED, .real = magnitude.rough, .is_real = true};
}

static void mark(Study *study, Stat stat, uint32_t notes)
{
    study->stats->figures[stat].count.notes |= notes;
    study->stats->notes |= notes;
}

typedef struct {
    double run, all;
    bool is_unknown;
    uint32_t notes; /* of the zeros that may be more, and of the counts that may be zero */
} Coverage;

static void cover(Coverage *coverage, const Count *counts, uint32_t count)
{
    coverage->all += count;
    for (uint32_t i = 0; i < count; i++) {
        coverage->run += counts[i].value > 0;
        coverage->is_unknown |= !count_is_known(counts[i]) && !counts[i].value;
        if (!counts[i].value || counts[i].notes & NOTE_ABANDONED)
            coverage->notes |= counts[i].notes & (NOTE_UNFINISHED | NOTE_ABANDONED | NOTE_SETJMP | NOTE_RACED);
    }
}

static bool study_program(Study *study, Error *error)
{
    Profile *profile = study->profile;
    Program *program = profile->program;
    if (!program_number_all(program, profile->is_early, error))
        return false;
    const ProgramCounts *counts = profile_count(profile, study->stats->kind, COUNT_BLOCKS, error);
    if (!counts)
        return false;
    study->is_kept = NEW_ARRAY(study->scratch, bool, program->function_count);
    Count functions = {}, run = {}, hashed = {}, cut = {}, numbers = {};
    Magnitude possible = {};
    Arena *inner = arena_new(study->scratch);
    Coverage blocks = {}, edges = {};
    for (uint32_t function = 0; function < program->function_count; function++) {
        if (!(study->is_kept[function] = function_is_kept(study->options->filter, program, function)))
            continue;
        const Numbering *numbering = program->functions[function].numberings[profile->is_early];
        functions.value++;
        const FunctionCounts *own = &counts->functions[function];
        run.value += own->has_run;
        run.notes |= !own->has_run && function_may_have_run(own) ? NOTE_UNFINISHED : 0;
        study->stats->notes |= (own->calls.notes | own->instructions.notes) & ~(uint32_t)(NOTE_UNKNOWN | NOTE_PARTIAL);
        if (study->stats->kind == KIND_PATH && own->unfinished.value)
            study->stats->notes |= NOTE_UNFINISHED;
        hashed.value += numbering->is_hashed;
        cut.value += numbering->cut_count > 0;
        count_add_to(&numbers, (Count){.value = numbering->possible});
        possible = magnitude_add(possible, routes_possible(numbering, inner));
        arena_reset(inner);
        cover(&blocks, counts->functions[function].blocks, numbering->graph->block_count);
        cover(&edges, counts->functions[function].edges, numbering->graph->edge_count);
    }
    set_count(study, STAT_FUNCTIONS, functions);
    set_count(study, STAT_FUNCTIONS_RUN, run);
    set_count(study, STAT_FUNCTIONS_HASHED, hashed);
    set_count(study, STAT_FUNCTIONS_CUT, cut);
    set_magnitude(study, STAT_POSSIBLE_PATHS, possible);
    set_count(study, STAT_PATH_NUMBERS, numbers);
    set_ratio(study, STAT_BLOCK_COVERAGE, 100 * blocks.run, blocks.is_unknown ? 0 : blocks.all);
    set_ratio(study, STAT_EDGE_COVERAGE, 100 * edges.run, edges.is_unknown ? 0 : edges.all);
    mark(study, STAT_BLOCK_COVERAGE, blocks.notes);
    mark(study, STAT_EDGE_COVERAGE, edges.notes);
    return true;
}

static const Path *ranked_path(const Study *study, size_t rank)
{
    return &study->profile->routes.items[study->ranked[rank].index];
}

static Count rank_paths(Study *study)
{
    const PathList *paths = profile_routes(study->profile);
    study->ranked = NEW_RAW_ARRAY(study->scratch, Keyed, paths->count);
    Count total = {}, functions = {}, ambiguous = {};
    bool is_kept = false;
    for (uint32_t i = 0; i < paths->count; i++) {
        const Path *path = &paths->items[i];
        if (!i || path[-1].function != path->function) {
            is_kept = study->is_kept ? study->is_kept[path->function]
                                     : function_is_kept(study->options->filter, nullptr, path->function);
            functions.value += is_kept;
        }
        if (!is_kept)
            continue;
        const Count flow = path_flow(path, study->options->weight);
        total = count_add(total, flow);
        ambiguous.value += !!(path->notes & NOTE_AMBIGUOUS);
        study->path_notes |= path->notes;
        study->ranked[study->path_count++] = (Keyed){.key = ~flow.value, .index = i};
    }
    sort_keyed(study->scratch, study->ranked, study->path_count);
    if (!study->is_kept)
        set_count(study, STAT_FUNCTIONS_RUN, functions);
    set_count(study, STAT_EXECUTED_PATHS, (Count){.value = study->path_count});
    set_count(study, STAT_TOTAL_FLOW, count_known_part(total));
    if (study->is_kept)
        set_count(study, STAT_AMBIGUOUS_PATHS, ambiguous);
    return total;
}

static void study_lengths(Study *study)
{
    enum { MEASURES = 3 };
    double sums[MEASURES] = {}, executions = 0;
    uint32_t longest[MEASURES] = {};
    for (size_t rank = 0; rank < study->path_count; rank++) {
        const Route *route = path_route(ranked_path(study, rank));
        if (!route)
            continue;
        const uint32_t lengths[MEASURES] = {route->block_count, route->branches, route->instructions};
        const double count = (double)ranked_path(study, rank)->count;
        executions += count;
        for (size_t i = 0; i < MEASURES; i++) {
            sums[i] += count * lengths[i];
            longest[i] = MAX(longest[i], lengths[i]);
        }
    }
    for (unsigned i = 0; executions > 0 && i < MEASURES; i++) {
        set_ratio(study, STAT_MEAN_BLOCKS + i, sums[i], executions);
        set_count(study, STAT_LONGEST_BLOCKS + i,
                  (Count){.value = longest[i], .notes = study->path_notes & NOTE_AMBIGUOUS ? NOTE_PARTIAL : 0});
    }
}

/* Returns the number of hot paths, which are the first in rank. */
static size_t study_concentration(Study *study, uint64_t total, uint64_t *hot_flow)
{
    static const uint64_t percents[] = {50, 90, 99};
    for (unsigned i = 0; i < COUNT_OF(percents); i++) {
        /* Rounded up, and in two parts so that it cannot overflow. */
        const uint64_t needed = total / 100 * percents[i] + (total % 100 * percents[i] + 99) / 100;
        size_t count = 0;
        for (uint64_t flow = 0; flow < needed && count < study->path_count; count++)
            flow = saturating_add(flow, ~study->ranked[count].key);
        set_count(study, STAT_PATHS_50 + i, (Count){.value = count});
    }
    size_t hot = 0;
    for (; hot < study->path_count; hot++) {
        const uint64_t flow = ~study->ranked[hot].key;
        if (!flow || 100 * (double)flow < study->options->hot_percent * (double)total)
            break;
        *hot_flow = saturating_add(*hot_flow, flow);
    }
    set_count(study, STAT_HOT_PATHS, (Count){.value = hot});
    set_ratio(study, STAT_HOT_SHARE, 100 * (double)*hot_flow, (double)total);
    return hot;
}

static bool study_edge_insight(Study *study, size_t hot_count, uint64_t hot_flow, uint64_t total, Error *error)
{
    const Path **hot = NEW_RAW_ARRAY(study->scratch, const Path *, hot_count);
    for (size_t rank = 0; rank < hot_count; rank++)
        hot[rank] = ranked_path(study, rank);
    EdgeInsight insight;
    if (!edge_insight_compute(study->profile, study->options->weight, study->options->filter, hot, hot_count, &insight,
                              error))
        return false;
    set_ratio(study, STAT_COVERAGE, 100 * insight.definite_flow, (double)total);
    for (unsigned i = 0; i < RANKING_COUNT; i++) {
        set_ratio(study, STAT_ACCURACY + i, 100 * insight.found[i], (double)hot_flow);
        mark(study, STAT_ACCURACY + i, insight.is_rough[i] ? NOTE_ESTIMATED : 0);
    }
    return true;
}

/* What is weighed by counts that are off may be off either way. */
static void mark_weighed_figures(Study *study)
{
    static const Stat weighed[] = {STAT_MEAN_BLOCKS, STAT_MEAN_BRANCHES, STAT_MEAN_INSTRUCTIONS, STAT_PATHS_50,
                                   STAT_PATHS_90,    STAT_PATHS_99,      STAT_HOT_PATHS,         STAT_HOT_SHARE};
    for (size_t i = 0; study->path_notes & ~(uint32_t)NOTE_AMBIGUOUS && i < COUNT_OF(weighed); i++)
        study->stats->figures[weighed[i]].count.notes |= NOTE_ESTIMATED;
}

static bool study_paths(Study *study, Error *error)
{
    const Count total = rank_paths(study);
    study->stats->notes |= study->path_notes;
    study_lengths(study);
    uint64_t hot_flow = 0;
    const size_t hot = count_is_known(total) ? study_concentration(study, total.value, &hot_flow) : 0;
    mark_weighed_figures(study);
    return !study->profile->program || study->path_notes ||
           study_edge_insight(study, hot, hot_flow, total.value, error);
}

bool stats_compute(Profile *profile, const StatsOptions *options, Stats *stats, Error *error)
{
    *stats = (Stats){.kind = kind_best_for(FOR_PATHS, profile->kinds), .weight = options->weight};
    for (size_t i = 0; i < STAT_COUNT; i++)
        stats->figures[i].count.notes = NOTE_UNKNOWN;
    Study study = {.profile = profile, .options = options, .stats = stats, .scratch = arena_new(profile->arena)};
    set_count(&study, STAT_RUNS, (Count){.value = profile->run_counts[stats->kind]});
    bool done = !profile->program || study_program(&study, error);
    if (done && stats->kind == KIND_PATH)
        done = study_paths(&study, error);
    else if (done && profile->program)
        done = estimate_total_flow(profile, stats->kind, options->weight, options->filter,
                                   &stats->figures[STAT_TOTAL_FLOW].count, error);
    arena_free(study.scratch);
    return done;
}

bool stats_compute_each(Profile *profile, StatsOptions options, const Thresholds *hot, Stats *stats, Error *error)
{
    assert(hot->count >= 1 && hot->count <= MOST_THRESHOLDS);
    for (size_t i = 0; i < hot->count; i++) {
        options.hot_percent = hot->percents[i];
        if (!stats_compute(profile, &options, &stats[i], error))
            return false;
    }
    return true;
}
