/* Which functions lost paths, where a profile does not count their calls. doc/trust.md gives the method and what it
 * assumes. Only counts.c uses this. */
#ifndef PATHPROF_MODEL_LOST_CALLS_H
#define PATHPROF_MODEL_LOST_CALLS_H

#include "model/counts.h"

/* A quick test on the functions that ran. Unless it sets `are_possible`, the runs lost nothing. */
bool lost_calls_screen(const Profile *profile, const ProgramCounts *all, bool *are_possible, Error *error);

/* Restores or marks what lost paths leave out of the counts. Every function must have its block counts. */
bool lost_calls_restore(const Profile *profile, ProgramCounts *counts, Error *error);

#endif
