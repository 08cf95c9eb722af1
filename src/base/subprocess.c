#include "base/subprocess.h"

#include "base/vec.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only some systems declare it */

enum { CHUNK = 1 << 14 };

/* Everything that must be given back, even if memory runs out. */
typedef struct {
    FILE *input; /* a file, so that neither side can block the other */
    int pipe_ends[2];
    pid_t id;
} Child;

static void release(void *resource)
{
    const Child *child = resource;
    if (child->id > 0) {
        kill(child->id, SIGKILL);
        while (waitpid(child->id, nullptr, 0) < 0 && errno == EINTR)
            continue;
    }
    if (child->input)
        fclose(child->input);
    for (size_t i = 0; i < COUNT_OF(child->pipe_ends); i++)
        if (child->pipe_ends[i] >= 0)
            close(child->pipe_ends[i]);
}

static bool prepare(Child *child, Text input)
{
    child->input = tmpfile();
    return child->input && (!input.length || fwrite(input.data, input.length, 1, child->input) == 1) &&
           !fseek(child->input, 0, SEEK_SET) && !pipe(child->pipe_ends) &&
           !fcntl(child->pipe_ends[0], F_SETFD, FD_CLOEXEC) && !fcntl(child->pipe_ends[1], F_SETFD, FD_CLOEXEC);
}

static bool start(Child *child, const Subprocess *process)
{
    posix_spawn_file_actions_t actions;
    if (posix_spawn_file_actions_init(&actions))
        return false;
    posix_spawn_file_actions_adddup2(&actions, fileno(child->input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, child->pipe_ends[1], STDOUT_FILENO);
    if (process->keeps_errors)
        posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    else
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t id;
    if (!posix_spawnp(&id, process->arguments[0], &actions, nullptr, (char *const *)process->arguments, environ))
        child->id = id;
    posix_spawn_file_actions_destroy(&actions);
    close(child->pipe_ends[1]);
    child->pipe_ends[1] = -1;
    return child->id > 0;
}

static int64_t now_in_milliseconds()
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static SubprocessOutcome collect(int descriptor, const Subprocess *process, Writer *out)
{
    const int64_t deadline = now_in_milliseconds() + process->milliseconds;
    for (size_t room = process->most_output; room;) {
        const int64_t left = deadline - now_in_milliseconds();
        const int ready = left > 0 ? poll(&(struct pollfd){.fd = descriptor, .events = POLLIN}, 1, (int)left) : 0;
        const ssize_t got = ready > 0 ? read(descriptor, writer_reserve(out, CHUNK), MIN(room, CHUNK)) : -1;
        if (!got)
            return SUBPROCESS_ENDED;
        if (got > 0) {
            out->length += (size_t)got;
            room -= (size_t)got;
        } else if (!ready || errno != EINTR) {
            break;
        }
    }
    return SUBPROCESS_STOPPED;
}

SubprocessOutcome subprocess_run(const Subprocess *process, Writer *out)
{
    Arena *scratch = arena_new(out->arena);
    Child *child = NEW(scratch, Child);
    *child = (Child){.pipe_ends = {-1, -1}};
    arena_defer(scratch, release, child);
    const SubprocessOutcome outcome = prepare(child, process->input) && start(child, process)
                                          ? collect(child->pipe_ends[0], process, out)
                                          : SUBPROCESS_NOT_STARTED;
    arena_free(scratch);
    return outcome;
}
