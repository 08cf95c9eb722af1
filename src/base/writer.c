#include "base/writer.h"

#include "base/vec.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { STREAM_BUFFER = 64 * 1024, FIRST_MEMORY_BUFFER = 256, LONGEST_NUMBER = 20 };

static void send_all(Writer *writer, const char *data, size_t size)
{
    while (size && !writer->failure) {
        const ssize_t written = write(writer->descriptor, data, size);
        if (written >= 0) {
            data += written;
            size -= (size_t)written;
        } else if (errno != EINTR) {
            writer->failure = errno;
        }
    }
}

bool writer_flush(Writer *writer)
{
    if (writer->descriptor >= 0) {
        send_all(writer, writer->data, writer->length);
        writer->length = 0;
    }
    return !writer->failure;
}

void writer_make_room(Writer *writer, size_t size)
{
    writer_flush(writer);
    if (writer->capacity - writer->length > size)
        return;
    const size_t least = writer->descriptor >= 0 ? STREAM_BUFFER : FIRST_MEMORY_BUFFER;
    writer->data =
        vec_enlarge(writer->arena, writer->data, &writer->capacity, MAX(writer->length + size + 1, least), 1);
}

void writer_put_long(Writer *writer, const void *data, size_t size)
{
    if (writer->descriptor >= 0 && size >= STREAM_BUFFER) {
        writer_flush(writer);
        send_all(writer, data, size);
    } else if (size) {
        memcpy(writer_reserve(writer, size), data, size);
        writer->length += size;
    }
}

void put_repeated(Writer *writer, char character, size_t count)
{
    memset(writer_reserve(writer, count), character, count);
    writer->length += count;
}

void put_format(Writer *writer, const char *format, ...)
{
    for (size_t room = 128;;) {
        char *place = writer_reserve(writer, room);
        va_list arguments;
        va_start(arguments, format);
        const int length = vsnprintf(place, room + 1, format, arguments);
        va_end(arguments);
        if (length < 0)
            return;
        if ((size_t)length <= room) {
            writer->length += (size_t)length;
            return;
        }
        room = (size_t)length;
    }
}

static void put_digits(Writer *writer, uint64_t number, size_t least)
{
    size_t length = 1;
    for (uint64_t bound = 10; length < LONGEST_NUMBER && number >= bound; bound *= 10)
        length++;
    length = MAX(length, least);
    char *place = writer_reserve(writer, length);
    for (size_t i = length; i--; number /= 10)
        place[i] = (char)('0' + number % 10);
    writer->length += length;
}

void put_number(Writer *writer, uint64_t number)
{
    put_digits(writer, number, 1);
}

void put_grouped(Writer *writer, uint64_t number)
{
    if (number < 1000) {
        put_number(writer, number);
        return;
    }
    put_grouped(writer, number / 1000);
    put_char(writer, ',');
    put_digits(writer, number % 1000, 3);
}

void put_decimal(Writer *writer, double number, unsigned decimals)
{
    assert(decimals <= 9);
    uint64_t scale = 1;
    for (unsigned i = 0; i < decimals; i++)
        scale *= 10;
    const double scaled = (number < 0 ? -number : number) * (double)scale + 0.5;
    /* Too large for 64 bits, or not a number. */
    if (!(scaled < 1e19)) {
        put_format(writer, "%.0f", number);
        return;
    }
    const uint64_t units = (uint64_t)scaled;
    if (number < 0 && units)
        put_char(writer, '-');
    put_number(writer, units / scale);
    if (decimals) {
        put_char(writer, '.');
        put_digits(writer, units % scale, decimals);
    }
}
