#include "runtime/runtime.h"

enum { BUCKET_COUNT = 256 };

static KnownUnit *first, *last, *buckets[BUCKET_COUNT];

KnownUnit *pathprof_rt_units()
{
    return first;
}

KnownUnit *pathprof_rt_find_unit(uint64_t id)
{
    KnownUnit *known = buckets[id % BUCKET_COUNT];
    while (known && known->unit.id != id)
        known = known->next_in_bucket;
    return known;
}

static bool is_in_executable(const Unit *unit)
{
    const Process *process = pathprof_rt_process();
    return (uintptr_t)unit >= process->start && (uintptr_t)unit < process->end;
}

static KnownUnit *add_unit(const Unit *unit)
{
    const uint32_t index = last ? last->unit.index + 1 : 1;
    KnownUnit *known = index < MOST_UNITS ? pathprof_rt_allocate(sizeof *known) : nullptr;
    if (!known) {
        pathprof_rt_mark_incomplete();
        return nullptr;
    }
    *known = (KnownUnit){.unit = *unit, .next_in_bucket = buckets[unit->id % BUCKET_COUNT]};
    known->unit.index = index;
    buckets[unit->id % BUCKET_COUNT] = known;
    *(last ? &last->next : &first) = known;
    last = known;
    return known;
}

static bool link_block(KnownUnit *known, uint64_t *words)
{
    BlockLink *link = pathprof_rt_allocate(sizeof *link);
    if (link) {
        link->next = known->blocks;
        link->words = words;
        known->blocks = link;
    }
    return link;
}

KnownUnit *pathprof_rt_know_unit(Unit *unit)
{
    KnownUnit *known = pathprof_rt_find_unit(unit->id);
    if (!known)
        known = add_unit(unit);
    if (!known || unit->index)
        return known;
    /* A fiber that moves to a new thread counts in the spare until that thread attaches. A library's code keeps the
     * block that it started with, so its spare is only somewhere to count when memory has run out. */
    if (is_in_executable(unit)) {
        known->is_in_executable = true;
        link_block(known, unit->spare);
    }
    __atomic_store_n(&unit->index, known->unit.index, __ATOMIC_RELEASE);
    return known;
}

uint64_t *pathprof_rt_add_block(KnownUnit *known)
{
    const size_t size = known->unit.word_count * sizeof(uint64_t);
    if (!known->taken)
        known->taken = pathprof_rt_allocate(size);
    uint64_t *words = known->taken ? pathprof_rt_allocate(size) : nullptr;
    return words && link_block(known, words) ? words : nullptr;
}

static const void *copy_of(const void *bytes, size_t size)
{
    void *copy = pathprof_rt_allocate(size);
    return copy ? memcpy(copy, bytes, size) : nullptr;
}

void pathprof_rt_release_unit(const Unit *unit)
{
    KnownUnit *known = pathprof_rt_find_unit(unit->id);
    if (!known || known->owns_description || known->unit.packet != unit->packet || is_in_executable(unit))
        return;
    known->owns_description = true;
    known->unit.packet = copy_of(unit->packet, unit->packet_size);
    known->unit.functions = copy_of(unit->functions, unit->function_count * sizeof *unit->functions);
    if (!known->unit.packet || !known->unit.functions)
        known->unit.packet_size = known->unit.function_count = 0;
}
