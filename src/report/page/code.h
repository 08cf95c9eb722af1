/* What a page shows of each function: its blocks and edges, its routes and decisions, and its source or IR. */
#ifndef PATHPROF_REPORT_PAGE_CODE_H
#define PATHPROF_REPORT_PAGE_CODE_H

#include "report/export/graph_part.h"
#include "report/page/page_data.h"
#include "report/tables/cells.h"

typedef struct {
    Arena *arena;
    Program *program;
    const ProgramCounts *counts;
    IndexList functions; /* that ran and pass the filter, with their details loaded */
    GraphPart *parts;    /* of each function of the program; set for those listed */
    Notes *notes;
    const SourceText *const *files; /* the text of each file of the line table, or null where the page may have none */
    const SourceSearch *quotable;   /* where the text of conditions comes from */
} PageCode;

/* The request must have a program and sources. */
bool code_load(const TableRequest *request, PageCode *code, Error *error);

/* Sets `files` and `quotable`. */
void code_load_sources(PageCode *code, const SourceSearch *search);

/* Adds the keys "files", "graphs", "decisions", "source" and "ir". */
bool code_add_functions(const PageCode *code, Json *json, Error *error);

/* Adds "routes" and "arcs" for the rows of a view of routes_table(). */
void code_add_routes(const PageCode *code, const View *paths, Json *json);

/* Adds "decisions". */
void code_add_decisions(const PageCode *code, Json *json);

/* Adds "source", and returns the functions that have none. */
IndexList code_add_source(const PageCode *code, Json *json);

/* Adds "ir" for these functions. */
bool code_add_ir(const PageCode *code, IndexList functions, Json *json, Error *error);

#endif
