/* The modules and profiles under some folders, found by their content. */
#ifndef PATHPROF_SUITE_SUITE_FILES_H
#define PATHPROF_SUITE_SUITE_FILES_H

#include "base/filter.h"
#include "base/map.h"
#include "base/parallel.h"
#include "files/file_type.h"

typedef struct {
    Text path;     /* ends in a NUL */
    Text relative; /* the same on every machine: from its folder operand, after that one's name if there are several */
    uint64_t size;
    dev_t device;
    ino_t inode;
    FileType type;
    const char *failure; /* why it, or the folder that it is, could not be read; or null */
} SuiteFile;

typedef VEC(SuiteFile) SuiteFileList;

/* Both lists are in the order of their paths. What could not be read counts as a profile, so that it gets a row. */
typedef struct {
    SuiteFileList modules, profiles;
    Map identities; /* of all of them, by device and inode */
} SuiteFiles;

typedef struct {
    const char *const *roots;
    size_t root_count;
    const Filter *modules, *profiles; /* on their paths */
} SuiteSearch;

/* Without its last slash. */
Text suite_folder_of(Text path);

/* Whether it is a modern profile, or is named like one and too damaged to tell. */
bool suite_file_is_profraw(const SuiteFile *file);

/* Follows symbolic links, visits each folder once, and passes over folders whose names start with a dot. */
bool suite_files_find(Arena *arena, Pool *pool, const SuiteSearch *search, SuiteFiles *files, Error *error);

/* Fails if the path is one of these files, which nothing may overwrite. */
bool suite_files_protect(const SuiteFiles *files, const char *path, Error *error);

#endif
