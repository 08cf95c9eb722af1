/* The words of the text format. */
#ifndef PATHPROF_PROFRAW_TEXT_FORMAT_H
#define PATHPROF_PROFRAW_TEXT_FORMAT_H

#include "profraw/model.h"

/* Stands for a call target or virtual table that the profile has no name for. */
#define TEXT_UNKNOWN_TARGET "** External Symbol **"

typedef struct {
    const char *word;
    unsigned sets, clears; /* ProfrawFlag bits */
    const char *comment;   /* what LLVM writes above it, which scripts may count on; null if it is only read */
} TextFlag;

/* In the order of writing, ending with a zeroed one. */
extern const TextFlag text_flags[];

#endif
