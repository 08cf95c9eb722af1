#include "files/open.h"

#include "legacy/reader.h"
#include "model/run_notes.h"
#include "packet/reader.h"
#include "recorded/reader.h"

bool profiles_are_recorded(const Program *module, const InputList *inputs)
{
    for (size_t i = 0; !module && i < inputs->count; i++)
        if (packet_finds_recording(inputs->items[i]))
            return true;
    return false;
}

Profile *profile_open(Arena *arena, Pool *pool, Program *module, const InputList *inputs, const ProfileOptions *options,
                      Notes *notes, Error *error)
{
    Profile *profile = profiles_are_recorded(module, inputs)
                           ? recorded_profile_read(arena, pool, inputs, options, notes, error)
                           : legacy_profile_read(arena, module, inputs, options, notes, error);
    if (!profile || options->is_survey)
        return profile;
    if (!profile->kinds && !runs_fail_as_unusable(profile, options, error))
        return nullptr;
    runs_explain(profile, notes);
    return profile;
}
