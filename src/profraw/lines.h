/* The lines of LLVM's text inputs, as any system or editor saves them. */
#ifndef PATHPROF_PROFRAW_LINES_H
#define PATHPROF_PROFRAW_LINES_H

#include "base/text.h"

typedef struct {
    Text line;     /* without the white space around it; empty only at the end */
    size_t number; /* from 1 */
    Text rest;
} Lines;

/* Stands at the first line that is neither blank nor a # comment. */
Lines lines_start(Bytes bytes);

/* Moves to the next such line, and returns the one that was left. */
Text lines_take(Lines *lines);

Text text_trim(Text text);

/* Whether the whole text is a number that fits 64 bits. With `base` 0, 0x means hexadecimal and 0 octal. */
bool text_to_number(Text text, int base, uint64_t *number);

#endif
