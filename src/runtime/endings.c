/* The functions that end a process without running its destructors. Instrumented code calls these in their place. If
 * one fails and the program goes on, later counts make another run. */
#include "runtime/runtime.h"

#include <alloca.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

[[noreturn]] RUNTIME_EXPORT void pathprof_rt__exit(int status)
{
    pathprof_rt_write(0);
    _exit(status);
}

[[noreturn]] RUNTIME_EXPORT void pathprof_rt__Exit(int status)
{
    pathprof_rt__exit(status);
}

RUNTIME_EXPORT int pathprof_rt_daemon(int keeps_folder, int keeps_files)
{
    pathprof_rt_write(0);
    return daemon(keeps_folder, keeps_files);
}

RUNTIME_EXPORT int pathprof_rt_execve(const char *path, char *const arguments[], char *const environment[])
{
    pathprof_rt_write(0);
    return execve(path, arguments, environment);
}

RUNTIME_EXPORT int pathprof_rt_execvpe(const char *name, char *const arguments[], char *const environment[])
{
    pathprof_rt_write(0);
    return execvpe(name, arguments, environment);
}

RUNTIME_EXPORT int pathprof_rt_fexecve(int file, char *const arguments[], char *const environment[])
{
    pathprof_rt_write(0);
    return fexecve(file, arguments, environment);
}

RUNTIME_EXPORT int pathprof_rt_execveat(int folder, const char *path, char *const arguments[],
                                        char *const environment[], int flags)
{
    pathprof_rt_write(0);
    return (int)syscall(SYS_execveat, folder, path, arguments, environment, flags);
}

RUNTIME_EXPORT int pathprof_rt_execv(const char *path, char *const arguments[])
{
    return pathprof_rt_execve(path, arguments, environ);
}

RUNTIME_EXPORT int pathprof_rt_execvp(const char *name, char *const arguments[])
{
    return pathprof_rt_execvpe(name, arguments, environ);
}

typedef enum { LIST_PLAIN, LIST_SEARCHED, LIST_WITH_ENVIRONMENT } ListKind;

static int execute_list(ListKind kind, const char *name, char *first, va_list rest)
{
    va_list counted;
    va_copy(counted, rest);
    size_t count = 1;
    for (const char *argument = first; argument; argument = va_arg(counted, char *))
        count++;
    va_end(counted);

    char **arguments = alloca(count * sizeof *arguments);
    arguments[0] = first;
    for (size_t i = 1; i < count; i++)
        arguments[i] = va_arg(rest, char *);
    if (kind == LIST_SEARCHED)
        return pathprof_rt_execvp(name, arguments);
    return pathprof_rt_execve(name, arguments, kind == LIST_PLAIN ? environ : va_arg(rest, char **));
}

#define DEFINE_LIST_FORM(function, kind) \
    RUNTIME_EXPORT int function(const char *name, char *first, ...) \
    { \
        va_list rest; \
        va_start(rest, first); \
        const int result = execute_list(kind, name, first, rest); \
        va_end(rest); \
        return result; \
    }

DEFINE_LIST_FORM(pathprof_rt_execl, LIST_PLAIN)
DEFINE_LIST_FORM(pathprof_rt_execlp, LIST_SEARCHED)
DEFINE_LIST_FORM(pathprof_rt_execle, LIST_WITH_ENVIRONMENT)
