#include "base/watch.h"

#include <assert.h>
#include <pthread.h>

/* A signal handler cannot wait on a mutex. Spinning is cheap, since the lock is held for one system call at most. */
void watch_lock(Watch *watch)
{
    if (!watch)
        return;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    while (atomic_exchange(&watch->is_locked, true))
        continue;
    watch->mask_before_lock = before;
}

void watch_unlock(Watch *watch)
{
    if (!watch)
        return;
    const sigset_t before = watch->mask_before_lock;
    atomic_store(&watch->is_locked, false);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
}

void watch_add(Watch *watch, WatchedFile *file)
{
    if (!watch)
        return;
    assert(watch->is_locked && !file->link);
    file->link = &watch->first;
    file->next = watch->first;
    if (file->next)
        file->next->link = &file->next;
    watch->first = file;
}

void watch_remove(Watch *watch, WatchedFile *file)
{
    if (!watch || !file->link)
        return;
    assert(watch->is_locked);
    *file->link = file->next;
    if (file->next)
        file->next->link = file->link;
    file->link = nullptr;
}
