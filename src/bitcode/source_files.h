/* From a debug location's scope to its source file, for every shape of debug information from 2.0 to 3.5. */
#ifndef PATHPROF_BITCODE_SOURCE_FILES_H
#define PATHPROF_BITCODE_SOURCE_FILES_H

#include "bitcode/metadata.h"
#include "model/details.h"

/* A scope with this bit is the global variable that describes a compile unit, up to 2.6. Otherwise it is a metadata
 * ID plus 1. */
constexpr uint32_t SCOPE_IS_GLOBAL = UINT32_C(1) << 31;

/* Start it zeroed but for the first two fields. */
typedef struct {
    Arena *arena;
    const Metadata *metadata;
    VEC(SourceFile) files;
    TextSet keys;
    Map by_scope, by_pair;
    BitReader reader;
} SourceFiles;

/* Returns the scope's place in `files`, where each file stands once. */
uint32_t source_files_find(SourceFiles *sources, uint32_t scope);

#endif
