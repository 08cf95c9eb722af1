/* The one path that --path FUNCTION:N names. */
#ifndef PATHPROF_REPORT_LISTING_CHOSEN_PATH_H
#define PATHPROF_REPORT_LISTING_CHOSEN_PATH_H

#include "model/profile.h"

typedef struct {
    uint32_t function; /* its ID less 1 */
    uint64_t number;
    const Route *route;
    Count count;          /* of the route under all its numbers; unknown if the profile has no paths */
    const Path *measured; /* the route with the numbers that it ran under, or null */
    bool may_have_begun;  /* the function has paths that never finished */
    uint32_t *steps;      /* of each block: its place on the route from 1, or 0 */
} ChosenPath;

/* FUNCTION is a symbol, a demangled name with or without its parameters, or an ID such as 12 or #12. The profile must
 * have a program. Fails as wrong usage if there is no such path, and as unsupported if its number is ambiguous. */
const ChosenPath *chosen_path_find(Profile *profile, const char *function_and_number, Error *error);

#endif
