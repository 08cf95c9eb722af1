#include "suite/pairing.h"

#include "model/run_notes.h"
#include "suite/module_search.h"
#include "suite/nearness.h"

#include <assert.h>

/* Each search reads the whole file, so beyond this many programs, those whose names give the same hint share one. */
enum { PROGRAMS_SOUGHT_SINGLY = 8 };

struct Pairer {
    Arena *arena, *scratch; /* the second is emptied for each file */
    const SuiteFileList *modules;
    ModuleShelf *shelf;
    TextSet module_words; /* empty until they are needed */
    /* The file at hand. */
    Survey survey;
    Profile *summed; /* the one profile that is held, or null */
    uint32_t summed_module;
    bool is_trial; /* it is left over from the search, and has not been handed out */
};

typedef VEC(IndexList) RunGroups;

Pairer *pairer_new(Arena *arena, const SuiteFileList *modules, const ProfileOptions *options)
{
    Pairer *pairer = NEW(arena, Pairer);
    *pairer = (Pairer){.arena = arena,
                       .scratch = arena_new(arena),
                       .modules = modules,
                       .shelf = shelf_new(arena, modules),
                       .survey.options = options};
    return pairer;
}

static void forget_file(Pairer *pairer)
{
    arena_reset(pairer->scratch);
    pairer->summed = nullptr;
    shelf_pin(pairer->shelf, NONE);
}

void pairer_start_afresh(Pairer *pairer)
{
    forget_file(pairer);
    shelf_close_all(pairer->shelf);
}

Survey *pairer_survey(Pairer *pairer)
{
    return &pairer->survey;
}

/* For each program, the search that it joins: a number below the count of programs. */
static uint32_t *plan_searches(Pairer *pairer)
{
    const Profile *listed = pairer->survey.listed;
    const bool shares = listed->program_count > PROGRAMS_SOUGHT_SINGLY && !pairer->survey.is_recorded;
    if (shares && !pairer->module_words.texts.count)
        pairer->module_words = nearness_list_words(pairer->arena, pairer->modules);
    uint32_t *searches = NEW_RAW_ARRAY(pairer->scratch, uint32_t, (size_t)listed->program_count + 1);
    memset(searches, 0xff, ((size_t)listed->program_count + 1) * sizeof *searches);
    TextSet hints = {};
    Writer hint = writer_to_memory(pairer->scratch);
    for (const Run *run = listed->runs.items; run < VEC_END(listed->runs); run++) {
        if (!run->is_selected || searches[run->program] != NONE)
            continue;
        hint.length = 0;
        if (shares)
            nearness_put_hint(&hint, &pairer->module_words, run_program_name(listed, run));
        else
            put_number(&hint, run->program);
        searches[run->program] = text_set_add(pairer->scratch, &hints, writer_text(&hint));
    }
    return searches;
}

/* The selected runs, in groups that are in the order of their first runs. */
static RunGroups group_runs(Pairer *pairer, const uint32_t *searches)
{
    const Profile *listed = pairer->survey.listed;
    RunGroups groups = {};
    for (uint32_t run = 0; run < listed->runs.count; run++) {
        if (!listed->runs.items[run].is_selected)
            continue;
        const uint32_t group = searches[listed->runs.items[run].program];
        assert(group <= groups.count);
        if (group == groups.count)
            VEC_PUSH(pairer->scratch, groups) = (IndexList){};
        VEC_PUSH(pairer->scratch, groups.items[group]) = run;
    }
    return groups;
}

/* The pairing that a run starts, given how the search for it ended. */
static Pairing start_pairing(const Pairer *pairer, const Run *run, RunMatch match, const ModuleSearch *search,
                             bool was_alone)
{
    const SuiteFile *modules = pairer->modules->items;
    const char *file = pairer->survey.file->path.data;
    if (match.rival != NONE)
        return (Pairing){
            .module = &modules[match.module],
            .failure = text_format(pairer->scratch,
                                   "%s: different modules fit equally, such as %s and %s; --module narrows the search",
                                   file, modules[match.module].path.data, modules[match.rival].path.data)
                           .data};
    if (match.module != NONE)
        return (Pairing){.module = &modules[match.module]};
    /* In a search that was shared, the misfit may be another program's. */
    if (search->failure && (was_alone || search->has_met_damage))
        return (Pairing){.module = &modules[search->failed_module], .failure = search->failure};
    return (Pairing){.failure = text_format(pairer->scratch, "%s: no module was found for the runs of '%.*s'", file,
                                            TEXT_ARGS(run_command(pairer->survey.listed, run)))
                                    .data};
}

static bool is_one_program(const Profile *listed, IndexList runs)
{
    for (size_t i = 1; i < runs.count; i++)
        if (listed->runs.items[runs.items[i]].program != listed->runs.items[runs.items[0]].program)
            return false;
    return true;
}

/* Runs under several names may have found the same module, and then make one pairing. Those that failed stay with their
 * programs. */
static uint64_t pairing_key(const Run *run, RunMatch match)
{
    const bool has_failed = match.module == NONE || match.rival != NONE;
    return (has_failed ? (uint64_t)run->program << 32 : 0) | match.module;
}

static PairingList pair_with_modules(Pairer *pairer, const uint32_t *searches, RunGroups groups)
{
    const Profile *listed = pairer->survey.listed;
    RunMatch *matches = NEW_RAW_ARRAY(pairer->scratch, RunMatch, listed->runs.count);
    ModuleSearch *outcomes = NEW_ARRAY(pairer->scratch, ModuleSearch, groups.count);
    bool *was_alone = NEW_ARRAY(pairer->scratch, bool, groups.count);
    for (size_t i = 0; i < groups.count; i++) {
        outcomes[i] = (ModuleSearch){.arena = pairer->scratch,
                                     .shelf = pairer->shelf,
                                     .modules = pairer->modules,
                                     .survey = &pairer->survey,
                                     .matches = matches,
                                     .keeps_trial = !pairer->summed};
        module_search_run(&outcomes[i], groups.items[i]);
        was_alone[i] = is_one_program(listed, groups.items[i]);
        if (outcomes[i].trial) {
            pairer->summed = outcomes[i].trial;
            pairer->summed_module = outcomes[i].trial_module;
            pairer->is_trial = true;
        }
    }
    PairingList pairings = {};
    Map places = {};
    for (uint32_t i = 0; i < listed->runs.count; i++) {
        const Run *run = &listed->runs.items[i];
        if (!run->is_selected)
            continue;
        const uint32_t group = searches[run->program];
        const uint32_t place =
            map_get_or_put(pairer->scratch, &places, pairing_key(run, matches[i]), (uint32_t)pairings.count);
        if (place == pairings.count)
            VEC_PUSH(pairer->scratch, pairings) =
                start_pairing(pairer, run, matches[i], &outcomes[group], was_alone[group]);
        assert(place < pairings.count);
        VEC_PUSH(pairer->scratch, pairings.items[place].runs) = i;
    }
    return pairings;
}

PairingList pairer_pair(Pairer *pairer, const SuiteFile *profile)
{
    forget_file(pairer);
    pairer->survey = (Survey){.arena = pairer->scratch, .file = profile, .options = pairer->survey.options};
    PairingList pairings = {};
    Error error;
    if (!survey_read(&pairer->survey, &error)) {
        VEC_PUSH(pairer->scratch, pairings) =
            (Pairing){.failure = text_copy(pairer->scratch, text_of(error.message)).data};
        return pairings;
    }
    const uint32_t *searches = plan_searches(pairer);
    const RunGroups groups = group_runs(pairer, searches);
    if (!pairer->survey.is_recorded)
        return pair_with_modules(pairer, searches, groups);
    for (size_t i = 0; i < groups.count; i++)
        VEC_PUSH(pairer->scratch, pairings) = (Pairing){.runs = groups.items[i]};
    return pairings;
}

static bool uses_just(const Profile *profile, IndexList runs)
{
    size_t next = 0;
    for (uint32_t run = 0; run < profile->runs.count; run++) {
        const bool is_wanted = next < runs.count && runs.items[next] == run;
        if (is_wanted != profile->runs.items[run].is_selected || (is_wanted && !profile->runs.items[run].used))
            return false;
        next += is_wanted;
    }
    return true;
}

Profile *pairer_sum(Pairer *pairer, const Pairing *pairing, Error *error)
{
    assert(!pairing->failure);
    const uint32_t module = pairing->module ? (uint32_t)(pairing->module - pairer->modules->items) : NONE;
    const bool is_at_hand = pairer->summed && pairer->is_trial && pairer->summed_module == module &&
                            uses_just(pairer->summed, pairing->runs);
    pairer->is_trial = false;
    if (is_at_hand)
        return pairer->summed;
    if (pairer->summed)
        arena_free(pairer->summed->arena);
    pairer->summed = nullptr;
    Program *program = pairing->module ? shelf_open(pairer->shelf, module, error) : nullptr;
    if (pairing->module && !program)
        return nullptr;
    Arena *arena = arena_new(pairer->scratch);
    Profile *profile = survey_sum_runs(&pairer->survey, arena, program, pairing->runs, error);
    if (profile && (profile->kinds || runs_fail_as_unusable(profile, pairer->survey.options, error)))
        return pairer->summed = profile;
    arena_free(arena);
    return nullptr;
}
