/* Just enough of a bitstream writer for the tests. It uses no abbreviations. */
#ifndef PATHPROF_TESTS_BITCODE_WRITER_H
#define PATHPROF_TESTS_BITCODE_WRITER_H

#include "base/vec.h"
#include "base/writer.h"
#include "bitcode/codes.h"

typedef struct {
    Writer bytes;
    uint64_t pending;
    unsigned pending_bits;
} BitWriter;

/* With the magic number written. */
BitWriter bit_writer_new(Arena *arena);

/* Returns what end_block() takes. */
size_t enter_block(BitWriter *writer, unsigned id);
void end_block(BitWriter *writer, size_t start);

/* The first field is the code. */
void put_record(BitWriter *writer, const uint64_t *fields, size_t count);
#define RECORD(writer, ...) \
    put_record(writer, (const uint64_t[]){__VA_ARGS__}, COUNT_OF(((const uint64_t[]){__VA_ARGS__})))

/* A record of characters, after one more operand unless `first` is NONE. */
void put_text_record(BitWriter *writer, unsigned code, uint32_t first, Text text);

#endif
