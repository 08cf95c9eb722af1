/* export's formats for other viewers. Each opens the output itself, and the profile must have a program. */
#ifndef PATHPROF_CLI_VIEWER_OUTPUT_H
#define PATHPROF_CLI_VIEWER_OUTPUT_H

#include "cli/annotate.h"

extern const Option graph_options[]; /* --path, --neighbours, --top */

bool export_dot(Invocation *call, Profile *profile);
bool export_pprof(Invocation *call, Profile *profile);
bool export_callgrind(Invocation *call, Profile *profile);
bool export_lcov(Invocation *call, Profile *profile);

/* Fails as wrong usage if an option was given that this format would ignore. */
bool export_check_options(Invocation *call, const char *format);

#endif
