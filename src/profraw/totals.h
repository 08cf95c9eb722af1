/* How much of some functions ran, from their counters alone. */
#ifndef PATHPROF_PROFRAW_TOTALS_H
#define PATHPROF_PROFRAW_TOTALS_H

#include "profraw/model.h"

typedef struct {
    uint64_t functions, functions_run, counters, counters_hit;
    uint64_t total, largest; /* of the counts; marks of hot functions are left out */
} InstrTotals;

void instr_totals_add(InstrTotals *totals, const InstrRecord *record);

InstrTotals instr_totals_of(const InstrProfile *profile);

#endif
