/* Tuning the process's allocator, which is the command's business and not the library's. */
#ifndef PATHPROF_CLI_ALLOCATOR_H
#define PATHPROF_CLI_ALLOCATOR_H

#include <stdint.h>

/* Prepares for work on a module of this many bytes. Call it before any thread starts. */
void allocator_expect(uint64_t module_size);

#endif
