#include "recorded/catalog.h"

#include "packet/reader.h"
#include "recorded/unit.h"

#include <inttypes.h>

typedef struct {
    Catalog *catalog;
    Profile *profile;
    Origin origin;
    size_t waiting; /* how many of the last runs have no data yet */
} Scan;

bool origin_fail(Origin origin, const char *packet_name, Error *error)
{
    return FAIL(error, STATUS_DAMAGED,
                "%s: offset %" PRIu64 ": this %s packet has a sound checksum but senseless contents, so pathprof-cc's "
                "runtime did not write it; record the program again",
                origin.file, origin.offset, packet_name);
}

static Bytes copy_body(const Scan *scan, const Packet *packet)
{
    return (Bytes){arena_copy(scan->catalog->arena, packet->data, packet->count, 1), packet->count};
}

static void add_unit(Scan *scan, const Packet *packet)
{
    Catalog *catalog = scan->catalog;
    const uint64_t id = load64(packet->data + packet->count, false);
    if (map_get_or_put(catalog->arena, &catalog->units_by_id, id, (uint32_t)catalog->units.count) <
        catalog->units.count)
        return;
    const uint8_t *copy = arena_copy(catalog->arena, packet->data - RECORDING_HEAD_SIZE, packet->size, 1);
    VEC_PUSH(catalog->arena, catalog->units) = (StoredUnit){
        .origin = scan->origin, .packet = {copy, packet->size}, .body = {copy + RECORDING_HEAD_SIZE, packet->count}};
}

static uint64_t source_key(const Catalog *catalog, uint32_t unit)
{
    return text_hash(unit_name(catalog->units.items[unit].body));
}

/* Whether the build has a file of the program's in another version, as when a library was rebuilt. */
static bool conflicts(const Catalog *catalog, const StoredProgram *program, const StoredBuild *build)
{
    Arena *scratch = arena_new(catalog->arena);
    Map own = {};
    for (uint32_t i = 0; i < build->body.unit_count; i++)
        map_get_or_put(scratch, &own, build->units[i], i);
    bool found = false;
    for (uint32_t i = 0; i < build->body.unit_count && !found; i++) {
        const uint32_t namesake = map_get(&program->by_source, source_key(catalog, build->units[i]));
        found =
            map_get(&program->members, build->units[i]) == NONE && namesake != NONE && map_get(&own, namesake) == NONE;
    }
    arena_free(scratch);
    return found;
}

static void join_program(Catalog *catalog, StoredBuild *build)
{
    Arena *arena = catalog->arena;
    const uint32_t first = map_get_or_put(arena, &catalog->programs_by_executable, build->body.executable,
                                          (uint32_t)catalog->programs.count);
    uint32_t index = first < catalog->programs.count ? catalog->programs.items[first].latest : first;
    if (index == catalog->programs.count || conflicts(catalog, &catalog->programs.items[index], build)) {
        index = (uint32_t)catalog->programs.count;
        VEC_PUSH(arena, catalog->programs) = (StoredProgram){.name = build->body.name};
        catalog->programs.items[first].latest = index;
    }
    StoredProgram *program = &catalog->programs.items[index];
    build->program = index + 1;
    for (const uint32_t *unit = build->units; unit < build->units + build->body.unit_count; unit++)
        if (map_get_or_put(arena, &program->members, *unit, (uint32_t)program->units.count) == program->units.count) {
            VEC_PUSH(arena, program->units) = *unit;
            map_get_or_put(arena, &program->by_source, source_key(catalog, *unit), *unit);
        }
}

/* A build that lacks a unit is as good as absent, and may come again whole. */
static bool add_build(Scan *scan, const Packet *packet, Error *error)
{
    Catalog *catalog = scan->catalog;
    StoredBuild build = {};
    if (!build_body_read(copy_body(scan, packet), &build.body))
        return origin_fail(scan->origin, "build", error);
    if (map_get(&catalog->builds_by_id, build.body.id) != NONE)
        return true;
    build.units = NEW_RAW_ARRAY(catalog->arena, uint32_t, build.body.unit_count);
    for (uint32_t i = 0; i < build.body.unit_count; i++) {
        build.units[i] = map_get(&catalog->units_by_id, build_unit_id(&build.body, i));
        if (build.units[i] == NONE)
            return true;
    }
    join_program(catalog, &build);
    map_get_or_put(catalog->arena, &catalog->builds_by_id, build.body.id, (uint32_t)catalog->builds.count);
    VEC_PUSH(catalog->arena, catalog->builds) = build;
    return true;
}

/* Settles all that are waiting but the last `kept`. */
static void leave_out_waiting(Scan *scan, size_t kept, const char *cause)
{
    for (; scan->waiting > kept; scan->waiting--)
        builder_leave_out(&scan->catalog->builder, VEC_END(scan->profile->runs) - scan->waiting, cause);
}

static const char unfinished[] = "it has no counts, so the program was killed while writing, or the file is truncated";

static uint32_t count_records(Cursor records)
{
    uint32_t count = 0;
    Tally tally;
    for (CountsRecord record; counts_next_record(&records, &record); count++)
        for (int list = 0; list < TALLY_LIST_COUNT; list++)
            while (counts_next_tally(&records, &tally))
                continue;
    return records.overrun ? NONE : count;
}

static bool add_counts(Scan *scan, const Packet *packet, Error *error)
{
    Catalog *catalog = scan->catalog;
    StoredCounts counts = {.origin = scan->origin, .run = scan->profile->runs.count - 1};
    const bool is_read = counts_body_read((Bytes){packet->data, packet->count}, &counts.body);
    const uint32_t size = count_records(counts.body.records);
    if (!is_read || size == NONE || counts.body.run_count > scan->waiting)
        return origin_fail(scan->origin, "counts", error);
    leave_out_waiting(scan, counts.body.run_count, unfinished);
    counts.build = map_get(&catalog->builds_by_id, counts.body.build);
    if (counts.build == NONE) {
        leave_out_waiting(scan, 0, "the description of its program was in a part of the file that is lost");
        return true;
    }
    Run *last = &VEC_LAST(scan->profile->runs);
    last->kinds = KIND_BIT(KIND_PATH);
    last->size = size;
    last->program = catalog->builds.items[counts.build].program;
    const uint64_t chosen = catalog->builder.options->program;
    const bool is_in_range = last->is_selected;
    for (Run *run = last + 1 - scan->waiting; run <= last; run++) {
        if (run->is_selected != is_in_range)
            return FAIL(error, STATUS_MISFIT,
                        "%s: offset %" PRIu64 ": runs %zu-%zu are summed into one packet; choose all of them or none",
                        scan->origin.file, packet->offset, counts.run + 2 - scan->waiting, counts.run + 1);
        run->is_merged = run < last;
        run->is_selected &= !chosen || chosen == last->program;
    }
    scan->waiting = 0;
    if (last->is_selected && !catalog->builder.options->lists_only) {
        counts.body.records.bytes = copy_body(scan, packet);
        VEC_PUSH(catalog->arena, catalog->counts) = counts;
    }
    return true;
}

static bool add_packet(Scan *scan, uint32_t input, const Packet *packet, Error *error)
{
    scan->origin.offset = packet->offset;
    switch (packet->type) {
    case PACKET_ARGUMENTS:
        scan->waiting++;
        return builder_add_run(&scan->catalog->builder, input, packet->offset, packet_command(packet), error);
    case PACKET_UNIT:
        add_unit(scan, packet);
        return true;
    case PACKET_BUILD:
        return add_build(scan, packet, error);
    case PACKET_COUNTS:
        return add_counts(scan, packet, error);
    default:
        leave_out_waiting(scan, 0, "LLVM's own profiler wrote it; to read it, give its module and --keep-going");
        return true;
    }
}

Catalog *catalog_read(Arena *arena, const InputList *inputs, const ProfileOptions *options, Notes *notes, Error *error)
{
    Catalog *catalog = NEW(arena, Catalog);
    *catalog = (Catalog){.arena = arena, .builder = builder_new(arena, nullptr, inputs, options)};
    Scan scan = {.catalog = catalog, .profile = catalog->builder.profile};
    for (uint32_t i = 0; i < inputs->count; i++) {
        Input *input = inputs->items[i];
        PacketReader reader = {
            .input = input, .salvage_notes = options->keep_going ? notes : nullptr, .recording_notes = notes};
        scan.origin.file = input_name(input);
        Packet packet;
        ReadOutcome outcome;
        while ((outcome = packet_read(&reader, &packet, error)) == READ_PACKET)
            if (!add_packet(&scan, i, &packet, error))
                return nullptr;
        input_close(input);
        if (outcome == READ_FAILED)
            return nullptr;
        leave_out_waiting(&scan, 0, unfinished);
        scan.profile->damage_count += reader.damage_count;
    }
    scan.profile->program_count = (uint32_t)catalog->programs.count;
    return catalog;
}
