/* The tables of a profile. All but the paths, the functions, the counters and the runs need a module. */
#ifndef PATHPROF_REPORT_TABLES_TABLES_H
#define PATHPROF_REPORT_TABLES_TABLES_H

#include "report/tables/cells.h"

/* Measured paths for KIND_PATH: a row for each number, or for each route. Otherwise both give estimated routes. */
bool paths_table(const TableRequest *request, Table *table, Error *error);
bool routes_table(const TableRequest *request, Table *table, Error *error);

/* The path, measured or estimated, in a row of those tables. */
const Path *paths_table_path(const Table *table, size_t row);

/* The share of the flow in the rows that a view of that table shows. */
Cell paths_table_shown_share(const View *view);

/* Whether the options name a column that needs each path's spread over the runs. */
bool paths_table_wants_spread(const TableOptions *options);

bool functions_table(const TableRequest *request, Table *table, Error *error);
bool blocks_table(const TableRequest *request, Table *table, Error *error);
bool edges_table(const TableRequest *request, Table *table, Error *error);
bool loops_table(const TableRequest *request, Table *table, Error *error);
bool lines_table(const TableRequest *request, Table *table, Error *error);

/* Every branch that ran, with the earlier decision that predicts it best; or only those where that saves much. */
bool branches_table(const TableRequest *request, Table *table, Error *error);
bool predictable_branches_table(const TableRequest *request, Table *table, Error *error);

/* Counters by their place in the packet, for when there is no module. */
bool counters_table(const TableRequest *request, Table *table, Error *error);

bool runs_table(const TableRequest *request, Table *table, Error *error);

#endif
