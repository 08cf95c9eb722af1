#include "reports.h"

#include "files/open.h"
#include "legacy/counter_file.h"
#include "report/listing/listing.h"
#include "report/listing/llvm_prof.h"
#include "report/summary.h"
#include "report/tables/check_table.h"
#include "report/tables/stats_table.h"
#include "report/tables/tables.h"

enum { ROWS = 30 };

static void exercise_table(TableMaker make, const TableRequest *request, Writer *out)
{
    Table table;
    Error error;
    if (make(request, &table, &error))
        table_write(out->arena, &table, request->options, out, &error);
    out->length = 0;
}

static void exercise_listings(const TableRequest *request, Writer *out)
{
    Error error;
    Profile *profile = request->profile;
    Listing listing = {profile, profile_count(profile, request->kind, COUNT_BLOCKS, &error),
                       chosen_path_find(profile, "1:1", &error)};
    if (!listing.counts || !program_load(profile->program, nullptr, 0, LOAD_DETAILS, &error))
        return;
    listing_choose(&listing, nullptr, ROWS);
    listing_write_source(
        &listing,
        &(SourceSearch){.module_path = "", .inputs = &(InputList){}, .arena = profile->arena, .notes = request->notes},
        out);
    listing_write_ir(&listing, out, &error);
    llvm_prof_write(profile, request->kind, LLVM_PROF_HOT_CODE, out, request->notes, &error);
    counter_file_export(&(CounterFile){profile, OVERFLOW_SCALES, request->notes, out}, request->kind, KIND_EDGE,
                        &error);
}

void exercise_reports(Arena *arena, Program *program, Bytes bytes, const ProfileOptions *options)
{
    static const TableMaker module_tables[] = {functions_table, blocks_table, edges_table,
                                               branches_table,  loops_table,  lines_table};
    Notes notes = {arena};
    Error error;
    Input *input = input_from_memory(arena, "profile", bytes);
    Profile *profile =
        profile_open(arena, pool_new(arena, 1), program, &(InputList){&input, 1, 1}, options, &notes, &error);
    if (!profile)
        return;
    program = profile->program;
    Writer out = writer_to_memory(arena);
    const Weight weight = program ? (Weight)(bytes.size / 4 % 3) : WEIGHT_COUNT;
    TableRequest request = {profile, KIND_PATH, weight, &(TableOptions){.top = ROWS}, &notes};
    summary_write(&request, ROWS, &out, &error);
    Stats stats;
    stats_compute(profile, &(StatsOptions){weight, DEFAULT_HOT_PERCENT}, &stats, &error);
    Table table;
    if (check_table(&request, &table, &(Verdict){}, &error))
        table_write(arena, &table, request.options, &out, &error);
    request.options = &(TableOptions){FORMAT_JSON, .top = ROWS};
    exercise_table(runs_table, &request, &out);
    for (request.kind = 0; request.kind < KIND_COUNT; request.kind++) {
        if (!(profile->kinds & KIND_BIT(request.kind)))
            continue;
        exercise_table(program || request.kind == KIND_PATH ? paths_table : counters_table, &request, &out);
        for (size_t i = 0; program && i < COUNT_OF(module_tables); i++)
            exercise_table(module_tables[i], &request, &out);
        if (program)
            exercise_listings(&request, &out);
    }
    counter_file_merge(&(CounterFile){profile, OVERFLOW_SCALES, &notes, &out}, &error);
}
