/* A program made of units. Copies of a function, as of an inline one, become one function where their graphs agree. */
#ifndef PATHPROF_RECORDED_PROGRAM_H
#define PATHPROF_RECORDED_PROGRAM_H

#include "model/program.h"
#include "recorded/catalog.h"
#include "recorded/unit.h"

typedef struct {
    bool has_run;
    uint32_t function;       /* the program's that it counts towards */
    const EntryRules *rules; /* null until they are needed */
} FunctionCopy;

typedef struct {
    Origin origin;
    RecordedUnit unit;
    FunctionCopy *copies;
    uint32_t first_file; /* the key of its first file */
} ProgramUnit;

/* Takes units whose copies say whether they have run, and sets their functions. */
Program *recorded_program_new(Arena *arena, Pool *pool, const char *name, ProgramUnit *units, size_t unit_count);

#endif
