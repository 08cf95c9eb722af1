/* Guesses which paths will be counted most at each place. A wrong guess costs time, never a count. */
#ifndef PATHPROF_INSTRUMENT_GUESS_H
#define PATHPROF_INSTRUMENT_GUESS_H

#include "instrument/plan.h"

/* Fills in the guesses of a plan that is otherwise complete. */
void plan_guess(Arena *arena, Plan *plan, const uint64_t *weights);

#endif
