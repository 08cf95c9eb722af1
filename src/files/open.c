#include "files/open.h"

#include "legacy/reader.h"
#include "model/run_notes.h"

Profile *profile_open(Arena *arena, Pool *pool, Program *module, const InputList *inputs, const ProfileOptions *options,
                      Notes *notes, Error *error)
{
    (void)pool;
    Profile *profile = legacy_profile_read(arena, module, inputs, options, notes, error);
    if (!profile || options->is_survey)
        return profile;
    if (!profile->kinds && !runs_fail_as_unusable(profile, options, error))
        return NULL;
    runs_explain(profile, notes);
    return profile;
}
