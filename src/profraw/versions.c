#include "profraw/versions.h"

const char *const raw_header_word_names[HEADER_WORDS] = {
    [HEADER_BUILD_IDS_SIZE] = "size of build IDs",
    [HEADER_RECORDS] = "number of functions",
    [HEADER_PADDING_BEFORE_COUNTERS] = "padding before counters",
    [HEADER_COUNTERS] = "number of counters",
    [HEADER_PADDING_AFTER_COUNTERS] = "padding after counters",
    [HEADER_BITMAP_SIZE] = "size of bitmaps",
    [HEADER_PADDING_AFTER_BITMAP] = "padding after bitmaps",
    [HEADER_UNIFORM_COUNTERS] = "number of uniform counters",
    [HEADER_PADDING_AFTER_UNIFORM] = "padding after uniform counters",
    [HEADER_UNIFORM_BASE] = "base of uniform counters",
    [HEADER_NAMES_SIZE] = "size of names",
    [HEADER_COUNTERS_BASE] = "base of counters",
    [HEADER_BITMAP_BASE] = "base of bitmaps",
    [HEADER_NAMES_BASE] = "base of names",
    [HEADER_VTABLES] = "number of virtual tables",
    [HEADER_VTABLE_NAMES_SIZE] = "size of virtual table names",
    [HEADER_LAST_VALUE_KIND] = "last value kind",
    [HEADER_VALUES_SIZE] = "size of values",
    [HEADER_VALUES_BASE] = "base of values",
};

#define SIZES HEADER_RECORDS, HEADER_COUNTERS, HEADER_NAMES_SIZE
#define PADDED_COUNTERS HEADER_RECORDS, HEADER_PADDING_BEFORE_COUNTERS, HEADER_COUNTERS, HEADER_PADDING_AFTER_COUNTERS
#define BITMAPS HEADER_BITMAP_SIZE, HEADER_PADDING_AFTER_BITMAP
#define UNIFORM HEADER_UNIFORM_COUNTERS, HEADER_PADDING_AFTER_UNIFORM, HEADER_UNIFORM_BASE
#define TWO_BASES HEADER_COUNTERS_BASE, HEADER_NAMES_BASE
#define THREE_BASES HEADER_COUNTERS_BASE, HEADER_BITMAP_BASE, HEADER_NAMES_BASE
#define VTABLES HEADER_VTABLES, HEADER_VTABLE_NAMES_SIZE

/* clang-format off */
static const RawHeaderWord
    header_1[] = {SIZES, TWO_BASES, HEADER_END},
    header_2[] = {SIZES, TWO_BASES, HEADER_LAST_VALUE_KIND, HEADER_VALUES_SIZE, HEADER_VALUES_BASE, HEADER_END},
    header_4[] = {SIZES, TWO_BASES, HEADER_LAST_VALUE_KIND, HEADER_END},
    header_5[] = {PADDED_COUNTERS, HEADER_NAMES_SIZE, TWO_BASES, HEADER_LAST_VALUE_KIND, HEADER_END},
    header_6[] = {PADDED_COUNTERS, HEADER_NAMES_SIZE, TWO_BASES, HEADER_LAST_VALUE_KIND, HEADER_BUILD_IDS_SIZE,
                  HEADER_END},
    header_7[] = {HEADER_BUILD_IDS_SIZE, PADDED_COUNTERS, HEADER_NAMES_SIZE, TWO_BASES, HEADER_LAST_VALUE_KIND,
                  HEADER_END},
    header_9[] = {HEADER_BUILD_IDS_SIZE, PADDED_COUNTERS, BITMAPS, HEADER_NAMES_SIZE, THREE_BASES,
                  HEADER_LAST_VALUE_KIND, HEADER_END},
    header_10[] = {HEADER_BUILD_IDS_SIZE, PADDED_COUNTERS, BITMAPS, HEADER_NAMES_SIZE, THREE_BASES, VTABLES,
                   HEADER_LAST_VALUE_KIND, HEADER_END},
    header_11[] = {HEADER_BUILD_IDS_SIZE, PADDED_COUNTERS, BITMAPS, UNIFORM, HEADER_NAMES_SIZE, THREE_BASES, VTABLES,
                   HEADER_LAST_VALUE_KIND, HEADER_END};

#define NAMED FIELD_NAME_SIZE, FIELD_COUNTER_COUNT, FIELD_HASH, FIELD_NAME_POINTER, FIELD_COUNTERS_POINTER
#define REFERRED FIELD_NAME_REFERENCE, FIELD_HASH, FIELD_COUNTERS_POINTER
#define VALUES FIELD_FUNCTION_POINTER, FIELD_VALUES_POINTER

static const RawRecordField
    record_1[] = {NAMED, FIELD_END},
    record_2[] = {NAMED, VALUES, FIELD_SITE_COUNTS, FIELD_END},
    record_3[] = {REFERRED, VALUES, FIELD_COUNTER_COUNT, FIELD_SITE_COUNTS, FIELD_END},
    record_9[] = {REFERRED, FIELD_BITMAP_POINTER, VALUES, FIELD_COUNTER_COUNT, FIELD_SITE_COUNTS, FIELD_BITMAP_SIZE,
                  FIELD_END},
    record_11[] = {REFERRED, FIELD_UNIFORM_POINTER, FIELD_BITMAP_POINTER, VALUES, FIELD_COUNTER_COUNT,
                   FIELD_SITE_COUNTS, FIELD_WAVE_SIZE, FIELD_BITMAP_SIZE, FIELD_END};
/* clang-format on */

/* doc/profraw.md names the sources for rustc and Xcode. */
static const RawVersion raw_versions[NEWEST_RAW_VERSION + 1] = {
    [1] = {.header = header_1, .record = record_1},
    [2] = {.header = header_2, .record = record_2},
    [3] = {.header = header_2, .record = record_3},
    [4] = {.header = header_4, .record = record_3},
    [5] = {.header = header_5, .record = record_3},
    [6] = {.header = header_6, .record = record_3},
    [7] = {.header = header_7, .record = record_3, .pointers = POINTERS_EITHER, .oldest_cov = 13},
    [8] = {.header = header_7,
           .record = record_3,
           .pointers = POINTERS_RELATIVE,
           .oldest_cov = 13,
           .rustc = "1.60 to 1.77",
           .xcode = "16.2"},
    [9] = {.header = header_9,
           .record = record_9,
           .pointers = POINTERS_RELATIVE,
           .bitmap_version = INDEXED_BITMAPS,
           .oldest_cov = 18,
           .rustc = "1.78 to 1.81"},
    [10] = {.header = header_10,
            .record = record_9,
            .pointers = POINTERS_RELATIVE,
            .bitmap_version = INDEXED_VTABLES,
            .oldest_cov = 18,
            .rustc = "1.82 to 1.95",
            .xcode = "16.3"},
    [11] = {.header = header_11,
            .record = record_11,
            .pointers = POINTERS_RELATIVE,
            .bitmap_version = INDEXED_VTABLES,
            .oldest_cov = 18},
};

const RawVersion *raw_version(uint64_t number)
{
    return number && number <= NEWEST_RAW_VERSION ? &raw_versions[number] : nullptr;
}

static size_t field_width(RawRecordField field, size_t pointer_size)
{
    switch (field) {
    case FIELD_NAME_REFERENCE:
    case FIELD_HASH:
        return sizeof(uint64_t);
    case FIELD_NAME_SIZE:
    case FIELD_COUNTER_COUNT:
    case FIELD_BITMAP_SIZE:
        return sizeof(uint32_t);
    case FIELD_SITE_COUNTS:
    case FIELD_WAVE_SIZE:
        return sizeof(uint16_t);
    default:
        return pointer_size;
    }
}

/* The record is a C struct, with each member aligned to its width and the whole to 8 bytes. */
RawRecordLayout raw_record_layout(const RawVersion *version, size_t pointer_size, size_t value_kinds)
{
    RawRecordLayout layout = {};
    for (const RawRecordField *field = version->record; *field; field++) {
        const size_t width = field_width(*field, pointer_size);
        layout.size += -layout.size & (width - 1);
        layout.offsets[*field] = layout.size;
        layout.has[*field] = true;
        layout.size += *field == FIELD_SITE_COUNTS ? width * value_kinds : width;
    }
    layout.size += profraw_padding(layout.size);
    return layout;
}

size_t indexed_place_count(unsigned version)
{
    static const IndexedVersion since[PLACES] = {INDEXED_FIRST, INDEXED_MEMORY_PROFILE, INDEXED_BUILD_IDS,
                                                 INDEXED_TRACES, INDEXED_VTABLES};
    size_t count = 0;
    while (count < PLACES && since[count] <= version)
        count++;
    return count;
}

/* clang-format off */
const LlvmRelease llvm_releases[] = {
    {3, 5, 1, 1},   {3, 6, 1, 2},    {3, 7, 1, 2},    {3, 8, 2, 3},    {3, 9, 4, 4},    {4, 0, 4, 4},
    {5, 0, 4, 4},   {6, 0, 4, 5},    {7, 0, 4, 5},    {8, 0, 4, 5},    {9, 0, 4, 5},    {10, 0, 5, 5},
    {11, 0, 5, 6},  {12, 0, 5, 7},   {13, 0, 7, 7},   {14, 0, 8, 7},   {15, 0, 8, 8},   {16, 0, 8, 9},
    {17, 0, 8, 10}, {18, 0, 9, 11},  {19, 0, 10, 12}, {20, 0, 10, 12}, {21, 0, 10, 12}, {22, 0, 10, 13},
    {23, 0, 11, 14}, {},
};
/* clang-format on */

const LlvmRelease *llvm_release(uint64_t major, uint64_t minor)
{
    for (const LlvmRelease *release = llvm_releases; release->major; release++)
        if (release->major == major && (!release->minor || release->minor == minor))
            return release;
    return nullptr;
}

const char *llvm_release_name(Arena *arena, const LlvmRelease *release)
{
    return release->minor ? text_format(arena, "%u.%u", release->major, release->minor).data
                          : text_format(arena, "%u", release->major).data;
}

const LlvmRelease *llvm_first_reader(unsigned indexed_version)
{
    const LlvmRelease *release = llvm_releases;
    while (release[1].major && release->indexed < indexed_version)
        release++;
    return release;
}

const ProfrawFeatureInfo profraw_features[FEATURES] = {
    [FEATURE_SHARED_NAMES] = {"different functions of one name", 3, 6},
    [FEATURE_CALL_TARGETS] = {"targets of indirect calls", 3, 8},
    [FEATURE_IR] = {"IR instrumentation", 3, 9, PROFRAW_IR},
    [FEATURE_MEMORY_SIZES] = {"sizes of memory operations", 5},
    [FEATURE_CONTEXT_SENSITIVE] = {"context-sensitive counts", 9, 0, PROFRAW_CONTEXT_SENSITIVE},
    [FEATURE_ENTRY_FIRST] = {"entry-first counters", 12, 0, PROFRAW_ENTRY_FIRST},
    [FEATURE_BYTE_COVERAGE] = {"byte coverage", 14, 0, PROFRAW_BYTE_COVERAGE | PROFRAW_ENTRY_ONLY},
    [FEATURE_TRACES] = {"temporal traces", 17, 0, PROFRAW_TEMPORAL},
    [FEATURE_OLD_BITMAPS] = {"MC/DC bitmaps", 18},
    [FEATURE_BITMAPS] = {"MC/DC bitmaps as LLVM 19 and later number them", 19},
    [FEATURE_VTABLES] = {"virtual table profiles", 19},
    [FEATURE_LOOP_ENTRIES] = {"loop-entry counters", 20, 0, PROFRAW_LOOP_ENTRIES},
};
