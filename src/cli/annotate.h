/* What annotate offers to other verbs. */
#ifndef PATHPROF_CLI_ANNOTATE_H
#define PATHPROF_CLI_ANNOTATE_H

#include "cli/loading.h"

/* Writes the hot functions' IR or else their source, as --top, --function and --exclude ask. The profile must have a
 * program. */
bool annotate_hot_code(Invocation *call, Profile *profile);

#endif
