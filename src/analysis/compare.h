/* Comparing two distributions of flow, whatever their units are. doc/metrics.md defines the figures. */
#ifndef PATHPROF_ANALYSIS_COMPARE_H
#define PATHPROF_ANALYSIS_COMPARE_H

#include "base/vec.h"
#include "model/count.h"

enum { SIDE_OLD, SIDE_NEW, SIDE_COUNT };

/* Something that ran, such as a path or a block. */
typedef struct {
    uint32_t function;
    uint64_t number;
    Count count;
    double flow;
    const void *subject; /* the caller's own */
} Unit;

/* By function, then number. */
typedef VEC(Unit) UnitList;

typedef struct {
    const Unit *sides[SIDE_COUNT]; /* NULL where it did not run */
    double shares[SIDE_COUNT];     /* in percent */
} Change;

static inline const Unit *change_unit(const Change *change)
{
    return change->sides[change->sides[SIDE_NEW] ? SIDE_NEW : SIDE_OLD];
}

typedef struct {
    VEC(Change) changes;        /* in the order of the units */
    double overlap;             /* in percent, as are the rest */
    double covered[SIDE_COUNT]; /* the part of this side's flow whose units the other side has too */
    size_t counts[SIDE_COUNT], only[SIDE_COUNT];
} Comparison;

Comparison compare_units(Arena *arena, const UnitList sides[SIDE_COUNT]);

#endif
