/* Everything that recorded files hold, gathered before any of it is decoded: only their end tells which build counts.
 */
#ifndef PATHPROF_RECORDED_CATALOG_H
#define PATHPROF_RECORDED_CATALOG_H

#include "base/notes.h"
#include "model/profile_builder.h"
#include "recorded/bodies.h"

/* Where a packet lies, for messages. */
typedef struct {
    const char *file;
    uint64_t offset;
} Origin;

typedef struct {
    Origin origin;
    Bytes packet, body;
} StoredUnit;

typedef struct {
    BuildBody body;
    uint32_t *units;  /* places in the catalog's */
    uint32_t program; /* from 1 */
} StoredBuild;

/* Builds that differ only in which libraries they loaded make one program. */
typedef struct {
    uint32_t latest; /* in the first program of an executable: the place of its last */
    Text name;
    IndexList units;
    Map members, by_source; /* of its units: by place in the catalog, and by the hash of the source's name */
} StoredProgram;

/* The counts of a run that the options select. */
typedef struct {
    Origin origin;
    CountsBody body;
    uint32_t build;
    size_t run; /* its place in the profile's; the last, if it stands for several */
} StoredCounts;

typedef struct {
    Arena *arena;
    ProfileBuilder builder;
    VEC(StoredUnit) units;
    VEC(StoredBuild) builds;
    VEC(StoredProgram) programs;
    VEC(StoredCounts) counts;
    Map units_by_id, builds_by_id, programs_by_executable;
} Catalog;

/* Reads the inputs to their ends and closes them. The builder's profile has all the runs, none of them used yet. */
Catalog *catalog_read(Arena *arena, const InputList *inputs, const ProfileOptions *options, Notes *notes, Error *error);

/* Always returns false. */
bool origin_fail(Origin origin, const char *packet_name, Error *error);

#endif
