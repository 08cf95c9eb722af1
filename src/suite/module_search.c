#include "suite/module_search.h"

#include "model/run_notes.h"
#include "suite/nearness.h"

enum {
    FEW_MODULES = 8, /* trying so many costs less than ruling them out by their outlines */
    MOST_RIVALS = 8, /* where so many different programs fit a run, the fit says nothing */
};

/* A module of the rank at hand that some run fits. */
typedef struct {
    uint32_t module;
    int8_t merits[KIND_COUNT]; /* for a run of each kind; negative until it is needed */
} Candidate;

/* How a run stands in the rank at hand. */
typedef struct {
    uint32_t fit_count;
    uint32_t best, rival; /* candidates; the second is NONE unless it is just as good */
} Standing;

typedef struct {
    ModuleSearch *search;
    Arena *arena;
    Nearness nearness;
    IndexList pending; /* the runs that have no module yet */
    size_t ranks_done;
    Status failure_status;
    Map tried; /* the behaviours of modules that were tried with all of the pending runs */
    /* The rank at hand. */
    const Keyed *rank;
    size_t rank_size;
    VEC(Candidate) candidates;
    Standing *standings;   /* beside `pending` */
    size_t hopeless_count; /* of the runs that have too many rivals */
} Searcher;

static const Run *listed_run(const Searcher *searcher, uint32_t run)
{
    return &searcher->search->survey->listed->runs.items[run];
}

static void note_failure(Searcher *searcher, uint32_t module, const Error *error, bool is_damage)
{
    ModuleSearch *search = searcher->search;
    /* A misfit says more than a module of the wrong sort, and damage among the nearest modules says most. */
    const bool says_more = is_damage ? !search->has_met_damage && !searcher->ranks_done
                                     : error->status == STATUS_MISFIT && searcher->failure_status == STATUS_UNSUPPORTED;
    if (!search->failure || says_more) {
        searcher->failure_status = error->status;
        search->failed_module = module;
        search->failure = is_damage ? text_format(search->arena, "%s: no readable module fits; %s",
                                                  search->survey->file->path.data, error->message)
                                          .data
                                    : text_copy(search->arena, text_of(error->message)).data;
    }
    search->has_met_damage |= is_damage;
}

/* A form of the module that writes this kind of counter counts most, since something must have written the run. Then
 * comes a name that the profile repeats whole. Either may belong to any of the program's forms in the rank. */
static int find_merit(const Searcher *searcher, uint32_t module, Kind kind)
{
    const ModuleSearch *search = searcher->search;
    const Likeness own = shelf_outline(search->shelf, module)->likeness;
    int as_writer = 0, by_name = 0;
    for (size_t i = 0; i < searcher->rank_size; i++) {
        const uint32_t form = searcher->rank[i].index;
        const ModuleOutline *outline = shelf_outline(search->shelf, form);
        if (!outline->is_readable || !likeness_matches(own, outline->likeness))
            continue;
        /* A form that is only loosely alike may as well be the rival's. */
        const bool is_exact = own.exact == outline->likeness.exact;
        if (outline->instrumented & KIND_BIT(kind))
            as_writer = MAX(as_writer, 1 + is_exact);
        const int stem =
            (int)nearness_match_stem(&searcher->nearness, &search->modules->items[form], outline->instrumented);
        by_name = MAX(by_name, is_exact ? stem : STEM_DIFFERS);
    }
    return as_writer * (STEM_EXACT + 1) + by_name;
}

static int merit_of(const Searcher *searcher, uint32_t candidate, Kind kind)
{
    Candidate *own = &searcher->candidates.items[candidate];
    if (own->merits[kind] < 0)
        own->merits[kind] = (int8_t)find_merit(searcher, own->module, kind);
    return own->merits[kind];
}

static void add_fit(Searcher *searcher, Standing *standing, uint32_t candidate, Kind kind)
{
    if (++standing->fit_count == 1) {
        standing->best = candidate;
        standing->rival = NONE;
        return;
    }
    if (standing->fit_count >= MOST_RIVALS) {
        standing->rival = standing->rival == NONE ? candidate : standing->rival;
        searcher->hopeless_count += standing->fit_count == MOST_RIVALS;
        return;
    }
    const int lead = merit_of(searcher, candidate, kind) - merit_of(searcher, standing->best, kind);
    if (lead > 0) {
        standing->best = candidate;
        standing->rival = NONE;
    } else if (!lead && standing->rival == NONE) {
        standing->rival = candidate;
    }
}

static void add_candidate(Searcher *searcher, uint32_t module, const Profile *profile)
{
    Candidate candidate = {.module = module};
    memset(candidate.merits, -1, sizeof candidate.merits);
    VEC_PUSH(searcher->arena, searcher->candidates) = candidate;
    for (size_t i = 0; i < searcher->pending.count; i++) {
        const KindSet used = profile->runs.items[searcher->pending.items[i]].used;
        if (used)
            add_fit(searcher, &searcher->standings[i], (uint32_t)searcher->candidates.count - 1,
                    kind_best_for(FOR_PATHS, used));
    }
}

static void try_module(Searcher *searcher, uint32_t module, IndexList runs)
{
    ModuleSearch *search = searcher->search;
    Error error;
    Program *program = shelf_open(search->shelf, module, &error);
    Arena *arena = arena_new(search->arena);
    Profile *profile = program ? survey_sum_runs(search->survey, arena, program, runs, &error) : nullptr;
    if (!profile || !profile->kinds) {
        if (profile)
            runs_fail_as_unusable(profile, search->survey->options, &error);
        note_failure(searcher, module, &error, !profile && error.status != STATUS_UNSUPPORTED);
    } else {
        add_candidate(searcher, module, profile);
        if (search->keeps_trial && !search->trial) {
            search->trial = profile;
            search->trial_module = module;
            shelf_pin(search->shelf, module);
            return;
        }
    }
    arena_free(arena);
}

/* The pending runs that the module's outline does not rule out. */
static IndexList sift_runs(const Searcher *searcher, uint32_t module, Arena *arena)
{
    const ModuleSearch *search = searcher->search;
    const RunOutline *outlines = survey_outlines(search->survey, true);
    IndexList runs = {};
    for (const uint32_t *run = searcher->pending.items; run < VEC_END(searcher->pending); run++) {
        /* Runs that are summed into one packet stand or fall with the last, which has it. */
        const uint32_t *first = run;
        while (listed_run(searcher, *run)->is_merged && run + 1 < VEC_END(searcher->pending))
            run++;
        if (!shelf_may_fit(search->shelf, module, listed_run(searcher, *run), &outlines[*run]))
            continue;
        for (; first <= run; first++)
            VEC_PUSH(arena, runs) = *first;
    }
    return runs;
}

/* Whether the module is a copy of one that was tried, or a form of one that fitted. Marks it as tried. */
static bool is_known(Searcher *searcher, uint32_t module)
{
    ModuleShelf *shelf = searcher->search->shelf;
    const ModuleOutline *outline = shelf_outline(shelf, module);
    if (!outline->is_readable)
        return false;
    if (map_get_or_put(searcher->arena, &searcher->tried, outline->behaviour, module) != module)
        return true;
    for (size_t i = 0; i < searcher->candidates.count; i++)
        if (likeness_matches(shelf_outline(shelf, searcher->candidates.items[i].module)->likeness, outline->likeness))
            return true;
    return false;
}

static void try_rank(Searcher *searcher)
{
    Arena *scratch = arena_new(searcher->arena);
    for (size_t i = 0; i < searcher->rank_size && searcher->hopeless_count < searcher->pending.count; i++) {
        const uint32_t module = searcher->rank[i].index;
        /* The very nearest is always tried, because its misfit is the reason to give if nothing fits. */
        const bool is_first = !i && !searcher->ranks_done;
        const bool is_one_of_many = searcher->ranks_done || searcher->rank_size > FEW_MODULES;
        const IndexList runs = !is_first && is_one_of_many ? sift_runs(searcher, module, scratch) : searcher->pending;
        if (is_first || (runs.count && !is_known(searcher, module)))
            try_module(searcher, module, runs);
        arena_reset(scratch);
    }
    arena_free(scratch);
}

/* Gives each run that the rank fits to its best module. */
static void settle_rank(Searcher *searcher)
{
    size_t left = 0;
    for (size_t i = 0; i < searcher->pending.count; i++) {
        const Standing *standing = &searcher->standings[i];
        const uint32_t run = searcher->pending.items[i];
        if (!standing->fit_count) {
            searcher->pending.items[left++] = run;
            continue;
        }
        const Candidate *candidates = searcher->candidates.items;
        searcher->search->matches[run] =
            (RunMatch){.module = candidates[standing->best].module,
                       .rival = standing->rival == NONE ? NONE : candidates[standing->rival].module};
    }
    searcher->pending.count = left;
    searcher->ranks_done++;
}

void module_search_run(ModuleSearch *search, IndexList runs)
{
    const Profile *listed = search->survey->listed;
    Arena *arena = arena_new(search->arena);
    Searcher searcher = {.search = search,
                         .arena = arena,
                         .nearness = {.arena = arena,
                                      .modules = search->modules,
                                      .profile = search->survey->file->path,
                                      .program_name = run_program_name(listed, &listed->runs.items[runs.items[0]])},
                         .pending = {.items = COPY_ARRAY(arena, runs.items, runs.count), .count = runs.count},
                         .standings = NEW_RAW_ARRAY(arena, Standing, runs.count)};
    search->failed_module = NONE;
    for (size_t i = 0; i < runs.count; i++)
        search->matches[runs.items[i]] = (RunMatch){.module = NONE, .rival = NONE};
    /* A damaged module may have been the right one, so the search goes no further than its rank. */
    while (searcher.pending.count && !search->has_met_damage &&
           (searcher.rank_size = nearness_next(&searcher.nearness, &searcher.rank))) {
        memset(searcher.standings, 0, searcher.pending.count * sizeof *searcher.standings);
        searcher.candidates.count = searcher.hopeless_count = 0;
        try_rank(&searcher);
        settle_rank(&searcher);
    }
    arena_free(arena);
}
