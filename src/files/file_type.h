/* Recognising a file by its first bytes. */
#ifndef PATHPROF_FILES_FILE_TYPE_H
#define PATHPROF_FILES_FILE_TYPE_H

#include "base/input.h"

typedef enum {
    FILE_BITCODE,
    FILE_PACKETS, /* llvmprof.out */
    FILE_PROFRAW, /* a raw, indexed or text profile from clang or rustc */
    FILE_EMPTY,
    FILE_TEXT_IR,
    FILE_MACHINE_CODE,
    FILE_GCOV,
    FILE_OTHER_COMPRESSION,
    FILE_ARCHIVE,
    FILE_OTHER_TEXT,
    FILE_UNKNOWN,
} FileType;

FileType file_type_of(Input *input);

/* An empty file has only its name to say that it should be a module. */
bool file_is_named_as_bitcode(const char *path);

/* Returns true for the first three types. Otherwise the error says what the file is and what to do next. */
bool file_type_require_usable(const Input *input, FileType type, Error *error);

#endif
