/* What the user should know about a result that is still usable. The command prints these on standard error. */
#ifndef PATHPROF_BASE_NOTES_H
#define PATHPROF_BASE_NOTES_H

#include "base/text.h"
#include "base/vec.h"

typedef struct {
    Arena *arena;
    VEC(Text) lines;
} Notes;

/* Adds one line, unless it repeats the last. Like an error's message, it may quote a file's bytes. */
void notes_add(Notes *notes, const char *format, ...) PRINTF_LIKE(2);

#endif
