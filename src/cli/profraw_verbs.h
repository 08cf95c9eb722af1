/* What the verbs do with .profraw, .profdata and text profiles. */
#ifndef PATHPROF_CLI_PROFRAW_VERBS_H
#define PATHPROF_CLI_PROFRAW_VERBS_H

#include "cli/invocation.h"
#include "profraw/sum.h"

/* Each is a verb's `run_profraw`. */
bool profraw_run_report(Invocation *call);
bool profraw_run_functions(Invocation *call);
bool profraw_run_dump(Invocation *call);
bool profraw_run_diff(Invocation *call);
bool profraw_run_check(Invocation *call);

/* Fails with wrong usage if an option was given that would mean nothing for these profiles. */
bool profraw_refuse_legacy_options(Invocation *call);

/* For a test whose filter left it nothing to test. */
bool profraw_fail_as_unmatched(Invocation *call);

/* An empty table of names that lasts as long as the invocation. */
ProfrawNames *profraw_names_for(Invocation *call);

#endif
