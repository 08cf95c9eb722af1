/* A count, with what is known about how far to trust it. */
#ifndef PATHPROF_MODEL_COUNT_H
#define PATHPROF_MODEL_COUNT_H

#include "base/arithmetic.h"
#include "base/writer.h"

typedef enum {
    NOTE_SATURATED = 1 << 0,  /* a counter stopped at its highest value */
    NOTE_WRAPPED = 1 << 1,    /* the flow shows that a counter here passed 2^32 */
    NOTE_AMBIGUOUS = 1 << 2,  /* a path number stands for several paths */
    NOTE_PARALLEL = 1 << 3,   /* only the sum of these parallel edges is known, and the first carries it */
    NOTE_MISCOUNTED = 1 << 4, /* LLVM could not give this edge a counter of its own */
    NOTE_ABANDONED = 1 << 5,  /* some calls never finished, so this may be off by their number */
    NOTE_SETJMP = 1 << 6,     /* each longjmp makes the path up to setjmp count again, so this may be too high */
    NOTE_UNFINISHED = 1 << 7, /* paths that never finished are not counted, so this may be too low */
    NOTE_RACED = 1 << 8,      /* threads may have lost each other's counts, so this may be too low */
    NOTE_SCALED = 1 << 9,     /* the file holds it divided, and rounded up */
    NOTE_ESTIMATED = 1 << 10,
    NOTE_PARTIAL = 1 << 11, /* a sum with unknown parts */
    NOTE_UNKNOWN = 1 << 12, /* the value means nothing */
} CountNote;

enum {
    NOTES_OF_LOWER_BOUND = NOTE_SATURATED | NOTE_WRAPPED | NOTE_UNFINISHED | NOTE_RACED | NOTE_PARTIAL,
    NOTES_OF_APPROXIMATION = NOTE_MISCOUNTED | NOTE_ABANDONED | NOTE_SETJMP | NOTE_SCALED | NOTE_ESTIMATED,
};

typedef struct {
    uint64_t value;
    uint32_t notes;
} Count;

static inline bool count_is_known(Count count)
{
    return !(count.notes & NOTE_UNKNOWN);
}

static inline bool count_is_lower_bound(Count count)
{
    return count.notes & NOTES_OF_LOWER_BOUND && !(count.notes & NOTES_OF_APPROXIMATION);
}

/* It may be too high or too low. */
static inline bool count_is_approximate(Count count)
{
    return count.notes & NOTES_OF_APPROXIMATION;
}

/* False only where it is certain that the thing never happened. Scaling rounds up, so it keeps zeros exact. */
static inline bool count_may_be_positive(Count count)
{
    return count.value || count.notes & ~(uint32_t)(NOTE_PARALLEL | NOTE_SCALED);
}

/* Unknown if either is. */
static inline Count count_add(Count a, Count b)
{
    const uint64_t sum = saturating_add(a.value, b.value);
    return (Count){sum, a.notes | b.notes | (sum == UINT64_MAX ? NOTE_SATURATED : 0)};
}

static inline void count_add_to(Count *sum, Count count)
{
    *sum = count_add(*sum, count);
}

static inline Count count_scale(Count count, uint64_t factor)
{
    const uint64_t product = saturating_multiply(count.value, factor);
    if (!factor)
        return (Count){};
    return (Count){.value = product, .notes = count.notes | (product == UINT64_MAX ? NOTE_SATURATED : 0)};
}

/* A sum's known part, as a lower bound. */
static inline Count count_known_part(Count sum)
{
    return count_is_known(sum) ? sum : (Count){sum.value, (sum.notes & ~(uint32_t)NOTE_UNKNOWN) | NOTE_PARTIAL};
}

/* Writes the notes as words, between spaces. "unknown" appears only when no other word explains it. */
void put_count_notes(Writer *out, uint32_t notes);

/* The note that one such word stands for, or 0. */
uint32_t count_note_named(Text word);

/* For people: "1,024", ">=4,294,967,295", "~12" or "?". */
void put_count(Writer *out, Count count);

/* What put_count() writes before the digits, or null. */
static inline const char *count_mark(Count count)
{
    if (count_is_approximate(count))
        return "~";
    return count_is_lower_bound(count) ? ">=" : nullptr;
}

#endif
