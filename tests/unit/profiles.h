/* Opening programs and profiles in the unit tests. Each yields null, and sets the tests' error, on failure. */
#ifndef PATHPROF_TESTS_PROFILES_H
#define PATHPROF_TESTS_PROFILES_H

#include "../support/synthetic.h"
#include "files/open.h"
#include "legacy/module_program.h"
#include "model/counts.h"
#include "packet/packet.h"
#include "suites.h"

/* What a memory writer holds. */
Input *input_of_writer(const Writer *writer);

/* `path` is from the top of the source tree. */
Input *input_of_file(const char *path);

Program *program_of_input(Input *input);
Program *program_of_graph(Graph *graph);

Profile *profile_of_input(Program *program, Input *input);

/* One run, whose data is these words. */
Profile *profile_of_words(Program *program, const uint32_t *words, size_t count);
#define PROFILE_OF(program, ...) \
    profile_of_words(program, (const uint32_t[]){__VA_ARGS__}, COUNT_OF(((const uint32_t[]){__VA_ARGS__})))

#endif
