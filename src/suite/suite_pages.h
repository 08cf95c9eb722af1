/* The pages that batch writes under its output folder. */
#ifndef PATHPROF_SUITE_SUITE_PAGES_H
#define PATHPROF_SUITE_SUITE_PAGES_H

#include "suite/suite.h"

/* Writes one benchmark's page. Any thread may call. */
bool suite_write_page(const Suite *suite, const SuiteRow *row, Profile *profile, Error *error);

/* Writes index.html, or index-K-of-N.html for a shard, once the suite has its rows and means. */
bool suite_write_index(Arena *arena, Suite *suite, Error *error);

#endif
