#include "analysis/findings.h"

#include "model/counts.h"

static const struct {
    const char *name, *meaning;
} descriptions[] = {
    [FINDING_SATURATED] = {"saturated", "path counters stopped at 4,294,967,295, so they mean \"at least\""},
    [FINDING_WRAPPED] = {"wrapped", "counters passed 2^32 and started again, so they are too low"},
    [FINDING_AMBIGUOUS] = {"ambiguous",
                           "path numbers stand for several paths; an edge profile of the same runs may settle them"},
    [FINDING_UNBALANCED] = {"unbalanced", "more flow comes out than goes in, as when threads race or a counter wraps"},
    [FINDING_MISCOUNTED] = {"miscounted",
                            "edges into a shared landing pad or out of an indirectbr have no counters of their own"},
    [FINDING_UNSOLVED] =
        {"unsolved",
         "a call was abandoned or a counter wrapped, so counts solved from optimal edges may be off or unknown"},
    [FINDING_REPEATED] = {"setjmp", "each longjmp makes the path up to setjmp count again, so counts may be too high"},
    [FINDING_OVERCOUNTED] = {"overcounted", "LLVM counted a path before its last calls, one of which may not have "
                                            "returned, so what follows it may be too high"},
    [FINDING_RACED] = {"raced", "counts do not balance in a program with threads, which raced or were still running, "
                                "so counts may be too low"},
    [FINDING_DISAGREES] = {"disagrees", "the paths and the edge counters, of runs with the same arguments, differ on "
                                        "some edges; the input or the program's own choices differed"},
    [FINDING_UNFINISHED] =
        {"unfinished",
         "paths may have been cut short (exit, longjmp or an exception), so some counts are only lower bounds"},
    [FINDING_SCALED] = {"scaled", "the file holds counts that were divided and rounded up"},
    [FINDING_ABANDONED] = {"abandoned", "calls never finished (exit, longjmp or an exception)"},
    [FINDING_UNWOUND] = {"unwound", "exceptions arrived, which cut short the paths of the functions that they passed"},
    [FINDING_RETURNS_TWICE] = {"setjmp", "setjmp returned again, so that stretch of the function counts once more"},
    [FINDING_RESOLVED] = {"resolved", "path numbers wrapped past 2^32, and only one reading of them balances"},
};

const char *finding_name(FindingType type)
{
    return descriptions[type].name;
}

const char *finding_meaning(FindingType type)
{
    return descriptions[type].meaning;
}

static void examine_paths(const Profile *profile, const Path *paths, size_t count, FindingList *findings)
{
    uint64_t amounts[FINDING_TYPE_COUNT] = {};
    const Numbering *numbering =
        profile->program ? profile->program->functions[paths->function].numberings[profile->is_early] : nullptr;
    for (const Path *path = paths; path < paths + count; path++) {
        amounts[FINDING_SATURATED] += !!(path->notes & NOTE_SATURATED);
        amounts[FINDING_RACED] += !!(path->notes & NOTE_RACED);
        amounts[FINDING_AMBIGUOUS] += !!(path->notes & NOTE_AMBIGUOUS);
        amounts[FINDING_RESOLVED] +=
            numbering && !(path->notes & NOTE_AMBIGUOUS) && numbering_wraps_onto(numbering, path->number);
    }
    for (FindingType type = 0; type < FINDING_TYPE_COUNT; type++)
        if (amounts[type])
            VEC_PUSH(profile->arena, *findings) =
                (Finding){.type = type, .kind = KIND_PATH, .function = paths->function, .amount = amounts[type]};
}

/* A shared pad that never ran does no harm. Paths cannot show whether it ran, except by losing flow. */
static bool is_miscounted(const Graph *graph, const FunctionCounts *counts, Kind kind)
{
    if (!graph->is_miscounted || kind > KIND_OPTIMAL_EDGE)
        return false;
    if (kind == KIND_PATH)
        return counts->imbalance.abandoned || counts->imbalance.surplus || counts->has_miscounted_block ||
               counts->calls.notes & NOTE_MISCOUNTED;
    return counts->has_miscounted_block;
}

static void add_finding(const Profile *profile, FindingList *findings, Finding finding, FindingType type,
                        uint64_t amount)
{
    finding.type = type;
    finding.amount = amount;
    VEC_PUSH(profile->arena, *findings) = finding;
}

static void examine_balance(const Profile *profile, const FunctionCounts *counts, Finding where, FindingList *findings)
{
    const Graph *graph = profile->program->functions[where.function].graph;
    const Imbalance imbalance = counts->imbalance;
    const bool has_amounts = where.kind == KIND_PATH || where.kind == KIND_EDGE;
    /* Threads that lose each other's counts upset the balance either way. */
    const bool may_have_raced = profile->program->is_threaded && !graph->returns_twice && !graph->is_miscounted;
    if (imbalance.surplus && !graph->is_miscounted && !(counts->instructions.notes & NOTE_SETJMP)) {
        const FindingType type = graph->returns_twice ? FINDING_RETURNS_TWICE : FINDING_UNBALANCED;
        add_finding(profile, findings, where, may_have_raced ? FINDING_RACED : type,
                    has_amounts ? imbalance.surplus : 0);
    } else if (imbalance.abandoned && may_have_raced) {
        add_finding(profile, findings, where, FINDING_RACED, has_amounts ? imbalance.abandoned : 0);
    }
    const uint64_t abandoned = MAX(imbalance.abandoned, counts->unfinished.value);
    if (abandoned && where.kind != KIND_OPTIMAL_EDGE && !may_have_raced)
        add_finding(profile, findings, where, FINDING_ABANDONED, has_amounts ? abandoned : 0);
    else if (counts->unfinished.value && !imbalance.abandoned)
        add_finding(profile, findings, where, FINDING_ABANDONED, counts->unfinished.value);
}

static void examine_counts(const Profile *profile, const ProgramCounts *all, uint32_t function, FindingList *findings)
{
    const FunctionCounts *counts = &all->functions[function];
    const uint32_t notes = counts->calls.notes | counts->instructions.notes;
    const Finding where = {.kind = all->kind, .function = function};
    if (counts->imbalance.has_wrapped || notes & NOTE_WRAPPED)
        add_finding(profile, findings, where, FINDING_WRAPPED, 0);
    if (all->kind != KIND_PATH && notes & NOTE_SATURATED)
        add_finding(profile, findings, where, FINDING_SATURATED, 0);
    if (notes & NOTE_SETJMP)
        add_finding(profile, findings, where, FINDING_REPEATED, 0);
    if (counts->exceptions)
        add_finding(profile, findings, where, FINDING_UNWOUND, counts->exceptions);
    if (is_miscounted(profile->program->functions[function].graph, counts, all->kind))
        add_finding(profile, findings, where, FINDING_MISCOUNTED, 0);
    if (notes & NOTE_ABANDONED)
        add_finding(profile, findings, where, all->kind == KIND_PATH ? FINDING_OVERCOUNTED : FINDING_UNSOLVED, 0);
    examine_balance(profile, counts, where, findings);
    if (notes & NOTE_UNFINISHED)
        add_finding(profile, findings, where, FINDING_UNFINISHED, 0);
    if (counts->has_run && notes & NOTE_SCALED)
        add_finding(profile, findings, where, FINDING_SCALED, 0);
}

/* Whether both can be right. */
static bool counts_agree(Count a, Count b)
{
    if (!count_is_known(a) || !count_is_known(b) || count_is_approximate(a) || count_is_approximate(b) ||
        (a.notes | b.notes) & NOTE_PARALLEL)
        return true;
    return a.value == b.value || count_is_lower_bound(a.value < b.value ? a : b);
}

static bool compare_with_edges(Profile *profile, FindingList *findings, Error *error)
{
    const ProgramCounts *paths = profile_count(profile, KIND_PATH, COUNT_BLOCKS, error);
    const ProgramCounts *edges = paths ? profile_count(profile, KIND_EDGE, COUNT_BLOCKS, error) : nullptr;
    for (uint32_t function = 0; edges && function < profile->program->function_count; function++) {
        const FunctionCounts *derived = &paths->functions[function], *measured = &edges->functions[function];
        uint64_t differing = !counts_agree(derived->calls, measured->calls);
        for (uint32_t edge = 0; edge < profile->program->functions[function].graph->edge_count; edge++)
            differing += !counts_agree(derived->edges[edge], measured->edges[edge]);
        if (differing)
            add_finding(profile, findings, (Finding){.kind = KIND_PATH, .function = function}, FINDING_DISAGREES,
                        differing);
    }
    return edges != nullptr;
}

bool findings_compare_kinds(const Profile *profile)
{
    const KindSet both = KIND_BIT(KIND_PATH) | KIND_BIT(KIND_EDGE);
    return profile->program && (profile->kinds & both) == both &&
           profile_kinds_share_runs(profile, KIND_PATH, KIND_EDGE);
}

bool findings_gather(Profile *profile, KindSet kinds, FindingList *findings, Error *error)
{
    *findings = (FindingList){};
    for (size_t first = 0, count; kinds & KIND_BIT(KIND_PATH) && first < profile->paths.count; first += count) {
        const Path *paths = profile_paths_of(profile, profile->paths.items[first].function, &count);
        examine_paths(profile, paths, count, findings);
    }
    for (Kind kind = 0; profile->program && kind < KIND_COUNT; kind++) {
        if (!(kinds & KIND_BIT(kind)))
            continue;
        const ProgramCounts *counts = profile_count(profile, kind, COUNT_TOTALS, error);
        if (!counts)
            return false;
        for (uint32_t function = 0; function < profile->program->function_count; function++)
            if (function_may_have_run(&counts->functions[function]))
                examine_counts(profile, counts, function, findings);
    }
    const bool has_both = kinds & KIND_BIT(KIND_PATH) && kinds & KIND_BIT(KIND_EDGE);
    return !has_both || !findings_compare_kinds(profile) || compare_with_edges(profile, findings, error);
}
