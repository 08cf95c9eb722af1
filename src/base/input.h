/* A file or pipe, plain or gzip-compressed, read as a stream or whole. Offsets count inflated bytes. */
#ifndef PATHPROF_BASE_INPUT_H
#define PATHPROF_BASE_INPUT_H

#include "base/text.h"

#include <sys/stat.h>

/* The zero bytes that follow what input_read_whole() returns, so that word-wide loads need no test. */
enum { INPUT_PADDING = 32 };

/* Follows the name of a file that was cut short while it was open. */
#define INPUT_SHRANK_MESSAGE ": the file was truncated while it was being read; wait until it is written, and try again"

typedef struct Input Input;

/* Opens `path`, or standard input for "-", and reads its first bytes. A regular file then holds no descriptor until
 * more is read, so any number can be open. It lives in a child of `arena`, and any one thread may read it. */
Input *input_open(Arena *arena, const char *path, Error *error);

/* An input over a copy of the bytes. */
Input *input_from_memory(Arena *arena, const char *name, Bytes bytes);

/* Frees the buffers and the mapping before the arena would, on the thread that owns the arena. Only the name and the
 * identity stay usable. */
void input_close(Input *input);

/* The path, or "standard input". */
const char *input_name(const Input *input);

bool input_is_standard(const Input *input);

/* Of a regular file as it is stored; otherwise 0. */
uint64_t input_stored_size(const Input *input);

bool input_is_same_file(const Input *input, const struct stat *file);

/* Returns at least `size` unread bytes, valid until the next call. Fewer mean the end, or input_failure(). Memory
 * grows only as data arrives, so `size` may come from the file. */
Bytes input_peek(Input *input, size_t size);

/* Passes bytes that input_peek() has shown. */
void input_skip(Input *input, size_t size);

uint64_t input_offset(const Input *input);

/* Why the data ended early, or null. */
const Error *input_failure(const Input *input);

/* Gives all of an input that nothing was skipped in, and refuses more than `limit` bytes. A large file is mapped if the
 * arena has a watch, and otherwise copied. */
bool input_read_whole(Input *input, size_t limit, Bytes *bytes, Error *error);

#endif
