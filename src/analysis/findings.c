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
    [FINDING_ABANDONED] = {"abandoned", "calls never finished (exit, longjmp or an exception)"},
    [FINDING_UNWOUND] =
        {"unwound", "exceptions arrived, and the paths that they cut short in the functions below are not counted"},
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

static void add_if(bool is_found, Arena *arena, FindingList *findings, Finding finding)
{
    if (is_found)
        VEC_PUSH(arena, *findings) = finding;
}

static void examine_paths(const Profile *profile, const Path *paths, size_t count, FindingList *findings)
{
    uint64_t amounts[FINDING_TYPE_COUNT] = {0};
    const Numbering *numbering =
        profile->program ? profile->program->functions[paths->function].numberings[profile->is_early] : NULL;
    for (const Path *path = paths; path < paths + count; path++) {
        amounts[FINDING_SATURATED] += !!(path->notes & NOTE_SATURATED);
        amounts[FINDING_AMBIGUOUS] += !!(path->notes & NOTE_AMBIGUOUS);
        amounts[FINDING_RESOLVED] +=
            numbering && !(path->notes & NOTE_AMBIGUOUS) && numbering_wraps_onto(numbering, path->number);
    }
    for (FindingType type = 0; type < FINDING_TYPE_COUNT; type++)
        add_if(amounts[type], profile->arena, findings, (Finding){type, KIND_PATH, paths->function, amounts[type]});
}

/* A shared pad that never ran does no harm. Paths cannot show whether it ran, except by losing flow. */
static bool is_miscounted(const Graph *graph, const FunctionCounts *counts, Kind kind)
{
    if (!graph->is_miscounted || kind > KIND_OPTIMAL_EDGE)
        return false;
    if (kind == KIND_PATH)
        return counts->imbalance.abandoned || counts->imbalance.surplus || counts->has_miscounted_block;
    return counts->has_miscounted_block;
}

static void examine_counts(const Profile *profile, const ProgramCounts *all, uint32_t function, FindingList *findings)
{
    const FunctionCounts *counts = &all->functions[function];
    const Graph *graph = profile->program->functions[function].graph;
    const Imbalance imbalance = counts->imbalance;
    const Kind kind = all->kind;
    const bool has_amounts = kind == KIND_PATH || kind == KIND_EDGE;
    Arena *arena = profile->arena;
    add_if(imbalance.has_wrapped, arena, findings, (Finding){FINDING_WRAPPED, kind, function});
    add_if(counts->calls.notes & NOTE_SETJMP, arena, findings, (Finding){FINDING_REPEATED, kind, function});
    add_if(imbalance.surplus && !graph->is_miscounted && !(counts->calls.notes & NOTE_SETJMP), arena, findings,
           (Finding){graph->returns_twice ? FINDING_RETURNS_TWICE : FINDING_UNBALANCED, kind, function,
                     has_amounts ? imbalance.surplus : 0});
    add_if(counts->exceptions, arena, findings, (Finding){FINDING_UNWOUND, kind, function, counts->exceptions});
    add_if(is_miscounted(graph, counts, kind), arena, findings, (Finding){FINDING_MISCOUNTED, kind, function});
    add_if(counts->calls.notes & NOTE_ABANDONED, arena, findings, (Finding){FINDING_UNSOLVED, kind, function});
    add_if(imbalance.abandoned && kind != KIND_OPTIMAL_EDGE, arena, findings,
           (Finding){FINDING_ABANDONED, kind, function, has_amounts ? imbalance.abandoned : 0});
}

bool findings_gather(Profile *profile, KindSet kinds, FindingList *findings, Error *error)
{
    *findings = (FindingList){0};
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
            if (counts->functions[function].has_run)
                examine_counts(profile, counts, function, findings);
    }
    return true;
}
