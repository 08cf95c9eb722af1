/* Writing llvmprof.out, for export and merge. */
#ifndef PATHPROF_CLI_COUNTER_OUTPUT_H
#define PATHPROF_CLI_COUNTER_OUTPUT_H

#include "cli/loading.h"
#include "cli/merge_inputs.h"

extern const Option overflow_options[]; /* --wide, --scale */

/* Writes KIND_EDGE or KIND_BLOCK counters. The profile must have a program. */
bool export_counters(Invocation *call, Profile *profile, Kind target);

/* Whether these are llvmprof.out files, perhaps with their module. It opens as few as it takes to tell. */
bool merge_has_counters(Invocation *call, MergeInputs *inputs);

bool merge_counters(Invocation *call, MergeInputs *inputs);

#endif
