/* What annotate offers to other verbs. */
#ifndef PATHPROF_CLI_ANNOTATE_H
#define PATHPROF_CLI_ANNOTATE_H

#include "cli/loading.h"
#include "report/source_text.h"

extern const Option source_options[]; /* --source-dir */

/* Fails if a given folder is not one. */
bool options_read_sources(Invocation *call, const Program *program, SourceSearch *search);

/* Writes the hot functions' IR, as --top, --function and --exclude ask. The profile must have a program. */
bool annotate_hot_ir(Invocation *call, Profile *profile);

#endif
