/* Everything that bears on how far a profile's numbers can be trusted. */
#ifndef PATHPROF_ANALYSIS_FINDINGS_H
#define PATHPROF_ANALYSIS_FINDINGS_H

#include "model/profile.h"

typedef enum {
    FINDING_SATURATED,
    FINDING_WRAPPED,
    FINDING_AMBIGUOUS,
    FINDING_UNBALANCED,
    FINDING_MISCOUNTED,
    FINDING_UNSOLVED,
    FINDING_REPEATED,
    FINDING_OVERCOUNTED,
    FINDING_RACED,
    FINDING_DISAGREES,
    /* These are ordinary, and leave every number right or marked. */
    FINDING_ABANDONED,
    FINDING_UNFINISHED,
    FINDING_SCALED,
    FINDING_UNWOUND,
    FINDING_RETURNS_TWICE,
    FINDING_RESOLVED,
    FINDING_TYPE_COUNT,
} FindingType;

typedef struct {
    FindingType type;
    Kind kind;
    uint32_t function;
    uint64_t amount; /* of paths, calls or edges; 0 where it cannot be told */
} Finding;

typedef VEC(Finding) FindingList;

static inline bool finding_is_harmless(FindingType type)
{
    return type >= FINDING_ABANDONED;
}

/* One word, and one sentence. */
const char *finding_name(FindingType type);
const char *finding_meaning(FindingType type);

/* Whether the profile has paths and edges of what seem to be the same runs. */
bool findings_compare_kinds(const Profile *profile);

/* For these kinds of the profile. If they include paths and edges of the same runs, the two are compared. */
bool findings_gather(Profile *profile, KindSet kinds, FindingList *findings, Error *error);

#endif
