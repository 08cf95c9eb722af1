/* How much two distributions have in common: the sum, over all items, of the smaller of an item's two shares. */
#ifndef PATHPROF_BASE_OVERLAP_H
#define PATHPROF_BASE_OVERLAP_H

#include "base/arithmetic.h"

/* Start with the totals, then add every item of either side. */
typedef struct {
    double old_total, new_total;
    double distance; /* the sum of the differences between shares, in percent */
} Overlap;

static inline void overlap_add(Overlap *overlap, double old_amount, double new_amount)
{
    const double difference = percent_of(new_amount, overlap->new_total) - percent_of(old_amount, overlap->old_total);
    overlap->distance += difference < 0 ? -difference : difference;
}

/* Taken as 100 less half the distance, which is the same sum but exactly 100 for equal shares. An empty side agrees
 * only with another. */
static inline double overlap_percent(const Overlap *overlap)
{
    if ((overlap->old_total > 0) != (overlap->new_total > 0) || overlap->distance > 200)
        return 0;
    return 100 - overlap->distance / 2;
}

#endif
