#include "base/input.h"

#include "base/clean.h"
#include "base/vec.h"
#include "base/watch.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <sys/mman.h>
#include <unistd.h>
#define ZLIB_CONST
#include <zlib.h>

/* A small file is read in one call. Of a larger one, only enough to recognise it is read at first. */
enum { SMALL_FILE = 32 * 1024, FIRST_READ = 4096, STREAM_READ = 128 * 1024, GZIP_WINDOW_BITS = 15 + 16 };

typedef struct {
    z_stream stream;
    uint8_t *buffer;
    bool between_members;
} Inflater;

struct Input {
    Arena *buffers; /* null once closed */
    const char *name;
    dev_t device;
    ino_t inode;
    bool is_standard;
    bool is_file;    /* it can be closed, reopened and mapped */
    int descriptor;  /* -1 while closed */
    uint64_t size;   /* of a file */
    uint64_t stored; /* bytes read from the descriptor */
    bool ended;
    Inflater *inflater;
    uint8_t *data; /* the window; unread bytes lie from `start` to `end` */
    size_t start, end, capacity;
    uint64_t offset;
    WatchedFile mapped;
    Error *failure;
};

static Error *new_failure(Input *input)
{
    input->ended = true;
    return input->failure = NEW(input->buffers, Error);
}

static void set_system_error(Error *error, const char *name)
{
    const int cause = errno;
    error_set(error, STATUS_SYSTEM, "%s: cannot read: %s", name, strerror(cause));
}

static void close_descriptor(Input *input)
{
    if (input->descriptor > STDIN_FILENO)
        close(input->descriptor);
    input->descriptor = -1;
}

static void release(void *resource)
{
    Input *input = resource;
    close_descriptor(input);
    if (input->inflater)
        inflateEnd(&input->inflater->stream);
    if (input->mapped.mapping.data) {
        Watch *watch = arena_watch(input->buffers);
        watch_lock(watch);
        watch_remove(watch, &input->mapped);
        watch_unlock(watch);
        munmap((void *)input->mapped.mapping.data, input->mapped.mapping.size);
    }
}

static bool reopen(Input *input)
{
    if (input->descriptor < 0)
        input->descriptor = open(input->name, O_RDONLY | O_CLOEXEC);
    return input->descriptor >= 0;
}

/* Returns 0 at the end and on failure. */
static size_t read_stored(Input *input, uint8_t *place, size_t room)
{
    if (input->is_file && input->stored >= input->size)
        return 0;
    ssize_t got = -1;
    while (got < 0 && reopen(input)) {
        got = input->is_file ? pread(input->descriptor, place, room, (off_t)input->stored)
                             : read(input->descriptor, place, room);
        if (got < 0 && errno != EINTR)
            break;
    }
    if (got < 0) {
        set_system_error(new_failure(input), input->name);
        return 0;
    }
    if (!got && input->is_file)
        error_set(new_failure(input), STATUS_SYSTEM, "%s" INPUT_SHRANK_MESSAGE, input->name);
    input->stored += (uint64_t)got;
    return (size_t)got;
}

/* Reads on through appended gzip members, as gzip does. */
static size_t read_inflated(Input *input, uint8_t *place, size_t room)
{
    Inflater *inflater = input->inflater;
    z_stream *stream = &inflater->stream;
    stream->next_out = place;
    stream->avail_out = (uInt)MIN(room, INT32_MAX);
    while (stream->next_out == place && !input->failure) {
        if (!stream->avail_in && !(input->is_file && input->stored >= input->size)) {
            if (!inflater->buffer)
                inflater->buffer = NEW_RAW_ARRAY(input->buffers, uint8_t, STREAM_READ);
            stream->next_in = inflater->buffer;
            stream->avail_in = (uInt)read_stored(input, inflater->buffer, STREAM_READ);
        }
        if (input->failure || (!stream->avail_in && inflater->between_members))
            break;
        /* Tapes and block devices pad a file with zeros, which no member starts with. */
        if (inflater->between_members && !*stream->next_in) {
            stream->next_in++;
            stream->avail_in--;
            continue;
        }
        const int result = inflate(stream, Z_NO_FLUSH);
        inflater->between_members = result == Z_STREAM_END;
        if (result == Z_STREAM_END)
            inflateReset(stream);
        else if (result == Z_MEM_ERROR)
            arena_exhausted();
        else if (result != Z_OK)
            error_set(new_failure(input), STATUS_DAMAGED,
                      "%s: offset %" PRIu64 ": the gzip data is %s; copy or compress the file again", input->name,
                      input->stored - stream->avail_in, result == Z_BUF_ERROR ? "truncated" : "damaged");
    }
    return (size_t)(stream->next_out - place);
}

static void read_more(Input *input, size_t most)
{
    const size_t room = MIN(most, input->capacity - input->end);
    const size_t got = (input->inflater ? read_inflated : read_stored)(input, input->data + input->end, room);
    input->end += got;
    input->ended |= !got || (input->is_file && !input->inflater && input->stored >= input->size);
    if (input->ended)
        close_descriptor(input);
}

static void set_capacity(Input *input, size_t capacity)
{
    const size_t old = input->data ? input->capacity + INPUT_PADDING : 0;
    input->data = arena_grow(input->buffers, input->data, old, capacity + INPUT_PADDING, 1);
    input->capacity = capacity;
}

static void read_head(Input *input)
{
    while (!input->ended && input->end < MIN(input->capacity, FIRST_READ))
        read_more(input, input->capacity);
}

/* The bytes that were read so far become the first of the compressed stream. */
static void start_inflating(Input *input)
{
    Inflater *inflater = NEW(input->buffers, Inflater);
    inflater->stream.next_in = input->data;
    inflater->stream.avail_in = (uInt)input->end;
    if (inflateInit2(&inflater->stream, GZIP_WINDOW_BITS) != Z_OK)
        arena_exhausted();
    input->inflater = inflater;
    /* Even a pipe is then like a file that has been read to its end, and is not asked again. */
    if (input->ended) {
        input->is_file = true;
        input->size = input->stored;
    }
    input->ended = false;
    input->data = nullptr;
    input->end = 0;
    set_capacity(input, FIRST_READ);
    read_head(input);
}

static void inflate_if_compressed(Input *input)
{
    if (!input->failure && input->end >= 2 && input->data[0] == 0x1f && input->data[1] == 0x8b)
        start_inflating(input);
}

static Input *new_input(Arena *arena, const char *name)
{
    Input *input = NEW(arena, Input);
    input->name = text_copy(arena, text_of(name)).data;
    input->descriptor = -1;
    input->buffers = arena_new(arena);
    /* The arena frees its children before its own memory, so `input` outlives this call. */
    arena_defer(input->buffers, release, input);
    return input;
}

Input *input_open(Arena *arena, const char *path, Error *error)
{
    const bool standard = !strcmp(path, "-");
    Input *input = new_input(arena, standard ? "standard input" : path);
    input->is_standard = standard;
    input->descriptor = standard ? STDIN_FILENO : -1;
    struct stat file;
    if (!reopen(input) || fstat(input->descriptor, &file)) {
        set_system_error(error, input->name);
        return nullptr;
    }
    input->device = file.st_dev;
    input->inode = file.st_ino;
    input->size = (uint64_t)file.st_size;
    /* Files in /proc claim to be empty, so one of no size is read like a pipe. */
    input->is_file = !standard && S_ISREG(file.st_mode) && file.st_size;
    set_capacity(input, input->is_file && input->size <= SMALL_FILE ? (size_t)input->size : FIRST_READ);
    read_head(input);
    inflate_if_compressed(input);
    if (input->is_file)
        close_descriptor(input);
    if (input->failure && !input->end) {
        *error = *input->failure;
        return nullptr;
    }
    return input;
}

Input *input_from_memory(Arena *arena, const char *name, Bytes bytes)
{
    Input *input = new_input(arena, name);
    set_capacity(input, bytes.size);
    if (bytes.size)
        memcpy(input->data, bytes.data, bytes.size);
    input->end = bytes.size;
    input->ended = true;
    inflate_if_compressed(input);
    return input;
}

void input_close(Input *input)
{
    arena_free(input->buffers);
    *input = (Input){.name = input->name,
                     .device = input->device,
                     .inode = input->inode,
                     .is_standard = input->is_standard,
                     .descriptor = -1,
                     .ended = true};
}

const char *input_name(const Input *input)
{
    return input->name;
}

bool input_is_standard(const Input *input)
{
    return input->is_standard;
}

uint64_t input_stored_size(const Input *input)
{
    return input->size;
}

bool input_is_same_file(const Input *input, const struct stat *file)
{
    return input->device == file->st_dev && input->inode == file->st_ino;
}

Bytes input_peek(Input *input, size_t size)
{
    if (input->end - input->start < size && !input->ended && input->start) {
        memmove(input->data, input->data + input->start, input->end - input->start);
        input->end -= input->start;
        input->start = 0;
    }
    while (input->end - input->start < size && !input->ended) {
        if (input->end == input->capacity || input->capacity < STREAM_READ)
            set_capacity(input, MAX(input->capacity * 2, STREAM_READ));
        /* Reading little past a long request leaves little to move next time. */
        read_more(input, size > STREAM_READ / 2 ? size - input->end + FIRST_READ : STREAM_READ);
    }
    return (Bytes){input->start ? input->data + input->start : input->data, input->end - input->start};
}

void input_skip(Input *input, size_t size)
{
    assert(size <= input->end - input->start);
    input->start += size;
    input->offset += size;
}

uint64_t input_offset(const Input *input)
{
    return input->offset;
}

const Error *input_failure(const Input *input)
{
    return input->failure;
}

/* The file is laid over a longer anonymous mapping, which supplies the padding. */
static bool map_file(Input *input, Bytes *bytes, Error *error)
{
    const size_t size = (size_t)input->size;
    Writer name = writer_to_memory(input->buffers);
    put_clean_exactly(&name, text_of(input->name));
    put_char(&name, '\0');
    void *area = mmap(nullptr, size + INPUT_PADDING, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (area == MAP_FAILED)
        arena_exhausted();
    input->mapped = (WatchedFile){.name = name.data, .mapping = {area, size + INPUT_PADDING}};
    Watch *watch = arena_watch(input->buffers);
    watch_lock(watch);
    watch_add(watch, &input->mapped);
    watch_unlock(watch);
    if (!reopen(input) || mmap(area, size, PROT_READ, MAP_PRIVATE | MAP_FIXED, input->descriptor, 0) == MAP_FAILED) {
        set_system_error(error, input->name);
        return false;
    }
    close_descriptor(input);
    *bytes = (Bytes){area, size};
    return true;
}

static bool fail_as_too_large(const Input *input, size_t limit, Error *error)
{
    return FAIL(error, STATUS_UNSUPPORTED, "%s: larger than the limit of %zu MiB for such a file", input->name,
                limit >> 20);
}

bool input_read_whole(Input *input, size_t limit, Bytes *bytes, Error *error)
{
    assert(input->buffers && !input->offset);
    if (input->is_file && !input->inflater && !input->ended) {
        if (input->size > limit)
            return fail_as_too_large(input, limit, error);
        if (arena_watch(input->buffers))
            return map_file(input, bytes, error);
        set_capacity(input, MAX(input->capacity, (size_t)input->size));
    }
    *bytes = input_peek(input, limit + 1);
    if (bytes->size > limit)
        return fail_as_too_large(input, limit, error);
    if (input->failure) {
        *error = *input->failure;
        return false;
    }
    memset(input->data + input->end, 0, INPUT_PADDING);
    return true;
}
