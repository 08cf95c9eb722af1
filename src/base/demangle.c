#include "base/demangle.h"

#include <stdlib.h>

/* From the Itanium C++ ABI. Its header is C++ only. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

Text demangle(Arena *arena, Text symbol)
{
    if (text_starts_with(symbol, "\1"))
        symbol = (Text){symbol.data + 1, symbol.length - 1};
    if (!text_starts_with(symbol, "_Z"))
        return symbol;
    int status;
    char *name = __cxa_demangle(text_copy(arena, symbol).data, NULL, NULL, &status);
    if (!name)
        return symbol;
    const Text copy = text_copy(arena, text_of(name));
    free(name);
    return copy;
}
