/* Reads the llvmprof.out files of LLVM's own runtime into a profile. */
#ifndef PATHPROF_LEGACY_READER_H
#define PATHPROF_LEGACY_READER_H

#include "base/notes.h"
#include "model/profile.h"

/* Reads the inputs to their ends and closes them. `program` is null or from module_program_open(). With one, runs that
 * do not fit it are left out. Without one, only the runs of one program are used: that of the last run, unless the
 * options choose. `notes` gets the damage that was passed over. */
Profile *legacy_profile_read(Arena *arena, Program *program, const InputList *inputs, const ProfileOptions *options,
                             Notes *notes, Error *error);

#endif
