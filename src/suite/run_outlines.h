/* What can be told of a file's runs from their packets alone, with no module. */
#ifndef PATHPROF_SUITE_RUN_OUTLINES_H
#define PATHPROF_SUITE_RUN_OUTLINES_H

#include "model/profile.h"
#include "suite/suite_files.h"

typedef struct {
    uint32_t function, number;
} HighestPath;

typedef struct {
    uint64_t data_hash;             /* of its counts; 0 if they are summed with other runs' */
    VEC(HighestPath) highest_paths; /* in LLVM's packets: of each function that ran */
} RunOutline;

/* One for each run of `survey`, which is of this file alone. What can no longer be read stays empty. */
RunOutline *run_outlines_read(Arena *arena, const SuiteFile *file, const Profile *survey, bool is_recorded,
                              bool wants_paths);

#endif
