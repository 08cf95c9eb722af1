#ifndef PATHPROF_CLI_HELP_H
#define PATHPROF_CLI_HELP_H

#include "cli/verb.h"

void help_write_overview(Writer *out);
void help_write_verb(Writer *out, const Verb *verb);

#endif
