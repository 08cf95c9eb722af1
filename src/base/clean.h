/* Turns a file's bytes into text that is safe to show. */
#ifndef PATHPROF_BASE_CLEAN_H
#define PATHPROF_BASE_CLEAN_H

#include "base/writer.h"

/* Writes valid UTF-8 with no control characters. A byte that is not UTF-8 is read as Latin-1. Controls, line breaks
 * and the marks that reorder text become \x1b or \u202e. */
void put_clean(Writer *writer, Text text);

/* For messages, where a name must be told from one that looks the same: bytes that are not UTF-8, and characters that
 * show as nothing or as a space, are spelt out too. */
void put_clean_exactly(Writer *writer, Text text);

/* Clean text as a value: `text` itself when it is plain ASCII, or else the new contents of the memory writer. */
Text text_clean(Text text, Writer *scratch);

/* The terminal columns that clean text takes. */
size_t text_width(Text clean);

/* The longest start of clean text that fits `width` columns. */
Text text_cut_to_width(Text clean, size_t width);

#endif
