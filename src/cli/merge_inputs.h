/* The files that merge is given: by name, in folders, with weights and in lists. */
#ifndef PATHPROF_CLI_MERGE_INPUTS_H
#define PATHPROF_CLI_MERGE_INPUTS_H

#include "cli/verb.h"
#include "files/file_type.h"

typedef struct {
    const char *path;
    uint64_t weight;
    bool from_folder;
    Input *input;         /* null until it is opened */
    const Error *failure; /* why it could not be; or null */
    FileType type;
} MergeInput;

typedef VEC(MergeInput) MergeInputs;

/* In llvm-profdata's order: operands, then -weighted-input, then -input-files. A folder's files come sorted by name. */
bool merge_inputs_gather(Invocation *call, MergeInputs *inputs);

/* Opens the file, if that has not been done, and finds its type. Opening each only when its turn comes saves memory. */
bool merge_input_open(Invocation *call, MergeInput *input);

/* Call it before each input's turn. Every so often it opens the files that come next, on several threads, because with
 * small files the system calls are most of the work. A file that fails is left for merge_input_open() to report. */
bool merge_inputs_open_ahead(Invocation *call, MergeInputs *inputs, size_t next);

/* Whether an open file merely lay in a folder of profiles, and neither is one nor is named like one. */
bool merge_input_is_stray(const MergeInput *input);

#endif
