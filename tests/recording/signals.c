/* The program sees default actions, handles a signal, restores the default, and is ended by it in a loop.
 * calls: main=1 on_signal=1 spin=1 step=100
 * status: 143 */
#include "common.h"

#include <signal.h>
#include <time.h>

MARK(step)

KEEP void on_signal(int number)
{
    signal(number, SIG_DFL);
}

KEEP void spin(void)
{
    for (;;)
        WORK;
}

int main(void)
{
    struct sigaction old;
    REQUIRE(!sigaction(SIGABRT, NULL, &old) && old.sa_handler == SIG_DFL);
    REQUIRE(signal(SIGTERM, on_signal) == SIG_DFL);
    raise(SIGTERM);
    for (int i = 0; i < 100; i++)
        step();
    timer_t timer;
    timer_create(CLOCK_PROCESS_CPUTIME_ID, &(struct sigevent){.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGTERM},
                 &timer);
    timer_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 20000000}, NULL);
    spin();
}
