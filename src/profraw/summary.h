/* The summary at the head of an indexed profile, from which a compiler judges what is hot. */
#ifndef PATHPROF_PROFRAW_SUMMARY_H
#define PATHPROF_PROFRAW_SUMMARY_H

#include "profraw/model.h"

enum { SUMMARY_CUTOFFS = 16 };

/* The fewest counters that make up a share of the total. */
typedef struct {
    uint64_t millionths, least_count, counters;
} ProfrawCutoff;

typedef struct {
    uint64_t functions, counters, largest_first, largest, largest_later, total;
    ProfrawCutoff cutoffs[SUMMARY_CUTOFFS];
} ProfrawSummary;

typedef enum { SUMMARY_OF_ALL, SUMMARY_WITHOUT_CONTEXT, SUMMARY_WITH_CONTEXT } ProfrawSummaryScope;

ProfrawSummary profraw_summarise(Arena *arena, const ProfrawProfile *profile, ProfrawSummaryScope scope);

#endif
