/* Puts a plan into a function. */
#ifndef PATHPROF_INSTRUMENT_EMIT_H
#define PATHPROF_INSTRUMENT_EMIT_H

#include "instrument/counters.h"
#include "instrument/plan.h"
#include "instrument/subject.h"

/* `has_attached` is as for counting_begin(). The subject's blocks mean nothing afterwards. */
void emit_plan(Counters *counters, const Subject *subject, const Plan *plan, FunctionLayout layout, bool has_attached,
               Arena *scratch);

#endif
