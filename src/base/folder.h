/* Listing a folder. */
#ifndef PATHPROF_BASE_FOLDER_H
#define PATHPROF_BASE_FOLDER_H

#include "base/text.h"
#include "base/vec.h"

typedef struct {
    Text path;          /* the folder's path and the entry's name; ends in a NUL */
    bool is_plain_file; /* surely regular and no link, which saves the caller a stat() */
} FolderEntry;

typedef VEC(FolderEntry) FolderEntries;

/* Lists all but "." and "..", in the order of their bytes, so that no result depends on the file system. */
bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Error *error);

#endif
