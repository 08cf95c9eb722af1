/* The numbers that end the names of a function's values, read without the names. */
#ifndef PATHPROF_BITCODE_NAME_NUMBERS_H
#define PATHPROF_BITCODE_NAME_NUMBERS_H

#include "bitcode/body.h"

/* Goes through a symbol table for as long as its entries name values in 6-bit characters, as nearly all do. Appends
 * those that end in a number to the body's list. */
void name_numbers_read(Body *body, BitBlock *symbols);

#endif
