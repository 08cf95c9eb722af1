/* What a program must know when a signal ends it: the files that are half written, and the files that are mapped.
 *
 * A library may not handle signals, so the program that does gives its arena a watch. Without one, inputs are copied
 * and not mapped, because a mapped file that someone truncates raises SIGBUS. */
#ifndef PATHPROF_BASE_WATCH_H
#define PATHPROF_BASE_WATCH_H

#include "base/text.h"

#include <signal.h>
#include <stdatomic.h>

typedef struct WatchedFile {
    const char *name; /* the path of a temporary file, or the printable name of a mapped one */
    Bytes mapping;    /* empty for a temporary file */
    struct WatchedFile *next, **link;
} WatchedFile;

/* A zeroed one is empty. */
struct Watch {
    atomic_bool is_locked;
    sigset_t mask_before_lock;
    WatchedFile *first;
};

/* Keeps other threads and this thread's signal handlers away from the list. A handler may call it too. Nothing may be
 * allocated under the lock. All four functions accept a null watch. */
void watch_lock(Watch *watch);
void watch_unlock(Watch *watch);

/* These need the lock. Removing a file that is not listed does nothing. */
void watch_add(Watch *watch, WatchedFile *file);
void watch_remove(Watch *watch, WatchedFile *file);

#endif
