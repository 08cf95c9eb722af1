#include "base/text.h"

#include "base/vec.h"

#include <stdio.h>

int text_compare(Text a, Text b)
{
    const size_t shared = MIN(a.length, b.length);
    const int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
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
    const int measured = vsnprintf(NULL, 0, format, again);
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
    const size_t distance = typed.length > 2 && text_starts_with(known, typed.data) ? 1 : edit_distance(typed, known);
    if (distance <= (typed.length > 3 ? 2U : 1U) && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}
