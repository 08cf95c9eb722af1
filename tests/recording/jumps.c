/* longjmp, computed goto, asm goto, tail calls too deep for the stack, an ifunc, and exit from a recursion.
 * calls: attempt=30 middle=30 landed=10 passed=20 up=40 down=20 even=5000001 odd=5000000 chosen=1 dive=6 main=1
 * calls: first=1 last=1 at_exit=1 fell=3 */
#include "common.h"

#include <setjmp.h>

static jmp_buf back;
volatile int limit = 60;

MARK(landed)
MARK(passed)
MARK(up)
MARK(down)
MARK(fell)
MARK(at_exit)
MARK(chosen)
__attribute__((constructor(101))) MARK(first) __attribute__((destructor(101))) MARK(last)

    static void (*resolve(void))(void)
{
    return chosen;
}
void resolved(void) __attribute__((ifunc("resolve")));

KEEP void middle(int i)
{
    if (i % 3 == 0)
        longjmp(back, 1);
}

KEEP void attempt(int i)
{
    if (i & 1)
        WORK;
    if (setjmp(back)) {
        landed();
        return;
    }
    middle(i);
    passed();
}

KEEP void interpret(void)
{
    static void *const next[] = {&&a, &&a, &&b, &&end};
    int i = 0;
a:
    up();
    i++;
    goto *next[i < limit ? i % 3 : 3];
b:
    down();
    i++;
    goto *next[i < limit ? i % 3 : 3];
end:
    for (i = 0; i < limit / 20; i++) {
        __asm__ goto("" :: ::skip);
        fell();
    skip:;
    }
}

int odd(long n);

KEEP int even(long n)
{
    WORK;
    if (!n)
        return 0;
    __attribute__((musttail)) return odd(n - 1);
}

KEEP int odd(long n)
{
    WORK;
    if (!n)
        return 1;
#ifndef __OPTIMIZE__
    __attribute__((musttail))
#endif
    return even(n - 1);
}

KEEP void dive(int n)
{
    if (!n)
        exit(0);
    if (n > 0)
        dive(n - 1);
    WORK;
}

int main(void)
{
    atexit(at_exit);
    for (int i = 0; i < 30; i++)
        attempt(i);
    interpret();
    resolved();
    REQUIRE(even(10000000L + limit - 60) == 0);
    dive(limit - 55);
    return 1;
}
