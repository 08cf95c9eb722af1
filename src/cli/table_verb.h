/* What the verbs that print one table share. */
#ifndef PATHPROF_CLI_TABLE_VERB_H
#define PATHPROF_CLI_TABLE_VERB_H

#include "cli/loading.h"
#include "report/tables/tables.h"

extern const Option flow_options[]; /* --flow */

/* Reads --flow, whose default and choices depend on whether there is a module. */
bool options_read_weight(Invocation *call, bool has_module, Weight *weight);

/* Says so in a note if the filter leaves no function. */
void invocation_note_empty_filter(Invocation *call, const Filter *filter, const Profile *profile);

/* Reads the options into `options` and opens the files. The request's kind is the caller's to choose. */
bool table_request_open(Invocation *call, ModuleNeed need, bool is_survey, TableOptions *options,
                        TableRequest *request);

/* Makes the table, writes it, and notes what is doubtful in the request's kind of counters. */
bool table_request_write(Invocation *call, const TableRequest *request, TableMaker make);

/* The whole of a verb whose table needs a module, or with `counters_stand_in`, lists bare counters without one. */
bool table_verb_run(Invocation *call, TableMaker make, Purpose purpose, bool counters_stand_in);

#endif
