#include "model/path.h"

void spread_merge(Spread *spread, Spread other)
{
    if (!spread->runs || !other.runs) {
        *spread = other.runs ? other : *spread;
        return;
    }
    /* Chan's formula, which stays exact where all counts are alike. */
    const double distance = other.mean - spread->mean,
                 weight = (double)other.runs / (double)(spread->runs + other.runs);
    *spread = (Spread){spread->runs + other.runs, MIN(spread->least, other.least), MAX(spread->most, other.most),
                       spread->mean + distance * weight,
                       spread->squares + other.squares + distance * distance * weight * (double)spread->runs};
}
