/* Reading raw, indexed and text profiles. */
#ifndef PATHPROF_PROFRAW_READ_H
#define PATHPROF_PROFRAW_READ_H

#include "base/input.h"
#include "profraw/model.h"

/* Whether the input starts like a profile of LLVM 3.5 or later, even of a kind that profraw_read() refuses by name. */
bool profraw_recognises(Input *input);

/* One stretch of a file. */
typedef struct {
    uint64_t offset, size;
    const char *what;
    uint64_t number; /* what a header word holds */
    bool is_word;
    uint32_t record; /* the function that it describes, or NONE */
} ProfrawPiece;

typedef VEC(ProfrawPiece) ProfrawOutline;

/* Reads a whole file into `arena`, and its names into `names`. The profile may point into the input, so it lasts only
 * until that is closed. `outline` may be null. After a failure, it and the profile hold what came before. */
bool profraw_read(Arena *arena, ProfrawNames *names, Input *input, ProfrawProfile *profile, ProfrawOutline *outline,
                  Error *error);

#endif
