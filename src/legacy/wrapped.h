/* Choosing among the paths that a wrapped number may stand for. doc/path-numbers.md explains the method. */
#ifndef PATHPROF_LEGACY_WRAPPED_H
#define PATHPROF_LEGACY_WRAPPED_H

#include "model/profile.h"

/* Gives the profile's ambiguous paths their readings, and clears NOTE_AMBIGUOUS where only one can be right. Its edge
 * counters, if it has any, are taken as evidence too. */
bool wrapped_resolve(Profile *profile, Error *error);

#endif
