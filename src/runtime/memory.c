#include "runtime/runtime.h"

#include <sys/mman.h>

enum { CACHE_LINE = 64, CHUNK_SIZE = 1 << 20, FIRST_BUFFER_SIZE = 256 };

static uint8_t *unused;
static size_t unused_size;
static bool is_incomplete;

bool pathprof_rt_is_incomplete()
{
    return is_incomplete;
}

void pathprof_rt_mark_incomplete()
{
    is_incomplete = true;
}

static void *map(size_t size)
{
    void *memory = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED) {
        is_incomplete = true;
        return nullptr;
    }
    /* With huge pages, one path that ran would cost the memory of all its neighbours. */
    madvise(memory, size, MADV_NOHUGEPAGE);
    return memory;
}

void *pathprof_rt_allocate(size_t size)
{
    size += -size % CACHE_LINE;
    if (size > CHUNK_SIZE / 4)
        return map(size);
    if (size > unused_size) {
        uint8_t *chunk = map(CHUNK_SIZE);
        if (!chunk)
            return nullptr;
        unused = chunk;
        unused_size = CHUNK_SIZE;
    }
    unused += size;
    unused_size -= size;
    return unused - size;
}

uint8_t *pathprof_rt_extend(Buffer *buffer, size_t size)
{
    if (buffer->has_failed)
        return nullptr;
    if (size >= buffer->capacity - buffer->size) {
        const size_t capacity = 2 * (buffer->size + size) + FIRST_BUFFER_SIZE;
        uint8_t *data = pathprof_rt_allocate(capacity);
        if (!data) {
            buffer->has_failed = true;
            return nullptr;
        }
        if (buffer->size)
            memcpy(data, buffer->data, buffer->size);
        buffer->data = data;
        buffer->capacity = capacity;
    }
    buffer->size += size;
    return buffer->data + buffer->size - size;
}

void pathprof_rt_put_bytes(Buffer *buffer, const void *bytes, size_t size)
{
    uint8_t *place = pathprof_rt_extend(buffer, size);
    if (place && size)
        memcpy(place, bytes, size);
}

void pathprof_rt_put_fixed(Buffer *buffer, uint64_t value, size_t size)
{
    uint8_t *place = pathprof_rt_extend(buffer, size);
    if (place)
        recording_store(place, value, size);
}

void pathprof_rt_put_number(Buffer *buffer, uint64_t value)
{
    uint8_t *place = pathprof_rt_extend(buffer, RECORDING_LONGEST_NUMBER);
    if (place)
        buffer->size -= RECORDING_LONGEST_NUMBER - recording_store_number(place, value);
}
