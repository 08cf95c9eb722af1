#ifndef PATHPROF_FILES_DUMP_H
#define PATHPROF_FILES_DUMP_H

#include "base/writer.h"
#include "model/program.h"
#include "packet/reader.h"

/* Shows every field of every packet with its byte offset, as far as the file can be read. A program, if there is one,
 * only lends its functions' names. */
bool dump_write(PacketReader *reader, Program *program, Writer *out, Error *error);

#endif
