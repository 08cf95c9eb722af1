/* The bodies of build and counts packets. */
#ifndef PATHPROF_RECORDED_BODIES_H
#define PATHPROF_RECORDED_BODIES_H

#include "recorded/fields.h"

typedef struct {
    uint64_t link, id, executable;
    const uint8_t *unit_ids;
    uint32_t unit_count;
    Text name;
} BuildBody;

/* The result points into the bytes. */
bool build_body_read(Bytes bytes, BuildBody *build);

static inline uint64_t build_unit_id(const BuildBody *build, uint32_t index)
{
    return load64(build->unit_ids + sizeof(uint64_t) * index, false);
}

typedef struct {
    uint64_t link, build;
    uint32_t flags;
    uint32_t run_count; /* of the argument packets before it that it stands for */
    Cursor records;
} CountsBody;

bool counts_body_read(Bytes bytes, CountsBody *counts);

/* A record is a function, and then two lists of tallies: for its fixed counters, and for its paths. A function and an
 * index may each come up again. These return false at the end of a list, and on damage, which sets `overrun`. */
typedef struct {
    uint32_t unit, function; /* places in the build and the unit */
} CountsRecord;

typedef struct {
    uint64_t index, count;
} Tally;

enum { TALLY_LIST_COUNT = 2 };

static inline bool counts_next_record(Cursor *records, CountsRecord *record)
{
    const uint32_t unit = field_u32(records);
    *record = (CountsRecord){unit - 1, unit ? field_u32(records) : 0};
    return unit && !records->overrun;
}

static inline bool counts_next_tally(Cursor *records, Tally *tally)
{
    tally->count = field_number(records);
    tally->index = tally->count ? field_number(records) : 0;
    return tally->count && !records->overrun;
}

#endif
