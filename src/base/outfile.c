#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void discard(void *resource)
{
    OutFile *file = resource;
    if (file->target && file->writer.descriptor >= 0)
        close(file->writer.descriptor);
    if (file->temporary)
        unlink(file->temporary);
}

static bool cannot_write(const OutFile *file, int cause, Error *error)
{
    return FAIL(error, STATUS_SYSTEM, "%s: cannot write: %s", file->name, strerror(cause));
}

/* Beside the target, so that renaming is atomic. mkstemp() would ignore the umask. */
static int open_temporary(Arena *arena, OutFile *file)
{
    const int folder_length = (int)(strlen(file->target) - text_base_name(text_of(file->target)).length);
    for (unsigned attempt = 0;; attempt++) {
        const Text name =
            text_format(arena, "%.*s.pathprof-%ld-%u", folder_length, file->target, (long)getpid(), attempt);
        const int descriptor = open(name.data, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0)
            file->temporary = name.data;
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

/* Keeps a symbolic link and the permissions of the file that is replaced. */
static int open_replacement(Arena *arena, OutFile *file, const struct stat *old)
{
    char resolved[PATH_MAX];
    if (access(file->target, W_OK) || !realpath(file->target, resolved))
        return -1;
    file->target = text_copy(arena, text_of(resolved)).data;
    const int descriptor = open_temporary(arena, file);
    if (descriptor >= 0)
        fchmod(descriptor, old->st_mode & 0777);
    return descriptor;
}

bool outfile_fail_as_input(const char *path, Error *error)
{
    return FAIL(error, STATUS_SYSTEM, "%s: this is also an input, so it is not overwritten; name another file", path);
}

static bool open_path(Arena *arena, OutFile *file, const InputList *inputs, Error *error)
{
    struct stat old;
    if (stat(file->target, &old)) {
        file->writer.descriptor = open_temporary(arena, file);
    } else if (!S_ISREG(old.st_mode)) {
        file->writer.descriptor = open(file->target, O_WRONLY | O_CLOEXEC);
    } else {
        for (size_t i = 0; inputs && i < inputs->count; i++)
            if (input_is_same_file(inputs->items[i], &old))
                return outfile_fail_as_input(file->name, error);
        file->writer.descriptor = open_replacement(arena, file, &old);
    }
    return file->writer.descriptor >= 0 || cannot_write(file, errno, error);
}

OutFile *outfile_open(Arena *arena, const char *path, const InputList *inputs, Error *error)
{
    OutFile *file = NEW(arena, OutFile);
    if (!path || !strcmp(path, "-") || !strcmp(path, "/dev/stdout")) {
        *file = (OutFile){.writer = writer_to_descriptor(arena, STDOUT_FILENO), .name = "standard output"};
        return file;
    }
    *file = (OutFile){.writer = writer_to_descriptor(arena, -1), .name = path, .target = path};
    arena_defer(arena, discard, file);
    return open_path(arena, file, inputs, error) ? file : NULL;
}

bool outfile_commit(OutFile *file, Error *error)
{
    if (!writer_flush(&file->writer))
        return cannot_write(file, file->writer.failure, error);
    if (!file->target)
        return true;
    const int descriptor = file->writer.descriptor;
    file->writer.descriptor = -1;
    if (close(descriptor) || (file->temporary && rename(file->temporary, file->target)))
        return cannot_write(file, errno, error);
    file->temporary = NULL;
    return true;
}
