/* The output of llvm-prof 2.9 to 3.3, with its rounded numbers, for scripts that read it. */
#ifndef PATHPROF_REPORT_LISTING_LLVM_PROF_H
#define PATHPROF_REPORT_LISTING_LLVM_PROF_H

#include "base/notes.h"
#include "model/profile.h"

typedef enum { LLVM_PROF_NO_CODE, LLVM_PROF_HOT_CODE, LLVM_PROF_ALL_CODE } LlvmProfCode;

/* The profile must have a program, and runs of this kind. Counts that the layout cannot qualify get a note. */
bool llvm_prof_write(Profile *profile, Kind kind, LlvmProfCode code, Writer *out, Notes *notes, Error *error);

#endif
