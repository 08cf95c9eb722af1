#include "base/notes.h"

void notes_add(Notes *notes, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const Text line = text_format_list(notes->arena, format, arguments);
    va_end(arguments);
    if (!notes->lines.count || !text_equal(line, VEC_LAST(notes->lines)))
        VEC_PUSH(notes->arena, notes->lines) = line;
}
