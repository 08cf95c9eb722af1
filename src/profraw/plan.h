/* Choosing how to write an indexed profile. */
#ifndef PATHPROF_PROFRAW_PLAN_H
#define PATHPROF_PROFRAW_PLAN_H

#include "profraw/sum.h"
#include "profraw/versions.h"
#include "profraw/write.h"

/* Who will read the result. */
typedef struct {
    const LlvmRelease *target; /* must be able to read it, and settles which compiler the hashes are for; or NULL */
    bool is_for_coverage;      /* so the reader may be an llvm-cov that is older than the compiler */
} InstrAudience;

/* The oldest release that reads all of the profile when it is written in this indexed version. */
const LlvmRelease *instr_first_reader(Arena *arena, const InstrProfile *profile, unsigned version);

/* Fails if `target`, which may be NULL, does not know everything that the sum holds. */
bool instr_check_target(const InstrSum *sum, const LlvmRelease *target, Error *error);

/* Chooses the oldest version that holds every count and keeps the hashes valid. Notes say what is in doubt. */
bool instr_plan(const InstrSum *sum, InstrAudience audience, InstrPlan *plan, Notes *notes, Error *error);

#endif
