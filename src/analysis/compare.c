#include "analysis/compare.h"

#include "base/overlap.h"

static double total_flow(const UnitList *units)
{
    double total = 0;
    for (size_t i = 0; i < units->count; i++)
        total += units->items[i].flow;
    return total;
}

static bool comes_before(const Unit *a, const Unit *b)
{
    return a->function != b->function ? a->function < b->function : a->number < b->number;
}

static Change take_next(const UnitList sides[SIDE_COUNT], size_t next[SIDE_COUNT])
{
    Change change = {0};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        change.sides[side] = next[side] < sides[side].count ? &sides[side].items[next[side]] : NULL;
    const Unit *old = change.sides[SIDE_OLD], *new = change.sides[SIDE_NEW];
    if (old && new &&comes_before(old, new))
        change.sides[SIDE_NEW] = NULL;
    else if (old && new &&comes_before(new, old))
        change.sides[SIDE_OLD] = NULL;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        next[side] += change.sides[side] != NULL;
    return change;
}

Comparison compare_units(Arena *arena, const UnitList sides[SIDE_COUNT])
{
    Comparison result = {.counts = {sides[SIDE_OLD].count, sides[SIDE_NEW].count}};
    const double totals[SIDE_COUNT] = {total_flow(&sides[SIDE_OLD]), total_flow(&sides[SIDE_NEW])};
    double shared[SIDE_COUNT] = {0};
    Overlap overlap = {.old_total = totals[SIDE_OLD], .new_total = totals[SIDE_NEW]};
    for (size_t next[SIDE_COUNT] = {0};
         next[SIDE_OLD] < sides[SIDE_OLD].count || next[SIDE_NEW] < sides[SIDE_NEW].count;) {
        Change change = take_next(sides, next);
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            if (!change.sides[side])
                continue;
            change.shares[side] = percent_of(change.sides[side]->flow, totals[side]);
            shared[side] += change.sides[!side] ? change.sides[side]->flow : 0;
            result.only[side] += !change.sides[!side];
        }
        const Unit *old = change.sides[SIDE_OLD], *new = change.sides[SIDE_NEW];
        overlap_add(&overlap, old ? old->flow : 0, new ? new->flow : 0);
        VEC_PUSH(arena, result.changes) = change;
    }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        result.covered[side] = percent_of(shared[side], totals[side]);
    result.overlap = overlap_percent(&overlap);
    return result;
}
