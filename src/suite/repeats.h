/* Finding the rows of a suite whose runs other rows have too, so that the averages count each run once. */
#ifndef PATHPROF_SUITE_REPEATS_H
#define PATHPROF_SUITE_REPEATS_H

#include "suite/suite.h"
#include "suite/survey.h"

/* Adds the prints of the runs that the profile uses. */
bool run_prints_add(Arena *arena, RunPrints *prints, Profile *profile, Survey *survey, Error *error);

/* Sets each row's `repeats`. Of two rows that share a run, the one with the more telling kind of counter is counted,
 * then the one with more runs, then the earlier. */
void suite_find_repeats(Arena *arena, Suite *suite);

#endif
