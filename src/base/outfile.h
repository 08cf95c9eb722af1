/* A result file that appears whole or not at all, and never in place of an input. */
#ifndef PATHPROF_BASE_OUTFILE_H
#define PATHPROF_BASE_OUTFILE_H

#include "base/input.h"
#include "base/vec.h"
#include "base/watch.h"
#include "base/writer.h"

typedef VEC(Input *) InputList;

typedef struct {
    Writer writer;
    const char *name;      /* for messages */
    const char *target;    /* null for standard output */
    WatchedFile temporary; /* nameless for standard output, a device or a pipe, and once committed */
} OutFile;

/* Opens `path`, or standard output for null or "-". Unless it is committed, freeing the arena leaves no file. A
 * symbolic link is kept, and the file that it names is written, whether or not that exists. */
OutFile *outfile_open(Arena *arena, const char *path, const InputList *inputs, Error *error);

/* The refusal to overwrite an input, for callers that know their inputs another way. */
bool outfile_fail_as_input(const char *path, Error *error);

/* Writes what is buffered and puts the file in its place. */
bool outfile_commit(OutFile *file, Error *error);

#endif
