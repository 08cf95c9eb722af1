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
    return a->group != b->group ? a->group < b->group : a->number < b->number;
}

static Change take_next(const UnitList sides[SIDE_COUNT], size_t next[SIDE_COUNT])
{
    Change change = {};
    for (size_t side = 0; side < SIDE_COUNT; side++)
        change.sides[side] = next[side] < sides[side].count ? &sides[side].items[next[side]] : nullptr;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (change.sides[side] && change.sides[!side] && comes_before(change.sides[side], change.sides[!side]))
            change.sides[!side] = nullptr;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        next[side] += change.sides[side] != nullptr;
    return change;
}

static bool has_run(const Unit *unit)
{
    return unit && !unit->is_doubtful;
}

Comparison compare_units(Arena *arena, const UnitList sides[SIDE_COUNT], ChangeList *changes)
{
    Comparison result = {};
    const double totals[SIDE_COUNT] = {total_flow(&sides[SIDE_OLD]), total_flow(&sides[SIDE_NEW])};
    double shared[SIDE_COUNT] = {}, in_totals[SIDE_COUNT] = {};
    Overlap overlap = {.old_total = totals[SIDE_OLD], .new_total = totals[SIDE_NEW]};
    for (size_t next[SIDE_COUNT] = {};
         next[SIDE_OLD] < sides[SIDE_OLD].count || next[SIDE_NEW] < sides[SIDE_NEW].count;) {
        Change change = take_next(sides, next);
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            const Unit *own = change.sides[side], *other = change.sides[!side];
            if (!has_run(own))
                continue;
            change.shares[side] = percent_of(own->flow, totals[side]);
            shared[side] += has_run(other) ? own->flow : 0;
            in_totals[side] += own->is_total ? own->flow : 0;
            result.counts[side]++;
            result.only[side] += !other;
        }
        const Unit *old = change.sides[SIDE_OLD], *new = change.sides[SIDE_NEW];
        overlap_add(&overlap, old ? old->flow : 0, new ? new->flow : 0);
        if (has_run(old) || has_run(new))
            VEC_PUSH(arena, *changes) = change;
    }
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        result.covered[side] = percent_of(shared[side], totals[side]);
        result.in_totals[side] = percent_of(in_totals[side], totals[side]);
    }
    result.overlap = overlap_percent(&overlap);
    return result;
}
