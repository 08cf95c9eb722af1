/* The profile's finished list of paths. */
#ifndef PATHPROF_MODEL_PATH_LIST_H
#define PATHPROF_MODEL_PATH_LIST_H

#include "model/profile.h"

/* Indexes the summed paths by function, completes their spreads, and resolves the numbers that wrapped. The profile's
 * runs and counters must be final. */
bool profile_adopt_paths(Profile *profile, PathList paths, Error *error);

#endif
