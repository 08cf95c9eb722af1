/* The numbers that end the names of a function's values, read without the rest of the names. */
#ifndef PATHPROF_BITCODE_NAME_ENDINGS_H
#define PATHPROF_BITCODE_NAME_ENDINGS_H

#include "bitcode/body.h"

/* Goes through a symbol table for as long as its entries name values in 6-bit characters, as nearly all do. Appends
 * their endings to the body's list. */
void name_endings_read(Body *body, BitBlock *symbols);

/* 0 if the name does not end in a number. */
uint32_t name_ending_number(NameEnding ending);

#endif
