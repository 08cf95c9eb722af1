/* Slices of bytes and text. */
#ifndef PATHPROF_BASE_TEXT_H
#define PATHPROF_BASE_TEXT_H

#include "base/arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data;
    size_t size;
} Bytes;

/* Any bytes, in no known encoding. A zeroed one is empty. */
typedef struct {
    const char *data;
    size_t length;
} Text;

enum { EXCERPT_LENGTH = 200, EXCERPT_ROOM = EXCERPT_LENGTH + 16 };

/* Copies text into `room` as a C string for a message. A NUL byte, which would end it, is spelt \x00. A long text is
 * cut and ends in "...", so that it does not crowd out the rest of the message. */
const char *text_excerpt(char room[EXCERPT_ROOM], Text text);

/* The arguments for "%.*s" that print such an excerpt. */
#define TEXT_ARGS(text) (int)EXCERPT_ROOM, text_excerpt((char[EXCERPT_ROOM]){}, text)

static inline Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

static inline bool text_equal(Text a, Text b)
{
    return a.length == b.length && (!a.length || !memcmp(a.data, b.data, a.length));
}

static inline bool text_is(Text text, const char *string)
{
    return text_equal(text, text_of(string));
}

static inline bool text_starts_with(Text text, const char *prefix)
{
    const size_t length = strlen(prefix);
    return text.length >= length && !memcmp(text.data, prefix, length);
}

static inline bool text_ends_with(Text text, const char *suffix)
{
    const size_t length = strlen(suffix);
    return text.length >= length && !memcmp(text.data + text.length - length, suffix, length);
}

/* Orders by bytes, like strcmp(). */
int text_compare(Text a, Text b);

/* Returns `rest` up to the first separator, or all of it, and leaves `rest` after that separator. */
Text text_take_part(Text *rest, char separator);

/* What follows the last slash. */
Text text_base_name(Text path);

/* These end in a NUL byte, which the length leaves out. */
Text text_copy(Arena *arena, Text text);
Text text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2);
Text text_format_list(Arena *arena, const char *format, va_list arguments) __attribute__((format(printf, 2, 0)));

/* "s" unless the count is 1. */
static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

/* The known word nearest to a mistyped one. Start zeroed but for `typed`, then offer each word. */
typedef struct {
    const char *typed;
    const char *best; /* null while nothing is near */
    size_t distance;
} Suggestion;

void suggestion_offer(Suggestion *suggestion, const char *word);

#endif
