/* Choosing names with PCRE2 patterns. */
#ifndef PATHPROF_BASE_FILTER_H
#define PATHPROF_BASE_FILTER_H

#include "base/text.h"

typedef struct Filter Filter;

/* Keeps what matches `include` and does not match `exclude`. Either may be null. A bad pattern is a usage error. */
Filter *filter_new(Arena *arena, const char *include, const char *exclude, Error *error);

/* Tests a thing that goes by several names, of which any may match. A null filter keeps everything. Any thread may
 * call. */
bool filter_keeps(const Filter *filter, const Text *names, size_t count);

/* Fails if PCRE2 gave up on some name, as it does when a pattern backtracks too much. The filter has kept nothing
 * since, so whatever it chose must be thrown away. Accepts null. */
bool filter_check(const Filter *filter, Error *error);

#endif
