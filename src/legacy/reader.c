/* Groups packets into runs, and hands each to the sums of its kind: path_packets.h or counter_sums.h. */
#include "legacy/reader.h"

#include "legacy/counter_sums.h"
#include "legacy/path_packets.h"
#include "legacy/wrapped.h"
#include "model/profile_builder.h"
#include "packet/reader.h"

#include <inttypes.h>

enum { MOST_PROGRAMS = 1 << 16 };

/* The sums of one program's runs. */
typedef struct {
    CounterSums counters;
    PathPackets paths;
    uint64_t divisors[KIND_COUNT]; /* of the runs so far; 0 before the first */
} Sums;

/* Runs with one first argument, and for each kind one number of counters. They are taken to be of one program. */
typedef struct {
    KindSet kinds;
    Sums *sums; /* only without a module */
} Group;

typedef struct {
    ProfileBuilder builder;
    Profile *profile;
    const ProfileOptions *options;
    Fit fit;
    Sums *sums; /* with a module, all runs that fit go here */
    VEC(Group) groups;
    TextSet names;
    IndexList latest_groups; /* by name */
    Map groups_by_size;
    uint32_t input;
    bool has_open_run;
    size_t first_summed;  /* the first of the runs that the open run's data stands for */
    CounterSums *tracing; /* where the open run's trace waits */
    enum { SPLITS_UNKNOWN, SPLITS_SOME, SPLITS_NONE } splits;
} Loader;

/* A misfit only marks the run. Returns false for any other error. */
static bool leave_out(Loader *loader, Kind kind, const Error *error)
{
    if (error->status != STATUS_MISFIT)
        return false;
    Run *run = &VEC_LAST(loader->profile->runs);
    const bool has_two_passes =
        run->kinds & KIND_BIT(KIND_PATH) && run->kinds & (KIND_BIT(KIND_EDGE) | KIND_BIT(KIND_OPTIMAL_EDGE));
    const char *cause = error->message;
    if (has_two_passes && run->used)
        cause = text_format(loader->profile->arena,
                            "%s. The module was instrumented twice, and the %s counters describe the graph that the "
                            "first pass left behind",
                            cause, kind_names[kind])
                    .data;
    builder_leave_out(&loader->builder, run, cause);
    return true;
}

static bool close_run(Loader *loader, Error *error)
{
    Profile *profile = loader->profile;
    if (!loader->has_open_run)
        return true;
    Run *run = &VEC_LAST(profile->runs);
    CounterSums *tracing = loader->tracing;
    loader->tracing = nullptr;
    loader->has_open_run = false;
    if (tracing && !counter_sums_end_trace(tracing, run->used & KIND_BIT(KIND_TRACE), error)) {
        run->used &= (KindSet)~KIND_BIT(KIND_TRACE);
        if (!leave_out(loader, KIND_TRACE, error))
            return false;
    }
    if (!run->kinds)
        builder_leave_out(&loader->builder, run,
                          "it has no data packet, so the program died while writing, or the file is truncated");
    return true;
}

/* Argument packets in a row share the data that follows, as merge writes them. */
static bool open_run(Loader *loader, Text command, uint64_t offset, Error *error)
{
    Profile *profile = loader->profile;
    if (loader->has_open_run && !VEC_LAST(profile->runs).kinds) {
        VEC_LAST(profile->runs).is_merged = true;
    } else {
        if (!close_run(loader, error))
            return false;
        loader->first_summed = profile->runs.count;
    }
    loader->fit.notes = file_notes_take(profile->arena, &command);
    if (!builder_add_run(&loader->builder, loader->input, offset, command, error))
        return false;
    loader->has_open_run = true;
    loader->fit.summed_runs = profile->runs.count - loader->first_summed;
    /* Counts that are rounded, or only bounds, no longer balance. */
    loader->fit.force = loader->options->force || !file_notes_are_empty(&loader->fit.notes);
    return true;
}

/* A kind that is new to a name joins that name's latest group, since each kind needs a build of its own. */
static uint32_t find_group(Loader *loader, const Run *run, Kind kind, size_t size)
{
    Arena *arena = loader->profile->arena;
    const uint32_t name = text_set_add(arena, &loader->names, run_program_name(loader->profile, run));
    if (name == loader->latest_groups.count)
        VEC_PUSH(arena, loader->latest_groups) = NONE;
    uint32_t *latest = &loader->latest_groups.items[name];
    const bool joins_latest = *latest != NONE && !(loader->groups.items[*latest].kinds & KIND_BIT(kind));
    const uint64_t key = (uint64_t)name << 35 | (uint64_t)kind << 32 | size;
    *latest =
        map_get_or_put(arena, &loader->groups_by_size, key, joins_latest ? *latest : (uint32_t)loader->groups.count);
    if (*latest == loader->groups.count)
        VEC_PUSH(arena, loader->groups) = (Group){};
    loader->groups.items[*latest].kinds |= KIND_BIT(kind);
    return *latest;
}

/* The run's first data packet tells which program it belongs to. */
static bool identify_run(Loader *loader, const Packet *packet, Kind kind, Error *error)
{
    Profile *profile = loader->profile;
    Run *run = &VEC_LAST(profile->runs);
    const char *file = loader->fit.file;
    run->size = (uint32_t)packet->count;
    run->program = find_group(loader, run, kind, kind == KIND_PATH || kind == KIND_TRACE ? 0 : packet->count) + 1;
    profile->program_count = (uint32_t)loader->groups.count;
    if (profile->program_count > MOST_PROGRAMS && !profile->program)
        return FAIL(error, STATUS_UNSUPPORTED, "%s: offset %" PRIu64 ": past the limit of %d programs; give the module",
                    file, run->offset, MOST_PROGRAMS);
    const bool is_in_range = run->is_selected;
    for (Run *summed = &profile->runs.items[loader->first_summed]; summed <= run; summed++) {
        if (summed->is_selected != is_in_range)
            return FAIL(error, STATUS_MISFIT,
                        "%s: offset %" PRIu64 ": runs %zu-%zu are summed into one packet; choose all of them or none",
                        file, packet->offset, loader->first_summed + 1, profile->runs.count);
        summed->is_selected &= !loader->options->program || loader->options->program == run->program;
    }
    return true;
}

static Sums *sums_new(Loader *loader)
{
    Sums *sums = NEW(loader->profile->arena, Sums);
    *sums = (Sums){.counters = {.fit = &loader->fit}, .paths = path_packets_new(&loader->fit, loader->options)};
    return sums;
}

static Sums *sums_of(Loader *loader, const Run *run)
{
    if (loader->profile->program)
        return loader->sums;
    Group *group = &loader->groups.items[run->program - 1];
    if (!group->sums)
        group->sums = sums_new(loader);
    return group->sums;
}

/* Whether instrumenting the program for edges would add a block. Its graphs are loaded. */
static bool has_critical_edges(const Program *program, Arena *scratch)
{
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        const InEdges in = graph_in_edges(scratch, graph);
        for (const Edge *edge = graph->edges; edge < graph->edges + graph->edge_count; edge++)
            if (graph_degree(graph, edge->from) > 1 && in.first[edge->to + 1] - in.first[edge->to] > 1)
                return true;
        arena_reset(scratch);
    }
    return false;
}

/* After an edge pass has split edges, a path pass numbers the graph that it left. Such numbers can pass every test. */
static bool paths_follow_other_pass(Loader *loader, const Run *run)
{
    const Program *program = loader->profile->program;
    if (!program || module_has_own_numbering(program) ||
        !(module_reader_of(program)->roles.path_counts ||
          run->used & (KIND_BIT(KIND_EDGE) | KIND_BIT(KIND_OPTIMAL_EDGE))))
        return false;
    if (loader->splits == SPLITS_UNKNOWN) {
        Arena *scratch = arena_new(loader->profile->arena);
        loader->splits = has_critical_edges(program, scratch) ? SPLITS_SOME : SPLITS_NONE;
        arena_free(scratch);
    }
    return loader->splits == SPLITS_SOME;
}

static bool add_to_sums(Loader *loader, Run *run, const Packet *packet, Error *error)
{
    Sums *sums = sums_of(loader, run);
    if (packet->type == PACKET_TRACE) {
        loader->tracing = &sums->counters;
        return counter_sums_add_trace(&sums->counters, packet, error);
    }
    if (packet->type != PACKET_PATH)
        return counter_sums_add(&sums->counters, packet, error);
    if (paths_follow_other_pass(loader, run))
        return MISFIT(error, "its paths are numbered on a graph whose edges another pass had split");
    return path_packets_add(&sums->paths, packet, &run->is_early, error);
}

static bool check_scale(Loader *loader, const Run *run, Kind kind, Error *error)
{
    uint64_t *divisor = &sums_of(loader, run)->divisors[kind];
    if (*divisor && *divisor != loader->fit.notes.divisor)
        return FAIL(error, STATUS_MISFIT,
                    "%s: offset %" PRIu64 ": run %zu is scaled differently from the runs before it, so they "
                    "cannot be summed; give the original files",
                    loader->fit.file, run->offset, loader->profile->runs.count);
    *divisor = loader->fit.notes.divisor;
    return true;
}

static bool add_data(Loader *loader, const Packet *packet, Error *error)
{
    const Kind kind = kind_of_packet(packet->type);
    if (!loader->has_open_run && !open_run(loader, (Text){}, packet->offset, error))
        return false;
    Run *run = &VEC_LAST(loader->profile->runs);
    if (!run->kinds && !identify_run(loader, packet, kind, error))
        return false;
    const bool trace_has_failed = kind == KIND_TRACE && run->kinds & ~run->used & KIND_BIT(kind);
    run->kinds |= KIND_BIT(kind);
    if (!run->is_selected || loader->options->lists_only || trace_has_failed ||
        (loader->options->kinds && !(loader->options->kinds & KIND_BIT(kind))))
        return true;
    const bool fits = add_to_sums(loader, run, packet, error);
    if (fits)
        run->used |= KIND_BIT(kind);
    else if (kind == KIND_TRACE)
        run->used &= (KindSet)~KIND_BIT(kind);
    return fits ? check_scale(loader, run, kind, error) : leave_out(loader, kind, error);
}

static bool read_input(Loader *loader, Input *input, Notes *notes, Error *error)
{
    PacketReader reader = {.input = input, .salvage_notes = loader->options->keep_going ? notes : nullptr};
    loader->fit.file = input_name(input);
    Packet packet;
    ReadOutcome outcome;
    for (uint64_t damage = 0; (outcome = packet_read(&reader, &packet, error)) == READ_PACKET;
         damage = reader.damage_count) {
        if (reader.damage_count != damage && !close_run(loader, error))
            return false;
        if (packet.type == PACKET_ARGUMENTS ? !open_run(loader, packet_command(&packet), packet.offset, error)
                                            : !add_data(loader, &packet, error))
            return false;
    }
    loader->profile->damage_count += reader.damage_count;
    input_close(input);
    return outcome == READ_END && close_run(loader, error);
}

/* Without a module, the program of the last run is the one that the user is most likely to mean. */
static Sums *choose_program(Loader *loader)
{
    Profile *profile = loader->profile;
    const Run *last = nullptr;
    for (size_t i = profile->runs.count; i--;) {
        Run *run = &profile->runs.items[i];
        if (!last && run->used)
            last = run;
        if (run->used && run->program != last->program) {
            run->used = 0;
            builder_leave_out(
                &loader->builder, run,
                "it is of another program than the last run; --program or --run chooses, as 'pathprof runs' "
                "numbers them");
        }
    }
    return last ? sums_of(loader, last) : loader->sums;
}

/* Runs that fit only with early termination cannot be summed with those that fit only without. */
static void leave_out_early_runs(Loader *loader)
{
    for (Run *run = loader->profile->runs.items; run < VEC_END(loader->profile->runs); run++) {
        if (run->is_early && run->used & KIND_BIT(KIND_PATH)) {
            run->used &= (KindSet)~KIND_BIT(KIND_PATH);
            builder_leave_out(&loader->builder, run,
                              "its paths fit only with early termination, unlike those of the other runs");
        }
    }
}

Profile *legacy_profile_read(Arena *arena, Program *program, const InputList *inputs, const ProfileOptions *options,
                             Notes *notes, Error *error)
{
    Loader loader = {.builder = builder_new(arena, program, inputs, options),
                     .options = options,
                     .fit = {.program = program, .arena = arena}};
    Profile *profile = loader.profile = loader.builder.profile;
    loader.sums = sums_new(&loader);
    for (; loader.input < inputs->count; loader.input++)
        if (!read_input(&loader, inputs->items[loader.input], notes, error))
            return nullptr;

    Sums *sums = program ? loader.sums : choose_program(&loader);
    if (!path_packets_settle(&sums->paths, &profile->is_early, error))
        return nullptr;
    if (!profile->is_early)
        leave_out_early_runs(&loader);
    memcpy(profile->divisors, sums->divisors, sizeof profile->divisors);
    memcpy(profile->counters, sums->counters.counters, sizeof profile->counters);
    return builder_finish(&loader.builder, path_sums_list(&sums->paths.sums[profile->is_early]), error) &&
                   wrapped_resolve(profile, error)
               ? profile
               : nullptr;
}
