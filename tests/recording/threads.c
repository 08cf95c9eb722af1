/* Threads that run together, follow each other, end in a destructor or pthread_exit, or outlive main.
 * calls: step=801000 worker=508 farewell=508 leave=508 lingerer=1 */
#include "common.h"

#include <pthread.h>
#include <semaphore.h>

static pthread_key_t key;
static sem_t done;

MARK(step)

KEEP void farewell(void *unused)
{
    WORK;
}

KEEP void leave(void *steps)
{
    if (!steps)
        pthread_exit(NULL);
}

void *worker(void *steps)
{
    pthread_setspecific(key, &key);
    for (long i = 0; i < (long)steps; i++)
        step();
    leave(steps);
    return NULL;
}

void *lingerer(void *unused)
{
    for (int i = 0; i < 1000; i++)
        step();
    sem_post(&done);
    pause();
    return NULL;
}

int main(void)
{
    pthread_t threads[8];
    pthread_key_create(&key, farewell);
    sem_init(&done, 0, 0);
    for (int i = 0; i < 8; i++)
        pthread_create(&threads[i], NULL, worker, (void *)100000);
    for (int i = 0; i < 8; i++)
        pthread_join(threads[i], NULL);
    for (int i = 0; i < 500; i++) {
        pthread_create(threads, NULL, worker, NULL);
        pthread_join(threads[0], NULL);
    }
    pthread_create(threads, NULL, lingerer, NULL);
    sem_wait(&done);
}
