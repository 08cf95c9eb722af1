#include "recorded/reader.h"

#include "model/path_sums.h"
#include "packet/recording.h"
#include "recorded/program.h"

typedef struct {
    Catalog *catalog;
    Profile *profile;
    const StoredProgram *program;
    ProgramUnit *units; /* beside the program's */
    PathSums sums;
} Loader;

static const StoredProgram *program_of(const Catalog *catalog, const StoredCounts *counts)
{
    return &catalog->programs.items[catalog->builds.items[counts->build].program - 1];
}

/* Drops the counts of other programs from the catalog. */
static void leave_out_others(Loader *loader)
{
    Catalog *catalog = loader->catalog;
    const char **causes = NEW_ARRAY(catalog->arena, const char *, catalog->programs.count + 1);
    size_t kept = 0;
    for (const StoredCounts *counts = catalog->counts.items; counts < VEC_END(catalog->counts); counts++) {
        const StoredProgram *program = program_of(catalog, counts);
        if (program == loader->program) {
            catalog->counts.items[kept++] = *counts;
            continue;
        }
        Run *run = &loader->profile->runs.items[counts->run];
        if (!causes[run->program])
            causes[run->program] =
                text_format(catalog->arena, "it is of another %s than the last run; --program %u chooses it",
                            text_equal(program->name, loader->program->name) ? "build" : "program", run->program)
                    .data;
        builder_leave_out(&catalog->builder, run, causes[run->program]);
    }
    catalog->counts.count = kept;
}

static bool open_units(Loader *loader, Error *error)
{
    Arena *arena = loader->catalog->arena;
    loader->units = NEW_ARRAY(arena, ProgramUnit, loader->program->units.count);
    for (size_t i = 0; i < loader->program->units.count; i++) {
        const StoredUnit *stored = &loader->catalog->units.items[loader->program->units.items[i]];
        ProgramUnit *unit = &loader->units[i];
        unit->origin = stored->origin;
        if (!unit_open(arena, stored->body, &unit->unit))
            return origin_fail(stored->origin, "unit", error);
        unit->copies = NEW_ARRAY(arena, FunctionCopy, unit->unit.function_count);
    }
    return true;
}

/* Null if the build has no such function. */
static ProgramUnit *unit_of(const Loader *loader, const StoredCounts *counts, CountsRecord record)
{
    const StoredBuild *build = &loader->catalog->builds.items[counts->build];
    if (record.unit >= build->body.unit_count)
        return nullptr;
    ProgramUnit *unit = &loader->units[map_get(&loader->program->members, build->units[record.unit])];
    return record.function < unit->unit.function_count ? unit : nullptr;
}

/* Marks the copies that ran, and checks every index, so that summing cannot fail. */
static bool survey(const Loader *loader, const StoredCounts *counts, Error *error)
{
    Arena *arena = loader->catalog->arena;
    Cursor records = counts->body.records;
    for (CountsRecord record; counts_next_record(&records, &record);) {
        const ProgramUnit *unit = unit_of(loader, counts, record);
        if (!unit)
            return origin_fail(counts->origin, "counts", error);
        const UnitFunction *code = &unit->unit.functions[record.function];
        FunctionCopy *copy = &unit->copies[record.function];
        if (!copy->has_run) {
            EntryRules *rules = NEW(arena, EntryRules);
            if (!unit_decode_entries(arena, code, rules))
                return origin_fail(unit->origin, "unit", error);
            *copy = (FunctionCopy){.has_run = true, .rules = rules};
        }
        const uint64_t limits[TALLY_LIST_COUNT] = {(uint64_t)copy->rules->block_count + copy->rules->path_count,
                                                   code->possible};
        for (size_t list = 0; list < COUNT_OF(limits); list++)
            for (Tally tally; counts_next_tally(&records, &tally);)
                if (tally.index >= limits[list])
                    return origin_fail(counts->origin, "counts", error);
    }
    return true;
}

/* Returns how many calls that implies. */
static uint64_t stage_path(Loader *loader, const EntryRules *rules, uint64_t number, Count count)
{
    path_sums_stage(&loader->sums, number, count);
    return entry_rules_imply_call(rules, number) ? count.value : 0;
}

static void stage_record(Loader *loader, const FunctionCopy *copy, Cursor *records, uint32_t notes)
{
    ProfileBuilder *builder = &loader->catalog->builder;
    const EntryRules *rules = copy->rules;
    uint64_t calls = 0;
    path_sums_stage_function(&loader->sums, copy->function);
    for (Tally tally; counts_next_tally(records, &tally);) {
        if (tally.index < rules->block_count)
            builder_add_entries(
                builder,
                (EntryCount){.function = copy->function, .block = rules->blocks[tally.index], .count = tally.count});
        else
            calls = saturating_add(calls, stage_path(loader, rules, rules->paths[tally.index - rules->block_count],
                                                     (Count){.value = tally.count, .notes = notes}));
    }
    for (Tally tally; counts_next_tally(records, &tally);)
        calls = saturating_add(calls,
                               stage_path(loader, rules, tally.index, (Count){.value = tally.count, .notes = notes}));
    if (calls)
        builder_add_entries(builder, (EntryCount){.function = copy->function, .count = calls});
}

static bool add_run(Loader *loader, const StoredCounts *counts, Notes *notes, Error *error)
{
    const bool is_incomplete = counts->body.flags & RECORDED_RUN_INCOMPLETE;
    if (is_incomplete)
        notes_add(notes, "%s: run %zu ran out of memory for its counters, so any count may be too low",
                  counts->origin.file, counts->run + 1);
    path_sums_start_run(&loader->sums, counts->body.run_count);
    Cursor records = counts->body.records;
    for (CountsRecord record; counts_next_record(&records, &record);)
        stage_record(loader, &unit_of(loader, counts, record)->copies[record.function], &records,
                     is_incomplete ? NOTE_PARTIAL : 0);
    if (!path_sums_decode(&loader->sums, error))
        return false;
    path_sums_commit(&loader->sums);
    loader->profile->runs.items[counts->run].used = KIND_BIT(KIND_PATH);
    loader->profile->stops_anywhere |= counts->body.flags & RECORDED_RUN_INTERRUPTED;
    return true;
}

static bool sum_runs(Loader *loader, Pool *pool, Notes *notes, Error *error)
{
    Catalog *catalog = loader->catalog;
    const StoredCounts last = VEC_LAST(catalog->counts);
    loader->program = program_of(catalog, &last);
    leave_out_others(loader);
    if (!open_units(loader, error))
        return false;
    for (const StoredCounts *counts = catalog->counts.items; counts < VEC_END(catalog->counts); counts++)
        if (!survey(loader, counts, error))
            return false;
    loader->profile->program =
        recorded_program_new(catalog->arena, pool, last.origin.file, loader->units, loader->program->units.count);
    loader->profile->has_entries = true;
    loader->sums.program = loader->profile->program;
    for (const StoredCounts *counts = catalog->counts.items; counts < VEC_END(catalog->counts); counts++)
        if (!add_run(loader, counts, notes, error))
            return false;
    return true;
}

Profile *recorded_profile_read(Arena *arena, Pool *pool, const InputList *inputs, const ProfileOptions *options,
                               Notes *notes, Error *error)
{
    Catalog *catalog = catalog_read(arena, inputs, options, notes, error);
    if (!catalog)
        return nullptr;
    Loader loader = {.catalog = catalog,
                     .profile = catalog->builder.profile,
                     .sums = {.arena = arena, .keeps_spread = options->keeps_spread}};
    const bool wants_paths = !options->kinds || options->kinds & KIND_BIT(KIND_PATH);
    if (catalog->counts.count && wants_paths && !sum_runs(&loader, pool, notes, error))
        return nullptr;
    return builder_finish(&catalog->builder, path_sums_list(&loader.sums), error) ? loader.profile : nullptr;
}
