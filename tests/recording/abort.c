/* The runtime leaves errno and the allocator alone, and abort keeps the counts.
 * calls: main=1 step=1 malloc=0
 * status: 134 */
#include "common.h"

#include <errno.h>
#include <pathprof-record.h>

MARK(step)

void *malloc(size_t size)
{
    static _Alignas(16) char heap[1 << 16];
    static size_t used;
    used += size + -size % 16;
    return heap + sizeof heap - used;
}

int main(void)
{
    REQUIRE(errno == 0);
    errno = EDOM;
    REQUIRE(pathprof_record_write() == 0 && errno == EDOM);
    step();
    abort();
}
