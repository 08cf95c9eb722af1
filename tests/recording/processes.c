/* Children that exit, _exit, quick_exit or exec, one from vfork, an exec that fails, and one that does not.
 * calls: main=1 spawn=4 before=10 in_child=4 outer=1 inner=1 in_both=2 after_failure=1
 * status: 7 */
#include "common.h"

#include <errno.h>
#include <sys/wait.h>

MARK(before)
MARK(in_child)
MARK(after_failure)

MARK(in_both)

KEEP int inner(void)
{
    const int child = fork();
    WORK;
    return child;
}

KEEP int outer(void)
{
    const int child = inner();
    in_both();
    return child;
}

KEEP void spawn(void (*end)(int))
{
    int status;
    if (fork()) {
        wait(&status);
        REQUIRE(WEXITSTATUS(status) == 3);
        return;
    }
    in_child();
    if (end)
        end(3);
    execle("/bin/sh", "sh", "-c", "exit $STATUS", (char *)NULL, (char *[]){"STATUS=3", NULL});
}

int main(void)
{
    for (int i = 0; i < 10; i++)
        before();
    spawn(exit);
    spawn(_exit);
    spawn(quick_exit);
    spawn(NULL);
    if (!outer())
        exit(0);
    wait(NULL);
    if (!vfork())
        _exit(0);
    wait(NULL);
    REQUIRE(execl("/no/such/program", "", (char *)NULL) == -1 && errno == ENOENT);
    after_failure();
    execlp("sh", "sh", "-c", "exit 7", (char *)NULL);
}
