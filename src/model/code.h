/* A program's code as text, with room for comments. Only some sources have it. */
#ifndef PATHPROF_MODEL_CODE_H
#define PATHPROF_MODEL_CODE_H

#include "base/parallel.h"
#include "base/writer.h"
#include "model/details.h"

/* The function that is being printed. Blocks are numbered as in its graph. */
typedef struct CodePlace {
    uint32_t function;
    Writer *out;
    Worker *worker;
    /* Writes a block's name or number as the code refers to it, such as %for.body or %12. */
    void (*put_label)(const struct CodePlace *place, uint32_t block);
    /* Its bare name, which may be empty. */
    Text (*block_name)(const struct CodePlace *place, uint32_t block);
    const void *printer; /* the source's own */
} CodePlace;

/* Adds comments. Any of the calls may be null. They come from several threads at once, but one function's all come from
 * the same one, in order. A block of NONE is one that instrumenting added. */
typedef struct {
    const void *context;
    void (*above_function)(const void *context, const CodePlace *place);
    void (*below_label)(const void *context, const CodePlace *place, uint32_t block);
    void (*below_block)(const void *context, const CodePlace *place, uint32_t block);
    /* Before the end of an instruction that starts another source line. `width` is that of its text so far. */
    void (*at_new_line)(const void *context, const CodePlace *place, Text file, uint32_t line, size_t width);
} CodeAnnotator;

/* One block's code, without debug information. */
typedef struct {
    Text label;
    TextList lines;
} BlockCode;

typedef struct {
    bool is_whole;             /* the whole program, and not just the functions */
    const uint32_t *functions; /* each comes after an empty line */
    size_t count;
    bool is_brief;                  /* leave out references to what only the whole program shows */
    const CodeAnnotator *annotator; /* or null; with one, the functions' graphs must be loaded */
    /* If not null, nothing is written: this gets, for each of `functions`, the code of every block of its graph. */
    const BlockCode **blocks;
} CodeRequest;

#endif
