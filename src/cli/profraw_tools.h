/* The copies of llvm-profdata that are installed. */
#ifndef PATHPROF_CLI_PROFRAW_TOOLS_H
#define PATHPROF_CLI_PROFRAW_TOOLS_H

#include "profraw/versions.h"

typedef struct {
    const char *path;
    const LlvmRelease *release; /* null if it does not say, or numbers its releases its own way */
    unsigned raw;               /* the version that it reads; 0 if unknown */
} ProfrawTool;

typedef VEC(ProfrawTool) ProfrawTools;

/* Runs each llvm-profdata and llvm-profdata-N on PATH to ask its version. They come in PATH's order. */
ProfrawTools profraw_find_tools(Arena *arena);

#endif
