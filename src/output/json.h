/* JSON strings, for writers that stream their output. */
#ifndef PATHPROF_OUTPUT_JSON_H
#define PATHPROF_OUTPUT_JSON_H

#include "base/writer.h"

/* Writes text from text_clean() as a JSON string, quotes included. */
void put_json_string(Writer *out, Text clean);

#endif
