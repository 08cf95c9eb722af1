#include "runtime/runtime.h"

#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

/* Not a pthread mutex: sanitizers intercept those, and a forked child must be able to release it. */
enum { FREE, HELD, AWAITED };
static int lock;
static thread_local volatile bool holds_lock;

bool pathprof_rt_enter(Visit *visit)
{
    if (holds_lock)
        return false;
    visit->error_number = errno;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &visit->signals);
    holds_lock = true;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &visit->cancel_state);
    if (!__sync_bool_compare_and_swap(&lock, FREE, HELD))
        while (__atomic_exchange_n(&lock, AWAITED, __ATOMIC_ACQUIRE) != FREE)
            syscall(SYS_futex, &lock, FUTEX_WAIT_PRIVATE, AWAITED, nullptr);
    return true;
}

void pathprof_rt_leave(const Visit *visit)
{
    if (__atomic_exchange_n(&lock, FREE, __ATOMIC_RELEASE) == AWAITED)
        syscall(SYS_futex, &lock, FUTEX_WAKE_PRIVATE, 1);
    pthread_setcancelstate(visit->cancel_state, nullptr);
    holds_lock = false;
    pthread_sigmask(SIG_SETMASK, &visit->signals, nullptr);
    errno = visit->error_number;
}
