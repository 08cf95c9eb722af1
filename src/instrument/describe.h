/* Writes a module's unit packet, which lets a report do without the module. */
#ifndef PATHPROF_INSTRUMENT_DESCRIBE_H
#define PATHPROF_INSTRUMENT_DESCRIBE_H

#include "instrument/plan.h"
#include "instrument/sources.h"
#include "instrument/subject.h"

/* `plans` has one for each subject, none of which has been instrumented yet. */
Bytes describe_unit(Arena *arena, LLVMModuleRef module, const Subjects *subjects, const Plan *plans, Sources *sources,
                    uint64_t *id);

#endif
