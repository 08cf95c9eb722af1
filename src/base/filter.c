#include "base/filter.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <stdatomic.h>

enum { PCRE2_MESSAGE_ROOM = 128 };

typedef struct {
    const char *source;
    pcre2_code *code;    /* null if there is no pattern */
    atomic_int *failure; /* PCRE2's error, or 0; apart from the pattern, so that a const filter can remember it */
} Pattern;

struct Filter {
    Pattern include, exclude;
};

static void release(void *resource)
{
    Filter *filter = resource;
    pcre2_code_free(filter->include.code);
    pcre2_code_free(filter->exclude.code);
}

static bool compile(Arena *arena, const char *source, Pattern *pattern, Error *error)
{
    pattern->failure = NEW(arena, atomic_int);
    if (!source)
        return true;
    pattern->source = text_copy(arena, text_of(source)).data;
    int cause;
    PCRE2_SIZE offset;
    pattern->code = pcre2_compile((PCRE2_SPTR)source, PCRE2_ZERO_TERMINATED, PCRE2_UTF | PCRE2_MATCH_INVALID_UTF,
                                  &cause, &offset, nullptr);
    if (pattern->code)
        return true;
    PCRE2_UCHAR message[PCRE2_MESSAGE_ROOM];
    pcre2_get_error_message(cause, message, sizeof message);
    return FAIL(error, STATUS_USAGE, "bad pattern '%s' at position %zu: %s", source, offset, (const char *)message);
}

Filter *filter_new(Arena *arena, const char *include, const char *exclude, Error *error)
{
    Filter *filter = NEW(arena, Filter);
    arena_defer(arena, release, filter);
    return compile(arena, include, &filter->include, error) && compile(arena, exclude, &filter->exclude, error)
               ? filter
               : nullptr;
}

static bool matches_any(const Pattern *pattern, const Text *names, size_t count)
{
    pcre2_match_data *match = pcre2_match_data_create(1, nullptr);
    if (!match)
        arena_exhausted();
    int result = PCRE2_ERROR_NOMATCH;
    for (size_t i = 0; i < count && result == PCRE2_ERROR_NOMATCH; i++)
        result = pcre2_match(pattern->code, (PCRE2_SPTR)(names[i].length ? names[i].data : ""), names[i].length, 0, 0,
                             match, nullptr);
    pcre2_match_data_free(match);
    if (result < 0 && result != PCRE2_ERROR_NOMATCH)
        *pattern->failure = result;
    return result >= 0;
}

bool filter_keeps(const Filter *filter, const Text *names, size_t count)
{
    if (!filter)
        return true;
    /* Reaching a limit is slow, so it is not done again for every name. */
    if (*filter->include.failure || *filter->exclude.failure)
        return false;
    if (filter->include.code && !matches_any(&filter->include, names, count))
        return false;
    return !filter->exclude.code || !matches_any(&filter->exclude, names, count);
}

static bool check_pattern(const Pattern *pattern, Error *error)
{
    if (!*pattern->failure)
        return true;
    PCRE2_UCHAR message[PCRE2_MESSAGE_ROOM];
    pcre2_get_error_message(*pattern->failure, message, sizeof message);
    return FAIL(error, STATUS_UNSUPPORTED, "PCRE2 gave up on the pattern '%s': %s; write it with fewer nested repeats",
                pattern->source, (const char *)message);
}

bool filter_check(const Filter *filter, Error *error)
{
    return !filter || (check_pattern(&filter->include, error) && check_pattern(&filter->exclude, error));
}
