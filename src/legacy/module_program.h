/* The model's program, from LLVM 2.x to 3.5 bitcode, original or instrumented. */
#ifndef PATHPROF_LEGACY_MODULE_PROGRAM_H
#define PATHPROF_LEGACY_MODULE_PROGRAM_H

#include "bitcode/source_files.h"
#include "legacy/recover.h"
#include "model/program.h"

/* The reader behind such a program. */
typedef struct {
    const Module *module;
    Roles roles;
    const Metadata *metadata; /* indexed with the first details */
    SourceFiles files;
    BodyDecoder **decoders; /* one for each worker */
    SplitFunction *splits;  /* only while an edge-instrumented module is opened */
    SplitSigns *signs; /* of each function of a path-instrumented one that is loaded; null if nothing is in doubt */
} ModuleReader;

Program *module_program_open(Arena *arena, Input *input, Pool *pool, Error *error);

/* A program with only symbols and code, so that even a module whose instrumentation makes no sense can be printed. */
Program *module_program_open_as_text(Arena *arena, Input *input, Pool *pool, Error *error);

/* The program must be from one of those two. */
static inline ModuleReader *module_reader_of(const Program *program)
{
    return program->reader;
}

/* Whether empty blocks of the functions loaded so far may have been taken for ones that instrumenting added. */
bool module_may_hide_blocks(const Program *program);

/* Whether the module settles the numbering, as a path-instrumented one does. */
static inline bool module_has_own_numbering(const Program *program)
{
    return roles_splitting_pass(&module_reader_of(program)->roles) == PASS_PATH;
}

#endif
