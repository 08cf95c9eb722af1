/* What changed between two profiles, of one build or of two. doc/metrics.md defines the figures. */
#ifndef PATHPROF_ANALYSIS_DIFF_H
#define PATHPROF_ANALYSIS_DIFF_H

#include "analysis/matching.h"
#include "analysis/weight.h"
#include "base/notes.h"

typedef enum { UNIT_PATH, UNIT_BLOCK, UNIT_COUNTER } UnitKind;

/* What became of a function between two builds. Only the first kind is compared unit by unit. */
typedef enum { FATE_UNCHANGED, FATE_CHANGED, FATE_REMOVED, FATE_ADDED, FATE_COUNT } Fate;

/* It points to nothing, so it may outlast the profiles. */
typedef struct {
    UnitKind unit;
    Weight weight;
    Comparison comparison;
    bool has_two_programs;    /* each profile has its own, though they may turn out alike */
    size_t fates[FATE_COUNT]; /* with two programs: of the functions that ran in either, or may have */
    uint32_t notes;           /* of the flows that went in */
} DiffSummary;

/* Whether some function is compared only as a whole. */
static inline bool diff_has_totals(const DiffSummary *summary)
{
    return summary->fates[FATE_CHANGED] || summary->fates[FATE_REMOVED] || summary->fates[FATE_ADDED];
}

typedef struct {
    DiffSummary summary;
    Program *programs[SIDE_COUNT]; /* null without a module */
    ChangeList changes;
    Fate *fates; /* by the units' group; null unless there are two programs */
} Diff;

/* Compares paths if both profiles have them. Otherwise blocks or, with no module, counters. The result is in the old
 * profile's arena. */
bool diff_compute(Diff *diff, Profile *const profiles[SIDE_COUNT], Weight weight, const Filter *filter, Notes *notes,
                  Error *error);

/* "path", "block" or "counter". */
const char *unit_kind_name(UnitKind unit);

#endif
