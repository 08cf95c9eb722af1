/* The calls by which a reader fills in a profile.
 *
 * For each run it calls builder_add_run(), and sets the run's `kinds`, `program` and `size`. If the run is selected, it
 * then adds the counts (paths through model/path_sums.h) and sets `used`, or leaves the run out. At the end it sets the
 * profile's `program`, `program_count` and `damage_count`, and calls builder_finish(). */
#ifndef PATHPROF_MODEL_PROFILE_BUILDER_H
#define PATHPROF_MODEL_PROFILE_BUILDER_H

#include "model/profile.h"

enum { MOST_RUNS = 1 << 26 };

typedef struct {
    Profile *profile;
    const ProfileOptions *options;
    size_t next_range; /* the first of the options' that later runs can lie in */
    Map entries;       /* their places in the profile's */
} ProfileBuilder;

/* `program` may be null, and may be set later. */
ProfileBuilder builder_new(Arena *arena, Program *program, const InputList *inputs, const ProfileOptions *options);

/* Adds a run that starts at this offset of the input with this place in the list. It is selected if the options' ranges
 * have it. The pointer lasts until the next run is added. Fails past MOST_RUNS. */
Run *builder_add_run(ProfileBuilder *builder, uint32_t input, uint64_t offset, Text command, Error *error);

/* Records why some or all of a run cannot be used. Its first cause stays. */
void builder_leave_out(ProfileBuilder *builder, Run *run, const char *cause);

/* Adds to how often a block was entered from outside. Set the profile's `has_entries` too. */
void builder_add_entries(ProfileBuilder *builder, EntryCount entries);

/* Works out the totals over the runs, and takes the paths, which are from path_sums_list() or empty. Fails if the
 * options chose a run that is not there. */
bool builder_finish(ProfileBuilder *builder, PathList paths, Error *error);

#endif
