/* The profile's finished list of paths. */
#ifndef PATHPROF_PROFILE_PATH_LIST_H
#define PATHPROF_PROFILE_PATH_LIST_H

#include "profile/profile.h"

/* Indexes the summed paths by function, completes their spreads, and resolves the numbers that wrapped. The profile's
 * runs and counters must be final. */
bool profile_adopt_paths(Profile *profile, PathList paths, Error *error);

#endif
