/* Which modules lie nearest to a profile, by folder and then by name. doc/suites.md gives the rules. */
#ifndef PATHPROF_SUITE_NEARNESS_H
#define PATHPROF_SUITE_NEARNESS_H

#include "base/sort.h"
#include "suite/suite_files.h"

/* Gives the modules out in ranks of equally near ones, widening by one folder only when it must. Start it zeroed but
 * for the first four fields. */
typedef struct {
    Arena *arena;
    const SuiteFileList *modules;
    Text profile, program_name;
    size_t folder_length, first, end; /* of the folder reached so far, and the modules under it */
    Keyed *ring;                      /* those that the last widening added, nearest first */
    size_t ring_size, given;
    bool has_started;
} Nearness;

/* Returns the next rank's size and its modules, smallest file first; 0 when there are no more. */
size_t nearness_next(Nearness *nearness, const Keyed **rank);

#endif
