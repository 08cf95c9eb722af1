/* Adding profiles up. */
#ifndef PATHPROF_PROFRAW_SUM_H
#define PATHPROF_PROFRAW_SUM_H

#include "base/input.h"
#include "base/notes.h"
#include "profraw/hash_rules.h"

typedef struct {
    ProfrawProfile total; /* complete after profraw_sum_finish(); the records are in order of arrival */
    ProfrawNames *names;
    HashRules rules;
    bool all_before_summaries; /* every profile is from LLVM 3.8 or earlier */
    /* Some profile has build IDs, and every tool that can use it reads them; or not every such tool does. */
    bool has_readable_ids, has_unreadable_ids;
    size_t profile_count;

    /* The rest is the sum's own. */
    Arena *arena;
    IndexList first_of_name; /* for each name, its first record or NONE */
    Map other_records;
    TextSet build_ids;
    Map vtable_names;
    const char *flags_file, *bitmap_file; /* where these came from */
    bool saturated;
    size_t misfit_count;
    uint32_t first_misfit; /* a name */
} ProfrawSum;

/* Sums that are to be compared must share their names. */
ProfrawSum *profraw_sum_new(Arena *arena, ProfrawNames *names);

/* Fails if the profile's counters or bitmaps mean something other than the sum's. `file` is for the message. */
bool profraw_sum_accepts(const ProfrawSum *sum, const ProfrawProfile *profile, const char *file, Error *error);

/* Adds a profile that was read with the sum's names, `weight` times. A profile of another kind adds nothing and fails.
 */
bool profraw_sum_add(ProfrawSum *sum, const ProfrawProfile *profile, uint64_t weight, Error *error);

/* Reads a file, adds it and closes it. A failure adds nothing. */
bool profraw_sum_add_file(ProfrawSum *sum, Input *input, uint64_t weight, Error *error);

/* Returns the index of the record that `record`, from a profile with the same names, would be added to, or NONE. */
uint32_t profraw_sum_find(const ProfrawSum *sum, const ProfrawRecord *record);

/* Puts each site's values in falling order of count, and notes what the user should know. Nothing can be added later.
 */
void profraw_sum_finish(ProfrawSum *sum, Notes *notes);

/* Leaves out the names that never ran. Nothing can be added or found later. */
void profraw_sum_drop_unused(ProfrawSum *sum);

#endif
