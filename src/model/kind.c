#include "model/kind.h"

const char *const kind_names[] = {"path", "edge", "optedge", "block", "trace", "function", nullptr};

void put_kinds(Writer *out, KindSet kinds, const char *separator)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        if (kinds & KIND_BIT(kind)) {
            put_string(out, kind_names[kind]);
            put_string(out, kinds >> kind > 1 ? separator : "");
        }
    }
}

/* Direct counters beat derived ones. Paths miss only what was abandoned, while optimal edges then go wrong. */
Kind kind_best_for(Purpose purpose, KindSet present)
{
    static const Kind preferences[][KIND_COUNT] = {
        [FOR_PATHS] = {KIND_PATH, KIND_EDGE, KIND_OPTIMAL_EDGE, KIND_TRACE, KIND_BLOCK, KIND_FUNCTION},
        [FOR_EDGES] = {KIND_EDGE, KIND_PATH, KIND_OPTIMAL_EDGE, KIND_TRACE, KIND_BLOCK, KIND_FUNCTION},
        [FOR_BLOCKS] = {KIND_TRACE, KIND_BLOCK, KIND_EDGE, KIND_PATH, KIND_OPTIMAL_EDGE, KIND_FUNCTION},
        [FOR_CALLS] = {KIND_TRACE, KIND_BLOCK, KIND_EDGE, KIND_FUNCTION, KIND_PATH, KIND_OPTIMAL_EDGE},
    };
    size_t rank = 0;
    while (rank + 1 < KIND_COUNT && !(present & KIND_BIT(preferences[purpose][rank])))
        rank++;
    return preferences[purpose][rank];
}
