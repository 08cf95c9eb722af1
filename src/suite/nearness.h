/* Which modules lie nearest to a profile, by folder and then by name. doc/suites.md gives the rules. */
#ifndef PATHPROF_SUITE_NEARNESS_H
#define PATHPROF_SUITE_NEARNESS_H

#include "base/sort.h"
#include "base/writer.h"
#include "suite/suite_files.h"

#include <ctype.h>

static inline bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character & 0x80;
}

/* Gives the modules out in ranks of equally near ones, widening by one folder only when it must. Start it zeroed but
 * for the first four fields. */
typedef struct {
    Arena *arena;
    const SuiteFileList *modules;
    Text profile, program_name;
    size_t folder_length, first, end; /* of the folder reached so far, and the modules under it */
    Keyed *ring;                      /* those that the last widening added, nearest first */
    size_t ring_size, given;
    bool has_started;
} Nearness;

/* Returns the next rank's size and its modules, smallest file first; 0 when there are no more. */
size_t nearness_next(Nearness *nearness, const Keyed **rank);

typedef enum { STEM_DIFFERS, STEM_BUT_FOR_KIND, STEM_EXACT } StemMatch;

/* Whether the profile's path or its program's name has all of the module's name, less ".bc". An instrumented module's
 * name may have one more ending, as NAME.edge.bc has. */
StemMatch nearness_match_stem(const Nearness *nearness, const SuiteFile *module, bool is_instrumented);

/* Every word in the modules' paths. */
TextSet nearness_list_words(Arena *arena, const SuiteFileList *modules);

/* Writes a program's name with "?" for each word that is not among those. Names with equal hints give equal ranks. */
void nearness_put_hint(Writer *out, const TextSet *words, Text name);

#endif
