#include "suite/survey.h"

#include "files/open.h"
#include "model/run_notes.h"

static Input *open_file(Arena *arena, const SuiteFile *file, Error *error)
{
    Input *input = input_open(arena, file->path.data, error);
    return input && file_type_require_usable(input, file_type_of(input), error) ? input : nullptr;
}

bool survey_read(Survey *survey, Error *error)
{
    if (survey->file->failure)
        return FAIL(error, STATUS_SYSTEM, "%s", survey->file->failure);
    Input *input = open_file(survey->arena, survey->file, error);
    if (!input)
        return false;
    const InputList inputs = {.items = &input, .count = 1, .capacity = 1};
    ProfileOptions options = *survey->options;
    options.is_survey = options.lists_only = true;
    survey->is_recorded = profiles_are_recorded(nullptr, &inputs);
    survey->listed = profile_open(survey->arena, pool_new(survey->arena, 1), nullptr, &inputs, &options,
                                  &(Notes){.arena = survey->arena}, error);
    if (!survey->listed)
        return false;
    const KindSet wanted = options.kinds ? options.kinds : UINT8_MAX;
    bool has_data = false;
    for (Run *run = survey->listed->runs.items; run < VEC_END(survey->listed->runs); run++) {
        has_data |= run->kinds;
        run->is_selected &= (run->kinds & wanted) != 0;
    }
    return has_data || runs_fail_as_unusable(survey->listed, &options, error);
}

Profile *survey_sum_runs(const Survey *survey, Arena *arena, Program *module, IndexList runs, Error *error)
{
    VEC(RunRange) ranges = {};
    for (const uint32_t *run = runs.items; run < VEC_END(runs); run++) {
        if (ranges.count && VEC_LAST(ranges).last == *run)
            VEC_LAST(ranges).last++;
        else
            VEC_PUSH(arena, ranges) = (RunRange){.first = *run + 1, .last = *run + 1};
    }
    ProfileOptions options = *survey->options;
    options.ranges = ranges.items;
    options.range_count = ranges.count;
    options.is_survey = true;
    Input *input = open_file(arena, survey->file, error);
    if (!input)
        return nullptr;
    Profile *profile = profile_open(arena, module ? module->pool : pool_new(arena, 1), module,
                                    &(InputList){.items = &input, .count = 1, .capacity = 1}, &options,
                                    &(Notes){.arena = arena}, error);
    /* Callers go by the survey's places. */
    if (profile && profile->runs.count != survey->listed->runs.count) {
        error_set(error, STATUS_SYSTEM,
                  "%s: the file changed while it was being read; wait until it is written, and try again",
                  survey->file->path.data);
        return nullptr;
    }
    return profile;
}

const RunOutline *survey_outlines(Survey *survey, bool wants_highest_paths)
{
    if (!survey->outlines || (wants_highest_paths && !survey->has_highest_paths)) {
        survey->outlines =
            run_outlines_read(survey->arena, survey->file, survey->listed, survey->is_recorded, wants_highest_paths);
        survey->has_highest_paths = wants_highest_paths;
    }
    return survey->outlines;
}
