#include "base/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>

static void close_stream(void *resource)
{
    DIR **stream = resource;
    if (*stream)
        closedir(*stream);
}

static Text join(Arena *arena, Text folder, Text name)
{
    const size_t start = folder.length + (text_base_name(folder).length != 0);
    char *path = NEW_RAW_ARRAY(arena, char, start + name.length + 1);
    memcpy(path, folder.data, folder.length);
    path[start - 1] = '/';
    memcpy(path + start, name.data, name.length + 1);
    return (Text){path, start + name.length};
}

static int compare_entries(const void *left, const void *right)
{
    return strcmp(((const FolderEntry *)left)->path.data, ((const FolderEntry *)right)->path.data);
}

/* Returns 0, or the errno of the failure. */
static int read_entries(Arena *arena, DIR *stream, Text folder, FolderEntries *entries)
{
    for (;;) {
        errno = 0;
        const struct dirent *entry = readdir(stream);
        if (!entry)
            return errno;
        const Text name = text_of(entry->d_name);
        if (!text_is(name, ".") && !text_is(name, ".."))
            VEC_PUSH(arena, *entries) =
                (FolderEntry){.path = join(arena, folder, name), .is_plain_file = entry->d_type == DT_REG};
    }
}

bool folder_list(Arena *arena, const char *path, FolderEntries *entries, Error *error)
{
    *entries = (FolderEntries){};
    Arena *scratch = arena_new(arena);
    DIR **stream = NEW(scratch, DIR *);
    arena_defer(scratch, close_stream, stream);
    *stream = opendir(path);
    const int cause = *stream ? read_entries(arena, *stream, text_of(path), entries) : errno;
    arena_free(scratch);
    if (cause)
        return FAIL(error, STATUS_SYSTEM, "%s: cannot read: %s", path, strerror(cause));
    if (entries->count)
        qsort(entries->items, entries->count, sizeof *entries->items, compare_entries);
    return true;
}
