#include "recorded/merge.h"

#include "model/run_notes.h"
#include "packet/recording_writer.h"
#include "packet/writer.h"
#include "recorded/catalog.h"

typedef struct {
    VEC(Tally) tallies;
    Map places; /* by index */
} TallySums;

typedef struct {
    CountsRecord record;
    TallySums lists[TALLY_LIST_COUNT];
} RecordSums;

typedef struct {
    Writer commands;
    uint32_t flags, run_count;
    const StoredCounts *last;
    VEC(RecordSums) records;
    Map places; /* by unit and function */
} BuildSums;

typedef struct {
    const Catalog *catalog;
    Writer *out;
    bool *is_written;    /* for each unit */
    size_t latest_build; /* where its packet starts; 0 until there is one */
} Merger;

static void add_tallies(Arena *arena, TallySums *sums, Cursor *records)
{
    for (Tally tally; counts_next_tally(records, &tally);) {
        const uint32_t place = map_get_or_put(arena, &sums->places, tally.index, (uint32_t)sums->tallies.count);
        if (place == sums->tallies.count)
            VEC_PUSH(arena, sums->tallies) = tally;
        else
            sums->tallies.items[place].count = saturating_add(sums->tallies.items[place].count, tally.count);
    }
}

static void add_counts(const Catalog *catalog, BuildSums *sums, const StoredCounts *counts)
{
    Arena *arena = catalog->arena;
    const Profile *profile = catalog->builder.profile;
    if (!sums->last)
        sums->commands = writer_to_memory(arena);
    for (size_t run = counts->run + 1 - counts->body.run_count; run <= counts->run; run++)
        packet_put_arguments(&sums->commands, run_command(profile, &profile->runs.items[run]));
    sums->flags |= counts->body.flags;
    sums->run_count += counts->body.run_count;
    sums->last = counts;
    Cursor records = counts->body.records;
    for (CountsRecord record; counts_next_record(&records, &record);) {
        const uint32_t place = map_get_or_put(arena, &sums->places, (uint64_t)record.unit << 32 | record.function,
                                              (uint32_t)sums->records.count);
        if (place == sums->records.count)
            VEC_PUSH(arena, sums->records) = (RecordSums){.record = record};
        for (size_t list = 0; list < TALLY_LIST_COUNT; list++)
            add_tallies(arena, &sums->records.items[place].lists[list], &records);
    }
}

static size_t open_linked(const Merger *merger, const StoredBuild *build)
{
    const size_t start = recording_open(merger->out);
    put_fixed(merger->out, merger->latest_build ? start - merger->latest_build : 0, sizeof(uint64_t));
    put_fixed(merger->out, build->body.id, sizeof(uint64_t));
    return start;
}

static void put_build(Merger *merger, const StoredBuild *build)
{
    Writer *out = merger->out;
    for (const uint32_t *unit = build->units; unit < build->units + build->body.unit_count; unit++) {
        const Bytes packet = merger->catalog->units.items[*unit].packet;
        if (!merger->is_written[*unit])
            put_bytes(out, packet.data, packet.size);
        merger->is_written[*unit] = true;
    }
    const size_t start = open_linked(merger, build);
    put_fixed(out, build->body.executable, sizeof(uint64_t));
    put_fixed(out, build->body.unit_count, sizeof(uint32_t));
    put_bytes(out, build->body.unit_ids, build->body.unit_count * sizeof(uint64_t));
    put_sized(out, build->body.name);
    recording_close(out, start, RECORDING_BUILD);
    merger->latest_build = start;
}

static void put_sums(const Merger *merger, const StoredBuild *build, const BuildSums *sums)
{
    Writer *out = merger->out;
    const size_t start = open_linked(merger, build);
    put_leb(out, sums->flags);
    put_leb(out, sums->run_count);
    for (const RecordSums *record = sums->records.items; record < VEC_END(sums->records); record++) {
        put_leb(out, (uint64_t)record->record.unit + 1);
        put_leb(out, record->record.function);
        for (const TallySums *list = record->lists; list < record->lists + TALLY_LIST_COUNT; list++) {
            for (const Tally *tally = list->tallies.items; tally < VEC_END(list->tallies); tally++) {
                put_leb(out, tally->count);
                put_leb(out, tally->index);
            }
            put_leb(out, 0);
        }
    }
    put_leb(out, 0);
    recording_close(out, start, RECORDING_COUNTS);
}

bool recorded_merge(Arena *arena, const InputList *inputs, const ProfileOptions *options, Writer *out, Notes *notes,
                    Error *error)
{
    Catalog *catalog = catalog_read(arena, inputs, options, notes, error);
    if (!catalog || !builder_finish(&catalog->builder, (PathList){}, error))
        return false;
    if (!catalog->counts.count)
        return runs_fail_as_unusable(catalog->builder.profile, options, error);
    runs_explain(catalog->builder.profile, notes);
    BuildSums *sums = NEW_ARRAY(arena, BuildSums, catalog->builds.count);
    for (const StoredCounts *counts = catalog->counts.items; counts < VEC_END(catalog->counts); counts++)
        add_counts(catalog, &sums[counts->build], counts);

    Merger merger = {.catalog = catalog, .out = out, .is_written = NEW_ARRAY(arena, bool, catalog->units.count)};
    for (const StoredCounts *counts = catalog->counts.items; counts < VEC_END(catalog->counts); counts++) {
        if (sums[counts->build].last != counts)
            continue;
        put_text(out, writer_text(&sums[counts->build].commands));
        put_build(&merger, &catalog->builds.items[counts->build]);
        put_sums(&merger, &catalog->builds.items[counts->build], &sums[counts->build]);
    }
    return true;
}
