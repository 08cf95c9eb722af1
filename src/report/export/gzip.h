#ifndef PATHPROF_REPORT_EXPORT_GZIP_H
#define PATHPROF_REPORT_EXPORT_GZIP_H

#include "base/writer.h"

/* Writes `contents` as one gzip member with no name and no time, so that equal contents give equal bytes. */
void put_gzip(Writer *out, Text contents);

#endif
