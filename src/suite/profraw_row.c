#include "suite/profraw_row.h"

#include "profraw/tables/tables.h"
#include "suite/suite_output.h"

static bool write_report(Arena *scratch, const Suite *suite, const SuiteRow *row, const ProfrawProfile *profile,
                         Error *error)
{
    OutFile *file = suite_open_output(scratch, suite, row->stem, "txt", error);
    if (!file)
        return false;
    put_profraw_overview(scratch, &file->writer, row->profile->path.data, 1, profile);
    const Table table = profraw_functions_table(scratch, profile, true);
    const TableOptions options = {.top = SUITE_REPORT_ROWS, .filter = suite->study.filter};
    return table_write(scratch, &table, &options, &file->writer, error) && outfile_commit(file, error);
}

/* Blind to their order, so that a raw profile and the indexed one made from it agree. */
static uint64_t hash_records(const ProfrawProfile *profile)
{
    uint64_t sum = 0;
    for (const ProfrawRecord *record = profile->records.items; record < VEC_END(profile->records); record++) {
        const Text counts = {.data = (const char *)record->counts,
                             .length = record->counter_count * sizeof *record->counts};
        if (profraw_has_run(record))
            sum += scramble(profraw_name_of(profile, record)->reference ^ text_hash(counts));
    }
    return sum;
}

static bool fill_row(Arena *arena, ProfrawSum *sum, const Suite *suite, SuiteRow *row, Error *error)
{
    Input *input = input_open(sum->arena, row->profile->path.data, error);
    if (!input || (row->profile->type == FILE_EMPTY && !file_type_require_usable(input, FILE_EMPTY, error)) ||
        !profraw_sum_add_file(sum, input, 1, error))
        return false;
    row->instrumentation = profraw_describe_flags(arena, sum->total.flags);
    row->totals = profraw_totals_of_chosen(sum->arena, &sum->total, suite->study.filter);
    Stats *stats = row->stats = NEW(arena, Stats);
    for (Stat stat = 0; stat < STAT_COUNT; stat++)
        stats->figures[stat].count.notes = NOTE_UNKNOWN;
    stats->figures[STAT_FUNCTIONS].count = (Count){.value = row->totals.functions};
    stats->figures[STAT_FUNCTIONS_RUN].count = (Count){.value = row->totals.functions_run};
    row->warnings.notes = row->totals.total >= PROFRAW_LARGEST_COUNT ? NOTE_SATURATED : 0;
    VEC_PUSH(arena, row->prints) = (RunPrint){.origin = hash_records(&sum->total), .kind = KIND_BLOCK};
    return !suite->out_dir || write_report(sum->arena, suite, row, &sum->total, error);
}

bool profraw_row_fill(Arena *arena, ProfrawNames *names, const Suite *suite, SuiteRow *row, Error *error)
{
    Arena *scratch = arena_new(names->arena);
    const bool done = fill_row(arena, profraw_sum_new(scratch, names), suite, row, error);
    arena_free(scratch);
    return done;
}
