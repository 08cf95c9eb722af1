/* How much of some functions ran, from their counters alone. */
#ifndef PATHPROF_PROFRAW_TOTALS_H
#define PATHPROF_PROFRAW_TOTALS_H

#include "profraw/model.h"

typedef struct {
    uint64_t functions, functions_run, counters, counters_hit;
    uint64_t total, largest; /* of the counts; marks of hot functions are left out */
} ProfrawTotals;

void profraw_totals_add(ProfrawTotals *totals, const ProfrawRecord *record);

ProfrawTotals profraw_totals_of(const ProfrawProfile *profile);

#endif
