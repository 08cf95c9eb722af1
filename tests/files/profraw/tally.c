/* The program behind the profiles in this folder: loops, a switch, short-circuit
 * conditions, an indirect call, a copy of varying size, and a function that never runs. */
#include <stdlib.h>
#include <string.h>

static int twice(int n)
{
    return 2 * n;
}

static int square(int n)
{
    return n * n;
}

int never(int n)
{
    return n > 0 ? n : -n;
}

int (*steps[2])(int) = {twice, square};
char source[64], copy[64];

int between(int n, int low, int high)
{
    return n >= low && n <= high;
}

int classify(int n)
{
    int score = 0;
    for (int i = 0; i < n; i++) {
        switch (i % 4) {
        case 0:
            score += 1;
            break;
        case 1:
            if (i > 4 && (n < 50 || score == 3))
                score += 2;
            break;
        default:
            continue;
        }
    }
    return score;
}

int main(int argc, char **argv)
{
    int rounds = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 10;
    int total = 0;
    for (int i = 0; i < rounds; i++) {
        total += steps[i % 3 == 0](i) + classify(i) + between(i, 2, 5);
        memcpy(copy, source, (size_t)(i % 5));
    }
    if (total < 0 || rounds < 0)
        return never(total);
    return 0;
}
