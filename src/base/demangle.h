#ifndef PATHPROF_BASE_DEMANGLE_H
#define PATHPROF_BASE_DEMANGLE_H

#include "base/text.h"

/* The name that a C++ symbol stands for. Any other symbol comes back as it is, less LLVM's \1 prefix. */
Text demangle(Arena *arena, Text symbol);

#endif
