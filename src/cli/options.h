/* Parsing a verb's options, and reading their values. */
#ifndef PATHPROF_CLI_OPTIONS_H
#define PATHPROF_CLI_OPTIONS_H

#include "cli/verb.h"

extern const Option general_options[]; /* --output, --jobs, --help: every verb has these */
extern const Option table_options[];   /* --format, --columns, --sort, --top */
extern const Option filter_options[];  /* --function, --exclude */

/* The verb's options one by one, the general ones last. Returns null past the end. */
const Option *verb_option(const Verb *verb, size_t index);

/* Fills `given` and `operands`. The first argument is skipped. */
bool options_parse(Invocation *call, int count, char **arguments);

/* The value that the option was last given, or null. */
const char *option_value(const Invocation *call, const char *name);

static inline bool option_given(const Invocation *call, const char *name)
{
    return option_value(call, name) != nullptr;
}

/* These leave the result as it is when the option was not given. */
bool option_number(Invocation *call, const char *name, uint64_t *number);
bool option_percent(Invocation *call, const char *name, double *percent);
/* `choices` ends with null. */
bool option_choice(Invocation *call, const char *name, const char *const *choices, unsigned *choice);

/* Reads decimal digits and moves `*text` past them. False if there are none, or too many. */
bool parse_number(const char **text, uint64_t *number);

#endif
