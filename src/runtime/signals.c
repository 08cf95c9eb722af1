/* Writes the counts before a signal ends the program. The runtime's handler stands in for the default action, and
 * instrumented code sees and sets it as SIG_DFL. */
#include "runtime/runtime.h"

typedef void Handler(int);

static const int caught_signals[] = {SIGABRT, SIGINT, SIGTERM};
static bool is_catching;

static void write_and_die(int number)
{
    /* A handler from elsewhere may pass the signal on to the one that it replaced, which it would not do to SIG_DFL. */
    struct sigaction action;
    if (sigaction(number, nullptr, &action) || action.sa_handler != write_and_die)
        return;
    pathprof_rt_write(RECORDED_RUN_INTERRUPTED);
    sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, nullptr);
    raise(number);
}

static void catch_if_default(int number)
{
    for (size_t i = 0; is_catching && i < sizeof caught_signals / sizeof *caught_signals; i++) {
        struct sigaction action;
        if (number == caught_signals[i] && !sigaction(number, nullptr, &action) && action.sa_handler == SIG_DFL)
            sigaction(number, &(struct sigaction){.sa_handler = write_and_die, .sa_flags = SA_RESTART}, nullptr);
    }
}

void pathprof_rt_catch_signals()
{
    is_catching = true;
    for (size_t i = 0; i < sizeof caught_signals / sizeof *caught_signals; i++)
        catch_if_default(caught_signals[i]);
}

static Handler *after_change(int number, Handler *old)
{
    catch_if_default(number);
    return old == write_and_die ? SIG_DFL : old;
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the names follow libc's */

RUNTIME_EXPORT int pathprof_rt_sigaction(int number, const struct sigaction *action, struct sigaction *old)
{
    const int result = sigaction(number, action, old);
    if (!result && old && old->sa_handler == write_and_die)
        *old = (struct sigaction){.sa_handler = SIG_DFL};
    if (!result && action)
        catch_if_default(number);
    return result;
}

RUNTIME_EXPORT Handler *pathprof_rt_signal(int number, Handler *handler)
{
    return after_change(number, signal(number, handler));
}

/* What signal() means to glibc in strict ISO C. */
RUNTIME_EXPORT Handler *pathprof_rt___sysv_signal(int number, Handler *handler)
{
    struct sigaction old;
    const struct sigaction action = {.sa_handler = handler, .sa_flags = (int)(SA_RESETHAND | SA_NODEFER)};
    return sigaction(number, &action, &old) ? SIG_ERR : after_change(number, old.sa_handler);
}

/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
