/* Every difference between versions of the raw and indexed formats, and between LLVM releases, as data. */
#ifndef PATHPROF_PROFRAW_VERSIONS_H
#define PATHPROF_PROFRAW_VERSIONS_H

#include "profraw/model.h"

constexpr uint64_t RAW_MAGIC_64 = 0xff6c70726f667281;
constexpr uint64_t RAW_MAGIC_32 = 0xff6c70726f665281;
constexpr uint64_t INDEXED_MAGIC = 0x8169666f72706cff;

/* The bytes that bring a size to a multiple of 8, as both binary formats want. */
static inline size_t profraw_padding(uint64_t size)
{
    return (size_t)(-size & 7);
}

/* The 64-bit words of a raw header, after the magic and the version. One that a version lacks counts as 0. A base is
 * what must be taken from a record's pointer to give an offset in the section. */
typedef enum {
    HEADER_END,
    HEADER_BUILD_IDS_SIZE,
    HEADER_RECORDS,
    HEADER_PADDING_BEFORE_COUNTERS,
    HEADER_COUNTERS,
    HEADER_PADDING_AFTER_COUNTERS,
    HEADER_BITMAP_SIZE,
    HEADER_PADDING_AFTER_BITMAP,
    HEADER_UNIFORM_COUNTERS,
    HEADER_PADDING_AFTER_UNIFORM,
    HEADER_UNIFORM_BASE,
    HEADER_NAMES_SIZE,
    HEADER_COUNTERS_BASE,
    HEADER_BITMAP_BASE,
    HEADER_NAMES_BASE,
    HEADER_VTABLES,
    HEADER_VTABLE_NAMES_SIZE,
    HEADER_LAST_VALUE_KIND,
    HEADER_VALUES_SIZE,
    HEADER_VALUES_BASE,
    HEADER_WORDS,
} RawHeaderWord;

extern const char *const raw_header_word_names[HEADER_WORDS];

/* The members of a raw function record. */
typedef enum {
    FIELD_END,
    FIELD_NAME_REFERENCE,
    FIELD_NAME_SIZE,
    FIELD_NAME_POINTER,
    FIELD_HASH,
    FIELD_COUNTERS_POINTER,
    FIELD_UNIFORM_POINTER,
    FIELD_BITMAP_POINTER,
    FIELD_FUNCTION_POINTER,
    FIELD_VALUES_POINTER,
    FIELD_COUNTER_COUNT,
    FIELD_SITE_COUNTS,
    FIELD_WAVE_SIZE,
    FIELD_BITMAP_SIZE,
    RECORD_FIELDS,
} RawRecordField;

typedef enum {
    POINTERS_ABSOLUTE,
    POINTERS_RELATIVE, /* a record's pointers count from the record itself */
    POINTERS_EITHER,   /* builds of LLVM between 13 and 14 changed them before they changed the version */
} RawPointers;

typedef struct {
    const RawHeaderWord *header;
    const RawRecordField *record;
    RawPointers pointers;
    unsigned bitmap_version;   /* as in ProfrawProfile */
    unsigned oldest_cov;       /* the first llvm-cov to read the coverage maps of its compilers; 0 if that varies */
    const char *rustc, *xcode; /* releases known to write it, or null */
} RawVersion;

enum { NEWEST_RAW_VERSION = 11 };

/* Null for an unknown version. */
const RawVersion *raw_version(uint64_t number);

/* Where the fields of a record lie, for one pointer size. */
typedef struct {
    size_t size;
    size_t offsets[RECORD_FIELDS];
    bool has[RECORD_FIELDS];
} RawRecordLayout;

RawRecordLayout raw_record_layout(const RawVersion *version, size_t pointer_size, size_t value_kinds);

/* The indexed version that brought each change. */
typedef enum {
    INDEXED_FIRST = 1,
    INDEXED_SHARED_NAMES = 2, /* several records under one name */
    INDEXED_VALUES = 3,
    INDEXED_SUMMARY = 4,
    INDEXED_HASH_2 = 5, /* clang's hash takes in more kinds of statement */
    INDEXED_HASH_3 = 6, /* the hash of long functions is mended */
    INDEXED_LOGIC_COUNTERS = 7,
    INDEXED_MEMORY_PROFILE = 8,
    INDEXED_BUILD_IDS = 9,
    INDEXED_TRACES = 10,
    INDEXED_BITMAPS = 11,
    INDEXED_VTABLES = 12,     /* and bitmaps are numbered anew */
    INDEXED_CUT_DIGESTS = 13, /* clang's hash loses its top four bits */
    INDEXED_UNIFORMITY = 14,  /* and bitmaps take a byte, not a word, for each byte */
    NEWEST_INDEXED_VERSION = 14,
} IndexedVersion;

/* The offsets that end an indexed header, in order. A header has those that its version knows. */
typedef enum {
    PLACE_TABLE,
    PLACE_MEMORY_PROFILE,
    PLACE_BUILD_IDS,
    PLACE_TRACES,
    PLACE_VTABLE_NAMES,
    PLACES
} IndexedPlace;

size_t indexed_place_count(unsigned version);

typedef struct {
    unsigned major, minor; /* the minor number matters only before LLVM 4 */
    unsigned raw;          /* the one raw version that it writes and reads */
    unsigned indexed;      /* the newest that it reads */
} LlvmRelease;

/* Oldest first, ending with a zeroed one. */
extern const LlvmRelease llvm_releases[];

/* Null for a release that is not in the list. */
const LlvmRelease *llvm_release(uint64_t major, uint64_t minor);

/* "3.8" or "14". */
const char *llvm_release_name(Arena *arena, const LlvmRelease *release);

/* The oldest release that reads this indexed version. */
const LlvmRelease *llvm_first_reader(unsigned indexed_version);

/* Things that a profile may hold, which not every release can read. */
typedef enum {
    FEATURE_CALL_TARGETS = VALUE_CALL_TARGET,
    FEATURE_MEMORY_SIZES = VALUE_MEMORY_SIZE,
    FEATURE_VTABLES = VALUE_VTABLE,
    FEATURE_SHARED_NAMES,
    FEATURE_OLD_BITMAPS,
    FEATURE_BITMAPS,
    FEATURE_IR,
    FEATURE_CONTEXT_SENSITIVE,
    FEATURE_ENTRY_FIRST,
    FEATURE_BYTE_COVERAGE,
    FEATURE_TRACES,
    FEATURE_LOOP_ENTRIES,
    FEATURES,
} ProfrawFeature;

typedef struct {
    const char *name;
    unsigned major, minor; /* the first release to have it */
    unsigned flags;        /* any of these ProfrawFlag bits means that a profile has it */
} ProfrawFeatureInfo;

extern const ProfrawFeatureInfo profraw_features[FEATURES];

#endif
