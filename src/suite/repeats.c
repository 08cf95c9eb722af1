#include "suite/repeats.h"

#include "base/sort.h"
#include "model/likeness.h"

bool run_prints_add(Arena *arena, RunPrints *prints, Profile *profile, Survey *survey, Error *error)
{
    Likeness likeness;
    if (!program_likeness(profile->program, &likeness, error))
        return false;
    const Kind kind = kind_best_for(FOR_PATHS, profile->kinds);
    const RunOutline *outlines = survey_outlines(survey, false);
    for (size_t i = 0; i < profile->runs.count; i++) {
        const Run *run = &profile->runs.items[i];
        if (run->used & KIND_BIT(kind))
            VEC_PUSH(arena, *prints) =
                (RunPrint){.origin = scramble(likeness.loose ^ text_hash(run_command(profile, run))),
                           .data_hash = outlines[i].data_hash,
                           .kind = kind};
    }
    return true;
}

/* The runs that are counted, each under two keys that lead to its row. */
typedef struct {
    Map by_kind, by_data;
} Counted;

static uint64_t kind_key(RunPrint print, Kind kind)
{
    return scramble(print.origin + kind);
}

static uint64_t data_key(RunPrint print, uint64_t data_hash)
{
    return scramble(kind_key(print, print.kind) ^ data_hash);
}

/* Counts of different kinds, or that are summed with others, cannot be compared, so there the command line decides. */
static uint32_t find_row(const Counted *counted, RunPrint print)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        const uint32_t row = map_get(&counted->by_kind, kind_key(print, kind));
        if (row != NONE && (kind != print.kind || !print.data_hash))
            return row;
    }
    const uint32_t row = map_get(&counted->by_data, data_key(print, print.data_hash));
    return row != NONE ? row : map_get(&counted->by_data, data_key(print, 0));
}

void suite_find_repeats(Arena *arena, Suite *suite)
{
    Arena *scratch = arena_new(arena);
    VEC(Keyed) order = {};
    for (uint32_t i = 0; i < suite->rows.count; i++) {
        const RunPrints *prints = &suite->rows.items[i].prints;
        /* The kinds are in the order of how much they tell about paths. */
        if (!suite->rows.items[i].failure && prints->count)
            VEC_PUSH(scratch, order) =
                (Keyed){.key = (uint64_t)prints->items[0].kind << 32 | (UINT32_MAX - prints->count), .index = i};
    }
    sort_keyed(scratch, order.items, order.count);
    Counted counted = {};
    for (size_t i = 0; i < order.count; i++) {
        SuiteRow *row = &suite->rows.items[order.items[i].index];
        for (const RunPrint *print = row->prints.items; print < VEC_END(row->prints) && !row->repeats; print++) {
            const uint32_t other = find_row(&counted, *print);
            row->repeats = other == NONE ? nullptr : suite->rows.items[other].profile;
        }
        for (const RunPrint *print = row->prints.items; print < VEC_END(row->prints) && !row->repeats; print++) {
            map_get_or_put(scratch, &counted.by_kind, kind_key(*print, print->kind), order.items[i].index);
            map_get_or_put(scratch, &counted.by_data, data_key(*print, print->data_hash), order.items[i].index);
        }
        suite->repeat_count += row->repeats != nullptr;
    }
    arena_free(scratch);
}
