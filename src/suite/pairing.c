#include "suite/pairing.h"

#include "files/open.h"
#include "legacy/module_program.h"
#include "model/likeness.h"
#include "model/run_notes.h"
#include "suite/nearness.h"

enum { MODULES_KEPT = 8 };

typedef struct {
    const SuiteFile *file;
    Arena *arena;
    Program *program; /* NULL if it cannot be read */
    Error error;
    bool is_kept; /* for the profiles to come */
    bool is_in_use;
    Likeness likeness;
    bool has_likeness;
} OpenModule;

/* A module with the runs that it was given. */
typedef struct {
    OpenModule *module;
    Profile *profile; /* of exactly these runs, or NULL if that must be read again */
    const char *failure;
} Claim;

struct Pairer {
    Arena *arena, *scratch; /* the second is emptied for each profile */
    const SuiteFileList *modules;
    const ProfileOptions *options;
    VEC(OpenModule *) open;
    /* The profile at hand. */
    const SuiteFile *file;
    Profile *survey;
    uint32_t *claim_of_run; /* or NONE */
    VEC(Claim) claims;
};

Pairer *pairer_new(Arena *arena, const SuiteFileList *modules, const ProfileOptions *options)
{
    Pairer *pairer = NEW(arena, Pairer);
    *pairer = (Pairer){arena, arena_new(arena), modules, options};
    return pairer;
}

static OpenModule *open_module(Pairer *pairer, const SuiteFile *file)
{
    for (size_t i = 0; i < pairer->open.count; i++)
        if (pairer->open.items[i]->file == file)
            return pairer->open.items[i];
    Arena *arena = arena_new(pairer->arena);
    OpenModule *module = NEW(arena, OpenModule);
    *module = (OpenModule){file, arena, .is_kept = pairer->open.count < MODULES_KEPT};
    Input *input = input_open(arena, file->path.data, &module->error);
    if (input && file_type_require_usable(input, file_type_of(input), &module->error))
        module->program = module_program_open(arena, input, pool_new(arena, 1), &module->error);
    return VEC_PUSH(pairer->arena, pairer->open) = module;
}

static void close_spare_modules(Pairer *pairer)
{
    size_t kept = 0;
    for (size_t i = 0; i < pairer->open.count; i++) {
        OpenModule *module = pairer->open.items[i];
        if (module->is_kept || module->is_in_use)
            pairer->open.items[kept++] = module;
        else
            arena_free(module->arena);
    }
    pairer->open.count = kept;
}

static Profile *read_profile(const Pairer *pairer, Arena *arena, Program *program, const ProfileOptions *options,
                             Error *error)
{
    Notes notes = {arena};
    Input *input = input_open(arena, pairer->file->path.data, error);
    if (!input || !file_type_require_usable(input, file_type_of(input), error))
        return NULL;
    return profile_open(arena, program ? program->pool : pool_new(arena, 1), program, &(InputList){&input, 1, 1},
                        options, &notes, error);
}

/* Reads the runs that have this claim, and are of this program unless that is 0. */
static Profile *read_runs(const Pairer *pairer, Arena *arena, Program *module, uint32_t claim, uint32_t program,
                          Error *error)
{
    VEC(RunRange) ranges = {0};
    for (size_t i = 0; i < pairer->survey->runs.count; i++) {
        const Run *run = &pairer->survey->runs.items[i];
        if (!run->is_selected || pairer->claim_of_run[i] != claim || (program && run->program != program))
            continue;
        if (ranges.count && VEC_LAST(ranges).last == i)
            VEC_LAST(ranges).last++;
        else
            VEC_PUSH(arena, ranges) = (RunRange){i + 1, i + 1};
    }
    ProfileOptions options = *pairer->options;
    options.ranges = ranges.items;
    options.range_count = ranges.count;
    options.is_survey = true;
    return read_profile(pairer, arena, module, &options, error);
}

static bool are_one_program(OpenModule *a, OpenModule *b)
{
    OpenModule *const modules[] = {a, b};
    for (size_t i = 0; i < COUNT_OF(modules); i++) {
        Error error;
        if (!modules[i]->has_likeness && !program_likeness(modules[i]->program, &modules[i]->likeness, &error))
            return false;
        modules[i]->has_likeness = true;
    }
    return likeness_matches(a->likeness, b->likeness);
}

/* The search for one program's module. */
typedef struct {
    uint32_t program;
    size_t unclaimed, ranks_done;
    uint32_t *rank_claims; /* by run: claims made in the rank at hand, which another module may still dispute */
    Claim first_failure;   /* with the nearest module */
    Status failure_status;
    bool has_met_damage;
} Search;

static void note_failure(Pairer *pairer, Search *search, OpenModule *module, const Error *error, bool is_damage)
{
    /* A misfit says more than a module of the wrong sort, and damage among the nearest modules says most. */
    const bool says_more = is_damage ? !search->has_met_damage && !search->ranks_done
                                     : error->status == STATUS_MISFIT && search->failure_status == STATUS_UNSUPPORTED;
    if (!search->first_failure.failure || says_more) {
        search->failure_status = error->status;
        const Text failure = is_damage ? text_format(pairer->scratch, "%s: no readable module fits; %s",
                                                     pairer->file->path.data, error->message)
                                       : text_copy(pairer->scratch, text_of(error->message));
        search->first_failure = (Claim){module, NULL, failure.data};
        module->is_in_use = true;
    }
    search->has_met_damage |= is_damage;
}

static void claim_runs(Pairer *pairer, Search *search, OpenModule *module, Profile *profile)
{
    const uint32_t own = (uint32_t)pairer->claims.count;
    VEC_PUSH(pairer->scratch, pairer->claims) = (Claim){module, profile};
    module->is_in_use = true;
    for (size_t i = 0; i < MIN(profile->runs.count, pairer->survey->runs.count); i++) {
        uint32_t *claim = &search->rank_claims[i];
        if (!profile->runs.items[i].used)
            continue;
        if (*claim == NONE) {
            *claim = own;
            continue;
        }
        Claim *rival = &pairer->claims.items[*claim];
        pairer->claims.items[own].profile = NULL;
        if (!rival->failure)
            rival->failure =
                text_format(pairer->scratch,
                            "%s: different modules fit equally, such as %s and %s; --module narrows the search",
                            pairer->file->path.data, rival->module->file->path.data, module->file->path.data)
                    .data;
    }
}

static void try_module(Pairer *pairer, Search *search, OpenModule *module, size_t first_claim)
{
    if (!module->program) {
        note_failure(pairer, search, module, &module->error, module->error.status != STATUS_UNSUPPORTED);
        return;
    }
    for (size_t i = first_claim; i < pairer->claims.count; i++)
        if (are_one_program(pairer->claims.items[i].module, module))
            return;
    Error error;
    Arena *arena = arena_new(pairer->scratch);
    Profile *profile = read_runs(pairer, arena, module->program, NONE, search->program, &error);
    if (profile && profile->kinds) {
        claim_runs(pairer, search, module, profile);
        return;
    }
    if (profile)
        runs_fail_as_unusable(profile, pairer->options, &error);
    note_failure(pairer, search, module, &error, !profile && error.status != STATUS_UNSUPPORTED);
    arena_free(arena);
}

static bool is_pending(const Pairer *pairer, const Search *search, size_t run)
{
    return pairer->survey->runs.items[run].is_selected && pairer->survey->runs.items[run].program == search->program &&
           pairer->claim_of_run[run] == NONE;
}

/* A damaged module may have been the right one, so the search goes no further than its rank. */
static void pair_program(Pairer *pairer, const Run *first_run)
{
    const size_t run_count = pairer->survey->runs.count;
    Search search = {first_run->program, 1, 0, NEW_RAW_ARRAY(pairer->scratch, uint32_t, run_count)};
    Nearness nearness = {pairer->scratch, pairer->modules, pairer->file->path,
                         run_program_name(pairer->survey, first_run)};
    const Keyed *rank;
    for (size_t size; search.unclaimed && !search.has_met_damage && (size = nearness_next(&nearness, &rank));) {
        memset(search.rank_claims, 0xff, run_count * sizeof *search.rank_claims);
        const size_t first_claim = pairer->claims.count;
        for (size_t i = 0; i < size && pairer->claims.count - first_claim < MODULES_KEPT; i++) {
            try_module(pairer, &search, open_module(pairer, &pairer->modules->items[rank[i].index]), first_claim);
            close_spare_modules(pairer);
        }
        search.ranks_done++;
        search.unclaimed = 0;
        for (size_t i = 0; i < run_count; i++) {
            if (is_pending(pairer, &search, i))
                search.unclaimed += (pairer->claim_of_run[i] = search.rank_claims[i]) == NONE;
        }
    }
    if (!search.unclaimed)
        return;
    if (!search.first_failure.failure)
        search.first_failure.failure =
            text_format(pairer->scratch, "%s: no module was found for the runs of '%.*s'", pairer->file->path.data,
                        TEXT_ARGS(run_command(pairer->survey, first_run)))
                .data;
    for (size_t i = 0; i < run_count; i++)
        if (is_pending(pairer, &search, i))
            pairer->claim_of_run[i] = (uint32_t)pairer->claims.count;
    VEC_PUSH(pairer->scratch, pairer->claims) = search.first_failure;
}

/* Runs under several names may have found the same module, and then make one pairing. */
static PairingList list_pairings(Pairer *pairer)
{
    Claim *claims = pairer->claims.items;
    bool *has_runs = NEW_ARRAY(pairer->scratch, bool, pairer->claims.count);
    for (size_t i = 0; i < pairer->survey->runs.count; i++) {
        const uint32_t own = pairer->claim_of_run[i];
        if (own == NONE)
            continue;
        uint32_t first = claims[own].failure ? own : 0;
        while (first < own && (claims[first].failure || claims[first].module != claims[own].module))
            first++;
        claims[first].profile = first == own ? claims[first].profile : NULL;
        has_runs[pairer->claim_of_run[i] = first] = true;
    }
    PairingList pairings = {0};
    for (uint32_t i = 0; i < pairer->claims.count; i++) {
        Claim *claim = &claims[i];
        Error error;
        if (!has_runs[i])
            continue;
        if (!claim->failure && !claim->profile &&
            !(claim->profile = read_runs(pairer, pairer->scratch, claim->module->program, i, 0, &error)))
            claim->failure = text_copy(pairer->scratch, text_of(error.message)).data;
        VEC_PUSH(pairer->scratch, pairings) = (Pairing){claim->module ? claim->module->file : NULL,
                                                        claim->failure ? NULL : claim->profile, claim->failure};
    }
    return pairings;
}

static bool survey_profile(Pairer *pairer, Error *error)
{
    ProfileOptions options = *pairer->options;
    options.is_survey = options.lists_only = true;
    pairer->survey = read_profile(pairer, pairer->scratch, NULL, &options, error);
    if (!pairer->survey)
        return false;
    const size_t count = pairer->survey->runs.count;
    pairer->claim_of_run = memset(NEW_RAW_ARRAY(pairer->scratch, uint32_t, count), 0xff, count * sizeof(uint32_t));
    const KindSet wanted = options.kinds ? options.kinds : UINT8_MAX;
    bool has_data = false;
    for (Run *run = pairer->survey->runs.items; run < pairer->survey->runs.items + count; run++) {
        has_data |= run->kinds;
        run->is_selected &= (run->kinds & wanted) != 0;
    }
    return has_data || runs_fail_as_unusable(pairer->survey, &options, error);
}

PairingList pairer_pair(Pairer *pairer, const SuiteFile *profile)
{
    arena_reset(pairer->scratch);
    for (size_t i = 0; i < pairer->open.count; i++)
        pairer->open.items[i]->is_in_use = false;
    close_spare_modules(pairer);
    pairer->file = profile;
    memset(&pairer->claims, 0, sizeof pairer->claims);
    Error error;
    if (profile->failure || !survey_profile(pairer, &error)) {
        PairingList failed = {0};
        VEC_PUSH(pairer->scratch, failed) = (Pairing){
            .failure = profile->failure ? profile->failure : text_copy(pairer->scratch, text_of(error.message)).data};
        return failed;
    }
    for (size_t i = 0; i < pairer->survey->runs.count; i++)
        if (pairer->survey->runs.items[i].is_selected && pairer->claim_of_run[i] == NONE)
            pair_program(pairer, &pairer->survey->runs.items[i]);
    return list_pairings(pairer);
}
