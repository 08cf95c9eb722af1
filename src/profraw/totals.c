#include "profraw/totals.h"

#include "base/arithmetic.h"

void instr_totals_add(InstrTotals *totals, const InstrRecord *record)
{
    totals->functions++;
    totals->functions_run += instr_has_run(record);
    totals->counters += record->counter_count;
    for (size_t i = 0; !instr_is_marked_hot(record) && i < record->counter_count; i++) {
        totals->counters_hit += record->counts[i] != 0;
        totals->total = saturating_add(totals->total, record->counts[i]);
        totals->largest = MAX(totals->largest, record->counts[i]);
    }
}

InstrTotals instr_totals_of(const InstrProfile *profile)
{
    InstrTotals totals = {0};
    for (size_t i = 0; i < profile->records.count; i++)
        instr_totals_add(&totals, &profile->records.items[i]);
    return totals;
}
