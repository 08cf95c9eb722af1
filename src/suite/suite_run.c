#include "suite/suite_run.h"

#include "suite/counterparts.h"
#include "suite/repeats.h"
#include "suite/suite_output.h"
#include "suite/suite_pages.h"
#include "suite/suite_rows.h"

#include <assert.h>
#include <stdatomic.h>

/* Profiles of one folder go to one thread, this many at a time, so that they share open modules. */
enum { TASKS_IN_A_JOB = 4 };

/* Unless the suite is a comparison, a task has only an old profile. */
typedef struct {
    const Counterparts *tasks;
    size_t count;
    SuiteRows rows;
} Job;

typedef struct {
    const Suite *suite;
    VEC(Job) jobs;
    Pairer **pairers; /* of each worker, one for each side; null until it has a job */
    size_t total;
    atomic_size_t done;
} Progress;

static bool run_job(void *context, size_t item, Worker *worker, Error *)
{
    Progress *progress = context;
    const Suite *suite = progress->suite;
    Job *job = &progress->jobs.items[item];
    Pairer **pairers = &progress->pairers[(size_t)worker->index * SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT && !pairers[SIDE_NEW]; side++)
        pairers[side] = pairer_new(worker->arena, &suite->files.modules, &suite->reading);
    ProfrawNames names = {.arena = worker->scratch, .pool = pool_new(worker->scratch, 1)};
    for (const Counterparts *task = job->tasks; task < job->tasks + job->count; task++) {
        if (suite_compares(suite))
            suite_rows_add_comparison(worker->arena, &job->rows, suite, pairers, task->files);
        else if (suite_file_is_profraw(task->files[SIDE_OLD]))
            VEC_PUSH(worker->arena, job->rows) =
                suite_row_of_profraw(worker->arena, &names, suite, task->files[SIDE_OLD]);
        else
            suite_rows_add(worker->arena, &job->rows, suite, pairers[SIDE_OLD], task->files[SIDE_OLD]);
        if (suite->report_progress)
            suite->report_progress(atomic_fetch_add(&progress->done, 1) + 1, progress->total);
    }
    for (size_t side = 0; side < SIDE_COUNT; side++)
        pairer_start_afresh(pairers[side]);
    return true;
}

static CounterpartsList list_tasks(Arena *arena, const Suite *suite)
{
    const SuiteFileList *profiles = &suite->files.profiles;
    if (suite_compares(suite))
        return counterparts_find(arena, profiles, suite->words);
    CounterpartsList tasks = {};
    for (const SuiteFile *file = profiles->items; file < VEC_END(*profiles); file++)
        VEC_PUSH(arena, tasks) = (Counterparts){.files[SIDE_OLD] = file};
    return tasks;
}

/* Closes up the tasks of this shard, and divides them into jobs. */
static void plan_jobs(Arena *arena, Progress *progress, CounterpartsList tasks)
{
    const Suite *suite = progress->suite;
    Text last_folder = {};
    for (size_t i = 0; i < tasks.count; i++) {
        const SuiteFile *file = tasks.items[i].files[tasks.items[i].files[SIDE_OLD] ? SIDE_OLD : SIDE_NEW];
        assert(file);
        if (suite->shard_count && text_hash(file->relative) % suite->shard_count != suite->shard - 1)
            continue;
        const Text folder = suite_folder_of(file->path);
        if (!progress->total || VEC_LAST(progress->jobs).count == TASKS_IN_A_JOB || !text_equal(folder, last_folder))
            VEC_PUSH(arena, progress->jobs) = (Job){.tasks = tasks.items + progress->total};
        tasks.items[progress->total++] = tasks.items[i];
        VEC_LAST(progress->jobs).count++;
        last_folder = folder;
    }
}

bool suite_run(Arena *arena, Pool *pool, Suite *suite, Error *error)
{
    Progress progress = {.suite = suite, .pairers = NEW_ARRAY(arena, Pairer *, (size_t)pool_size(pool) * SIDE_COUNT)};
    const CounterpartsList tasks = list_tasks(arena, suite);
    if (!tasks.count && suite_compares(suite))
        return FAIL(error, STATUS_MISFIT, "no profile has '%s' or '%s' as a whole word of its path",
                    suite->words[SIDE_OLD], suite->words[SIDE_NEW]);
    plan_jobs(arena, &progress, tasks);
    if (suite->out_dir && !suite_make_out_dir(arena, suite, error))
        return false;
    if (!pool_run(pool, progress.jobs.count, true, run_job, &progress, error))
        return false;
    for (size_t i = 0; i < progress.jobs.count; i++) {
        for (size_t j = 0; j < progress.jobs.items[i].rows.count; j++) {
            VEC_PUSH(arena, suite->rows) = progress.jobs.items[i].rows.items[j];
            suite->failure_count += VEC_LAST(suite->rows).failure != nullptr;
        }
    }
    suite_find_repeats(arena, suite);
    return !suite->out_dir || suite_write_index(arena, suite, error);
}
