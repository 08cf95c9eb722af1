/* A profile's file, with its runs listed but not yet summed. */
#ifndef PATHPROF_SUITE_SURVEY_H
#define PATHPROF_SUITE_SURVEY_H

#include "suite/run_outlines.h"

typedef struct {
    Arena *arena;
    const SuiteFile *file;
    const ProfileOptions *options;
    Profile *listed; /* a run is selected if the user chose it, and it has a kind that they asked for */
    bool is_recorded;
    const RunOutline *outlines; /* null until they are needed */
    bool has_highest_paths;
} Survey;

/* Takes a survey with the first three fields set. Fails if no run has any counts. */
bool survey_read(Survey *survey, Error *error);

/* Sums some runs, given by their rising places, against the module, which is null for recorded runs. Unless the file is
 * at fault, runs that do not fit are only marked. */
Profile *survey_sum_runs(const Survey *survey, Arena *arena, Program *module, IndexList runs, Error *error);

/* One for each run. */
const RunOutline *survey_outlines(Survey *survey, bool wants_highest_paths);

#endif
