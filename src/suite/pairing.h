/* Sharing out a profile's runs among the programs that made them. */
#ifndef PATHPROF_SUITE_PAIRING_H
#define PATHPROF_SUITE_PAIRING_H

#include "suite/survey.h"

/* Some runs of one profile, with their module or the reason why they have none. */
typedef struct {
    const SuiteFile *module; /* null for recorded runs; on failure, null or the nearest one */
    IndexList runs;          /* their places in the file, rising; none if the file cannot be read */
    const char *failure;
} Pairing;

typedef VEC(Pairing) PairingList;

/* For one thread. It keeps a few modules open, because neighbouring profiles try the same ones. */
typedef struct Pairer Pairer;

Pairer *pairer_new(Arena *arena, const SuiteFileList *modules, const ProfileOptions *options);

/* Makes what follows independent of what the pairer did before. */
void pairer_start_afresh(Pairer *pairer);

/* One pairing for each program in the file that has the kind asked for. They last until the next call. */
PairingList pairer_pair(Pairer *pairer, const SuiteFile *profile);

/* That of the last file. */
Survey *pairer_survey(Pairer *pairer);

/* Sums the runs of a pairing that has not failed. The profile lasts until the next call, so that a file of many
 * programs needs the memory of only one. */
Profile *pairer_sum(Pairer *pairer, const Pairing *pairing, Error *error);

#endif
