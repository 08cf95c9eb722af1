#include "base/outfile.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

static void forget_temporary(OutFile *file)
{
    Watch *watch = arena_watch(file->writer.arena);
    watch_lock(watch);
    watch_remove(watch, &file->temporary);
    watch_unlock(watch);
    file->temporary.name = nullptr;
}

static void discard(void *resource)
{
    OutFile *file = resource;
    if (file->target && file->writer.descriptor >= 0)
        close(file->writer.descriptor);
    if (file->temporary.name) {
        unlink(file->temporary.name);
        forget_temporary(file);
    }
}

static bool cannot_write(const OutFile *file, int cause, Error *error)
{
    return FAIL(error, STATUS_SYSTEM, "%s: cannot write: %s", file->name, strerror(cause));
}

/* The length of the path up to and with its last slash. */
static int folder_length(const char *path)
{
    return (int)(strlen(path) - text_base_name(text_of(path)).length);
}

/* Moves the target to the end of its symbolic links. realpath() would fail where the last of them dangles. */
static bool follow_links(Arena *arena, OutFile *file)
{
    for (unsigned i = 0; i < MOST_LINKS; i++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(file->target, link, sizeof link);
        if (length <= 0)
            return true;
        const int kept = *link == '/' ? 0 : folder_length(file->target);
        file->target = text_format(arena, "%.*s%.*s", kept, file->target, (int)length, link).data;
    }
    errno = ELOOP;
    return false;
}

/* Under the lock, no signal comes between making the file and listing it. */
static int create_watched(Watch *watch, OutFile *file, const char *path)
{
    watch_lock(watch);
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666), cause = errno;
    if (descriptor >= 0) {
        file->temporary.name = path;
        watch_add(watch, &file->temporary);
    }
    watch_unlock(watch);
    errno = cause;
    return descriptor;
}

/* Beside the target, so that renaming is atomic. mkstemp() would ignore the umask. */
static int open_temporary(Arena *arena, OutFile *file)
{
    if (!follow_links(arena, file))
        return -1;
    for (unsigned attempt = 0;; attempt++) {
        const Text path = text_format(arena, "%.*s.pathprof-%ld-%u", folder_length(file->target), file->target,
                                      (long)getpid(), attempt);
        const int descriptor = create_watched(arena_watch(arena), file, path.data);
        if (descriptor >= 0 || errno != EEXIST)
            return descriptor;
    }
}

/* Respects and keeps the permissions of the file that is replaced. */
static int open_replacement(Arena *arena, OutFile *file, const struct stat *old)
{
    if (access(file->target, W_OK))
        return -1;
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
        /* Where the system refuses to follow a link, as in a shared /tmp, it must not be followed by hand. */
        if (errno != ENOENT)
            return cannot_write(file, errno, error);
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
    return open_path(arena, file, inputs, error) ? file : nullptr;
}

bool outfile_commit(OutFile *file, Error *error)
{
    if (!writer_flush(&file->writer))
        return cannot_write(file, file->writer.failure, error);
    if (!file->target)
        return true;
    const int descriptor = file->writer.descriptor;
    file->writer.descriptor = -1;
    if (close(descriptor) || (file->temporary.name && rename(file->temporary.name, file->target)))
        return cannot_write(file, errno, error);
    forget_temporary(file);
    return true;
}
