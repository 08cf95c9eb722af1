/* Buffered output to a descriptor or to memory. A write error sticks, so callers check once, at the end. */
#ifndef PATHPROF_BASE_WRITER_H
#define PATHPROF_BASE_WRITER_H

#include "base/text.h"

typedef struct {
    char *data;
    size_t length, capacity;
    Arena *arena;
    int descriptor; /* -1 for memory */
    int failure;    /* the errno of the first failed write */
} Writer;

static inline Writer writer_to_descriptor(Arena *arena, int descriptor)
{
    return (Writer){.arena = arena, .descriptor = descriptor};
}

static inline Writer writer_to_memory(Arena *arena)
{
    return writer_to_descriptor(arena, -1);
}

/* What a memory writer holds, until its next write. */
static inline Text writer_text(const Writer *writer)
{
    return (Text){writer->data, writer->length};
}

/* Sends the buffer on. Returns false if this or any earlier write failed. */
bool writer_flush(Writer *writer);

void writer_make_room(Writer *writer, size_t size);
void writer_put_long(Writer *writer, const void *data, size_t size);

/* Returns room for `size` bytes. The caller fills some of it and adds that many to `length`. */
static inline char *writer_reserve(Writer *writer, size_t size)
{
    if (writer->capacity - writer->length <= size)
        writer_make_room(writer, size);
    return writer->data + writer->length;
}

static inline void put_bytes(Writer *writer, const void *data, size_t size)
{
    if (writer->capacity - writer->length <= size) {
        writer_put_long(writer, data, size);
    } else if (size) {
        memcpy(writer->data + writer->length, data, size);
        writer->length += size;
    }
}

static inline void put_char(Writer *writer, char character)
{
    *writer_reserve(writer, 1) = character;
    writer->length++;
}

static inline void put_text(Writer *writer, Text text)
{
    put_bytes(writer, text.data, text.length);
}

static inline void put_string(Writer *writer, const char *string)
{
    put_bytes(writer, string, strlen(string));
}

void put_repeated(Writer *writer, char character, size_t count);
void put_format(Writer *writer, const char *format, ...) PRINTF_LIKE(2);
void put_number(Writer *writer, uint64_t number);

/* With commas between the thousands. */
void put_grouped(Writer *writer, uint64_t number);

/* With a fixed number of decimals, at most 9, whatever the locale. */
void put_decimal(Writer *writer, double number, unsigned decimals);

#endif
