#include "cli/allocator.h"

#include <stdlib.h>
#include <sys/mman.h>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

enum { LARGE_MODULE = 256 << 10, HUGE_PAGE = 2 << 20, RESERVE = 30 << 20 };

/* A quarter of a large report's time would go on faulting in small pages. So all threads use one heap, which keeps
 * what is freed, and whose next stretch is asked to be in huge pages. */
void allocator_expect(uint64_t module_size)
{
    if (module_size < LARGE_MODULE)
        return;
    mallopt(M_ARENA_MAX, 1);
    mallopt(M_MMAP_THRESHOLD, RESERVE + HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 4 * RESERVE);
    char *volatile stretch = malloc(RESERVE);
    if (!stretch)
        return;
    const size_t lead = -(uintptr_t)stretch % HUGE_PAGE;
    madvise(stretch + lead, RESERVE - HUGE_PAGE, MADV_HUGEPAGE);
    /* The small pages before the first huge one stay allocated, so that they are never touched. */
    static void *volatile lead_pages;
    lead_pages = realloc(stretch, lead + 1);
    (void)lead_pages;
}
#else
void allocator_expect([[maybe_unused]] uint64_t module_size)
{
}
#endif
