/* An instrumentation profile from clang, rustc or Swift, whatever its format and version. */
#ifndef PATHPROF_PROFRAW_MODEL_H
#define PATHPROF_PROFRAW_MODEL_H

#include "profraw/names.h"

#include <assert.h>

typedef enum { INSTR_RAW, INSTR_INDEXED, INSTR_TEXT } InstrFormat;

/* How the program was instrumented: the top bits of the version word, shifted down by INSTR_FLAG_SHIFT. With none,
 * it was done by the front end. */
typedef enum {
    INSTR_LOOP_ENTRIES = 1 << 0,
    INSTR_IR = 1 << 1,
    INSTR_CONTEXT_SENSITIVE = 1 << 2,
    INSTR_ENTRY_FIRST = 1 << 3,
    INSTR_DEBUG_INFO = 1 << 4,
    INSTR_BYTE_COVERAGE = 1 << 5,
    INSTR_ENTRY_ONLY = 1 << 6,
    INSTR_MEMORY_PROFILE = 1 << 7,
    INSTR_TEMPORAL = 1 << 8,
} InstrFlag;

enum { INSTR_FLAG_SHIFT = 55 };

typedef enum { VALUE_CALL_TARGET, VALUE_MEMORY_SIZE, VALUE_VTABLE, VALUE_KINDS } InstrValueKind;

/* The raw format has 16 bits for the sites of a kind, and both binary formats 8 for the values of a site. */
enum { INSTR_MOST_SITES = UINT16_MAX, INSTR_MOST_SITE_VALUES = UINT8_MAX };

/* A first counter above this is no count: it marks the function as warm or hot. */
#define INSTR_LARGEST_COUNT (UINT64_MAX - 2)

/* How often one value was seen at a site: one indirect call, memcpy() or the like, numbered within its function. */
typedef struct {
    uint64_t value; /* a size, or the reference of a name; a target outside the profile is 0 */
    uint64_t count;
    uint32_t tie; /* scratch for sorting */
    uint16_t site;
    uint8_t kind; /* an InstrValueKind */
} InstrValue;

/* What few functions have. */
typedef struct {
    Bytes bitmap; /* the MC/DC test vectors that ran */
    uint32_t site_counts[VALUE_KINDS];
    VEC(InstrValue) values; /* by kind, then site */
    size_t folded_count;    /* in a sum: how many values there were when repeats were last folded */
    bool summed;            /* in a sum: the values come from several records */
} InstrExtras;

/* One function as one build compiled it. */
typedef struct {
    uint64_t hash; /* of the function's control flow */
    const uint64_t *counts;
    InstrExtras *extras;    /* or NULL */
    uint32_t name;          /* an index into the profile's names */
    uint32_t counter_count; /* at least 1 */
} InstrRecord;

/* The order in which one run first called its functions. */
typedef struct {
    uint64_t weight;
    VEC(uint64_t) references;
} InstrTrace;

typedef struct {
    const char *file; /* for messages */
    InstrFormat format;
    unsigned version;        /* of the first profile in the file; 0 for text */
    uint32_t versions;       /* bit n: the file has a profile of version n */
    unsigned flags;          /* InstrFlag bits */
    unsigned bitmap_version; /* the first indexed version whose bitmaps mean what these do; 0 if unknown */
    size_t part_count;       /* a raw file may hold several profiles */
    bool is_32_bit, big_endian;
    const InstrNames *names;
    VEC(InstrRecord) records;
    VEC(Text) build_ids;
    IndexList vtable_names;
    VEC(InstrTrace) traces;
    uint64_t traces_seen; /* the traces may be a sample of this many */
} InstrProfile;

static inline const InstrName *instr_name_of(const InstrProfile *profile, const InstrRecord *record)
{
    assert(record->name < profile->names->list.count);
    return &profile->names->list.items[record->name];
}

/* The record's extras, or empty ones. */
const InstrExtras *instr_extras_of(const InstrRecord *record);

/* The record's extras, made if it has none. */
InstrExtras *instr_extras_for(Arena *arena, InstrRecord *record);

static inline bool instr_is_marked_hot(const InstrRecord *record)
{
    return record->counts[0] > INSTR_LARGEST_COUNT;
}

/* Whether the hash has the bit that sets context-sensitive records apart. */
static inline bool instr_has_context_bit(const InstrRecord *record)
{
    return record->hash >> 60 & 1;
}

/* Whether any counter or bitmap bit is set. */
bool instr_has_run(const InstrRecord *record);

/* Returns how many values from `first` on belong to the site. */
size_t instr_site_length(const InstrExtras *extras, size_t first, InstrValueKind kind, uint32_t site);

/* Whether counters taken with these two sets of flags mean the same, so that they can be added or compared. */
bool instr_flags_agree(unsigned left, unsigned right);

/* The flags in words, such as "IR, entry first". */
Text instr_describe_flags(Arena *arena, unsigned flags);

#endif
