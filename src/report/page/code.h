/* What a page shows of each function: its blocks and edges, their layout, and its source or IR. */
#ifndef PATHPROF_REPORT_PAGE_CODE_H
#define PATHPROF_REPORT_PAGE_CODE_H

#include "report/export/graph_part.h"
#include "report/page/page_data.h"

typedef struct {
    Arena *arena;
    Program *program;
    const ProgramCounts *counts;
    IndexList functions; /* with their details loaded */
    GraphPart *parts;    /* of each function of the program; set for those listed */
    Notes *notes;
} PageCode;

/* Adds the keys "files", "graphs", "layouts", "source" and "ir", for the functions that ran and pass the filter. */
bool code_add_all(Profile *profile, Kind kind, const Filter *filter, const SourceSearch *sources, Notes *notes,
                  PageData *data, Error *error);

/* Adds "layouts", and "layoutProblem" if some are missing. */
bool code_add_layouts(const PageCode *code, PageData *data, Error *error);

/* Adds "source", and returns the functions that have none. */
IndexList code_add_source(const PageCode *code, const SourceSearch *search, PageData *data);

/* Adds "ir" for these functions. */
bool code_add_ir(const PageCode *code, IndexList functions, PageData *data, Error *error);

#endif
