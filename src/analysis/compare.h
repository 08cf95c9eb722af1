/* Comparing two distributions of flow, whatever their units are. doc/metrics.md defines the figures. */
#ifndef PATHPROF_ANALYSIS_COMPARE_H
#define PATHPROF_ANALYSIS_COMPARE_H

#include "base/vec.h"
#include "model/count.h"

enum { SIDE_OLD, SIDE_NEW, SIDE_COUNT };

/* Something that ran, or may have, such as a path or a block. The first two fields say which it is on either side. */
typedef struct {
    uint32_t group;
    uint64_t number;
    uint32_t function; /* in its own side's program */
    bool is_total;     /* it is a whole function */
    bool is_doubtful;  /* it may not have run */
    Count count;
    double flow;
    const void *subject; /* the caller's own */
} Unit;

/* By group, then number. */
typedef VEC(Unit) UnitList;

typedef struct {
    const Unit *sides[SIDE_COUNT]; /* null where it did not run */
    double shares[SIDE_COUNT];     /* in percent */
} Change;

/* The side that a change is described from. */
static inline size_t change_side(const Change *change)
{
    return change->sides[SIDE_NEW] ? SIDE_NEW : SIDE_OLD;
}

static inline const Unit *change_unit(const Change *change)
{
    return change->sides[change_side(change)];
}

typedef VEC(Change) ChangeList;

typedef struct {
    double overlap;               /* in percent, as are the next two */
    double covered[SIDE_COUNT];   /* the part of this side's flow whose units the other side ran too */
    double in_totals[SIDE_COUNT]; /* the part that is in whole functions */
    size_t counts[SIDE_COUNT];    /* of the units that ran */
    size_t only[SIDE_COUNT];      /* of those that the other side certainly did not run */
} Comparison;

/* `changes` gets a row for each unit that ran on either side, in the units' order. */
Comparison compare_units(Arena *arena, const UnitList sides[SIDE_COUNT], ChangeList *changes);

#endif
