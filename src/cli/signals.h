/* Ending well on a signal, which is the command's business and not the library's. */
#ifndef PATHPROF_CLI_SIGNALS_H
#define PATHPROF_CLI_SIGNALS_H

#include "base/watch.h"

/* From now on, a signal that ends the process leaves no temporary file, and a mapped file that is truncated gives a
 * message and status 1. That holds for the files of arenas that have the returned watch. */
Watch *signals_install();

#endif
