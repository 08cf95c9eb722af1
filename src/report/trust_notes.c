#include "report/trust_notes.h"

#include "analysis/findings.h"

bool trust_notes_add(Profile *profile, KindSet kinds, Notes *notes, Error *error)
{
    FindingList findings;
    if (!findings_gather(profile, kinds, &findings, error))
        return false;
    const char *name = profile_name(profile).data;
    if (profile->is_early && kinds & KIND_BIT(KIND_PATH))
        notes_add(notes, "%s: the paths are read as numbered with -path-profile-early-termination", name);
    for (FindingType type = 0; type <= FINDING_SCALED; type++) {
        uint32_t first = NONE;
        size_t others = 0;
        for (size_t i = 0; i < findings.count; i++) {
            if (findings.items[i].type != type)
                continue;
            first = first == NONE ? findings.items[i].function : first;
            others += findings.items[i].function != first;
        }
        if (first == NONE)
            continue;
        const Text function =
            profile->program ? program_name(profile->program, first) : text_format(profile->arena, "#%u", first + 1);
        notes_add(notes, "%s: in %.*s%s, %s; 'pathprof check' has more", name, TEXT_ARGS(function),
                  others ? " and elsewhere" : "", finding_meaning(type));
    }
    return true;
}
