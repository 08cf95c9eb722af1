#ifndef PATHPROF_CLI_INSTR_MERGE_H
#define PATHPROF_CLI_INSTR_MERGE_H

#include "cli/merge_inputs.h"

/* Sums modern profiles and writes the result, as the options ask. */
bool instr_merge(Invocation *call, MergeInputs *inputs);

#endif
