#include "profraw/summary.h"

#include "base/arithmetic.h"
#include "base/sort.h"

enum { MILLION = 1000000 };

static const uint32_t cutoff_millionths[SUMMARY_CUTOFFS] = {10000,  100000, 200000, 300000, 400000, 500000,
                                                            600000, 700000, 800000, 900000, 950000, 990000,
                                                            999000, 999900, 999990, 999999};

/* Equal counts are all in or all out. The keys are complements, largest count first. */
static void find_cutoffs(ProfrawSummary *summary, const Keyed *keys, size_t key_count)
{
    uint64_t reached = 0, least = 0;
    size_t taken = 0;
    for (size_t i = 0; i < SUMMARY_CUTOFFS; i++) {
        const uint64_t share = cutoff_millionths[i];
        /* In two steps, so that the product fits 64 bits. */
        const uint64_t wanted = summary->total / MILLION * share + summary->total % MILLION * share / MILLION;
        while (taken < key_count && (reached < wanted || ~keys[taken].key == least)) {
            least = ~keys[taken++].key;
            reached = saturating_add(reached, least);
        }
        summary->cutoffs[i] = (ProfrawCutoff){.millionths = share, .least_count = least, .counters = taken};
    }
}

ProfrawSummary profraw_summarise(Arena *arena, const ProfrawProfile *profile, ProfrawSummaryScope scope)
{
    Arena *scratch = arena_new(arena);
    ProfrawSummary summary = {};
    VEC(Keyed) keys = {};
    for (size_t i = 0; i < profile->records.count; i++) {
        const ProfrawRecord *record = &profile->records.items[i];
        if (profraw_is_marked_hot(record) ||
            (scope != SUMMARY_OF_ALL && profraw_has_context_bit(record) != (scope == SUMMARY_WITH_CONTEXT)))
            continue;
        summary.functions++;
        summary.counters += record->counter_count;
        for (size_t j = 0; j < record->counter_count; j++) {
            const uint64_t count = record->counts[j];
            uint64_t *largest = j ? &summary.largest_later : &summary.largest_first;
            *largest = MAX(*largest, count);
            summary.total = saturating_add(summary.total, count);
            if (count)
                VEC_PUSH(scratch, keys) = (Keyed){.key = ~count};
        }
    }
    summary.largest = MAX(summary.largest_first, summary.largest_later);
    sort_keyed(scratch, keys.items, keys.count);
    find_cutoffs(&summary, keys.items, keys.count);
    arena_free(scratch);
    return summary;
}
