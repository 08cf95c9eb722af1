/* Prints a module as LLVM assembly: in the syntax of its Release.
 *
 * The text is printable ASCII. A module is refused if a type or constant is nested more than 1,000 deep, or if its text
 * would pass 16 MiB plus 1,024 times the size of the bitcode. */
#ifndef PATHPROF_BITCODE_PRINT_PRINTER_H
#define PATHPROF_BITCODE_PRINT_PRINTER_H

#include "base/parallel.h"
#include "base/writer.h"
#include "bitcode/body.h"

typedef struct IrPrinter IrPrinter;
typedef struct IrThread IrThread;

/* The function that is being printed. Its body has names and locations. */
typedef struct {
    const Body *body;
    Writer *out;
    Worker *worker;
    IrThread *thread;
} IrPlace;

/* Adds comments. Any of the calls may be null. They come from several threads at once, but one function's all come from
 * the same one, in order. Blocks and instructions are numbered as in the body. */
typedef struct {
    const void *context;
    void (*above_function)(const void *context, const IrPlace *place);
    void (*below_label)(const void *context, const IrPlace *place, uint32_t block);
    void (*below_block)(const void *context, const IrPlace *place, uint32_t block);
    /* Before the line ends; `width` is that of the line so far. */
    void (*after_instruction)(const void *context, const IrPlace *place, uint32_t instruction, size_t width);
} IrAnnotator;

typedef enum {
    IR_AS_LLVM, /* as LLVM prints a function alone, with metadata numbered afresh for each */
    IR_BRIEF,   /* without !dbg and other attachments, which say nothing when the nodes are not shown */
} IrDetail;

/* Returns null if the module is damaged. The printer uses the pool, so call it from the pool's own thread. */
IrPrinter *ir_printer_new(Arena *arena, Pool *pool, const Metadata *metadata, Error *error);

/* Writes everything, as llvm-dis does. `annotator` may be null. After a failure the printer is of no further use. */
bool ir_write_module(IrPrinter *printer, const IrAnnotator *annotator, Writer *out, Error *error);

/* Writes some functions, given by their places among the module's definitions, each after an empty line. */
bool ir_write_functions(IrPrinter *printer, const uint32_t *functions, size_t count, IrDetail detail,
                        const IrAnnotator *annotator, Writer *out, Error *error);

/* A function's text in pieces, for a caller that lays it out. */
typedef struct {
    const Body *body;   /* until the printer's next call */
    Text *labels;       /* of each block, as an operand */
    Text *instructions; /* each with its indent; a few kinds take several lines */
} IrPieces;

/* Prints as IR_BRIEF does. The texts go into `arena`. */
bool ir_print_pieces(IrPrinter *printer, uint32_t function, Arena *arena, IrPieces *pieces, Error *error);

/* For annotators: writes a block's name or number as an operand, such as %for.body or %12. */
void ir_put_label(const IrPlace *place, uint32_t block);

#endif
