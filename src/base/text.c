#include "base/text.h"

#include "base/vec.h"

#include <stdio.h>

const char *text_excerpt(char room[EXCERPT_ROOM], Text text)
{
    enum { LONGEST_CONTINUATION = 3 };
    char *end = room;
    size_t taken = 0;
    for (; taken < text.length; taken++) {
        const bool continues_character = ((uint8_t)text.data[taken] & 0xc0) == 0x80;
        if (end - room >= EXCERPT_LENGTH + (continues_character ? LONGEST_CONTINUATION : 0))
            break;
        if (text.data[taken])
            *end++ = text.data[taken];
        else
            end = stpcpy(end, "\\x00");
    }
    stpcpy(end, taken < text.length ? "..." : "");
    return room;
}

int text_compare(Text a, Text b)
{
    const size_t shared = MIN(a.length, b.length);
    const int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

Text text_take_part(Text *rest, char separator)
{
    const char *end = memchr(rest->data, separator, rest->length);
    const Text part = {rest->data, end ? (size_t)(end - rest->data) : rest->length};
    const size_t taken = part.length + (end != nullptr);
    *rest = (Text){rest->data + taken, rest->length - taken};
    return part;
}

Text text_base_name(Text path)
{
    size_t start = path.length;
    while (start && path.data[start - 1] != '/')
        start--;
    return start ? (Text){path.data + start, path.length - start} : path;
}

Text text_copy(Arena *arena, Text text)
{
    char *copy = NEW_RAW_ARRAY(arena, char, text.length + 1);
    if (text.length)
        memcpy(copy, text.data, text.length);
    copy[text.length] = '\0';
    return (Text){copy, text.length};
}

Text text_format_list(Arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    const int measured = vsnprintf(nullptr, 0, format, again);
    va_end(again);
    const size_t length = (size_t)MAX(measured, 0);
    char *data = NEW_ARRAY(arena, char, length + 1);
    vsnprintf(data, length + 1, format, arguments);
    return (Text){data, length};
}

Text text_format(Arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Text text = text_format_list(arena, format, arguments);
    va_end(arguments);
    return text;
}

enum { LONGEST_WORD = 40 };

/* Levenshtein's, keeping one row of the table. */
static size_t edit_distance(Text a, Text b)
{
    size_t row[LONGEST_WORD + 1];
    for (size_t j = 0; j <= b.length; j++)
        row[j] = j;
    for (size_t i = 0; i < a.length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b.length; j++) {
            const size_t replaced = diagonal + (a.data[i] != b.data[j]), shifted = MIN(row[j], row[j + 1]) + 1;
            diagonal = row[j + 1];
            row[j + 1] = MIN(replaced, shifted);
        }
    }
    return row[b.length];
}

void suggestion_offer(Suggestion *suggestion, const char *word)
{
    const Text typed = text_of(suggestion->typed), known = text_of(word);
    if (!typed.length || typed.length > LONGEST_WORD || known.length > LONGEST_WORD)
        return;
    /* An abbreviation counts as one slip, and a short word is allowed only one. */
    const size_t distance = typed.length > 2 && text_starts_with(known, typed.data) ? 1 : edit_distance(typed, known);
    if (distance <= (typed.length > 3 ? 2U : 1U) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}
