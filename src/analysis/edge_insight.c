#include "analysis/edge_insight.h"

#include "base/sort.h"

/* Where a ranking is cut off. */
typedef struct {
    uint64_t level; /* of the last route that gets in */
    size_t above;   /* how many are heavier than that */
    double tied;    /* how many are just as heavy, whether they get in or not */
} Cutoff;

static double chance_of_place(Cutoff cutoff, size_t places, uint64_t level)
{
    if (level != cutoff.level)
        return level > cutoff.level;
    return MIN(1, (double)(places - cutoff.above) / cutoff.tied);
}

static bool rank_by_guess(const SearchGoal *goal, const Path *const *hot, size_t hot_count, double *found,
                          bool *is_rough, Error *error)
{
    Arena *arena = arena_new(goal->profile->arena);
    PathSearch *search = path_search_new(arena, goal, error);
    if (!search)
        return false;
    Cutoff cutoff = {.level = UINT64_MAX};
    Candidate candidate;
    for (size_t i = 0; i < hot_count && path_search_next(search, &candidate); i++)
        if (flow_level(candidate.flow) < cutoff.level)
            cutoff = (Cutoff){.level = flow_level(candidate.flow), .above = i};
    const double from_cutoff = path_search_count_from(search, cutoff.level);
    cutoff.tied = MAX(1, from_cutoff - (double)cutoff.above);
    for (size_t i = 0; i < hot_count; i++)
        *found +=
            (double)path_flow(hot[i], goal->weight).value *
            chance_of_place(cutoff, hot_count, path_search_level_of(search, hot[i]->function, path_route(hot[i])));
    *is_rough = path_search_has_given_up(search);
    arena_free(arena);
    return true;
}

/* Only a route that ran can have definite flow, so those without any are ranked just by being counted. */
static void rank_by_definite_flow(const SearchGoal *goal, const Path *const *hot, size_t hot_count,
                                  EdgeInsight *insight)
{
    Profile *profile = goal->profile;
    const PathList *routes = profile_routes(profile);
    Arena *arena = arena_new(profile->arena), *scratch = arena_new(arena);
    uint64_t *definite = NEW_ARRAY(arena, uint64_t, routes->count);
    VEC(Keyed) ranking = {};
    double allowed = 0;
    for (size_t first = 0, count, path_count; first < routes->count; first += count) {
        const uint32_t function = profile_routes_of(profile, routes->items[first].function, &count)->function;
        if (!function_is_kept(goal->filter, profile->program, function))
            continue;
        const Path *paths = profile_paths_of(profile, function, &path_count);
        ArcFlows *flows = arc_flows_of_paths(scratch, paths, path_count);
        arc_flows_join_twins(scratch, flows);
        allowed += arc_flows_count_paths(flows, scratch);
        for (size_t i = first; i < first + count; i++) {
            definite[i] = saturating_multiply(arc_flows_bound(flows, path_route(&routes->items[i])).least.value,
                                              path_weight(&routes->items[i], goal->weight).value);
            insight->definite_flow += (double)definite[i];
            if (definite[i])
                VEC_PUSH(arena, ranking) = (Keyed){.key = ~definite[i]};
        }
        arena_reset(scratch);
    }
    sort_keyed(arena, ranking.items, ranking.count);
    Cutoff cutoff = {.above = ranking.count, .tied = allowed - (double)ranking.count};
    if (hot_count && ranking.count >= hot_count) {
        cutoff = (Cutoff){.level = ~ranking.items[hot_count - 1].key};
        for (size_t i = 0; i < ranking.count; i++) {
            cutoff.above += ~ranking.items[i].key > cutoff.level;
            cutoff.tied += ~ranking.items[i].key == cutoff.level;
        }
    }
    for (size_t i = 0; i < hot_count; i++)
        insight->found[RANKING_DEFINITE] += (double)path_flow(hot[i], goal->weight).value *
                                            chance_of_place(cutoff, hot_count, definite[hot[i] - routes->items]);
    arena_free(arena);
}

bool edge_insight_compute(Profile *profile, Weight weight, const Filter *filter, const Path *const *hot,
                          size_t hot_count, EdgeInsight *insight, Error *error)
{
    *insight = (EdgeInsight){};
    SearchGoal goal = {.profile = profile, .kind = KIND_PATH, .weight = weight, .filter = filter};
    rank_by_definite_flow(&goal, hot, hot_count, insight);
    if (!rank_by_guess(&goal, hot, hot_count, &insight->found[RANKING_ESTIMATE], &insight->is_rough[RANKING_ESTIMATE],
                       error))
        return false;
    goal.guess = GUESS_POTENTIAL;
    return rank_by_guess(&goal, hot, hot_count, &insight->found[RANKING_POTENTIAL],
                         &insight->is_rough[RANKING_POTENTIAL], error);
}
