/* Exceptions through calls and shared landing pads, a coroutine that moves between threads, and static objects.
 * calls: fail=60 middle=60 cleaned=31 caught=10 produced=10 main=1
 * flags: -std=c++20 */
#include "common.h"

#include <coroutine>
#include <pthread.h>

MARK(cleaned)
MARK(caught)
MARK(produced)

struct Guard {
    ~Guard()
    {
        cleaned();
    }
} lasting;

KEEP void fail(int i)
{
    if (i % 3 == 0)
        throw i;
}

KEEP void middle(int i)
{
    fail(i);
    WORK;
}

struct Task {
    struct promise_type {
        Task get_return_object()
        {
            return {std::coroutine_handle<promise_type>::from_promise(*this)};
        }
        std::suspend_always initial_suspend()
        {
            return {};
        }
        std::suspend_always final_suspend() noexcept
        {
            return {};
        }
        void return_void()
        {
        }
        void unhandled_exception()
        {
        }
    };
    std::coroutine_handle<> handle;
};

KEEP Task produce(int count)
{
    while (count--) {
        produced();
        co_await std::suspend_always{};
    }
}

int main()
{
    for (int i = 0; i < 30; i++)
        try {
            Guard guard;
            middle(1);
            middle(i);
        } catch (int) {
            caught();
        }
    Task task = produce(10);
    while (!task.handle.done()) {
        pthread_t thread;
        pthread_create(
            &thread, nullptr, [](void *task) -> void * { return static_cast<Task *>(task)->handle.resume(), task; },
            &task);
        pthread_join(thread, nullptr);
    }
    task.handle.destroy();
}
