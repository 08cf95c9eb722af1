/* Appends a run to the profile, with whatever part of the program's description the file lacks. */
#include "runtime/runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

enum { ARGUMENTS_PACKET = 1, IDS_AT = RECORDING_LINKED_SIZE + 12 };

typedef struct {
    int descriptor;
    uint64_t size;
    bool has_builds;
    uint64_t latest_build; /* its offset */
} File;

/* These keep their memory from one write to the next. */
static Buffer path, run, stored;

static void empty(Buffer *buffer)
{
    buffer->size = 0;
    buffer->has_failed = false;
}

static bool read_at(const File *file, uint64_t offset, uint8_t *bytes, size_t size)
{
    return bytes && pread(file->descriptor, bytes, size, (off_t)offset) == (ssize_t)size;
}

/* Reads the start of a build or counts packet. Returns its size, or 0 if something else is there. */
static size_t read_linked(const File *file, uint64_t offset, uint32_t type, uint8_t start[RECORDING_LINKED_SIZE])
{
    if (!read_at(file, offset, start, RECORDING_LINKED_SIZE) || recording_load(start, 4) != type ||
        recording_load(start + 8, 4) != RECORDING_VERSION || recording_load(start + RECORDING_LINK_AT, 8) > offset)
        return 0;
    const size_t size = (size_t)recording_load(start + 4, 4);
    return size <= file->size - offset ? size : 0;
}

/* If the file does not end in a whole run, nothing in it is relied on. */
static void find_latest_build(File *file)
{
    uint8_t bytes[RECORDING_LINKED_SIZE];
    if (file->size < sizeof bytes || !read_at(file, file->size - 4, bytes, 4))
        return;
    const uint64_t size = recording_load(bytes, 4);
    if (!size || size > file->size || read_linked(file, file->size - size, RECORDING_COUNTS, bytes) != size)
        return;
    file->latest_build = file->size - size - recording_load(bytes + RECORDING_LINK_AT, 8);
    file->has_builds = read_linked(file, file->latest_build, RECORDING_BUILD, bytes);
}

static void mark_stored_units(const File *file, uint64_t offset, size_t size)
{
    empty(&stored);
    if (size < IDS_AT || !read_at(file, offset, pathprof_rt_extend(&stored, size), size))
        return;
    const uint64_t count = recording_load(stored.data + IDS_AT - 4, 4);
    for (size_t i = 0; i < count && i < (size - IDS_AT) / 8; i++) {
        KnownUnit *known = pathprof_rt_find_unit(recording_load(stored.data + IDS_AT + 8 * i, 8));
        if (known)
            known->is_in_file = true;
    }
}

/* Goes back through the file's builds, never its runs. If this one is not there, marks the units that are. */
static bool find_build(const File *file, uint64_t id)
{
    for (KnownUnit *known = pathprof_rt_units(); known; known = known->next)
        known->is_in_file = false;
    uint8_t start[RECORDING_LINKED_SIZE];
    for (uint64_t offset = file->latest_build, link = file->has_builds; link; offset -= link) {
        const size_t size = read_linked(file, offset, RECORDING_BUILD, start);
        if (!size)
            break;
        if (recording_load(start + RECORDING_BUILD_AT, 8) == id)
            return true;
        mark_stored_units(file, offset, size);
        link = recording_load(start + RECORDING_LINK_AT, 8);
    }
    return false;
}

static uint64_t executable_id(const Process *process)
{
    uint64_t id = process->build_id;
    for (const KnownUnit *known = pathprof_rt_units(); known; known = known->next)
        id += known->is_in_executable ? known->unit.id : 0;
    return id ? id : recording_checksum((const uint8_t *)process->name, strlen(process->name));
}

static uint64_t build_id(const Process *process)
{
    uint64_t id = executable_id(process);
    for (const KnownUnit *known = pathprof_rt_units(); known; known = known->next)
        id = recording_mix(recording_mix(id, 0), known->unit.id);
    return id;
}

/* Returns where the packet starts in `run`. */
static size_t open_packet(const File *file, uint64_t build)
{
    const size_t start = run.size;
    pathprof_rt_extend(&run, RECORDING_HEAD_SIZE);
    pathprof_rt_put_fixed(&run, file->has_builds ? file->size + start - file->latest_build : 0, 8);
    pathprof_rt_put_fixed(&run, build, 8);
    return start;
}

static void close_packet(size_t start, uint32_t type)
{
    const size_t used = run.size - start;
    if (pathprof_rt_extend(&run, recording_packet_size(used) - used))
        recording_seal(run.data + start, type, used);
}

static void put_build(File *file, const Process *process, uint64_t id)
{
    uint32_t count = 0;
    for (const KnownUnit *known = pathprof_rt_units(); known; known = known->next, count++)
        if (!known->is_in_file) {
            run.has_failed |= !known->unit.packet_size;
            pathprof_rt_put_bytes(&run, known->unit.packet, known->unit.packet_size);
        }
    const size_t start = open_packet(file, id);
    pathprof_rt_put_fixed(&run, executable_id(process), 8);
    pathprof_rt_put_fixed(&run, count, 4);
    for (const KnownUnit *known = pathprof_rt_units(); known; known = known->next)
        pathprof_rt_put_fixed(&run, known->unit.id, 8);
    pathprof_rt_put_number(&run, strlen(process->name));
    pathprof_rt_put_bytes(&run, process->name, strlen(process->name));
    close_packet(start, RECORDING_BUILD);
    file->has_builds = true;
    file->latest_build = file->size + start;
}

static void compose_run(File *file, const Process *process, const Buffer *counts, uint32_t flags)
{
    empty(&run);
    pathprof_rt_put_fixed(&run, ARGUMENTS_PACKET, 4);
    pathprof_rt_put_fixed(&run, process->command.size, 4);
    pathprof_rt_put_bytes(&run, process->command.data, process->command.size);
    pathprof_rt_put_fixed(&run, 0, -process->command.size % 4);

    const uint64_t id = build_id(process);
    find_latest_build(file);
    if (!find_build(file, id))
        put_build(file, process, id);

    const size_t start = open_packet(file, id);
    pathprof_rt_put_number(&run, flags);
    pathprof_rt_put_number(&run, 1); /* run */
    pathprof_rt_put_bytes(&run, counts->data, counts->size);
    pathprof_rt_put_number(&run, 0);
    close_packet(start, RECORDING_COUNTS);
    run.has_failed |= counts->has_failed;
}

/* The signal that a failed write raises would change how the program ends. */
static void discard_signal(int number)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigtimedwait(&set, nullptr, &(struct timespec){});
}

/* These return an error number, or 0. */
static int write_run(const File *file)
{
    for (size_t done = 0; done < run.size;) {
        const ssize_t size = write(file->descriptor, run.data + done, run.size - done);
        if (size <= 0) {
            const int failure = size ? errno : ENOSPC;
            if (failure == EFBIG || failure == EPIPE)
                discard_signal(failure == EFBIG ? SIGXFSZ : SIGPIPE);
            /* Should this fail too, readers pass over the unfinished run. */
            (void)!ftruncate(file->descriptor, (off_t)file->size);
            return failure;
        }
        done += (size_t)size;
    }
    return 0;
}

static int append(const Process *process, const Buffer *counts, uint32_t flags)
{
    File file = {.descriptor = open((const char *)path.data, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0666)};
    if (file.descriptor < 0)
        return errno;
    flock(file.descriptor, LOCK_EX);
    struct stat status;
    int failure = fstat(file.descriptor, &status) ? errno : 0;
    if (!failure) {
        file.size = (uint64_t)status.st_size;
        compose_run(&file, process, counts, flags);
        failure = run.has_failed ? ENOMEM : write_run(&file);
    }
    return close(file.descriptor) && !failure ? errno : failure;
}

static void put_decimal(Buffer *buffer, unsigned value)
{
    if (value >= 10)
        put_decimal(buffer, value / 10);
    pathprof_rt_put_fixed(buffer, '0' + value % 10, 1);
}

static void expand_path(const Process *process)
{
    empty(&path);
    const uint8_t *pattern = process->output.data;
    for (size_t i = 0; i < process->output.size; i++) {
        if (i >= process->pattern_start && pattern[i] == '%' && pattern[i + 1] == 'p') {
            put_decimal(&path, (unsigned)getpid());
            i++;
        } else {
            pathprof_rt_put_bytes(&path, pattern + i, 1);
        }
    }
    path.has_failed |= process->output.has_failed || !path.size;
}

static void complain(int failure)
{
    const char *const parts[] = {"pathprof: cannot write ", path.has_failed ? "the profile" : (const char *)path.data,
                                 ": ", strerror(failure), "; LLVMPROF_OUTPUT can name another file\n"};
    struct iovec pieces[sizeof parts / sizeof *parts];
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        pieces[i] = (struct iovec){(void *)parts[i], strlen(parts[i])};
    if (writev(STDERR_FILENO, pieces, sizeof parts / sizeof *parts) < 0)
        discard_signal(errno == EFBIG ? SIGXFSZ : SIGPIPE);
}

bool pathprof_rt_append_run(const Buffer *counts, uint32_t flags)
{
    const Process *process = pathprof_rt_process();
    expand_path(process);
    const int failure = path.has_failed ? ENOMEM : append(process, counts, flags);
    if (failure)
        complain(failure);
    return !failure;
}
