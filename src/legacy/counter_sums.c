#include "legacy/counter_sums.h"

#include "legacy/vector_sums.h"

#include <inttypes.h>

/* Far above any real count, and low enough that 32-bit counters cannot carry a sum past 2^63. */
constexpr uint64_t largest_sum = UINT64_C(1) << 62;

/* Without a module, this bounds the array that a trace's block numbers call for. */
enum { MOST_TRACED_BLOCKS = 1 << 22 };

static bool add_wide_counters(const Fit *fit, Counters *counters, const Packet *packet, Error *error)
{
    for (size_t i = 0; i < packet->count; i++)
        if (saturating_add(counters->sums[i], packet_counter(packet, i)) > largest_sum)
            return FAIL(error, STATUS_UNSUPPORTED,
                        "%s: offset %" PRIu64 ": counter %zu passes the limit of 2^62, so the file is probably damaged",
                        fit->file, packet->offset, i);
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

bool counter_sums_add(CounterSums *sums, const Packet *packet, Error *error)
{
    Fit *fit = sums->fit;
    const Kind kind = kind_of_packet(packet->type);
    Counters *counters = &sums->counters[kind];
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
    if (fit->program && !fit_counters(fit, packet, counters, &sums->checksum, error))
        return false;
    if (!counters->sums)
        counters->sums = NEW_ARRAY(fit->arena, uint64_t, counters->count);
    if (!file_notes_are_empty(&fit->notes)) {
        if (!counters->notes)
            counters->notes = NEW_ARRAY(fit->arena, uint16_t, counters->count);
        file_notes_spread(&fit->notes, counters->notes, counters->count);
    }
    if (packet_is_wide(packet))
        return add_wide_counters(fit, counters, packet, error);
    words_add(counters->sums, packet->data, packet->count, packet->big_endian);
    return true;
}

/* With nothing to test the run against, its blocks go straight into sums that grow as needed. */
static bool add_loose_trace(const Fit *fit, Counters *counters, const Packet *packet, Error *error)
{
    uint64_t needed = 1;
    for (size_t i = 0; i < packet->count; i++)
        needed = MAX(needed, packet_counter(packet, i) + 1);
    if (needed > MOST_TRACED_BLOCKS)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "%s: offset %" PRIu64 ": a trace passes the limit of %d blocks without a module; give the module",
                    fit->file, packet->offset, MOST_TRACED_BLOCKS);
    if (needed > counters->count) {
        const size_t count = MAX((size_t)needed, 2 * counters->count);
        counters->sums = arena_grow(fit->arena, counters->sums, counters->count, count, sizeof *counters->sums);
        memset(counters->sums + counters->count, 0, (count - counters->count) * sizeof *counters->sums);
        counters->count = count;
    }
    for (size_t i = 0; i < packet->count; i++)
        counters->sums[packet_counter(packet, i)]++;
    return true;
}

bool counter_sums_add_trace(CounterSums *sums, const Packet *packet, Error *error)
{
    Counters *counters = &sums->counters[KIND_TRACE];
    if (!sums->fit->program)
        return add_loose_trace(sums->fit, counters, packet, error);
    if (!counters_lay_out(sums->fit, KIND_TRACE, 0, counters, error))
        return false;
    if (!sums->trace) {
        sums->trace = NEW_ARRAY(sums->fit->arena, uint64_t, counters->count);
        counters->sums = NEW_ARRAY(sums->fit->arena, uint64_t, counters->count);
    }
    for (size_t i = 0; i < packet->count; i++) {
        const uint64_t block = packet_counter(packet, i);
        if (block >= counters->count)
            return MISFIT(error, "the profile traces block %u, this module has %zu", (uint32_t)block, counters->count);
        sums->trace[block]++;
    }
    return true;
}

bool counter_sums_end_trace(CounterSums *sums, bool keeps, Error *error)
{
    Counters *counters = &sums->counters[KIND_TRACE];
    if (!sums->trace)
        return true;
    const bool fits = !keeps || fit_block_counts(sums->fit, counters, sums->trace, error);
    for (size_t i = 0; keeps && fits && i < counters->count; i++)
        counters->sums[i] += sums->trace[i];
    memset(sums->trace, 0, counters->count * sizeof *sums->trace);
    return fits;
}
