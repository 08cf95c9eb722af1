#include "profraw/totals.h"

#include "base/arithmetic.h"

void profraw_totals_add(ProfrawTotals *totals, const ProfrawRecord *record)
{
    totals->functions++;
    totals->functions_run += profraw_has_run(record);
    totals->counters += record->counter_count;
    for (size_t i = 0; !profraw_is_marked_hot(record) && i < record->counter_count; i++) {
        totals->counters_hit += record->counts[i] != 0;
        totals->total = saturating_add(totals->total, record->counts[i]);
        totals->largest = MAX(totals->largest, record->counts[i]);
    }
}

ProfrawTotals profraw_totals_of(const ProfrawProfile *profile)
{
    ProfrawTotals totals = {};
    for (size_t i = 0; i < profile->records.count; i++)
        profraw_totals_add(&totals, &profile->records.items[i]);
    return totals;
}
