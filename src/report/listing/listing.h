/* Annotated listings of source and IR, and what they share. */
#ifndef PATHPROF_REPORT_LISTING_LISTING_H
#define PATHPROF_REPORT_LISTING_LISTING_H

#include "base/filter.h"
#include "model/branches.h"
#include "model/counts.h"
#include "report/listing/chosen_path.h"
#include "report/source_text.h"
#include "report/tables/cells.h"

typedef struct {
    Profile *profile;
    const ProgramCounts *counts; /* with blocks */
    const ChosenPath *path;      /* or null */
    IndexList functions;         /* in the order shown */
    size_t left_out;             /* functions that ran and passed the filter, but are not shown */
    bool is_whole;               /* the whole module or whole source files, not function by function */
    bool colour;
} Listing;

/* Chooses one more function. */
void listing_add(Listing *listing, uint32_t function);

/* Chooses the `top` hottest functions, or all for 0. Those that never ran need a filter or a `top` of 0. */
void listing_choose(Listing *listing, const Filter *filter, size_t top);

/* Writes the functions' IR, with their hot paths above them. */
bool listing_write_ir(const Listing *listing, Writer *out, Error *error);

/* Whether any of the functions has a source line. Their details must be loaded. */
bool listing_has_lines(const Listing *listing);

/* Writes the functions' source lines. Their details must be loaded. */
void listing_write_source(const Listing *listing, const SourceSearch *search, Writer *out);

/* Writes a function's name, calls and share, without ending the line. Any thread may call, once it has been chosen. */
void listing_put_heading(const Listing *listing, uint32_t function, Writer *out);

/* Writes "path 57 ran 1,024 times" or the like. */
void listing_put_path_count(const ChosenPath *path, Writer *out);

/* Writes a line that starts with `prefix` and says how many functions were left out, if any were. */
void listing_put_footer(const Listing *listing, const char *prefix, Writer *out);

/* Pads what a memory writer holds from `start` on, which is ASCII, with spaces in front. */
void align_right(Writer *out, size_t start, size_t width);

#endif
