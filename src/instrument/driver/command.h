/* What a compiler's command line asks for, as far as pathprof-cc must know. */
#ifndef PATHPROF_INSTRUMENT_DRIVER_COMMAND_H
#define PATHPROF_INSTRUMENT_DRIVER_COMMAND_H

#include "base/vec.h"

typedef VEC(const char *) Words;

typedef enum { LINK_NOTHING, LINK_EXECUTABLE, LINK_STATIC_EXECUTABLE, LINK_LIBRARY } Link;

typedef struct {
    Words for_clang; /* the arguments, less pathprof's own */
    Words for_pass;  /* its options */
    Link link;
} Command;

/* Fails, saying what to do, on a command whose result could not record. */
bool command_read(Arena *arena, char *const *arguments, Command *command, Error *error);

#endif
