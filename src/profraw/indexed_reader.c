/* Indexed profiles: a header, summaries, a chained hash table of functions, and further sections. Little-endian. */
#include "profraw/reading.h"
#include "profraw/versions.h"

#include <inttypes.h>

enum { WORD = sizeof(uint64_t) };

static bool read_bitmap(Reading *reading, Cursor *data, InstrRecord *record)
{
    const size_t width = reading->profile->version >= INDEXED_UNIFORMITY ? 1 : WORD;
    const uint64_t size = cursor_u64(data);
    const uint8_t *stored = cursor_take(data, size, width);
    cursor_take(data, instr_padding(size * width), 1);
    if (stored && size) {
        uint8_t *bitmap = NEW_RAW_ARRAY(reading->arena, uint8_t, (size_t)size);
        for (size_t i = 0; i < size; i++)
            bitmap[i] = stored[i * width];
        instr_extras_for(reading->arena, record)->bitmap = (Bytes){bitmap, (size_t)size};
        reading->profile->bitmap_version = MIN(reading->profile->version, INDEXED_VTABLES);
    }
    return reading->profile->version < INDEXED_UNIFORMITY || !cursor_u64(data) ||
           REFUSED(reading, data->offset - WORD,
                   "this GPU profile has uniformity bits; use the llvm-profdata of its compiler");
}

static bool read_record(Reading *reading, Cursor *data, uint32_t name)
{
    const unsigned version = reading->profile->version;
    const size_t offset = data->offset;
    InstrRecord *record = reading_start_record(reading);
    record->hash = cursor_u64(data);
    record->name = name;
    const uint64_t count =
        version >= INDEXED_SHARED_NAMES ? cursor_u64(data) : (data->bytes.size - data->offset) / WORD;
    const uint8_t *counts = cursor_take(data, count, WORD);
    if (version >= INDEXED_BITMAPS && !read_bitmap(reading, data, record))
        return false;
    if (data->overrun || !count)
        return DAMAGED(reading, offset, "a function has no counters, or more than fit its entry");
    record->counts = reading_counts(reading, (Bytes){counts, (size_t)count * WORD}, false);
    record->counter_count = (uint32_t)count;
    if (version >= INDEXED_VALUES && !reading_values(reading, data, record))
        return false;
    reading_finish_record(reading, offset, data->offset - offset);
    return true;
}

static bool read_entry(Reading *reading, Cursor *cursor)
{
    const size_t offset = cursor->offset;
    const uint64_t reference = cursor_u64(cursor), name_size = cursor_u64(cursor), data_size = cursor_u64(cursor);
    const uint8_t *name = cursor_take(cursor, name_size, 1);
    Cursor data = *cursor;
    if (!cursor_take(cursor, data_size, 1))
        return DAMAGED(reading, offset, "an entry runs past the end of the hash table");
    data.bytes.size = cursor->offset;
    const Text text = {(const char *)name, (size_t)name_size};
    uint32_t index = instr_names_find(reading->names, reference, NONE);
    if ((index == NONE || !text_equal(reading->names->list.items[index].text, text)) &&
        !reading_name(reading, text, &index))
        return false;
    if (reading->names->list.items[index].reference != reference)
        return DAMAGED(reading, offset, "the name '%.*s' does not match its hash", TEXT_ARGS(text));
    do {
        if (!read_record(reading, &data, index))
            return false;
    } while (data.offset < data.bytes.size);
    return true;
}

/* The buckets lie one after another from the cursor on, and their offsets follow at `place`. */
static bool read_table(Reading *reading, Cursor cursor, uint64_t place)
{
    Cursor index = {reading->bytes};
    cursor_take(&index, place, 1);
    const uint64_t bucket_count = reading_word(reading, &index, "number of buckets");
    uint64_t entries_left = reading_word(reading, &index, "number of names");
    reading_section(reading, &index, bucket_count, WORD, "bucket offsets");
    if (index.overrun || place < cursor.offset)
        return DAMAGED(reading, (size_t)MIN(place, reading->bytes.size),
                       "the file is truncated: its hash table does not fit its %zu bytes", reading->bytes.size);
    cursor.bytes.size = (size_t)place;
    while (entries_left) {
        const uint8_t *head = cursor_take(&cursor, 1, sizeof(uint16_t));
        const unsigned length = head ? head[0] | (unsigned)head[1] << 8 : 0;
        if (!length || length > entries_left)
            return DAMAGED(reading, cursor.offset, "the hash table does not hold the number of names that it claims");
        for (unsigned i = 0; i < length; i++)
            if (!read_entry(reading, &cursor))
                return false;
        entries_left -= length;
    }
    return place - cursor.offset < WORD ||
           DAMAGED(reading, cursor.offset, "the hash table holds more names than it claims");
}

static bool read_traces(Reading *reading, Cursor *cursor)
{
    const uint64_t count = reading_word(reading, cursor, "number of traces");
    reading->profile->traces_seen = reading_word(reading, cursor, "number of traces seen");
    for (uint64_t i = 0; i < count && !cursor->overrun; i++) {
        InstrTrace trace = {.weight = cursor_u64(cursor)};
        const Bytes references = reading_section(reading, cursor, cursor_u64(cursor), WORD, "trace");
        for (size_t offset = 0; offset < references.size; offset += WORD)
            VEC_PUSH(reading->arena, trace.references) = load64(references.data + offset, false);
        if (references.size)
            VEC_PUSH(reading->arena, reading->profile->traces) = trace;
    }
    return true;
}

static bool read_section(Reading *reading, IndexedPlace which, uint64_t place)
{
    Cursor cursor = {reading->bytes};
    cursor_take(&cursor, place, 1);
    bool done = true;
    if (which == PLACE_BUILD_IDS)
        done =
            reading_build_ids(reading, reading_section(reading, &cursor, cursor_u64(&cursor), 1, "build IDs"), false);
    else if (which == PLACE_VTABLE_NAMES)
        done = reading_names(reading, reading_section(reading, &cursor, cursor_u64(&cursor), 1, "virtual table names"),
                             &reading->profile->vtable_names);
    else if (which == PLACE_TRACES && reading->profile->flags & INSTR_TEMPORAL)
        done = read_traces(reading, &cursor);
    else
        return true;
    return done && (!cursor.overrun || DAMAGED(reading, cursor.offset, "the file is truncated after its hash table"));
}

/* A summary follows from the counters, so it is worked out again when a profile is written. */
static void pass_summary(Reading *reading, Cursor *cursor)
{
    const uint64_t fields = cursor_u64(cursor), cutoffs = cursor_u64(cursor);
    reading_section(reading, cursor, fields, WORD, "summary");
    reading_section(reading, cursor, cutoffs, 3 * WORD, "summary cutoffs");
}

bool indexed_read(Reading *reading)
{
    static const char *const place_names[PLACES] = {"offset of hash table", "offset of memory profile",
                                                    "offset of build IDs", "offset of traces",
                                                    "offset of virtual table names"};
    InstrProfile *profile = reading->profile;
    Cursor cursor = {reading->bytes};
    reading_word(reading, &cursor, "magic");
    if (!reading_version(reading, &cursor, NEWEST_INDEXED_VERSION, &profile->version, &profile->flags))
        return false;
    profile->versions = UINT32_C(1) << profile->version;
    profile->part_count = 1;
    reading_word(reading, &cursor, profile->version < INDEXED_SUMMARY ? "largest entry count" : "unused");
    if (reading_word(reading, &cursor, "hash type"))
        return DAMAGED(reading, cursor.offset - WORD, "the names are hashed with something other than MD5");
    const size_t place_count = indexed_place_count(profile->version);
    uint64_t places[PLACES] = {0};
    for (size_t i = 0; i < place_count; i++)
        places[i] = reading_word(reading, &cursor, place_names[i]);
    if (profile->version >= INDEXED_SUMMARY)
        pass_summary(reading, &cursor);
    if (profile->version >= INDEXED_SUMMARY && profile->flags & INSTR_CONTEXT_SENSITIVE)
        pass_summary(reading, &cursor);
    if (cursor.overrun)
        return DAMAGED(reading, cursor.offset, "the file is truncated in its header");
    if (!read_table(reading, cursor, places[PLACE_TABLE]))
        return false;
    for (IndexedPlace which = PLACE_TABLE; which < place_count; which++)
        if (!read_section(reading, which, places[which]))
            return false;
    return true;
}
