/* The files under a suite's output folder. */
#ifndef PATHPROF_SUITE_SUITE_OUTPUT_H
#define PATHPROF_SUITE_SUITE_OUTPUT_H

#include "base/outfile.h"
#include "suite/suite.h"

bool suite_make_out_dir(Arena *arena, const Suite *suite, Error *error);

/* Opens OUT_DIR/STEM.ENDING, making the folders on the way. */
OutFile *suite_open_output(Arena *arena, const Suite *suite, Text stem, const char *ending, Error *error);

#endif
