#include "base/filter.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

struct Filter {
    pcre2_code *include, *exclude;
};

static void release(void *resource)
{
    Filter *filter = resource;
    pcre2_code_free(filter->include);
    pcre2_code_free(filter->exclude);
}

static bool compile(const char *pattern, pcre2_code **code, Error *error)
{
    if (!pattern)
        return true;
    int cause;
    PCRE2_SIZE offset;
    *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_UTF | PCRE2_MATCH_INVALID_UTF, &cause,
                          &offset, NULL);
    if (*code)
        return true;
    PCRE2_UCHAR message[128];
    pcre2_get_error_message(cause, message, sizeof message);
    return FAIL(error, STATUS_USAGE, "bad pattern '%s' at position %zu: %s", pattern, offset, (const char *)message);
}

Filter *filter_new(Arena *arena, const char *include, const char *exclude, Error *error)
{
    Filter *filter = NEW(arena, Filter);
    arena_defer(arena, release, filter);
    return compile(include, &filter->include, error) && compile(exclude, &filter->exclude, error) ? filter : NULL;
}

static bool matches_any(const pcre2_code *code, const Text *names, size_t count)
{
    pcre2_match_data *match = pcre2_match_data_create(1, NULL);
    if (!match)
        arena_exhausted();
    bool found = false;
    for (size_t i = 0; i < count && !found; i++)
        found = pcre2_match(code, (PCRE2_SPTR)(names[i].length ? names[i].data : ""), names[i].length, 0, 0, match,
                            NULL) >= 0;
    pcre2_match_data_free(match);
    return found;
}

bool filter_keeps(const Filter *filter, const Text *names, size_t count)
{
    return !filter || ((!filter->include || matches_any(filter->include, names, count)) &&
                       !(filter->exclude && matches_any(filter->exclude, names, count)));
}
