/* Which of a module's functions are instrumented. */
#ifndef PATHPROF_INSTRUMENT_CHOICE_H
#define PATHPROF_INSTRUMENT_CHOICE_H

#include "instrument/sources.h"
#include "instrument/subject.h"

/* Adds them to `subjects`, and marks them so that a second run of the pass leaves them alone. Fails on a bad pattern.
 */
bool choose_subjects(Subjects *subjects, LLVMModuleRef module, const PassOptions *options, Sources *sources,
                     Error *error);

#endif
