/* Compression for output. */
#ifndef PATHPROF_OUTPUT_GZIP_H
#define PATHPROF_OUTPUT_GZIP_H

#include "base/text.h"

/* One gzip member with no name and no time, so that equal contents give equal bytes. */
Bytes gzip_compress(Arena *arena, Text contents);

#endif
