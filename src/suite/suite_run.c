#include "suite/suite_run.h"

#include "base/clean.h"
#include "report/summary.h"
#include "suite/pairing.h"
#include "suite/profraw_row.h"
#include "suite/suite_output.h"
#include "suite/suite_pages.h"

#include <stdatomic.h>

/* Profiles of one folder go to one thread, this many at a time, so that they share open modules. */
enum { PROFILES_IN_A_JOB = 4 };

typedef struct {
    const SuiteFile *const *profiles;
    size_t count;
    VEC(SuiteRow) rows;
} Job;

typedef struct {
    const Suite *suite;
    VEC(Job) jobs;
    size_t total;
    atomic_size_t done;
} Progress;

static Text folder_of(Text path)
{
    const size_t length = path.length - text_base_name(path).length;
    return (Text){path.data, length - (length > 0)};
}

static Text name_benchmark(Text path)
{
    static const char *const plain_names[] = {"program",  "prog",    "main", "a",     "all",
                                              "linked",   "module",  "out",  "bench", "benchmark",
                                              "llvmprof", "default", ""};
    const Text name = text_base_name(path), folder = text_base_name(folder_of(path));
    Text stem = {name.data, strcspn(name.data, ".")};
    /* SPEC's names start with a number and a dot. */
    if (stem.length && stem.length < name.length && strspn(name.data, "0123456789") == stem.length &&
        strchr(name.data + stem.length + 1, '.'))
        stem.length += 1 + strcspn(name.data + stem.length + 1, ".");
    for (size_t i = 0; i < COUNT_OF(plain_names); i++)
        if (text_is(stem, plain_names[i]) && folder.length && folder.data[0] != '.')
            return folder;
    return stem;
}

static bool write_report(const Suite *suite, const SuiteRow *row, Profile *profile, Error *error)
{
    Notes notes = {profile->arena};
    const TableOptions options = {.top = SUITE_REPORT_ROWS, .filter = suite->study.filter};
    const TableRequest request = {profile, .weight = suite->study.weight, .options = &options, .notes = &notes};
    OutFile *file = suite_open_output(profile->arena, suite, row->stem, "txt", error);
    if (!file || !summary_write(&request, SUITE_REPORT_ROWS, &file->writer, error))
        return false;
    for (size_t i = 0; i < notes.lines.count; i++) {
        put_string(&file->writer, i ? "note: " : "\nnote: ");
        put_clean(&file->writer, notes.lines.items[i]);
        put_char(&file->writer, '\n');
    }
    return outfile_commit(file, error) && suite_write_page(suite, row, profile, error);
}

static SuiteRow make_row(Arena *arena, const Suite *suite, const SuiteFile *file, const Pairing *pairing, size_t place)
{
    SuiteRow row = {name_benchmark(pairing->profile ? pairing->module->path : file->path), pairing->module, file};
    row.stem = place ? text_format(arena, "%s.%zu", file->relative.data, place) : file->relative;
    Error error;
    const char *failure = pairing->failure;
    if (pairing->profile && (!stats_compute(pairing->profile, &suite->study, &row.stats, &error) ||
                             (suite->out_dir && !write_report(suite, &row, pairing->profile, &error))))
        failure = error.message;
    row.failure = failure ? text_copy(arena, text_of(failure)).data : NULL;
    return row;
}

static SuiteRow make_profraw_row(Arena *arena, ProfrawNames *names, const Suite *suite, const SuiteFile *file)
{
    SuiteRow row = {name_benchmark(file->path), NULL, file, .stem = file->relative};
    Error error;
    if (!profraw_row_fill(arena, names, suite, &row, &error))
        row.failure = text_copy(arena, text_of(error.message)).data;
    return row;
}

static bool run_job(void *context, size_t item, Worker *worker, Error *error)
{
    (void)error;
    Progress *progress = context;
    const Suite *suite = progress->suite;
    Job *job = &progress->jobs.items[item];
    Pairer *pairer = pairer_new(worker->scratch, &suite->files.modules, &suite->reading);
    ProfrawNames names = {worker->scratch, pool_new(worker->scratch, 1)};
    for (size_t i = 0; i < job->count; i++) {
        PairingList pairings = {0};
        if (suite_file_is_profraw(job->profiles[i]))
            VEC_PUSH(worker->arena, job->rows) = make_profraw_row(worker->arena, &names, suite, job->profiles[i]);
        else
            pairings = pairer_pair(pairer, job->profiles[i]);
        for (size_t j = 0; j < pairings.count; j++) {
            const SuiteRow row =
                make_row(worker->arena, suite, job->profiles[i], &pairings.items[j], pairings.count > 1 ? j + 1 : 0);
            VEC_PUSH(worker->arena, job->rows) = row;
        }
        if (suite->report_progress)
            suite->report_progress(atomic_fetch_add(&progress->done, 1) + 1, progress->total);
    }
    return true;
}

static void plan_jobs(Arena *arena, Progress *progress)
{
    const Suite *suite = progress->suite;
    const SuiteFileList *all = &suite->files.profiles;
    const SuiteFile **chosen = NEW_RAW_ARRAY(arena, const SuiteFile *, all->count);
    for (const SuiteFile *file = all->items; file < VEC_END(*all); file++) {
        if (suite->shard_count && text_hash(file->relative) % suite->shard_count != suite->shard - 1)
            continue;
        if (!progress->total || VEC_LAST(progress->jobs).count == PROFILES_IN_A_JOB ||
            !text_equal(folder_of(file->path), folder_of(chosen[progress->total - 1]->path)))
            VEC_PUSH(arena, progress->jobs) = (Job){chosen + progress->total};
        chosen[progress->total++] = file;
        VEC_LAST(progress->jobs).count++;
    }
}

/* Of each figure, over the rows that know it. */
static void compute_means(Suite *suite)
{
    for (size_t stat = 0; stat < STAT_COUNT; stat++) {
        double sum = 0, count = 0;
        for (const SuiteRow *row = suite->rows.items; row < VEC_END(suite->rows); row++) {
            const Figure *figure = &row->stats.figures[stat];
            if (!row->failure && count_is_known(figure->count)) {
                sum += figure->is_real ? figure->real : (double)figure->count.value;
                count++;
                suite->means.figures[stat].count.notes |= figure->count.notes;
            }
        }
        Figure *mean = &suite->means.figures[stat];
        *mean = count > 0 ? (Figure){mean->count, sum / count, true} : (Figure){{0, NOTE_UNKNOWN}};
    }
}

bool suite_run(Arena *arena, Pool *pool, Suite *suite, Error *error)
{
    Progress progress = {suite};
    plan_jobs(arena, &progress);
    if (suite->out_dir && !suite_make_out_dir(arena, suite, error))
        return false;
    if (!pool_run(pool, progress.jobs.count, true, run_job, &progress, error))
        return false;
    for (size_t i = 0; i < progress.jobs.count; i++) {
        for (size_t j = 0; j < progress.jobs.items[i].rows.count; j++) {
            VEC_PUSH(arena, suite->rows) = progress.jobs.items[i].rows.items[j];
            suite->failure_count += VEC_LAST(suite->rows).failure != NULL;
        }
    }
    compute_means(suite);
    return !suite->out_dir || suite_write_index(arena, suite, error);
}
