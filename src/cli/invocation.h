/* What every verb does with its invocation: opening files, making filters and writing the result. */
#ifndef PATHPROF_CLI_INVOCATION_H
#define PATHPROF_CLI_INVOCATION_H

#include "cli/options.h"
#include "output/table.h"

/* Opens a file and files it by its content under `module` or `profiles`. */
bool invocation_open(Invocation *call, const char *path);

/* The same for a file that is open already. */
bool invocation_add(Invocation *call, Input *input);

/* Opens llvmprof.out if no profile was named. */
bool invocation_require_profile(Invocation *call);

/* Yields null when there is neither pattern. */
bool invocation_make_filter(Invocation *call, const char *include, const char *exclude, const Filter **filter);

/* Fails if PCRE2 gave up on a name, so that some filter chose wrongly. */
bool invocation_check_filters(Invocation *call);

/* Standard output, or the file of -o, which is put in place if the verb succeeds. Null on failure. */
Writer *invocation_output(Invocation *call);

/* Opens the output and writes a result that was put together in memory. */
bool invocation_write_text(Invocation *call, Text text);

/* Whether the output is a terminal that wants colour. */
bool invocation_wants_colour(const Invocation *call);

/* Makes the verdict negative, with a note, if two profiles overlap by less than the least percentage. */
void invocation_judge_overlap(Invocation *call, double overlap, double least);

/* Yields null when neither --function nor --exclude was given. */
bool options_read_filter(Invocation *call, const Filter **filter);

/* Reads the table and filter options, with their defaults. */
bool options_read_table(Invocation *call, TableOptions *options);

/* Writes a table to the output as the options ask. */
bool invocation_write_table(Invocation *call, const Table *table);

#endif
