/* Text that stays text in Markdown. */
#ifndef PATHPROF_OUTPUT_MARKDOWN_H
#define PATHPROF_OUTPUT_MARKDOWN_H

#include "base/writer.h"

/* Takes text from text_clean(). */
void put_markdown(Writer *out, Text clean);

#endif
