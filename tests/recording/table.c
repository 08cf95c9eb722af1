/* A function with 2^70 paths, of which threads take thousands, so that its tables grow and it needs a cut.
 * calls: wide=20000 hit=700000 */
#include "common.h"

#include <pthread.h>

MARK(hit)

#define ONE(bit) \
    if (bits >> (bit) % 12 & 1) \
        hit();
#define FIVE(bit) ONE(bit) ONE(bit + 1) ONE(bit + 2) ONE(bit + 3) ONE(bit + 4)
#define TEN(bit) FIVE(bit) FIVE(bit + 5)

KEEP void wide(volatile unsigned bits)
{
    TEN(0) TEN(10) TEN(20) TEN(30) TEN(40) TEN(50) TEN(60)
}

static void *work(void *unused)
{
    for (unsigned i = 0; i < 2500; i++) {
        wide(i);
        wide(~i);
    }
    return NULL;
}

int main(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < 4; i++)
        pthread_join(threads[i], NULL);
}
