/* A module's calls, as the model asks for them when a run has lost paths. */
#ifndef PATHPROF_LEGACY_MODULE_CALLS_H
#define PATHPROF_LEGACY_MODULE_CALLS_H

#include "model/program.h"

const FunctionCalls *module_calls_find(Program *program, const IndexList *only, bool is_early, Error *error);

#endif
