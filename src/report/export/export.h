/* A profile in the formats of other viewers. doc/viewers.md says what each holds. */
#ifndef PATHPROF_REPORT_EXPORT_EXPORT_H
#define PATHPROF_REPORT_EXPORT_EXPORT_H

#include "report/listing/listing.h"

/* The details of the listing's functions must be loaded. */
typedef struct {
    Listing listing;
    const Filter *filter;        /* the one that chose those functions, or null */
    const SourceSearch *sources; /* for the formats that name source files */
    Notes *notes;
    bool draws_only_near_path; /* for dot: the listing's path and its neighbours, not its whole function */
} Export;

typedef bool (*Exporter)(const Export *job, Writer *out, Error *error);

/* One Graphviz graph, with a cluster for each function and the listing's path marked. */
bool export_write_dot(const Export *job, Writer *out, Error *error);

/* A gzip-compressed profile.proto. Under each function are its paths or, if those were not counted, its blocks. */
bool export_write_pprof(const Export *job, Writer *out, Error *error);

/* Executed instructions by line, and jumps. */
bool export_write_callgrind(const Export *job, Writer *out, Error *error);

/* A tracefile of functions, lines and branches. Fails if the functions have no source lines. */
bool export_write_lcov(const Export *job, Writer *out, Error *error);

/* Of each of the program's source files: where it was found or, failing that, where the module says that it is. */
const Text *export_locate_files(const Export *job);

/* A name for each of the program's functions. Those that demangle alike get their IDs, as in "Item::Item() #12", since
 * viewers merge functions by name. */
const Text *export_name_functions(Arena *arena, Program *program);

/* The mark of a count that has one, in words. */
static inline const char *export_mark_words(Count count)
{
    return count_is_approximate(count) ? "approximate" : "at least";
}

/* Writes " [at least]" or " [approximate]" if the count has a mark. In a viewer, only a name can carry one. */
void export_put_mark(Writer *out, Count count);

/* The count that a function's cost is: its executed instructions or, from function counters, its calls. */
Count export_cost_of(const Listing *listing, uint32_t function);

/* Says that this many counts, if any, are missing, or too low, in a format that has no way to say "unknown". */
void export_note_unknown(const Export *job, size_t count, const char *format);

#endif
