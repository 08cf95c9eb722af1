/* Finding the heaviest routes that edge counts allow, without listing all of them. */
#ifndef PATHPROF_ANALYSIS_PATH_SEARCH_H
#define PATHPROF_ANALYSIS_PATH_SEARCH_H

#include "analysis/arc_flow.h"
#include "analysis/weight.h"

/* What a route's count is taken to be. doc/metrics.md defines both. */
typedef enum { GUESS_INDEPENDENT, GUESS_POTENTIAL } Guess;

typedef struct {
    Profile *profile;
    Kind kind; /* with KIND_PATH, only the edge counts that the paths imply are looked at */
    Guess guess;
    Weight weight;
    const Filter *filter;
} SearchGoal;

typedef struct {
    uint32_t function;
    const ArcFlows *flows; /* of that function, with twins joined */
    uint64_t number;
    double count, flow;
} Candidate;

typedef struct PathSearch PathSearch;

PathSearch *path_search_new(Arena *arena, const SearchGoal *goal, Error *error);

/* Gives the routes heaviest first, and equal ones by function and then number. False when there are no more. What it
 * gives does not depend on how many will be asked for. */
bool path_search_next(PathSearch *search, Candidate *candidate);

/* Whether no route is left to give. */
bool path_search_is_exhausted(const PathSearch *search);

/* Whether it has passed over routes, in a function where nearly all are alike, to bound its effort. */
bool path_search_has_given_up(const PathSearch *search);

/* The functions met so far that ran but allow no guess. */
uint32_t path_search_skipped(const PathSearch *search);

/* Flows that differ only by rounding get the same level, which rises with the flow. */
uint64_t flow_level(double flow);

/* The level of any route of a function that the goal keeps; 0 if it allows no guess. */
uint64_t path_search_level_of(PathSearch *search, uint32_t function, const Route *route);

/* How many routes are at this level or above. */
double path_search_count_from(PathSearch *search, uint64_t level);

/* The numbering that routes go by where the profile has no paths. The function's graph must be loaded. */
const Numbering *path_search_numbering(Program *program, uint32_t function, Arena *scratch);

#endif
