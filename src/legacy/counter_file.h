/* Writing a profile as a new llvmprof.out: an argument packet for each run, then one packet with their sums. */
#ifndef PATHPROF_LEGACY_COUNTER_FILE_H
#define PATHPROF_LEGACY_COUNTER_FILE_H

#include "base/notes.h"
#include "model/counts.h"

/* What to do about counts that do not fit 32 bits. */
typedef enum {
    OVERFLOW_FAILS,
    OVERFLOW_WIDENS, /* edge and block counters are written as 64-bit packets, whether or not they need it */
    OVERFLOW_SCALES, /* all counts of that kind are divided by the least number that is enough, and rounded up */
} OverflowRule;

typedef struct {
    Profile *profile;
    OverflowRule overflow;
    Notes *notes;
    Writer *out; /* may hold part of a file after a failure */
} CounterFile;

/* Works out KIND_EDGE or KIND_BLOCK counters from the `source` kind. The profile must have a program. Fails if some
 * count cannot be known. */
bool counter_file_export(const CounterFile *file, Kind source, Kind target, Error *error);

/* Writes each kind that the profile has. Without a program, fails if some run was left out as another program's. */
bool counter_file_merge(const CounterFile *file, Error *error);

#endif
