/* Running another program, with no shell and a time limit. */
#ifndef PATHPROF_BASE_SUBPROCESS_H
#define PATHPROF_BASE_SUBPROCESS_H

#include "base/writer.h"

typedef struct {
    const char *const *arguments; /* ending with null; the first is looked for on PATH unless it has a slash */
    Text input;
    unsigned milliseconds; /* after which it is killed */
    size_t most_output;    /* likewise */
    bool keeps_errors;     /* its standard error joins its output, and is otherwise dropped */
} Subprocess;

typedef enum { SUBPROCESS_ENDED, SUBPROCESS_NOT_STARTED, SUBPROCESS_STOPPED } SubprocessOutcome;

/* Adds what the program prints to `out`, even if it then fails or is stopped. Any thread may call. */
SubprocessOutcome subprocess_run(const Subprocess *process, Writer *out);

#endif
