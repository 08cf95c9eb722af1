/* --hot, which stats and batch share. */
#ifndef PATHPROF_CLI_HOT_OPTION_H
#define PATHPROF_CLI_HOT_OPTION_H

#include "analysis/stats.h"
#include "cli/options.h"

extern const Option hot_options[];

/* Reads one percentage, or several between commas. */
bool options_read_thresholds(Invocation *call, Thresholds *hot);

#endif
