#include "profraw/plan.h"

#include <assert.h>

#define BIT(number) (UINT32_C(1) << (number))

/* Returns bit n for each ProfrawFeature n that the profile has. */
static uint32_t features_of(Arena *arena, const ProfrawProfile *profile)
{
    uint32_t features = 0;
    bool *named = NEW_ARRAY(arena, bool, profile->names->list.count);
    for (size_t i = 0; i < profile->records.count; i++) {
        const ProfrawRecord *record = &profile->records.items[i];
        features |= named[record->name] ? BIT(FEATURE_SHARED_NAMES) : 0;
        named[record->name] = true;
        for (ProfrawValueKind kind = 0; record->extras && kind < VALUE_KINDS; kind++)
            features |= record->extras->site_counts[kind] ? BIT(kind) : 0;
        if (record->extras && record->extras->bitmap.size)
            features |= BIT(profile->bitmap_version == INDEXED_VTABLES ? FEATURE_BITMAPS : FEATURE_OLD_BITMAPS);
    }
    for (ProfrawFeature feature = 0; feature < FEATURES; feature++)
        features |= profile->flags & profraw_features[feature].flags ? BIT(feature) : 0;
    return features;
}

/* The first release that knows all the features, and the last of them that it needed. */
static const LlvmRelease *first_release_for(uint32_t features, ProfrawFeature *latest)
{
    const LlvmRelease *first = llvm_releases;
    for (ProfrawFeature feature = 0; feature < FEATURES; feature++) {
        const LlvmRelease *release = llvm_release(profraw_features[feature].major, profraw_features[feature].minor);
        if (features & BIT(feature) && release > first) {
            first = release;
            *latest = feature;
        }
    }
    return first;
}

const LlvmRelease *profraw_first_reader(Arena *arena, const ProfrawProfile *profile, unsigned version)
{
    ProfrawFeature latest;
    const LlvmRelease *by_features = first_release_for(features_of(arena, profile), &latest);
    return MAX(by_features, llvm_first_reader(version));
}

bool profraw_check_target(const ProfrawSum *sum, const LlvmRelease *target, Error *error)
{
    if (!target)
        return true;
    ProfrawFeature latest = 0;
    const LlvmRelease *first = first_release_for(features_of(sum->arena, &sum->total), &latest);
    return first <= target ||
           FAIL(error, STATUS_UNSUPPORTED, "LLVM %s cannot read %s, which would be lost; use --for-llvm %s or later",
                llvm_release_name(sum->arena, target), profraw_features[latest].name,
                llvm_release_name(sum->arena, first));
}

static const char *first_clang(Arena *arena, unsigned rules)
{
    return llvm_release_name(arena, rules == INDEXED_SUMMARY ? llvm_releases : llvm_first_reader(rules));
}

/* Such as "6 to 10". */
static const char *clangs_of(Arena *arena, unsigned rules)
{
    const LlvmRelease *last = llvm_first_reader(rules);
    while (last[1].major && hash_rules_of_version(last[1].indexed) == rules)
        last++;
    const char *from = first_clang(arena, rules), *to = llvm_release_name(arena, last);
    return strcmp(from, to) != 0 ? text_format(arena, "%s to %s", from, to).data : from;
}

static unsigned choose_rules(const ProfrawSum *sum, const LlvmRelease *target, Notes *notes)
{
    const HashRules *rules = &sum->rules;
    const unsigned wanted = target ? hash_rules_of_version(target->indexed) : 0;
    if (target && rules->possible & BIT(wanted))
        return wanted;
    const uint32_t choices = rules->likely ? rules->likely : rules->possible;
    unsigned chosen = target ? wanted : rules->oldest;
    if (choices)
        chosen = (unsigned)__builtin_ctz(choices);
    const char *clangs = clangs_of(sum->arena, chosen);
    if (target && chosen > wanted) {
        notes_add(notes,
                  "the function hashes are those of clang %s; llvm-cov does not mind, but -fprofile-use will drop "
                  "functions of a file for LLVM %s",
                  clangs, llvm_release_name(sum->arena, target));
        return wanted;
    }
    if (!rules->likely)
        notes_add(notes,
                  "the profiles seem to be from compilers that hash functions differently; llvm-cov does not mind, but "
                  "-fprofile-use will match only those of clang %s",
                  clangs);
    else if (hash_rules_in_doubt(rules))
        notes_add(notes,
                  "the profiles do not settle which clang wrote them, and are taken to be from clang %s; if they are "
                  "not, name the release with --for-llvm, or -fprofile-use may drop functions",
                  clangs);
    return chosen;
}

/* Cut digests could be widened in any file, but that takes room. So the version that wants them cut is written where
 * its reader is sure to know it. */
static bool suits_cut_digests(const HashRules *rules, ProfrawAudience audience)
{
    if (!rules->maybe_cut || rules->surely_whole)
        return false;
    if (audience.target)
        return audience.target->indexed >= INDEXED_CUT_DIGESTS;
    return rules->surely_cut && !audience.is_for_coverage;
}

/* The version also tells llvm-cov how to read MC/DC bitmaps, which matters more than the hashes. */
static bool suit_old_bitmaps(const ProfrawSum *sum, uint32_t features, const LlvmRelease *target, unsigned *version,
                             Notes *notes, Error *error)
{
    if (!sum->total.bitmap_version && (!target || target->indexed > INDEXED_BITMAPS)) {
        *version = MAX(*version, INDEXED_VTABLES);
        if (!target)
            notes_add(
                notes,
                "text does not say how its MC/DC bitmaps are numbered; if they come from LLVM 18, add --for-llvm 18");
        return true;
    }
    ProfrawFeature latest = 0;
    if (first_release_for(features, &latest)->indexed > INDEXED_BITMAPS)
        return FAIL(error, STATUS_MISFIT, "no version holds both LLVM 18's MC/DC bitmaps and %s; merge them apart",
                    profraw_features[latest].name);
    *version = INDEXED_BITMAPS;
    return true;
}

/* Build IDs only help llvm-cov to find programs, so they never cost a program one of its readers. */
static unsigned suit_build_ids(const ProfrawSum *sum, const LlvmRelease *target, unsigned version, Notes *notes)
{
    const bool fit_hashes = !sum->rules.oldest || version >= INDEXED_LOGIC_COUNTERS;
    if (!sum->total.build_ids.count || version >= INDEXED_BUILD_IDS || !fit_hashes)
        return version;
    if (target)
        return target->indexed >= INDEXED_BUILD_IDS ? INDEXED_BUILD_IDS : version;
    if (sum->has_readable_ids && sum->has_unreadable_ids)
        notes_add(
            notes,
            "build IDs are left out, because some profiles may be read with LLVM before 16; --for-llvm 16 keeps them");
    return sum->has_unreadable_ids ? version : INDEXED_BUILD_IDS;
}

bool profraw_plan(const ProfrawSum *sum, ProfrawAudience audience, ProfrawPlan *plan, Notes *notes, Error *error)
{
    const LlvmRelease *target = audience.target;
    if (!profraw_check_target(sum, target, error))
        return false;
    const unsigned rules = sum->rules.oldest ? choose_rules(sum, target, notes) : INDEXED_SUMMARY;
    unsigned version = rules;
    /* Versions without a summary are only for releases that have none, and version 1 for the one that needs it. */
    if (rules == INDEXED_SUMMARY && sum->all_before_summaries)
        version = INDEXED_SHARED_NAMES;
    if (rules == INDEXED_LOGIC_COUNTERS && suits_cut_digests(&sum->rules, audience))
        version = INDEXED_CUT_DIGESTS;
    if (target)
        version = MIN(version, target->indexed);

    const uint32_t features = features_of(sum->arena, &sum->total);
    ProfrawFeature latest = 0;
    const unsigned least = first_release_for(features, &latest)->indexed;
    version = MAX(version, least);
    if (features & BIT(FEATURE_OLD_BITMAPS) && !suit_old_bitmaps(sum, features, target, &version, notes, error))
        return false;
    version = suit_build_ids(sum, target, version, notes);
    assert(!target || version <= target->indexed);
    *plan = (ProfrawPlan){
        .version = version,
        .widens_digests = sum->rules.maybe_cut && version >= INDEXED_LOGIC_COUNTERS && version < INDEXED_CUT_DIGESTS,
    };
    return true;
}
