/* 64 threads in the same functions: each searches part of a chess puzzle and fills a tree. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 64, SIDE = 9, KEYS = 15000 };

typedef struct Node {
    struct Node *children[2];
    unsigned key;
} Node;

typedef struct {
    pthread_t thread;
    unsigned seed;
    long result;
    Node nodes[KEYS];
} Job;

static int is_safe(const int *columns, int row, int column)
{
    for (int other = 0; other < row; other++)
        if (columns[other] == column || abs(columns[other] - column) == row - other)
            return 0;
    return 1;
}

static long place_queens(int *columns, int row)
{
    long solutions = row == SIDE;
    for (int column = 0; row < SIDE && column < SIDE; column++)
        if (is_safe(columns, row, column)) {
            columns[row] = column;
            solutions += place_queens(columns, row + 1);
        }
    return solutions;
}

static int height(const Node *node)
{
    if (!node)
        return 0;
    const int left = height(node->children[0]), right = height(node->children[1]);
    return 1 + (left > right ? left : right);
}

static void *work(void *argument)
{
    Job *job = argument;
    Node *root = NULL;
    for (Node *node = job->nodes; node < job->nodes + KEYS; node++) {
        node->key = job->seed = job->seed * 1103515245 + 12345;
        Node **place = &root;
        while (*place)
            place = &(*place)->children[node->key > (*place)->key];
        *place = node;
    }
    int columns[SIDE];
    job->result = place_queens(columns, 0) + height(root);
    return NULL;
}

int main(void)
{
    static Job jobs[THREADS];
    for (unsigned i = 0; i < THREADS; i++) {
        jobs[i].seed = i;
        pthread_create(&jobs[i].thread, NULL, work, &jobs[i]);
    }
    long sum = 0;
    for (unsigned i = 0; i < THREADS; i++) {
        pthread_join(jobs[i].thread, NULL);
        sum += jobs[i].result;
    }
    printf("%ld\n", sum);
    return 0;
}
