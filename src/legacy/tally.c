#include "legacy/tally.h"

#include "legacy/vector_sums.h"

/* Far above any real count, and low enough that 32-bit counters cannot carry a sum past 2^63. */
static const uint64_t largest_sum = UINT64_C(1) << 62;

/* Without a module, this bounds the array that a trace's block numbers call for. */
enum { MOST_TRACED_BLOCKS = 1 << 22 };

static bool add_paths_as(Tally *tally, const Packet *packet, bool is_early, Error *error)
{
    if (!tally->paths[is_early])
        tally->paths[is_early] = path_sums_new(tally->fit->arena, tally->fit, is_early, tally->options->keeps_spread);
    if (!path_sums_add(tally->paths[is_early], packet, error))
        return false;
    tally->path_runs[is_early] += tally->fit->summed_runs;
    return true;
}

static bool add_paths(Tally *tally, const Packet *packet, bool *is_early, Error *error)
{
    const Program *program = tally->fit->program;
    const bool is_open = program && !program_has_own_numbering(program);
    *is_early = is_open && tally->options->early_termination == EARLY_YES;
    if (add_paths_as(tally, packet, *is_early, error))
        return true;
    if (!is_open || tally->options->early_termination != EARLY_DETECT || error->status != STATUS_MISFIT)
        return false;
    Error early;
    *is_early = add_paths_as(tally, packet, true, &early);
    if (!*is_early && early.status != STATUS_MISFIT)
        *error = early;
    return *is_early;
}

static bool add_wide_counters(Counters *counters, const Packet *packet, Error *error)
{
    for (size_t i = 0; i < packet->count; i++)
        if (saturating_add(counters->sums[i], packet_counter(packet, i)) > largest_sum)
            return FAIL(error, STATUS_UNSUPPORTED,
                        "counter %zu passes the limit of 2^62, so the file is probably damaged", i);
    for (size_t i = 0; i < packet->count; i++)
        counters->sums[i] += packet_counter(packet, i);
    return true;
}

/* The first run that is used settles which edges have counters. */
static bool match_unmeasured(Arena *arena, Counters *counters, const Packet *packet, Error *error)
{
    if (!counters->is_unmeasured)
        counters->is_unmeasured = NEW_RAW_ARRAY(arena, uint8_t, counters->count);
    bool differs = false;
    for (size_t i = 0; i < packet->count; i++) {
        const bool is_unmeasured = load32(packet->data + 4 * i, false) == COUNTER_UNMEASURED;
        if (!counters->sums)
            counters->is_unmeasured[i] = is_unmeasured;
        differs |= counters->is_unmeasured[i] != is_unmeasured;
    }
    return !differs || MISFIT(error, "the profile measures other edges than the runs before it");
}

static bool add_counters(Tally *tally, const Packet *packet, Error *error)
{
    Fit *fit = tally->fit;
    const Kind kind = kind_of_packet(packet->type);
    Counters *counters = &tally->counters[kind];
    if (fit->program && !counters_lay_out(fit, kind, packet->count, counters, error))
        return false;
    if (!fit->program && !counters->sums)
        counters->count = packet->count;
    if (packet->count != counters->count)
        return MISFIT(error, "the profile has %zu %s counters, %s %zu", packet->count,
                      kind == KIND_OPTIMAL_EDGE ? "optimal-edge" : kind_names[kind],
                      fit->program ? "this module has" : "the runs before it have", counters->count);
    if (kind == KIND_OPTIMAL_EDGE && !match_unmeasured(fit->arena, counters, packet, error))
        return false;
    if (fit->program && !fit_counters(fit, packet, counters, error))
        return false;
    if (!counters->sums)
        counters->sums = NEW_ARRAY(fit->arena, uint64_t, counters->count);
    if (packet_is_wide(packet))
        return add_wide_counters(counters, packet, error);
    words_add(counters->sums, packet->data, packet->count, packet->big_endian);
    return true;
}

/* With nothing to test the run against, its blocks go straight into sums that grow as needed. */
static bool add_loose_trace(Arena *arena, Counters *counters, const Packet *packet, Error *error)
{
    uint64_t needed = 1;
    for (size_t i = 0; i < packet->count; i++)
        needed = MAX(needed, packet_counter(packet, i) + 1);
    if (needed > MOST_TRACED_BLOCKS)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "a trace passes the limit of %d blocks without a module; give the module", MOST_TRACED_BLOCKS);
    if (needed > counters->count) {
        const size_t count = MAX((size_t)needed, 2 * counters->count);
        counters->sums = arena_grow(arena, counters->sums, counters->count, count, sizeof *counters->sums);
        memset(counters->sums + counters->count, 0, (count - counters->count) * sizeof *counters->sums);
        counters->count = count;
    }
    for (size_t i = 0; i < packet->count; i++)
        counters->sums[packet_counter(packet, i)]++;
    return true;
}

static bool add_trace(Tally *tally, const Packet *packet, Error *error)
{
    Counters *counters = &tally->counters[KIND_TRACE];
    if (!tally->fit->program)
        return add_loose_trace(tally->fit->arena, counters, packet, error);
    if (!counters_lay_out(tally->fit, KIND_TRACE, 0, counters, error))
        return false;
    if (!tally->trace) {
        tally->trace = NEW_ARRAY(tally->fit->arena, uint64_t, counters->count);
        counters->sums = NEW_ARRAY(tally->fit->arena, uint64_t, counters->count);
    }
    for (size_t i = 0; i < packet->count; i++) {
        const uint64_t block = packet_counter(packet, i);
        if (block >= counters->count)
            return MISFIT(error, "the profile traces block %u, this module has %zu", (uint32_t)block, counters->count);
        tally->trace[block]++;
    }
    return true;
}

bool tally_end_trace(Tally *tally, bool keeps, Error *error)
{
    Counters *counters = &tally->counters[KIND_TRACE];
    if (!tally->trace)
        return true;
    const bool fits = !keeps || fit_block_counts(tally->fit, counters, tally->trace, error);
    for (size_t i = 0; keeps && fits && i < counters->count; i++)
        counters->sums[i] += tally->trace[i];
    memset(tally->trace, 0, counters->count * sizeof *tally->trace);
    return fits;
}

bool tally_add(Tally *tally, const Packet *packet, bool *is_early, Error *error)
{
    if (packet->type == PACKET_PATH)
        return add_paths(tally, packet, is_early, error);
    return (packet->type == PACKET_TRACE ? add_trace : add_counters)(tally, packet, error);
}

bool tally_settle_numbering(Tally *tally, bool *is_early, Error *error)
{
    *is_early = tally->path_runs[true];
    if (!tally->path_runs[true] || !tally->path_runs[false])
        return true;
    tally->fit->summed_runs = tally->path_runs[false];
    *is_early = path_sums_absorb(tally->paths[true], tally->paths[false], error);
    return *is_early || error->status == STATUS_MISFIT;
}
