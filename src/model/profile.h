/* The runs of one or more files, and their counts summed by kind. Readers fill it in through model/profile_builder.h.
 */
#ifndef PATHPROF_MODEL_PROFILE_H
#define PATHPROF_MODEL_PROFILE_H

#include "base/outfile.h"
#include "model/kind.h"
#include "model/path.h"
#include "model/program.h"

typedef enum { EARLY_DETECT, EARLY_NO, EARLY_YES } EarlyTermination;

static inline EarlyTermination early_termination_of(bool says_yes, bool says_no)
{
    if (says_yes)
        return EARLY_YES;
    return says_no ? EARLY_NO : EARLY_DETECT;
}

typedef struct {
    uint64_t first, last; /* run numbers, from 1 */
} RunRange;

/* How to read. A zeroed one asks for the defaults. */
typedef struct {
    const RunRange *ranges; /* in the order of their first runs; null for every run */
    size_t range_count;
    uint64_t program; /* only the runs of this program, by its number from 1; 0 for no such choice */
    KindSet kinds;    /* 0 for all */
    EarlyTermination early_termination;
    bool keep_going;   /* pass over damage, with a note */
    bool force;        /* skip the tests of flow, though not those of size and range */
    bool keeps_spread; /* of each path's count over the runs */
    bool is_survey;    /* having no usable run is no error, and runs that are left out get no notes */
    bool lists_only;   /* with that: the runs are only listed, and none is used */
} ProfileOptions;

typedef struct {
    uint64_t offset;
    uint32_t input;   /* its place among the inputs */
    uint32_t command; /* its place in `commands` */
    uint32_t program; /* from 1: the program or build that made it; 0 if it has no data */
    uint32_t size;    /* how many counters it has or, for paths, how many functions */
    uint32_t cause;   /* why some of it does not fit: a place in `causes`, or NONE */
    KindSet kinds, used;
    bool is_selected;
    bool is_merged; /* it has no data of its own: that is summed into the next run's */
    bool is_early;  /* its paths are numbered for early termination */
} Run;

/* Whether the user chose it, but some or all of it does not fit. */
static inline bool run_is_left_out(const Run *run)
{
    return run->is_selected && run->cause != NONE;
}

/* One kind's counters, summed over the runs that are used. */
typedef struct {
    uint64_t *sums;
    size_t count;
    uint16_t *notes;        /* null, or the CountNotes that the file gives each */
    uint8_t *is_unmeasured; /* for optimal edges, whose sums there mean nothing */
    size_t *first;          /* with a program: where each function's counters start, and then where they end */
    bool lacks_entries;     /* edge counters with none for the entry of each function */
} Counters;

static inline bool counter_is_unmeasured(const Counters *counters, size_t index)
{
    return counters->is_unmeasured && counters->is_unmeasured[index];
}

static inline Count counter_at(const Counters *counters, size_t index)
{
    if (counter_is_unmeasured(counters, index))
        return (Count){.notes = NOTE_UNKNOWN};
    return (Count){.value = counters->sums[index], .notes = counters->notes ? counters->notes[index] : 0};
}

/* How often control came to a block from outside its function: by a call to block 0, or by a return of setjmp. */
typedef struct {
    uint32_t function, block;
    uint64_t count;
} EntryCount;

typedef struct ProgramCounts ProgramCounts;

typedef struct {
    Arena *arena;
    Program *program; /* or null */
    InputList inputs;
    VEC(Run) runs; /* a run's number is its index plus 1 */
    TextSet commands, causes;
    uint32_t program_count;
    uint64_t damage_count;
    KindSet kinds; /* those with runs that are used */
    uint64_t run_counts[KIND_COUNT];
    uint64_t divisors[KIND_COUNT]; /* above 1 if the file holds the counts divided by that */
    Counters counters[KIND_COUNT]; /* not for KIND_PATH */
    PathList paths;                /* by function, then number */
    PathList routes;               /* see model/routes.h */
    size_t *first_paths;           /* with a program and paths: where each function's start, and then where they end */
    bool is_early;
    VEC(EntryCount) entries; /* by function, then block */
    bool has_entries;        /* they were counted, so one that is not listed is 0 */
    bool stops_anywhere;     /* a path may have been left unfinished in any block, and not just in a call */
    const ProgramCounts *counts[KIND_COUNT]; /* what profile_count() has worked out */
} Profile;

/* Whether its program came from a file of its own, and not from the profile. */
static inline bool profile_has_module(const Profile *profile)
{
    return profile->program && program_has_code(profile->program);
}

/* The paths of one function. */
const Path *profile_paths_of(const Profile *profile, uint32_t function, size_t *count);

/* The same in any list that is by function. */
const Path *path_list_find(const PathList *paths, uint32_t function, size_t *count);

/* The entries of one function. */
const EntryCount *profile_entries_of(const Profile *profile, uint32_t function, size_t *count);

static inline Text run_command(const Profile *profile, const Run *run)
{
    return profile->commands.texts.items[run->command];
}

/* The first run whose counters of this kind are used. The kind must be among the profile's. */
const Run *profile_first_run(const Profile *profile, Kind kind);

/* The first argument, less its folder. */
Text run_program_name(const Profile *profile, const Run *run);

/* Whether the two kinds come from runs with the same command lines. */
bool profile_kinds_share_runs(const Profile *profile, Kind a, Kind b);

/* The first input's name, and how many more there are. */
Text profile_name(const Profile *profile);

#endif
