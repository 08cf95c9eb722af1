/* Text that stays text in Markdown and LaTeX. */
#ifndef PATHPROF_OUTPUT_MARKUP_H
#define PATHPROF_OUTPUT_MARKUP_H

#include "base/writer.h"

/* Both take text from text_clean(). */
void put_markdown(Writer *out, Text clean);
void put_latex(Writer *out, Text clean);

#endif
