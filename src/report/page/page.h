/* Pages that work offline, each in one file. doc/viewers.md says what they hold. */
#ifndef PATHPROF_REPORT_PAGE_PAGE_H
#define PATHPROF_REPORT_PAGE_PAGE_H

#include "report/tables/cells.h"

enum { PAGE_USUAL_PATHS = 10000 };

/* The kind that a page of this profile should show. All of a page comes from one kind, so that its parts agree. */
Kind page_choose_kind(const Profile *profile);

/* A page's place in a suite. */
typedef struct {
    Text name;  /* the benchmark's */
    Text index; /* the path of the suite's index, from the page's folder */
} PageInSuite;

/* Of the request's options, the filter chooses functions and the top limits paths. The notes that it adds appear on
 * the page too. With a program it must have sources. `in_suite` may be null. */
bool page_write(const TableRequest *request, const PageInSuite *in_suite, Writer *out, Error *error);

typedef struct {
    Text page;    /* the file that it links to, as a path from the index's folder; or empty */
    Text profile; /* any name for the profile that the averages take its runs from: its own, or one that it repeats */
} IndexRow;

/* A page of a suite's table, with one of `rows` for each of the table's. */
bool page_write_index(Arena *arena, const Table *table, const IndexRow *rows, Writer *out, Error *error);

#endif
