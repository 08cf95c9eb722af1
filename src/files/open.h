/* Opening profiles with the reader that their contents call for. */
#ifndef PATHPROF_FILES_OPEN_H
#define PATHPROF_FILES_OPEN_H

#include "base/notes.h"
#include "model/profile.h"

/* Whether the runs to use are those of pathprof's own runtime. A module asks for LLVM's. */
bool profiles_are_recorded(const Program *module, const InputList *inputs);

/* Reads llvmprof.out files to their ends and closes them. `module` is null, or the program from a bitcode file. Unless
 * the options ask for a survey, having no usable run is an error, and runs that are left out get notes. */
Profile *profile_open(Arena *arena, Pool *pool, Program *module, const InputList *inputs, const ProfileOptions *options,
                      Notes *notes, Error *error);

#endif
