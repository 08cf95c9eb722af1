/* What the reader of a file format gives the model, so that it can load a program piece by piece. */
#ifndef PATHPROF_MODEL_SOURCE_H
#define PATHPROF_MODEL_SOURCE_H

#include "model/call_sites.h"
#include "model/code.h"
#include "model/numbering.h"

typedef struct Program Program;

/* Details come with graphs. */
typedef enum { LOAD_GRAPHS, LOAD_DETAILS } LoadDepth;

/* The reader keeps its own state in the program's `reader`. */
typedef struct {
    /* Sets the function's graph unless it has one, and its details if those are asked for, in the worker's arena. It
     * may set the numberings too. Threads call it for different functions at once. */
    bool (*load)(Program *program, uint32_t function, LoadDepth depth, Worker *worker, Error *error);
    /* How many bits that has to decode, which decides whether threads are worth starting. */
    uint64_t (*size_of)(const Program *program, uint32_t function);
    /* Optional. Called on one thread before details are loaded. */
    bool (*prepare_details)(Program *program, Error *error);
    /* The file behind a key that `load` put in a place. `reader` is the program's. */
    SourceFile (*find_file)(void *reader, uint32_t key);
    /* Optional. Numbers a graph otherwise than numbering_new() does. */
    Numbering *(*number)(Arena *arena, const Graph *graph, bool is_early, Arena *scratch);
    /* Needed only where a profile lacks entry counts. Returns the calls by function: of those in
     * `only`, or of all if that is null, which alone tells whose address is taken. They are loaded and numbered. */
    const FunctionCalls *(*find_calls)(Program *program, const IndexList *only, bool is_early, Error *error);
    /* Optional, where the source holds the code. */
    bool (*write_code)(Program *program, const CodeRequest *request, Writer *out, Error *error);
} ProgramSource;

#endif
