/* A profile in the layout of `llvm-profdata show`, for scripts that parse it. */
#ifndef PATHPROF_PROFRAW_SHOW_H
#define PATHPROF_PROFRAW_SHOW_H

#include "base/writer.h"
#include "profraw/model.h"

typedef struct {
    bool all_functions;
    const char *name_part;    /* also show the functions whose names contain this; or null */
    bool context_sensitive;   /* of an IR profile, those records in place of the others */
    bool as_text;             /* only the shown functions, in the text format */
    bool only_covered;        /* only the names of the functions that ran */
    bool counts;              /* of the shown functions */
    bool values[VALUE_KINDS]; /* likewise */
    uint64_t cutoff;          /* hide the functions whose largest count is less */
    bool lists_below_cutoff;  /* name those, and show no others */
    uint64_t top;             /* list this many functions by their largest count */
    bool detailed_summary, build_ids, version;
} ProfrawShowOptions;

/* Fails only if text was asked for and cannot hold a name. */
bool profraw_show(Arena *arena, const ProfrawProfile *profile, const ProfrawShowOptions *options, Writer *out,
                  Error *error);

#endif
