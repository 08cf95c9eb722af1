#include "legacy/path_packets.h"

PathPackets path_packets_new(Fit *fit, const ProfileOptions *options)
{
    PathPackets paths = {.fit = fit, .scratch = arena_new(fit->arena), .early_termination = options->early_termination};
    if (!fit->program || module_has_own_numbering(fit->program))
        paths.early_termination = EARLY_NO;
    for (size_t i = 0; i < COUNT_OF(paths.sums); i++)
        paths.sums[i] = (PathSums){
            .arena = fit->arena, .program = fit->program, .is_early = i, .keeps_spread = options->keeps_spread};
    return paths;
}

static bool stage_packet(const Fit *fit, PathSums *sums, const Packet *original, Error *error)
{
    /* With a copy, the compiler knows that staging leaves it alone. */
    const Packet packet = *original;
    const uint32_t last_id = fit->program ? fit->program->function_count : UINT32_MAX;
    uint32_t missing_id = 0;
    path_sums_start_run(sums, fit->summed_runs);
    for (size_t next = 0; next < packet_pair_count(&packet);) {
        const Pair header = packet_pair(&packet, next++);
        path_sums_stage_function(sums, header.first - 1);
        for (const size_t end = next + header.second; next < end; next++) {
            const Pair pair = packet_pair(&packet, next);
            /* Early termination leaves pairs with no count in hashed functions. */
            if (pair.second && header.first > last_id)
                missing_id = header.first;
            else if (pair.second)
                path_sums_stage(
                    sums, pair.first,
                    (Count){.value = pair.second, .notes = pair.second == COUNTER_SATURATED ? NOTE_SATURATED : 0});
        }
    }
    return !missing_id ||
           MISFIT(error, "the profile has paths of function %u, this module defines %u", missing_id, last_id);
}

/* Early termination counts a path before each call, and takes that back when the call returns. setjmp returns twice,
 * which leaves the counter below zero. */
static void clear_negative_counts(PathSums *sums)
{
    for (StagedCount *count = sums->staged.items; count < VEC_END(sums->staged); count++) {
        const Route *route = count->count > INT32_MAX ? staged_route(sums, count) : nullptr;
        if (route && route_end(route) == ARC_CALL)
            *count = (StagedCount){.place = count->place};
    }
}

static bool add_staged(PathPackets *paths, PathSums *sums, Error *error)
{
    if (sums->program) {
        if (!path_sums_decode(sums, error))
            return false;
        if (!sums->summed && (sums->is_early || module_has_own_numbering(sums->program)))
            clear_negative_counts(sums);
        if (!fit_paths(paths->fit, sums, &paths->checksums[sums->is_early], paths->scratch, error))
            return false;
    }
    path_sums_commit(sums);
    paths->run_counts[sums->is_early] += sums->run_count;
    return true;
}

static void add_file_notes(const FileNotes *notes, PathSums *sums, Arena *scratch)
{
    uint16_t *of_counts = NEW_ARRAY(scratch, uint16_t, sums->staged.count);
    file_notes_spread(notes, of_counts, sums->staged.count);
    for (size_t i = 0; i < sums->staged.count; i++)
        sums->staged.items[i].notes |= of_counts[i];
}

static bool add_packet_as(PathPackets *paths, const Packet *packet, bool is_early, Error *error)
{
    PathSums *sums = &paths->sums[is_early];
    arena_reset(paths->scratch);
    if (!stage_packet(paths->fit, sums, packet, error))
        return false;
    if (!file_notes_are_empty(&paths->fit->notes))
        add_file_notes(&paths->fit->notes, sums, paths->scratch);
    return add_staged(paths, sums, error);
}

bool path_packets_add(PathPackets *paths, const Packet *packet, bool *is_early, Error *error)
{
    *is_early = paths->early_termination == EARLY_YES;
    if (add_packet_as(paths, packet, *is_early, error))
        return true;
    if (paths->early_termination != EARLY_DETECT || error->status != STATUS_MISFIT)
        return false;
    /* If neither numbering fits, the evidence against the usual one says more. */
    Error early;
    *is_early = add_packet_as(paths, packet, true, &early);
    if (!*is_early && early.status != STATUS_MISFIT)
        *error = early;
    return *is_early;
}

bool path_packets_settle(PathPackets *paths, bool *is_early, Error *error)
{
    *is_early = paths->run_counts[true];
    if (!paths->run_counts[true] || !paths->run_counts[false])
        return true;
    paths->fit->summed_runs = paths->run_counts[false];
    path_sums_stage_list(&paths->sums[true], path_sums_list(&paths->sums[false]), paths->run_counts[false]);
    *is_early = add_staged(paths, &paths->sums[true], error);
    return *is_early || error->status == STATUS_MISFIT;
}
