#ifndef PATHPROF_CLI_PROFRAW_MERGE_H
#define PATHPROF_CLI_PROFRAW_MERGE_H

#include "cli/merge_inputs.h"

/* Sums modern profiles and writes the result, as the options ask. */
bool profraw_merge(Invocation *call, MergeInputs *inputs);

#endif
