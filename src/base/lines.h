/* The lines of a text file, as any system or editor saves them. */
#ifndef PATHPROF_BASE_LINES_H
#define PATHPROF_BASE_LINES_H

#include "base/text.h"

/* The contents less a UTF-8 byte order mark. */
Text text_without_byte_order_mark(Text contents);

/* Returns the first line of `rest` without its LF, CRLF or CR, and leaves `rest` at the next. */
Text text_take_line(Text *rest);

/* A walk over the lines that say something, in a file with # comments. */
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
