/* Indexed profiles: a header, summaries, a chained hash table of functions, and further sections. Little-endian. */
#include "profraw/decoder.h"
#include "profraw/versions.h"

#include <inttypes.h>

enum { WORD = sizeof(uint64_t) };

static bool read_bitmap(Decoder *decoder, Cursor *data, ProfrawRecord *record)
{
    const size_t width = decoder->profile->version >= INDEXED_UNIFORMITY ? 1 : WORD;
    const uint64_t size = cursor_u64(data);
    const uint8_t *stored = cursor_take(data, size, width);
    cursor_take(data, profraw_padding(size * width), 1);
    if (stored && size) {
        uint8_t *bitmap = NEW_RAW_ARRAY(decoder->arena, uint8_t, (size_t)size);
        for (size_t i = 0; i < size; i++)
            bitmap[i] = stored[i * width];
        profraw_extras_for(decoder->arena, record)->bitmap = (Bytes){bitmap, (size_t)size};
        decoder->profile->bitmap_version = MIN(decoder->profile->version, INDEXED_VTABLES);
    }
    return decoder->profile->version < INDEXED_UNIFORMITY || !cursor_u64(data) ||
           REFUSED(decoder, data->offset - WORD,
                   "this GPU profile has uniformity bits; use the llvm-profdata of its compiler");
}

static bool read_record(Decoder *decoder, Cursor *data, uint32_t name)
{
    const unsigned version = decoder->profile->version;
    const size_t offset = data->offset;
    ProfrawRecord *record = decoder_start_record(decoder);
    record->hash = cursor_u64(data);
    record->name = name;
    const uint64_t count =
        version >= INDEXED_SHARED_NAMES ? cursor_u64(data) : (data->bytes.size - data->offset) / WORD;
    const uint8_t *counts = cursor_take(data, count, WORD);
    if (version >= INDEXED_BITMAPS && !read_bitmap(decoder, data, record))
        return false;
    if (data->overrun || !count)
        return DAMAGED(decoder, offset, "a function has no counters, or more than fit its entry");
    record->counts = decoder_counts(decoder, (Bytes){counts, (size_t)count * WORD}, false);
    record->counter_count = (uint32_t)count;
    if (version >= INDEXED_VALUES && !decoder_values(decoder, data, record))
        return false;
    decoder_finish_record(decoder, offset, data->offset - offset);
    return true;
}

static bool read_entry(Decoder *decoder, Cursor *cursor)
{
    const size_t offset = cursor->offset;
    const uint64_t reference = cursor_u64(cursor), name_size = cursor_u64(cursor), data_size = cursor_u64(cursor);
    const uint8_t *name = cursor_take(cursor, name_size, 1);
    Cursor data = *cursor;
    if (!cursor_take(cursor, data_size, 1))
        return DAMAGED(decoder, offset, "an entry runs past the end of the hash table");
    data.bytes.size = cursor->offset;
    const Text text = {(const char *)name, (size_t)name_size};
    uint32_t index = profraw_names_find(decoder->names, reference, NONE);
    if ((index == NONE || !text_equal(decoder->names->list.items[index].text, text)) &&
        !decoder_name(decoder, text, &index))
        return false;
    if (decoder->names->list.items[index].reference != reference)
        return DAMAGED(decoder, offset, "the name '%.*s' does not match its hash", TEXT_ARGS(text));
    do {
        if (!read_record(decoder, &data, index))
            return false;
    } while (data.offset < data.bytes.size);
    return true;
}

/* The buckets lie one after another from the cursor on, and their offsets follow at `place`. */
static bool read_table(Decoder *decoder, Cursor cursor, uint64_t place)
{
    Cursor index = {.bytes = decoder->bytes};
    cursor_take(&index, place, 1);
    const uint64_t bucket_count = decoder_word(decoder, &index, "number of buckets");
    uint64_t entries_left = decoder_word(decoder, &index, "number of names");
    decoder_section(decoder, &index, bucket_count, WORD, "bucket offsets");
    if (index.overrun || place < cursor.offset)
        return DAMAGED(decoder, (size_t)MIN(place, decoder->bytes.size),
                       "the file is truncated: its hash table does not fit its %zu bytes", decoder->bytes.size);
    cursor.bytes.size = (size_t)place;
    while (entries_left) {
        const uint8_t *head = cursor_take(&cursor, 1, sizeof(uint16_t));
        const unsigned length = head ? head[0] | (unsigned)head[1] << 8 : 0;
        if (!length || length > entries_left)
            return DAMAGED(decoder, cursor.offset, "the hash table does not hold the number of names that it claims");
        for (unsigned i = 0; i < length; i++)
            if (!read_entry(decoder, &cursor))
                return false;
        entries_left -= length;
    }
    return place - cursor.offset < WORD ||
           DAMAGED(decoder, cursor.offset, "the hash table holds more names than it claims");
}

static bool read_traces(Decoder *decoder, Cursor *cursor)
{
    const uint64_t count = decoder_word(decoder, cursor, "number of traces");
    decoder->profile->traces_seen = decoder_word(decoder, cursor, "number of traces seen");
    for (uint64_t i = 0; i < count && !cursor->overrun; i++) {
        ProfrawTrace trace = {.weight = cursor_u64(cursor)};
        const Bytes references = decoder_section(decoder, cursor, cursor_u64(cursor), WORD, "trace");
        for (size_t offset = 0; offset < references.size; offset += WORD)
            VEC_PUSH(decoder->arena, trace.references) = load64(references.data + offset, false);
        if (references.size)
            VEC_PUSH(decoder->arena, decoder->profile->traces) = trace;
    }
    return true;
}

static bool read_section(Decoder *decoder, IndexedPlace which, uint64_t place)
{
    Cursor cursor = {.bytes = decoder->bytes};
    cursor_take(&cursor, place, 1);
    bool done = true;
    if (which == PLACE_BUILD_IDS)
        done =
            decoder_build_ids(decoder, decoder_section(decoder, &cursor, cursor_u64(&cursor), 1, "build IDs"), false);
    else if (which == PLACE_VTABLE_NAMES)
        done = decoder_names(decoder, decoder_section(decoder, &cursor, cursor_u64(&cursor), 1, "virtual table names"),
                             &decoder->profile->vtable_names);
    else if (which == PLACE_TRACES && decoder->profile->flags & PROFRAW_TEMPORAL)
        done = read_traces(decoder, &cursor);
    else
        return true;
    return done && (!cursor.overrun || DAMAGED(decoder, cursor.offset, "the file is truncated after its hash table"));
}

/* A summary follows from the counters, so it is worked out again when a profile is written. */
static void pass_summary(Decoder *decoder, Cursor *cursor)
{
    const uint64_t fields = cursor_u64(cursor), cutoffs = cursor_u64(cursor);
    decoder_section(decoder, cursor, fields, WORD, "summary");
    decoder_section(decoder, cursor, cutoffs, 3 * WORD, "summary cutoffs");
}

bool indexed_read(Decoder *decoder)
{
    static const char *const place_names[PLACES] = {"offset of hash table", "offset of memory profile",
                                                    "offset of build IDs", "offset of traces",
                                                    "offset of virtual table names"};
    ProfrawProfile *profile = decoder->profile;
    Cursor cursor = {.bytes = decoder->bytes};
    decoder_word(decoder, &cursor, "magic");
    if (!decoder_version(decoder, &cursor, NEWEST_INDEXED_VERSION, &profile->version, &profile->flags))
        return false;
    profile->versions = UINT32_C(1) << profile->version;
    profile->part_count = 1;
    decoder_word(decoder, &cursor, profile->version < INDEXED_SUMMARY ? "largest entry count" : "unused");
    if (decoder_word(decoder, &cursor, "hash type"))
        return DAMAGED(decoder, cursor.offset - WORD, "the names are hashed with something other than MD5");
    const size_t place_count = indexed_place_count(profile->version);
    uint64_t places[PLACES] = {};
    for (size_t i = 0; i < place_count; i++)
        places[i] = decoder_word(decoder, &cursor, place_names[i]);
    if (profile->version >= INDEXED_SUMMARY)
        pass_summary(decoder, &cursor);
    if (profile->version >= INDEXED_SUMMARY && profile->flags & PROFRAW_CONTEXT_SENSITIVE)
        pass_summary(decoder, &cursor);
    if (cursor.overrun)
        return DAMAGED(decoder, cursor.offset, "the file is truncated in its header");
    if (!read_table(decoder, cursor, places[PLACE_TABLE]))
        return false;
    for (IndexedPlace which = PLACE_TABLE; which < place_count; which++)
        if (!read_section(decoder, which, places[which]))
            return false;
    return true;
}
