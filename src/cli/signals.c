#include "cli/signals.h"

#include "base/input.h"

#include <stdlib.h>
#include <unistd.h>

static Watch watch;

static void say(const char *string)
{
    if (write(STDERR_FILENO, string, strlen(string)) < 0)
        _exit(EXIT_FAILURE);
}

/* The lock is never given back, so no other thread makes a file while the process ends. */
static void end_process(int number, siginfo_t *cause, [[maybe_unused]] void *context)
{
    watch_lock(&watch);
    const WatchedFile *truncated = nullptr;
    for (const WatchedFile *file = watch.first; file; file = file->next) {
        if (!file->mapping.data)
            unlink(file->name);
        else if (number == SIGBUS && (uintptr_t)cause->si_addr - (uintptr_t)file->mapping.data < file->mapping.size)
            truncated = file;
    }
    if (truncated) {
        say("pathprof: ");
        say(truncated->name);
        say(INPUT_SHRANK_MESSAGE "\n");
        _exit(EXIT_FAILURE);
    }
    /* Dying of the signal itself tells a shell or make to stop too. It strikes as this handler returns. */
    signal(number, SIG_DFL);
    raise(number);
}

Watch *signals_install()
{
    /* These two then come back as write errors. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct sigaction action = {.sa_sigaction = end_process, .sa_flags = SA_SIGINFO};
    sigfillset(&action.sa_mask);
    sigaction(SIGBUS, &action, nullptr);
    static const int requests_to_end[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXCPU};
    for (size_t i = 0; i < sizeof requests_to_end / sizeof *requests_to_end; i++) {
        /* One that is ignored, as under nohup, stays so. */
        struct sigaction inherited;
        if (!sigaction(requests_to_end[i], nullptr, &inherited) && inherited.sa_handler != SIG_IGN)
            sigaction(requests_to_end[i], &action, nullptr);
    }
    return &watch;
}
