#include "legacy/counter_file.h"

#include "legacy/file_notes.h"
#include "legacy/module_program.h"
#include "packet/writer.h"

#include <inttypes.h>

/* LLVM takes the one higher value for "not counted", or in a path packet for "at least this". */
constexpr uint64_t largest_counter = UINT32_MAX - 1;

typedef struct {
    VEC(uint64_t) values;
    VEC(uint16_t) notes;
} CounterList;

static bool has_wide_packet(Kind kind)
{
    return kind == KIND_EDGE || kind == KIND_BLOCK;
}

static uint64_t divide_up(uint64_t count, uint64_t divisor)
{
    return count / divisor + (count % divisor != 0);
}

static bool choose_divisor(const CounterFile *file, Kind kind, uint64_t highest, uint64_t *divisor, Error *error)
{
    *divisor = 1;
    if (highest <= largest_counter || (file->overflow == OVERFLOW_WIDENS && has_wide_packet(kind)))
        return true;
    const char *name = profile_name(file->profile).data;
    *divisor = divide_up(highest, largest_counter);
    if (file->overflow != OVERFLOW_SCALES)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "%s: the highest %s count, %" PRIu64 ", does not fit 32 bits; use --scale to divide every count by "
                    "%" PRIu64 ", or %s for 64-bit packets, which LLVM itself does not read",
                    name, kind_names[kind], highest, *divisor,
                    has_wide_packet(kind) ? "--wide" : "'pathprof export --to edge --wide'");
    notes_add(file->notes, "%s: the %s counts were divided by %" PRIu64 " and rounded up", name, kind_names[kind],
              *divisor);
    return true;
}

/* The notes on the counts go after the last command. */
static void put_runs(const CounterFile *file, Kind kind, uint64_t divisor, const uint16_t *notes, size_t count)
{
    const Profile *profile = file->profile;
    Writer command = writer_to_memory(profile->arena);
    uint64_t left = profile->run_counts[kind];
    for (const Run *run = profile->runs.items; run < VEC_END(profile->runs); run++) {
        if (!(run->used & KIND_BIT(kind)))
            continue;
        command.length = 0;
        put_text(&command, run_command(profile, run));
        file_notes_put_divisor(&command, divisor);
        if (!--left)
            file_notes_put(&command, notes, count);
        packet_put_arguments(file->out, writer_text(&command));
    }
}

/* `counters` is changed. */
static bool put_counters(const CounterFile *file, Kind source, Kind target, Counters counters, Error *error)
{
    static const PacketType types[KIND_COUNT][2] = {[KIND_EDGE] = {PACKET_EDGE, PACKET_EDGE_64},
                                                    [KIND_BLOCK] = {PACKET_BLOCK, PACKET_BLOCK_64},
                                                    [KIND_OPTIMAL_EDGE] = {PACKET_OPTIMAL_EDGE, PACKET_OPTIMAL_EDGE},
                                                    [KIND_FUNCTION] = {PACKET_FUNCTION, PACKET_FUNCTION}};
    uint64_t highest = 0, divisor;
    for (size_t i = 0; i < counters.count; i++)
        highest = counter_is_unmeasured(&counters, i) ? highest : MAX(highest, counters.sums[i]);
    if (!choose_divisor(file, target, highest, &divisor, error))
        return false;
    put_runs(file, source, divisor, counters.notes, counters.count);
    for (size_t i = 0; i < counters.count; i++)
        counters.sums[i] =
            counter_is_unmeasured(&counters, i) ? COUNTER_UNMEASURED : divide_up(counters.sums[i], divisor);
    packet_put_counters(file->out, types[target][file->overflow == OVERFLOW_WIDENS], counters.sums, counters.count);
    return true;
}

static bool put_paths(const CounterFile *file, Error *error)
{
    const PathList *paths = &file->profile->paths;
    uint64_t highest = 0, divisor;
    uint32_t function_count = 0;
    for (const Path *path = paths->items; path < VEC_END(*paths); path++) {
        /* A counter that had saturated, with nothing added to it, still says just what is known. */
        const bool stays_saturated = path->notes & NOTE_SATURATED && path->count == COUNTER_SATURATED;
        highest = MAX(highest, path->count - stays_saturated);
    }
    if (!choose_divisor(file, KIND_PATH, highest, &divisor, error))
        return false;
    uint16_t *notes = NEW_ARRAY(file->profile->arena, uint16_t, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        const bool shows_saturation = divide_up(paths->items[i].count, divisor) == COUNTER_SATURATED;
        notes[i] = (uint16_t)(path_count(&paths->items[i]).notes & ~(shows_saturation ? (uint32_t)NOTE_SATURATED : 0));
    }
    put_runs(file, KIND_PATH, divisor, notes, paths->count);
    Pair *pairs = NEW_RAW_ARRAY(file->profile->arena, Pair, 2 * paths->count), *next = pairs, *header = nullptr;
    for (const Path *path = paths->items; path < VEC_END(*paths); path++) {
        if (!header || header->first != path->function + 1) {
            header = next++;
            *header = (Pair){.first = path->function + 1, .second = 0};
            function_count++;
        }
        header->second++;
        *next++ = (Pair){.first = (uint32_t)path->number, .second = (uint32_t)divide_up(path->count, divisor)};
    }
    packet_put_paths(file->out, function_count, pairs, (size_t)(next - pairs));
    return true;
}

static bool check_mergeable(const Profile *profile, Error *error)
{
    for (size_t i = 0; !profile->program && i < profile->runs.count; i++) {
        const Run *run = &profile->runs.items[i];
        if (run_is_left_out(run) && run->kinds)
            return FAIL(error, STATUS_MISFIT,
                        "%s: offset %" PRIu64 ": run %zu ('%.*s') does not belong with the others: %s. With the module "
                        "as well, merge takes just the runs that fit it",
                        input_name(profile->inputs.items[run->input]), run->offset, i + 1,
                        TEXT_ARGS(run_command(profile, run)), profile->causes.texts.items[run->cause].data);
        /* Once the two packets are apart, nothing would show that one of them counts a changed graph. */
        if (run->used && run->kinds & KIND_BIT(KIND_PATH) &&
            run->kinds & (KIND_BIT(KIND_EDGE) | KIND_BIT(KIND_OPTIMAL_EDGE)))
            return FAIL(error, STATUS_MISFIT,
                        "%s: offset %" PRIu64 ": run %zu is of a module that was instrumented twice; give the module "
                        "as well, so that only the counters that fit it are kept",
                        input_name(profile->inputs.items[run->input]), run->offset, i + 1);
    }
    return !(profile->kinds & KIND_BIT(KIND_TRACE)) ||
           FAIL(error, STATUS_UNSUPPORTED,
                "%s: summing block traces would lose their order; join the files with cat, keep just the counts with "
                "'pathprof export --to block', or choose another --kind",
                profile_name(profile).data);
}

bool counter_file_merge(const CounterFile *file, Error *error)
{
    const Profile *profile = file->profile;
    const bool has_paths = profile->kinds & KIND_BIT(KIND_PATH);
    /* Paths come first, because LLVM's path loader stops at any other kind. */
    if (!check_mergeable(profile, error) || (has_paths && !put_paths(file, error)))
        return false;
    for (Kind kind = KIND_PATH + 1; kind < KIND_COUNT; kind++) {
        if (!(profile->kinds & KIND_BIT(kind)))
            continue;
        Counters counters = profile->counters[kind];
        counters.sums = COPY_ARRAY(profile->arena, counters.sums, counters.count);
        if (!put_counters(file, kind, kind, counters, error))
            return false;
    }
    if (has_paths && profile->kinds != KIND_BIT(KIND_PATH))
        notes_add(file->notes,
                  "the result has path counters and others, and no LLVM tool reads both; --kind keeps one");
    return true;
}

/* Returns the notes of the counts. LLVM reads parallel edges only as their sum, so the first may carry all of it. */
static uint32_t add_counts(Arena *arena, CounterList *list, const Count *counts, size_t count)
{
    uint32_t notes = 0;
    for (size_t i = 0; i < count; i++) {
        const bool is_carried = counts[i].notes & NOTE_PARALLEL && !count_is_known(counts[i]);
        VEC_PUSH(arena, list->values) = is_carried ? 0 : counts[i].value;
        VEC_PUSH(arena, list->notes) = (uint16_t)(is_carried ? NOTE_PARALLEL : counts[i].notes);
        notes |= VEC_LAST(list->notes);
    }
    return notes;
}

static bool fail_as_unknown(const CounterFile *file, Kind source, Kind target, uint32_t function, uint32_t notes,
                            Error *error)
{
    const bool has_blocks = source == KIND_BLOCK || source == KIND_TRACE;
    const Text name = program_name(file->profile->program, function);
    return FAIL(error, STATUS_UNSUPPORTED,
                "%s: the %s counts of %.*s do not follow from its %s, and llvmprof.out has no mark for unknown; %s",
                profile_name(file->profile).data, kind_names[target], TEXT_ARGS(name),
                notes & NOTE_AMBIGUOUS ? "ambiguous path numbers"
                                       : text_format(file->profile->arena, "%s counters", kind_names[source]).data,
                has_blocks ? "use --to block" : "profile with -insert-edge-profiling, or see 'pathprof edges'");
}

static void explain_export(const CounterFile *file, Kind source, uint32_t notes)
{
    static const struct {
        uint32_t notes;
        const char *text;
    } doubts[] = {
        {NOTE_SATURATED | NOTE_WRAPPED, "a counter overflowed while the program ran, so some counts are too low"},
        {NOTE_PARALLEL, "of some switch cases with one target only the sum is known, and the first carries it"},
        {NOTE_MISCOUNTED, "LLVM miscounts some edges into landing pads or out of an indirectbr"},
        {NOTE_ABANDONED, "some calls never finished, so counts may be off by their number"},
        {NOTE_UNFINISHED, "some paths never finished, so some counts may be too low"},
        {NOTE_RACED, "threads raced, so some counts may be too low"},
        {NOTE_SETJMP, "each longjmp makes the path up to setjmp count again, so some counts may be too high"},
    };
    for (size_t i = 0; i < COUNT_OF(doubts); i++)
        if (notes & doubts[i].notes)
            notes_add(file->notes, "%s: in the %s counters, %s", profile_name(file->profile).data, kind_names[source],
                      doubts[i].text);
}

bool counter_file_export(const CounterFile *file, Kind source, Kind target, Error *error)
{
    Profile *profile = file->profile;
    const ProgramCounts *counts = profile_count(profile, source, COUNT_BLOCKS, error);
    if (!counts)
        return false;
    CounterList list = {};
    uint32_t notes = 0;
    for (uint32_t function = 0; function < profile->program->function_count; function++) {
        const Graph *graph = profile->program->functions[function].graph;
        const FunctionCounts *own = &counts->functions[function];
        if (target == KIND_EDGE) {
            notes |= add_counts(profile->arena, &list, &own->calls, 1);
            notes |= add_counts(profile->arena, &list, own->edges, graph->edge_count);
        } else {
            notes |= add_counts(profile->arena, &list, own->blocks, graph->block_count);
        }
        if (notes & NOTE_UNKNOWN)
            return fail_as_unknown(file, source, target, function, notes, error);
    }
    explain_export(file, source, notes);
    if (profile->program->is_instrumented && module_may_hide_blocks(profile->program))
        notes_add(file->notes,
                  "%s: some of its own empty blocks may have been taken for ones that instrumenting added; if a tool "
                  "calls the result inconsistent, export with the original module",
                  profile->program->name);
    return put_counters(file, source, target,
                        (Counters){.sums = list.values.items, .notes = list.notes.items, .count = list.values.count},
                        error);
}
