#include "cli/hot_option.h"

#include <stdlib.h>

const Option hot_options[] = {
    {.name = "hot",
     .value = "PERCENT,...",
     .help = "the least share of the flow that makes a path hot, or up to 5 such (default: 0.125)"},
    {},
};

bool options_read_thresholds(Invocation *call, Thresholds *hot)
{
    const char *list = option_value(call, "hot");
    *hot = (Thresholds){.percents = {DEFAULT_HOT_PERCENT}, .count = !list};
    for (const char *rest = list; rest;) {
        char *end;
        const double percent = strtod(rest, &end);
        const char *after = end + (*end == '%');
        if (end == rest || (*after && *after != ',') || !(percent >= 0 && percent <= 100))
            return FAIL_USAGE(call, "--hot takes a percentage from 0 to 100, or several such as 0.1,1, not '%s'", list);
        if (hot->count == MOST_THRESHOLDS)
            return FAIL_USAGE(call, "--hot takes at most %d percentages", MOST_THRESHOLDS);
        for (size_t i = 0; i < hot->count; i++)
            if (hot->percents[i] == percent)
                return FAIL_USAGE(call, "--hot has %g twice", percent);
        hot->percents[hot->count++] = percent;
        rest = *after ? after + 1 : nullptr;
    }
    return true;
}
