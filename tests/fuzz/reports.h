/* What the fuzz targets for llvmprof.out and for bitcode do with whatever they manage to read. */
#ifndef PATHPROF_TESTS_FUZZ_REPORTS_H
#define PATHPROF_TESTS_FUZZ_REPORTS_H

#include "legacy/module_program.h"
#include "model/profile.h"
#include "packet/packet.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Reads the bytes as a profile, and makes the report and every table for each kind in it. */
void exercise_reports(Arena *arena, Program *program, Bytes bytes, const ProfileOptions *options);

#endif
