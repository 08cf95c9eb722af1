/* An instrumentation profile from clang, rustc or Swift, whatever its format and version. */
#ifndef PATHPROF_PROFRAW_MODEL_H
#define PATHPROF_PROFRAW_MODEL_H

#include "profraw/names.h"

#include <assert.h>

typedef enum { PROFRAW_RAW, PROFRAW_INDEXED, PROFRAW_TEXT } ProfrawFormat;

/* How the program was instrumented: the top bits of the version word, shifted down by PROFRAW_FLAG_SHIFT. With none,
 * it was done by the front end. */
typedef enum {
    PROFRAW_LOOP_ENTRIES = 1 << 0,
    PROFRAW_IR = 1 << 1,
    PROFRAW_CONTEXT_SENSITIVE = 1 << 2,
    PROFRAW_ENTRY_FIRST = 1 << 3,
    PROFRAW_DEBUG_INFO = 1 << 4,
    PROFRAW_BYTE_COVERAGE = 1 << 5,
    PROFRAW_ENTRY_ONLY = 1 << 6,
    PROFRAW_MEMORY_PROFILE = 1 << 7,
    PROFRAW_TEMPORAL = 1 << 8,
} ProfrawFlag;

enum { PROFRAW_FLAG_SHIFT = 55 };

typedef enum : uint8_t { VALUE_CALL_TARGET, VALUE_MEMORY_SIZE, VALUE_VTABLE, VALUE_KINDS } ProfrawValueKind;

/* The raw format has 16 bits for the sites of a kind, and both binary formats 8 for the values of a site. */
enum { PROFRAW_MOST_SITES = UINT16_MAX, PROFRAW_MOST_SITE_VALUES = UINT8_MAX };

/* A first counter above this is no count: it marks the function as warm or hot. */
constexpr uint64_t PROFRAW_LARGEST_COUNT = UINT64_MAX - 2;

/* How often one value was seen at a site: one indirect call, memcpy() or the like, numbered within its function. */
typedef struct {
    uint64_t value; /* a size, or the reference of a name; a target outside the profile is 0 */
    uint64_t count;
    uint32_t tie; /* scratch for sorting */
    uint16_t site;
    ProfrawValueKind kind;
} ProfrawValue;

/* What few functions have. */
typedef struct {
    Bytes bitmap; /* the MC/DC test vectors that ran */
    uint32_t site_counts[VALUE_KINDS];
    VEC(ProfrawValue) values; /* by kind, then site */
    size_t folded_count;      /* in a sum: how many values there were when repeats were last folded */
    bool summed;              /* in a sum: the values come from several records */
} ProfrawExtras;

/* One function as one build compiled it. */
typedef struct {
    uint64_t hash; /* of the function's control flow */
    const uint64_t *counts;
    ProfrawExtras *extras;  /* or null */
    uint32_t name;          /* an index into the profile's names */
    uint32_t counter_count; /* at least 1 */
} ProfrawRecord;

/* The order in which one run first called its functions. */
typedef struct {
    uint64_t weight;
    VEC(uint64_t) references;
} ProfrawTrace;

typedef struct {
    const char *file; /* for messages */
    ProfrawFormat format;
    unsigned version;        /* of the first profile in the file; 0 for text */
    uint32_t versions;       /* bit n: the file has a profile of version n */
    unsigned flags;          /* ProfrawFlag bits */
    unsigned bitmap_version; /* the first indexed version whose bitmaps mean what these do; 0 if unknown */
    size_t part_count;       /* a raw file may hold several profiles */
    bool is_32_bit, big_endian;
    const ProfrawNames *names;
    VEC(ProfrawRecord) records;
    VEC(Text) build_ids;
    IndexList vtable_names;
    VEC(ProfrawTrace) traces;
    uint64_t traces_seen; /* the traces may be a sample of this many */
} ProfrawProfile;

static inline const ProfrawName *profraw_name_of(const ProfrawProfile *profile, const ProfrawRecord *record)
{
    assert(record->name < profile->names->list.count);
    return &profile->names->list.items[record->name];
}

/* The record's extras, or empty ones. */
const ProfrawExtras *profraw_extras_of(const ProfrawRecord *record);

/* The record's extras, made if it has none. */
ProfrawExtras *profraw_extras_for(Arena *arena, ProfrawRecord *record);

static inline bool profraw_is_marked_hot(const ProfrawRecord *record)
{
    return record->counts[0] > PROFRAW_LARGEST_COUNT;
}

/* Whether the hash has the bit that sets context-sensitive records apart. */
static inline bool profraw_has_context_bit(const ProfrawRecord *record)
{
    return record->hash >> 60 & 1;
}

/* Whether any counter or bitmap bit is set. */
bool profraw_has_run(const ProfrawRecord *record);

/* Returns how many values from `first` on belong to the site. */
size_t profraw_site_length(const ProfrawExtras *extras, size_t first, ProfrawValueKind kind, uint32_t site);

/* Whether counters taken with these two sets of flags mean the same, so that they can be added or compared. */
bool profraw_flags_agree(unsigned left, unsigned right);

/* The flags in words, such as "IR, entry first". */
Text profraw_describe_flags(Arena *arena, unsigned flags);

#endif
