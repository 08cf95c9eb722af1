/* @FILE among the arguments, with which build systems get round the limit on a command's length. */
#ifndef PATHPROF_CLI_RESPONSE_FILES_H
#define PATHPROF_CLI_RESPONSE_FILES_H

#include "base/outfile.h"

typedef VEC(char *) Arguments;

/* Replaces each @FILE by the words in FILE, which may name further such files, and adds the files to `read`. An
 * argument stays as it is if it names a file with its @, or none without. */
bool response_files_expand(Arena *arena, Arguments *arguments, InputList *read, Error *error);

#endif
