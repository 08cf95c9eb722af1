/* Pairing a profile's runs with the nearest modules that they fit. */
#ifndef PATHPROF_SUITE_PAIRING_H
#define PATHPROF_SUITE_PAIRING_H

#include "model/profile.h"
#include "suite/suite_files.h"

/* Some runs of one profile: summed against their module, or with the reason why they have none. */
typedef struct {
    const SuiteFile *module; /* may be set even so: the nearest one */
    Profile *profile;        /* NULL on failure */
    const char *failure;
} Pairing;

typedef VEC(Pairing) PairingList;

/* For one thread. It keeps a few modules open, because neighbouring profiles try the same ones. */
typedef struct Pairer Pairer;

Pairer *pairer_new(Arena *arena, const SuiteFileList *modules, const ProfileOptions *options);

/* One pairing for each program in the file that has the kind asked for. They last until the next call. */
PairingList pairer_pair(Pairer *pairer, const SuiteFile *profile);

#endif
