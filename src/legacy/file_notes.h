/* Notes on counts, in the llvmprof.out files that merge and export write. LLVM's tools stop at any packet of ours, so
 * the notes go at the end of the command line before the counts: " [notes: saturated 3,7-9; unfinished 12]". */
#ifndef PATHPROF_LEGACY_FILE_NOTES_H
#define PATHPROF_LEGACY_FILE_NOTES_H

#include "base/vec.h"
#include "model/count.h"

typedef struct {
    uint32_t note;      /* one CountNote */
    size_t first, last; /* counters or paths, by their place in the packet */
} NotedRange;

/* What the command line says of the packet after it. A zeroed one says nothing. */
typedef struct {
    VEC(NotedRange) ranges;
    uint64_t divisor; /* above 1 if the counts were scaled */
} FileNotes;

/* Each of these writes nothing if there is nothing to say. The divisor comes first. */
void file_notes_put_divisor(Writer *out, uint64_t divisor);
void file_notes_put(Writer *out, const uint16_t *notes, size_t count);

/* Takes the notes off the command. Text that only looks somewhat like them stays. */
FileNotes file_notes_take(Arena *arena, Text *command);

static inline bool file_notes_are_empty(const FileNotes *notes)
{
    return !notes->ranges.count && notes->divisor <= 1;
}

/* Adds to each of a packet's counts the notes that it has. */
void file_notes_spread(const FileNotes *notes, uint16_t *of_counts, size_t count);

#endif
