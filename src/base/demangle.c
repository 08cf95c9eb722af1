#include "base/demangle.h"

#include <setjmp.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the C++ runtime has no header for C */
#ifdef HAVE___GCCLIBCXX_DEMANGLE_CALLBACK
int __gcclibcxx_demangle_callback(const char *symbol, void (*take)(const char *, size_t, void *), void *context);

/* Back references let a symbol of 300 bytes stand for a name of terabytes. This form of the demangler can be stopped,
 * and allocates nothing. */
enum { LONGEST_NAME = 64 << 10 };

typedef struct {
    jmp_buf too_long;
    size_t length;
    char text[LONGEST_NAME];
} Name;

static void take_piece(const char *piece, size_t length, void *context)
{
    Name *name = context;
    if (length > LONGEST_NAME - name->length)
        longjmp(name->too_long, 1);
    memcpy(name->text + name->length, piece, length);
    name->length += length;
}

static bool spell(const char *symbol, Name *name)
{
    name->length = 0;
    if (setjmp(name->too_long))
        return false;
    return __gcclibcxx_demangle_callback(symbol, take_piece, name) == 0;
}

static Text expand(Arena *arena, const char *symbol)
{
    Name name;
    return spell(symbol, &name) ? text_copy(arena, (Text){name.text, name.length}) : (Text){};
}
#else
char *__cxa_demangle(const char *symbol, char *buffer, size_t *length, int *status);

static Text expand(Arena *arena, const char *symbol)
{
    char *name = __cxa_demangle(symbol, nullptr, nullptr, &(int){});
    const Text copy = name ? text_copy(arena, text_of(name)) : (Text){};
    free(name);
    return copy;
}
#endif
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

Text demangle(Arena *arena, Text symbol)
{
    if (text_starts_with(symbol, "\1"))
        symbol = (Text){symbol.data + 1, symbol.length - 1};
    const Text name = text_starts_with(symbol, "_Z") ? expand(arena, text_copy(arena, symbol).data) : (Text){};
    return name.length ? name : symbol;
}
