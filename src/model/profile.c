/* Reads packets into runs, and runs into sums. */
#include "model/profile.h"

#include "legacy/tally.h"
#include "model/path_list.h"
#include "model/runs.h"
#include "packet/reader.h"
#include "packet/writer.h"

#include <inttypes.h>

enum { MOST_PROGRAMS = 1 << 16, MOST_CAUSES = 1000 };

/* Runs with one first argument, and for each kind one number of counters. */
typedef struct {
    KindSet kinds;
    Tally *tally; /* only without a module */
} Group;

typedef struct {
    Profile *profile;
    const ProfileOptions *options;
    Fit fit;
    Tally tally; /* with a module */
    VEC(Group) groups;
    TextSet names;
    IndexList latest_groups; /* by name */
    Map groups_by_size;
    uint32_t input;
    size_t next_range;
    bool has_open_run;
    size_t first_summed; /* the first of the runs that the open run's data stands for */
    Tally *tracing;      /* where the open run's trace waits */
    enum { SPLITS_UNKNOWN, SPLITS_SOME, SPLITS_NONE } splits;
} Loader;

/* Runs are asked about in rising order. */
static bool is_in_ranges(Loader *loader, uint64_t number)
{
    const ProfileOptions *options = loader->options;
    while (loader->next_range < options->range_count && options->ranges[loader->next_range].last < number)
        loader->next_range++;
    return !options->ranges ||
           (loader->next_range < options->range_count && options->ranges[loader->next_range].first <= number);
}

static void set_cause(Profile *profile, Run *run, const char *cause)
{
    if (run->cause == NONE)
        run->cause =
            text_set_add(profile->arena, &profile->causes,
                         text_of(profile->causes.texts.count < MOST_CAUSES ? cause : "it does not fit the module"));
}

/* A misfit only marks the run. Anything else is an error, which gets the packet's place unless it is the module's. */
static bool leave_out(Loader *loader, Kind kind, uint64_t offset, Error *error)
{
    Profile *profile = loader->profile;
    Run *run = &VEC_LAST(profile->runs);
    if (error->status == STATUS_MISFIT) {
        const bool has_two_passes =
            run->kinds & KIND_BIT(KIND_PATH) && run->kinds & (KIND_BIT(KIND_EDGE) | KIND_BIT(KIND_OPTIMAL_EDGE));
        set_cause(profile, run,
                  !has_two_passes || !run->used
                      ? error->message
                      : text_format(profile->arena,
                                    "%s. The module was instrumented twice, and the %s counters describe the graph "
                                    "that the first pass left behind",
                                    error->message, kind_names[kind])
                            .data);
        return true;
    }
    if (!profile->program || !text_starts_with(text_of(error->message), profile->program->module->stream.name)) {
        const Error cause = *error;
        error_set(error, cause.status, "%s: offset %" PRIu64 ": %s", input_name(profile->inputs.items[loader->input]),
                  offset, cause.message);
    }
    return false;
}

static bool close_run(Loader *loader, Error *error)
{
    Profile *profile = loader->profile;
    if (!loader->has_open_run)
        return true;
    Run *run = &VEC_LAST(profile->runs);
    Tally *tracing = loader->tracing;
    loader->tracing = NULL;
    loader->has_open_run = false;
    if (tracing && !tally_end_trace(tracing, run->used & KIND_BIT(KIND_TRACE), error)) {
        run->used &= (KindSet)~KIND_BIT(KIND_TRACE);
        if (!leave_out(loader, KIND_TRACE, run->offset, error))
            return false;
    }
    if (!run->kinds)
        set_cause(profile, run, "it has no data packet, so the program died while writing, or the file is truncated");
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
    if (profile->runs.count == MOST_RUNS)
        return FAIL(error, STATUS_UNSUPPORTED, "%s: offset %" PRIu64 ": past the limit of %d runs; split the file",
                    input_name(profile->inputs.items[loader->input]), offset, MOST_RUNS);
    const Run run = {.offset = offset,
                     .input = loader->input,
                     .command = text_set_add(profile->arena, &profile->commands, command),
                     .cause = NONE,
                     .is_selected = is_in_ranges(loader, profile->runs.count + 1)};
    VEC_PUSH(profile->arena, profile->runs) = run;
    loader->has_open_run = true;
    loader->fit.summed_runs = profile->runs.count - loader->first_summed;
    /* Scaled counts are rounded, so they no longer balance. */
    loader->fit.force = loader->options->force || packet_command_divisor(command) > 1;
    return true;
}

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
        VEC_PUSH(arena, loader->groups) = (Group){0};
    loader->groups.items[*latest].kinds |= KIND_BIT(kind);
    return *latest;
}

/* The run's first data packet tells which program it belongs to. */
static bool identify_run(Loader *loader, const Packet *packet, Kind kind, Error *error)
{
    Profile *profile = loader->profile;
    Run *run = &VEC_LAST(profile->runs);
    const char *file = input_name(profile->inputs.items[loader->input]);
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

static Tally *tally_of(Loader *loader, const Run *run)
{
    if (loader->profile->program)
        return &loader->tally;
    Tally **tally = &loader->groups.items[run->program - 1].tally;
    if (!*tally) {
        *tally = NEW(loader->profile->arena, Tally);
        **tally = (Tally){&loader->fit, loader->options};
    }
    return *tally;
}

/* After an edge pass has split edges, a path pass numbers the graph that it left. Such numbers can pass every test. */
static bool paths_follow_other_pass(Loader *loader, const Run *run)
{
    const Program *program = loader->profile->program;
    if (!program || program_has_own_numbering(program) ||
        !(program->roles.path_counts || run->used & (KIND_BIT(KIND_EDGE) | KIND_BIT(KIND_OPTIMAL_EDGE))))
        return false;
    if (loader->splits == SPLITS_UNKNOWN) {
        Arena *scratch = arena_new(loader->profile->arena);
        loader->splits = fit_has_critical_edges(program, scratch) ? SPLITS_SOME : SPLITS_NONE;
        arena_free(scratch);
    }
    return loader->splits == SPLITS_SOME;
}

static bool add_data(Loader *loader, const Packet *packet, Error *error)
{
    const Kind kind = kind_of_packet(packet->type);
    if (!loader->has_open_run && !open_run(loader, (Text){0}, packet->offset, error))
        return false;
    Run *run = &VEC_LAST(loader->profile->runs);
    if (!run->kinds && !identify_run(loader, packet, kind, error))
        return false;
    const bool trace_has_failed = kind == KIND_TRACE && run->kinds & ~run->used & KIND_BIT(kind);
    run->kinds |= KIND_BIT(kind);
    if (!run->is_selected || loader->options->lists_only || trace_has_failed ||
        (loader->options->kinds && !(loader->options->kinds & KIND_BIT(kind))))
        return true;
    Tally *tally = tally_of(loader, run);
    loader->tracing = kind == KIND_TRACE ? tally : loader->tracing;
    const bool fits = kind == KIND_PATH && paths_follow_other_pass(loader, run)
                          ? MISFIT(error, "its paths are numbered on a graph whose edges another pass had split")
                          : tally_add(tally, packet, &run->is_early, error);
    if (fits)
        run->used |= KIND_BIT(kind);
    else if (kind == KIND_TRACE)
        run->used &= (KindSet)~KIND_BIT(kind);
    return fits || leave_out(loader, kind, packet->offset, error);
}

static bool read_input(Loader *loader, Input *input, Notes *notes, Error *error)
{
    PacketReader reader = {input, loader->options->keep_going ? notes : NULL};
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
static Tally *choose_program(Loader *loader)
{
    Profile *profile = loader->profile;
    const Run *last = NULL;
    for (size_t i = profile->runs.count; i--;) {
        Run *run = &profile->runs.items[i];
        last = last || !run->used ? last : run;
        if (run->used && run->program != last->program) {
            run->used = 0;
            set_cause(profile, run,
                      "it is of another program than the last run; --program or --run chooses, as 'pathprof runs' "
                      "numbers them");
        }
    }
    return last ? tally_of(loader, last) : &loader->tally;
}

/* Runs that were summed into another share its fate. */
static void count_runs(Profile *profile)
{
    for (size_t i = profile->runs.count; i--;) {
        Run *run = &profile->runs.items[i];
        if (run->is_early && !profile->is_early && run->used & KIND_BIT(KIND_PATH)) {
            run->used &= (KindSet)~KIND_BIT(KIND_PATH);
            set_cause(profile, run, "its paths fit only with early termination, unlike those of the other runs");
        }
        if (run->is_merged)
            *run = (Run){run->offset,  run->input,  run->command,     run[1].program, run[1].size,    run[1].cause,
                         run[1].kinds, run[1].used, run->is_selected, true,           run[1].is_early};
        profile->kinds |= run->used;
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            profile->run_counts[kind] += run->used >> kind & 1;
    }
}

static bool check_ranges(const Profile *profile, const ProfileOptions *options, Error *error)
{
    for (size_t i = 0; i < options->range_count; i++) {
        const RunRange range = options->ranges[i];
        if (range.first > profile->runs.count || (range.last > profile->runs.count && range.last != UINT64_MAX))
            return FAIL(error, STATUS_MISFIT, "%s: there is no run %" PRIu64 ", only %zu; 'pathprof runs' lists them",
                        profile_name(profile).data, range.first > profile->runs.count ? range.first : range.last,
                        profile->runs.count);
    }
    return true;
}

Profile *profile_open(Arena *arena, Program *program, const InputList *inputs, const ProfileOptions *options,
                      Notes *notes, Error *error)
{
    Profile *profile = NEW(arena, Profile);
    *profile =
        (Profile){arena, program, {COPY_ARRAY(arena, inputs->items, inputs->count), inputs->count, inputs->count}};
    profile->paths.items = NEW(arena, Path);
    Loader loader = {profile, options, {program, arena, options->force}};
    loader.tally = (Tally){&loader.fit, options};
    for (; loader.input < inputs->count; loader.input++)
        if (!read_input(&loader, inputs->items[loader.input], notes, error))
            return NULL;
    Tally *tally = program ? &loader.tally : choose_program(&loader);
    if (!check_ranges(profile, options, error) || !tally_settle_numbering(tally, &profile->is_early, error))
        return NULL;
    count_runs(profile);
    memcpy(profile->counters, tally->counters, sizeof profile->counters);
    if (profile->kinds & KIND_BIT(KIND_PATH) &&
        !profile_adopt_paths(profile, path_sums_list(arena, tally->paths[profile->is_early]), error))
        return NULL;
    if (options->is_survey)
        return profile;
    if (!profile->kinds && !runs_fail_as_unusable(profile, options, error))
        return NULL;
    runs_explain(profile, notes);
    return profile;
}
