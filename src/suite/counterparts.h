/* Which profiles of a suite are to be compared: those whose paths differ only by one word in place of another. */
#ifndef PATHPROF_SUITE_COUNTERPARTS_H
#define PATHPROF_SUITE_COUNTERPARTS_H

#include "analysis/compare.h"
#include "suite/suite_files.h"

typedef struct {
    const SuiteFile *files[SIDE_COUNT]; /* one is null if the other has its word, but no counterpart */
} Counterparts;

typedef VEC(Counterparts) CounterpartsList;

/* In the order of the profiles. Those with neither word are passed over. */
CounterpartsList counterparts_find(Arena *arena, const SuiteFileList *profiles, const char *const words[SIDE_COUNT]);

#endif
