/* Finding a source file that a module mentions, and reading it as lines that are safe to show. */
#ifndef PATHPROF_REPORT_SOURCE_TEXT_H
#define PATHPROF_REPORT_SOURCE_TEXT_H

#include "base/notes.h"
#include "base/outfile.h"
#include "model/details.h"

typedef struct {
    VEC(const char *) folders; /* from --source-dir */
    const char *module_path;
    InputList *inputs; /* gains each file that is read, so that no output replaces it */
    Arena *arena;      /* holds those files, so it lasts as long as that list */
    Notes *notes;
    bool is_incidental; /* the text is only a nicety: it comes as it is, and its absence is not worth a note */
} SourceSearch;

typedef struct {
    const char *path; /* where it was found */
    bool has_changed; /* it is not the file that was compiled */
    TextList lines;   /* line 1 first: clean UTF-8 with tabs expanded and no line ends */
} SourceText;

/* Tries the given folders, then the recorded place, then the module's folder. In a folder it tries ever shorter tails
 * of the recorded path, down to the bare name. A file that has changed, or has fewer lines than `last_line`, the
 * highest that the program mentions, is the last resort, with a note. Returns null, with a note, if there is none. */
const SourceText *source_text_load(Arena *arena, const SourceSearch *search, SourceFile file, uint32_t last_line);

/* The same for each file that the table has a line of, by its place there. */
const SourceText **source_texts_load(Arena *arena, const SourceSearch *search, const LineTable *table);

/* By its ending. Links are followed first, so that a "main.c" which came with a module cannot stand for a private file.
 */
bool source_is_named_as_such(const char *path);

/* The file's recorded name, joined to its recorded folder. */
Text source_recorded_path(Arena *arena, SourceFile file);

/* Lines end in LF, CRLF or CR. A byte-order mark is dropped, and bytes that are not UTF-8 are read as Latin-1. */
TextList source_text_split(Arena *arena, Text contents);

#endif
