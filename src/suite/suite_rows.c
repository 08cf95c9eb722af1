#include "suite/suite_rows.h"

#include "analysis/findings.h"
#include "base/clean.h"
#include "report/summary.h"
#include "suite/profraw_row.h"
#include "suite/repeats.h"
#include "suite/suite_output.h"
#include "suite/suite_pages.h"

/* The stem of a file's name or, if that says nothing, its folder's name. `name` ends in a NUL. */
static Text name_benchmark(Text name, Text path)
{
    static const char *const plain_names[] = {"program",  "prog",    "main", "a",     "all",
                                              "linked",   "module",  "out",  "bench", "benchmark",
                                              "llvmprof", "default", ""};
    const Text folder = text_base_name(suite_folder_of(path));
    Text stem = {.data = name.data, .length = strcspn(name.data, ".")};
    /* SPEC's names start with a number and a dot. */
    if (stem.length && stem.length < name.length && strspn(name.data, "0123456789") == stem.length &&
        strchr(name.data + stem.length + 1, '.'))
        stem.length += 1 + strcspn(name.data + stem.length + 1, ".");
    for (size_t i = 0; i < COUNT_OF(plain_names); i++)
        if (text_is(stem, plain_names[i]) && folder.length && folder.data[0] != '.')
            return folder;
    return stem;
}

static Text name_after_file(const SuiteFile *file)
{
    return name_benchmark(text_base_name(file->path), file->path);
}

static Text name_pairing(Arena *arena, Pairer *pairer, const Pairing *pairing)
{
    const Survey *survey = pairer_survey(pairer);
    if (pairing->failure)
        return name_after_file(survey->file);
    if (pairing->module)
        return name_after_file(pairing->module);
    const Text program = run_program_name(survey->listed, &survey->listed->runs.items[pairing->runs.items[0]]);
    return name_benchmark(text_copy(arena, program), survey->file->path);
}

static const char *keep_failure(Arena *arena, const char *message)
{
    return text_copy(arena, text_of(message)).data;
}

/* What the other verbs would say in notes, as far as it casts doubt on a figure. */
static bool gather_warnings(Profile *profile, Warnings *warnings, Error *error)
{
    FindingList findings;
    if (!findings_gather(profile, KIND_BIT(kind_best_for(FOR_PATHS, profile->kinds)), &findings, error))
        return false;
    for (size_t i = 0; i < findings.count; i++)
        if (!finding_is_harmless(findings.items[i].type))
            warnings->findings |= UINT32_C(1) << findings.items[i].type;
    warnings->is_damaged |= profile->damage_count > 0;
    /* A run with no counts that could be read belongs to no row, so all of the file's say so. */
    for (const Run *run = profile->runs.items; run < VEC_END(profile->runs); run++)
        warnings->is_damaged |= !run->kinds;
    return true;
}

static bool write_report(const Suite *suite, const SuiteRow *row, Profile *profile, Error *error)
{
    Notes notes = {.arena = profile->arena};
    InputList sources_read = {};
    const SourceSearch sources = suite_sources(suite, row, &sources_read, &notes);
    const TableOptions options = {.top = SUITE_REPORT_ROWS, .filter = suite->study.filter};
    const TableRequest request = {
        .profile = profile, .weight = suite->study.weight, .options = &options, .notes = &notes, .sources = &sources};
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

static bool fill_row(Arena *arena, const Suite *suite, Pairer *pairer, const Pairing *pairing, SuiteRow *row,
                     Error *error)
{
    Profile *profile = pairer_sum(pairer, pairing, error);
    row->stats = NEW_ARRAY(arena, Stats, suite->hot.count);
    if (!profile || !stats_compute_each(profile, suite->study, &suite->hot, row->stats, error))
        return false;
    for (size_t i = 0; i < suite->hot.count; i++)
        row->warnings.notes |= row->stats[i].notes;
    return gather_warnings(profile, &row->warnings, error) &&
           run_prints_add(arena, &row->prints, profile, pairer_survey(pairer), error) &&
           (!suite->out_dir || write_report(suite, row, profile, error));
}

void suite_rows_add(Arena *arena, SuiteRows *rows, const Suite *suite, Pairer *pairer, const SuiteFile *file)
{
    const PairingList pairings = pairer_pair(pairer, file);
    for (size_t i = 0; i < pairings.count; i++) {
        const Pairing *pairing = &pairings.items[i];
        SuiteRow row = {.benchmark = name_pairing(arena, pairer, pairing),
                        .module = pairing->module,
                        .profile = file,
                        .stem = file->relative};
        if (pairings.count > 1)
            row.stem = text_format(arena, "%s.%zu", file->relative.data, i + 1);
        Error error;
        if (pairing->failure)
            row.failure = keep_failure(arena, pairing->failure);
        else if (!fill_row(arena, suite, pairer, pairing, &row, &error))
            row.failure = keep_failure(arena, error.message);
        VEC_PUSH(arena, *rows) = row;
    }
}

SuiteRow suite_row_of_profraw(Arena *arena, ProfrawNames *names, const Suite *suite, const SuiteFile *file)
{
    SuiteRow row = {.benchmark = name_after_file(file), .profile = file, .stem = file->relative};
    Error error;
    if (!profraw_row_fill(arena, names, suite, &row, &error))
        row.failure = keep_failure(arena, error.message);
    return row;
}

static bool compare_pairings(Arena *arena, const Suite *suite, Pairer *const pairers[SIDE_COUNT],
                             const Pairing *const pairings[SIDE_COUNT], SuiteRow *row, Error *error)
{
    Profile *profiles[SIDE_COUNT];
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (pairings[side] && pairings[side]->failure)
            return FAIL(error, STATUS_MISFIT, "%s", pairings[side]->failure);
    RunPrint both = {};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        if (!pairings[side])
            return FAIL(error, STATUS_MISFIT, "%s: it has no runs of '%.*s' to compare with those in %s",
                        pairer_survey(pairers[side])->file->path.data, TEXT_ARGS(row->benchmark),
                        pairer_survey(pairers[!side])->file->path.data);
        RunPrints prints = {};
        profiles[side] = pairer_sum(pairers[side], pairings[side], error);
        if (!profiles[side] || !gather_warnings(profiles[side], &row->warnings, error) ||
            !run_prints_add(profiles[side]->arena, &prints, profiles[side], pairer_survey(pairers[side]), error))
            return false;
        /* A training run may well be set against several others, so only a whole comparison can be a repeat. */
        for (const RunPrint *print = prints.items; print < VEC_END(prints); print++) {
            both.origin = scramble(both.origin ^ print->origin);
            both.data_hash = scramble(both.data_hash ^ print->data_hash) | 1;
            both.kind = MAX(both.kind, print->kind);
        }
    }
    Diff diff;
    if (!diff_compute(&diff, profiles, suite->study.weight, suite->study.filter,
                      &(Notes){.arena = profiles[SIDE_OLD]->arena}, error))
        return false;
    if (suite->study.filter && !diff.changes.count)
        return FAIL(error, STATUS_MISFIT, "%s: --function and --exclude leave nothing that ran in it or in %s",
                    row->profile->path.data, row->new_profile->path.data);
    row->diff = diff.summary;
    row->warnings.notes |= diff.summary.notes;
    VEC_PUSH(arena, row->prints) = both;
    return true;
}

static SuiteRow make_comparison(Arena *arena, const Suite *suite, Pairer *const pairers[SIDE_COUNT], const Pairing *old,
                                const Pairing *new)
{
    SuiteRow row = {.benchmark =
                        old ? name_pairing(arena, pairers[SIDE_OLD], old) : name_pairing(arena, pairers[SIDE_NEW], new),
                    .module = old ? old->module : nullptr,
                    .profile = pairer_survey(pairers[SIDE_OLD])->file,
                    .new_module = new ? new->module : nullptr,
                    .new_profile = pairer_survey(pairers[SIDE_NEW])->file};
    Error error;
    if (!compare_pairings(arena, suite, pairers, (const Pairing *[]){[SIDE_OLD] = old, [SIDE_NEW] = new}, &row, &error))
        row.failure = keep_failure(arena, error.message);
    return row;
}

/* Why the files cannot be compared whatever they hold, or null. */
static const char *find_obstacle(Arena *arena, const Suite *suite, const SuiteFile *const files[SIDE_COUNT])
{
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        if (!files[side])
            return text_format(arena, "%s: no profile has the same path with '%s' in place of '%s'",
                               files[!side]->path.data, suite->words[side], suite->words[!side])
                .data;
        if (suite_file_is_profraw(files[side]))
            return text_format(arena,
                               "%s: a modern profile has no paths to compare; 'pathprof diff' compares its counters",
                               files[side]->path.data)
                .data;
    }
    return nullptr;
}

/* Where a file has several programs, they are paired by their names. */
void suite_rows_add_comparison(Arena *arena, SuiteRows *rows, const Suite *suite, Pairer *const pairers[SIDE_COUNT],
                               const SuiteFile *const files[SIDE_COUNT])
{
    const char *obstacle = find_obstacle(arena, suite, files);
    if (obstacle) {
        VEC_PUSH(arena, *rows) = (SuiteRow){.benchmark = name_after_file(files[files[SIDE_OLD] ? SIDE_OLD : SIDE_NEW]),
                                            .profile = files[SIDE_OLD],
                                            .new_profile = files[SIDE_NEW],
                                            .failure = obstacle};
        return;
    }
    const PairingList olds = pairer_pair(pairers[SIDE_OLD], files[SIDE_OLD]),
                      news = pairer_pair(pairers[SIDE_NEW], files[SIDE_NEW]);
    if (olds.count == 1 && news.count == 1) {
        VEC_PUSH(arena, *rows) = make_comparison(arena, suite, pairers, olds.items, news.items);
        return;
    }
    Arena *scratch = pairer_survey(pairers[SIDE_NEW])->arena;
    Map by_name = {};
    bool *is_compared = NEW_ARRAY(scratch, bool, news.count);
    for (uint32_t i = 0; i < news.count; i++)
        map_get_or_put(scratch, &by_name, text_hash(name_pairing(scratch, pairers[SIDE_NEW], &news.items[i])), i);
    for (const Pairing *old = olds.items; old < VEC_END(olds); old++) {
        const uint32_t new = map_get(&by_name, text_hash(name_pairing(scratch, pairers[SIDE_OLD], old)));
        VEC_PUSH(arena, *rows) = make_comparison(arena, suite, pairers, old, new == NONE ? nullptr : &news.items[new]);
        if (new != NONE)
            is_compared[new] = true;
    }
    for (size_t i = 0; i < news.count; i++)
        if (!is_compared[i])
            VEC_PUSH(arena, *rows) = make_comparison(arena, suite, pairers, nullptr, &news.items[i]);
}
