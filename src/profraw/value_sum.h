/* Adding up one function's value profiles. */
#ifndef PATHPROF_PROFRAW_VALUE_SUM_H
#define PATHPROF_PROFRAW_VALUE_SUM_H

#include "profraw/model.h"

/* Adds the values of `extras`, `weight` times. `total` is out of order until value_sum_finish(). */
void value_sum_add(Arena *arena, ProfrawExtras *total, const ProfrawExtras *extras, uint64_t weight);

/* Orders the values by site, then by falling count. Returns whether a count saturated. */
bool value_sum_finish(ProfrawExtras *total);

#endif
