#include "profraw/value_sum.h"

#include "base/arithmetic.h"

#include <stdlib.h>

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_sites(const ProfrawValue *a, const ProfrawValue *b)
{
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : COMPARE(a->site, b->site);
}

static int compare_values(const void *left, const void *right)
{
    const ProfrawValue *a = left, *b = right;
    const int order = compare_sites(a, b);
    if (order)
        return order;
    return a->value != b->value ? COMPARE(a->value, b->value) : COMPARE(a->tie, b->tie);
}

static int compare_counts(const void *left, const void *right)
{
    const ProfrawValue *a = left, *b = right;
    const int order = compare_sites(a, b);
    if (order)
        return order;
    return a->count != b->count ? COMPARE(b->count, a->count) : COMPARE(a->tie, b->tie);
}

static void fold_repeats(ProfrawExtras *total)
{
    ProfrawValue *values = total->values.items;
    qsort(values, total->values.count, sizeof *values, compare_values);
    size_t kept = 0;
    for (size_t i = 0; i < total->values.count; i++) {
        if (kept && !compare_values(&values[kept - 1], &values[i]))
            values[kept - 1].count = saturating_add(values[kept - 1].count, values[i].count);
        else
            values[kept++] = values[i];
    }
    total->values.count = total->folded_count = kept;
}

/* Different targets outside the profile all have the value 0. Numbering them keeps them apart, as LLVM does. */
static uint32_t count_earlier_twins(const ProfrawValue *values, size_t index)
{
    uint32_t twins = 0;
    for (size_t i = index; i-- && index - i <= PROFRAW_MOST_SITE_VALUES && !compare_sites(&values[i], &values[index]);)
        twins += values[i].value == values[index].value;
    return twins;
}

void value_sum_add(Arena *arena, ProfrawExtras *total, const ProfrawExtras *extras, uint64_t weight)
{
    if (!extras->values.count)
        return;
    total->summed |= total->values.count != 0;
    for (size_t i = 0; i < extras->values.count; i++) {
        ProfrawValue value = extras->values.items[i];
        value.count = saturating_multiply(value.count, weight);
        value.tie = count_earlier_twins(extras->values.items, i);
        VEC_PUSH(arena, total->values) = value;
    }
    /* Folding only when the list has doubled keeps the time near linear. */
    if (total->summed && total->values.count > 2 * total->folded_count)
        fold_repeats(total);
}

/* As in LLVM, equal counts stay in the file's order if there was one record, and are otherwise ordered by value. */
bool value_sum_finish(ProfrawExtras *total)
{
    if (!total->values.count)
        return false;
    if (total->summed)
        fold_repeats(total);
    bool saturated = false;
    for (size_t i = 0; i < total->values.count; i++) {
        total->values.items[i].tie = (uint32_t)i;
        saturated |= total->values.items[i].count == UINT64_MAX;
    }
    qsort(total->values.items, total->values.count, sizeof *total->values.items, compare_counts);
    return saturated;
}
