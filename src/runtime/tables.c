/* Hash tables for functions with too many paths for an array. A count never moves: a table that is outgrown stays as it
 * is, behind an empty larger one. So a signal handler or a writing thread may come between any two instructions. */
#include "runtime/runtime.h"

enum { FIRST_CAPACITY = 64, GROWTH = 4 };

/* A hot path that lost its first slot to another is slow to count. In a fresh table the hot paths arrive first, so one
 * is started after this many such counts for each slot, while tables are small and not nearly empty. */
enum { DETOURS_FOR_EACH_SLOT = 16, LARGEST_REFRESHED = 1 << 14, SPARSEST_REFRESHED = 64 };

typedef struct Table {
    struct Table *older;
    uint64_t *taken; /* for each slot */
    size_t capacity, used, detours;
    alignas(sizeof(TableSlot)) TableSlot slots[];
} Table;

static Table *newest_table(const TableHead *head)
{
    const uintptr_t distance = (uintptr_t)PEEK(head->distance);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the distance spans two allocations */
    return distance ? (Table *)((uintptr_t)head + distance - offsetof(Table, slots)) : nullptr;
}

static bool is_outgrown(const Table *table)
{
    if (table->used >= table->capacity / 2)
        return true;
    return table->detours > DETOURS_FOR_EACH_SLOT * table->capacity && table->capacity <= LARGEST_REFRESHED &&
           table->capacity <= SPARSEST_REFRESHED * table->used;
}

static void add_table(TableHead *head)
{
    Visit visit;
    if (!pathprof_rt_enter(&visit))
        return;
    Table *older = newest_table(head);
    const size_t capacity = older ? GROWTH * older->capacity : FIRST_CAPACITY;
    Table *table = pathprof_rt_allocate(sizeof *table + capacity * (sizeof(TableSlot) + sizeof *table->taken));
    if (table) {
        table->older = older;
        table->taken = (uint64_t *)(table->slots + capacity);
        table->capacity = capacity;
        /* Instrumented code reads these in the other order, so it never has a mask that is too wide. */
        __atomic_store_n(&head->distance, (uintptr_t)table->slots - (uintptr_t)head, __ATOMIC_RELEASE);
        __atomic_store_n(&head->mask, 2 * (capacity - 1), __ATOMIC_RELEASE);
    }
    pathprof_rt_leave(&visit);
}

void pathprof_rt_count(TableHead *head, uint64_t key)
{
    Table *table = newest_table(head);
    if (!table || is_outgrown(table)) {
        add_table(head);
        table = newest_table(head);
    }
    const size_t first = (size_t)(__builtin_bswap64(key * TABLE_MULTIPLIER) / 2);
    for (size_t step = 0; table && step < table->capacity; step++) {
        TableSlot *slot = &table->slots[(first + step) & (table->capacity - 1)];
        if (!PEEK(slot->key) && __sync_bool_compare_and_swap(&slot->key, 0, key))
            table->used++;
        if (PEEK(slot->key) == key) {
            slot->count++;
            table->detours++;
            return;
        }
    }
}

void pathprof_rt_take_table(const TableHead *head, Buffer *out)
{
    for (Table *table = newest_table(head); table; table = table->older)
        for (size_t i = 0; i < table->capacity; i++) {
            const uint64_t count = PEEK(table->slots[i].count);
            if (!count || count == table->taken[i])
                continue;
            pathprof_rt_put_number(out, count - table->taken[i]);
            pathprof_rt_put_number(out, PEEK(table->slots[i].key) - 1);
            table->taken[i] = count;
        }
}
