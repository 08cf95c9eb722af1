#include "model/run_notes.h"

#include "base/writer.h"

#include <inttypes.h>

enum { MOST_NOTES = 12, MOST_LISTED = 6 };

/* Writes "runs 1, 3-5" for the runs of one program that were left out, from the first of them on. */
static void put_run_numbers(Writer *out, const Profile *profile, size_t first)
{
    const Run *runs = profile->runs.items;
    size_t listed = 0, total = 0;
    Writer numbers = writer_to_memory(out->arena);
    for (size_t start = first, end; start < profile->runs.count; start = end + 1) {
        end = start;
        while (end < profile->runs.count && run_is_left_out(&runs[end]) && runs[end].program == runs[first].program)
            end++;
        total += end - start;
        if (end == start || listed++ > MOST_LISTED)
            continue;
        put_string(&numbers, listed > 1 ? ", " : "");
        if (listed > MOST_LISTED)
            put_string(&numbers, "...");
        else if (end - start > 1)
            put_format(&numbers, "%zu-%zu", start + 1, end);
        else
            put_number(&numbers, end);
    }
    put_format(out, "run%s %.*s", plural(total), TEXT_ARGS(writer_text(&numbers)));
}

static void explain_left_out(const Profile *profile, Notes *notes, Arena *scratch)
{
    bool *is_explained = NEW_ARRAY(scratch, bool, (size_t)profile->program_count + 1);
    size_t explained = 0;
    for (size_t i = 0; i < profile->runs.count; i++) {
        const Run *run = &profile->runs.items[i];
        if (!run_is_left_out(run) || is_explained[run->program])
            continue;
        is_explained[run->program] = true;
        if (explained++ >= MOST_NOTES)
            continue;
        Writer numbers = writer_to_memory(scratch);
        put_run_numbers(&numbers, profile, i);
        notes_add(notes, "%s: offset %" PRIu64 ": left out %s%.*s ('%.*s'): %s",
                  input_name(profile->inputs.items[run->input]), run->offset, run->used ? "part of " : "",
                  TEXT_ARGS(writer_text(&numbers)), TEXT_ARGS(run_command(profile, run)),
                  profile->causes.texts.items[run->cause].data);
    }
    if (explained > MOST_NOTES)
        notes_add(notes, "left out the runs of %zu more programs; 'pathprof runs' lists them", explained - MOST_NOTES);
}

void runs_name_suspects(const Profile *profile, Notes *notes)
{
    Arena *scratch = profile->arena;
    TextSet names = {};
    Writer list = writer_to_memory(scratch);
    for (size_t i = 0; i < profile->runs.count && names.texts.count < MOST_LISTED; i++) {
        const Run *run = &profile->runs.items[i];
        if (!run->used || (i && run[-1].used && run[-1].command == run->command))
            continue;
        const size_t known = names.texts.count;
        const Text name = run_program_name(profile, run);
        if (text_set_add(scratch, &names, name) == known)
            put_format(&list, "%s'%.*s' (run %zu)", known ? ", " : "", TEXT_ARGS(name), i + 1);
    }
    if (names.texts.count > 1 && profile->program)
        notes_add(notes,
                  "%s: the runs in use fit the module, but name different programs: %.*s; --run chooses among them",
                  profile_name(profile).data, (int)list.length, list.data);
}

void runs_explain(const Profile *profile, Notes *notes)
{
    Arena *scratch = arena_new(profile->arena);
    explain_left_out(profile, notes, scratch);
    runs_name_suspects(profile, notes);
    arena_free(scratch);
}

bool runs_fail_as_unusable(const Profile *profile, const ProfileOptions *options, Error *error)
{
    const Run *misfit = nullptr;
    size_t misfits = 0;
    KindSet present = 0;
    for (size_t i = 0; i < profile->runs.count; i++) {
        const Run *run = &profile->runs.items[i];
        present |= run->is_selected ? run->kinds : 0;
        misfits += run_is_left_out(run) && run->kinds;
        misfit = run_is_left_out(run) && run->kinds ? run : misfit;
    }
    if (misfit && profile->program)
        return FAIL(
            error, STATUS_MISFIT,
            "%s: offset %" PRIu64 ": %s %s: %s. Either the run ('%.*s') is of another program or build, or a pass such "
            "as -loop-simplify ran between this module and the instrumenting, or the module was optimized after "
            "instrumenting. Give the very module that opt read or wrote",
            input_name(profile->inputs.items[misfit->input]), misfit->offset,
            misfits > 1 ? "none of the runs fits" : "the profile does not fit", profile->program->name,
            profile->causes.texts.items[misfit->cause].data, TEXT_ARGS(run_command(profile, misfit)));
    if (present && options->kinds)
        return FAIL(error, STATUS_MISFIT, "%s: no run has %s counters; 'pathprof runs' lists what there is",
                    profile_name(profile).data, kind_names[__builtin_ctz(options->kinds)]);
    if (options->program && profile->program_count)
        return FAIL(error, STATUS_MISFIT, "%s: no chosen run is of program %" PRIu64 "; 'pathprof runs' lists them",
                    profile_name(profile).data, options->program);
    return FAIL(error, STATUS_DAMAGED,
                "%s: no run has a whole data packet: the file is truncated or empty; run the program again to its end",
                profile_name(profile).data);
}
