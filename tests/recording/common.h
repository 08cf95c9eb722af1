/* Each program here states what tests/cli/record_exact.sh must find, in lines that start with a word and a colon:
 *   calls: FUNCTION=COUNT...   status: EXIT-STATUS (default 0)   flags: COMPILER-FLAG... */
#define _GNU_SOURCE 1
#include <stdlib.h>
#include <unistd.h>

#define KEEP __attribute__((noinline))
#define WORK __asm__ volatile("" ::: "memory")
#define REQUIRE(condition) ((condition) ? (void)0 : _exit(99))

/* Defines a function that only gets counted. */
#define MARK(name) \
    KEEP void name(void) \
    { \
        WORK; \
    }
