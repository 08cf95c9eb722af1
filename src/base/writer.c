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

/* The number of bits gives that of the digits to within one, since 1233 / 4096 is about log10(2). */
static size_t count_digits(uint64_t number)
{
    static const uint64_t powers[LONGEST_NUMBER] = {0,
                                                    10,
                                                    100,
                                                    1000,
                                                    10000,
                                                    100000,
                                                    1000000,
                                                    10000000,
                                                    100000000,
                                                    1000000000,
                                                    10000000000,
                                                    100000000000,
                                                    1000000000000,
                                                    10000000000000,
                                                    100000000000000,
                                                    1000000000000000,
                                                    10000000000000000,
                                                    100000000000000000,
                                                    1000000000000000000,
                                                    10000000000000000000U};
    const size_t least = (size_t)(64 - __builtin_clzll(number | 1)) * 1233 >> 12;
    return least + (number >= powers[least]);
}

/* Listings are full of numbers, so this takes two digits for each division. */
static void put_digits(Writer *writer, uint64_t number, size_t least)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                                "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                                "8081828384858687888990919293949596979899";
    size_t left = MAX(count_digits(number), least);
    char *place = writer_reserve(writer, left);
    writer->length += left;
    for (; left >= 2; number /= 100) {
        left -= 2;
        memcpy(place + left, pairs + 2 * (number % 100), 2);
    }
    if (left)
        place[0] = (char)('0' + number);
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
