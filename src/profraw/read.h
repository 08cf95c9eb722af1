/* Reading raw, indexed and text profiles. */
#ifndef PATHPROF_PROFRAW_READ_H
#define PATHPROF_PROFRAW_READ_H

#include "base/input.h"
#include "profraw/model.h"

/* Whether the input starts like a profile of LLVM 3.5 or later, even of a kind that instr_read() refuses by name. */
bool instr_recognises(Input *input);

/* One stretch of a file. */
typedef struct {
    uint64_t offset, size;
    const char *what;
    uint64_t number; /* what a header word holds */
    bool is_word;
    uint32_t record; /* the function that it describes, or NONE */
} InstrPiece;

typedef VEC(InstrPiece) InstrOutline;

/* Reads a whole file into `arena`, and its names into `names`. The profile may point into the input, so it lasts only
 * until that is closed. `outline` may be NULL. After a failure, it and the profile hold what came before. */
bool instr_read(Arena *arena, InstrNames *names, Input *input, InstrProfile *profile, InstrOutline *outline,
                Error *error);

#endif
