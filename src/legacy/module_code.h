/* A module's IR, as the model asks for a program's code. */
#ifndef PATHPROF_LEGACY_MODULE_CODE_H
#define PATHPROF_LEGACY_MODULE_CODE_H

#include "bitcode/metadata.h"
#include "model/program.h"

bool module_code_write(const Program *program, const Metadata *metadata, const CodeRequest *request, Writer *out,
                       Error *error);

#endif
