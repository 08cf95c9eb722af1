/* Text that stays text in LaTeX, and that pdflatex can set with its standard fonts. Widths are estimates that err on
 * the wide side, in hundredths of an em of Computer Modern. All of these take text from text_clean(). */
#ifndef PATHPROF_OUTPUT_LATEX_H
#define PATHPROF_OUTPUT_LATEX_H

#include "base/writer.h"

/* For running text. A line may break within a long word, such as a file's path. */
void put_latex(Writer *out, Text clean);

/* A line may break within any word that is wider than `widest_word`. */
void put_latex_within(Writer *out, Text clean, size_t widest_word);

typedef struct {
    size_t whole, widest_word;
} LatexWidth;

LatexWidth latex_measure(Text clean);

#endif
