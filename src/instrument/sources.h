/* The source files and lines that a module's instructions come from. */
#ifndef PATHPROF_INSTRUMENT_SOURCES_H
#define PATHPROF_INSTRUMENT_SOURCES_H

#include "base/map.h"
#include "instrument/ir.h"

typedef struct {
    Text directory, name, path;
    bool is_system;
    uint32_t number; /* from 1, among the files that some location has been given in; 0 until then */
} Source;

/* Start it zeroed but for the first two fields. */
typedef struct {
    Arena *arena;
    Strings system_folders;
    VEC(Source) all;
    IndexList numbered;
    Map by_node;
} Sources;

typedef struct {
    uint32_t file; /* a Source's number */
    uint32_t line, column;
    LLVMMetadataRef inlined_at;
} Location;

/* Code that was inlined from a system header lies at the line that called it. The line is 0 if there is none. */
Location sources_locate(Sources *sources, LLVMValueRef instruction);
Location sources_locate_function(Sources *sources, LLVMValueRef function);

/* Of the file that defines the function, or else of the module's. */
Text sources_path_of(Sources *sources, LLVMValueRef function);

/* As a SourceFile's `content_hash`. */
uint64_t source_content_hash(const Source *source, Arena *scratch);

#endif
