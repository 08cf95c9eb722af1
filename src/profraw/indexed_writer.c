/* Every size is worked out first, so that the file streams out in one pass, even into a pipe. */
#include "profraw/write.h"

#include "base/bytes.h"
#include "base/sort.h"
#include "profraw/hash_rules.h"
#include "profraw/summary.h"
#include "profraw/versions.h"

#include <assert.h>

enum {
    WORD = sizeof(uint64_t),
    FIXED_HEADER_WORDS = 4,
    SUMMARY_FIELDS = 6,
    WIDER_DIGESTS = (1 << (64 - CUT_DIGEST_BITS)) - 1
};

/* One name and its records. */
typedef struct {
    const ProfrawName *name;
    const Keyed *records;
    size_t record_count;
    uint64_t data_size;
    uint64_t copies_size; /* of its records under wider digests */
} Entry;

/* The entries whose names hash alike. One that has copies is written twice: without them among the other buckets, which
 * readers walk, and with them at the end of the file, where its offset leads. */
typedef struct {
    uint64_t offset, size, copies_size;
    uint32_t first_entry;
    uint16_t length;
} Bucket;

typedef struct {
    Arena *arena;
    const ProfrawProfile *profile;
    unsigned version;
    bool widens_digests;
    VEC(Entry) entries; /* by bucket */
    size_t bucket_count;
    Bucket *buckets;
    size_t values_left_out;
} Table;

static void put32(Writer *out, uint32_t word)
{
    word = HOST_IS_BIG_ENDIAN ? __builtin_bswap32(word) : word;
    put_bytes(out, &word, sizeof word);
}

static void put64(Writer *out, uint64_t word)
{
    word = HOST_IS_BIG_ENDIAN ? __builtin_bswap64(word) : word;
    put_bytes(out, &word, sizeof word);
}

static void put_padding(Writer *out, uint64_t size)
{
    put_repeated(out, '\0', profraw_padding(size));
}

static void put_value_kind(Table *table, const ProfrawExtras *extras, ProfrawValueKind kind, size_t *next, Writer *out)
{
    const uint32_t site_count = extras->site_counts[kind];
    put32(out, kind);
    put32(out, site_count);
    size_t first = *next;
    for (uint32_t site = 0; site < site_count; site++) {
        const size_t length = profraw_site_length(extras, first, kind, site);
        put_char(out, (char)MIN(length, PROFRAW_MOST_SITE_VALUES));
        first += length;
    }
    put_padding(out, site_count);
    for (uint32_t site = 0; site < site_count; site++) {
        const size_t length = profraw_site_length(extras, *next, kind, site),
                     kept = MIN(length, PROFRAW_MOST_SITE_VALUES);
        for (size_t i = *next; i < *next + kept; i++) {
            put64(out, extras->values.items[i].value);
            put64(out, extras->values.items[i].count);
        }
        table->values_left_out += length - kept;
        *next += length;
    }
}

static uint64_t values_size(const ProfrawExtras *extras, uint32_t *kind_count)
{
    uint64_t size = WORD;
    *kind_count = 0;
    size_t next = 0;
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++) {
        const uint32_t site_count = extras->site_counts[kind];
        *kind_count += site_count != 0;
        size += site_count ? WORD + site_count + profraw_padding(site_count) : 0;
        for (uint32_t site = 0; site < site_count; site++) {
            const size_t length = profraw_site_length(extras, next, kind, site);
            size += MIN(length, PROFRAW_MOST_SITE_VALUES) * 2 * WORD;
            next += length;
        }
    }
    return size;
}

static uint64_t record_size(const ProfrawRecord *record, unsigned version)
{
    const ProfrawExtras *extras = profraw_extras_of(record);
    uint64_t words = 1 + (uint64_t)record->counter_count + (version >= INDEXED_SHARED_NAMES);
    if (version >= INDEXED_BITMAPS)
        words += 1 + (uint64_t)extras->bitmap.size;
    uint32_t kind_count;
    return words * WORD + (version >= INDEXED_VALUES ? values_size(extras, &kind_count) : 0);
}

static void put_record(Table *table, const ProfrawRecord *record, uint64_t hash, Writer *out)
{
    const ProfrawExtras *extras = profraw_extras_of(record);
    put64(out, hash);
    if (table->version >= INDEXED_SHARED_NAMES)
        put64(out, record->counter_count);
    for (size_t i = 0; i < record->counter_count; i++)
        put64(out, record->counts[i]);
    if (table->version >= INDEXED_BITMAPS) {
        put64(out, extras->bitmap.size);
        for (size_t i = 0; i < extras->bitmap.size; i++)
            put64(out, extras->bitmap.data[i]);
    }
    if (table->version < INDEXED_VALUES)
        return;
    uint32_t kind_count;
    put32(out, (uint32_t)values_size(extras, &kind_count));
    put32(out, kind_count);
    size_t next = 0;
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++)
        if (extras->site_counts[kind])
            put_value_kind(table, extras, kind, &next, out);
}

static size_t bucket_of(const Table *table, const ProfrawName *name)
{
    return (size_t)(name->reference & (table->bucket_count - 1));
}

/* The table is at most three quarters full, as LLVM's is, so that `show` lists names in nearly the same order. */
static size_t choose_bucket_count(Arena *arena, const ProfrawProfile *profile)
{
    bool *seen = NEW_ARRAY(arena, bool, profile->names->list.count);
    size_t name_count = 0, bucket_count = 1;
    for (size_t i = 0; i < profile->records.count; i++) {
        name_count += !seen[profile->records.items[i].name];
        seen[profile->records.items[i].name] = true;
    }
    while (name_count > 2 && bucket_count <= name_count + name_count / 3)
        bucket_count *= 2;
    return bucket_count;
}

static bool has_copies(const Table *table, const ProfrawRecord *record)
{
    return table->widens_digests && hash_may_be_cut_digest(record->hash);
}

static void gather_entries(Table *table)
{
    const ProfrawProfile *profile = table->profile;
    Keyed *order = NEW_RAW_ARRAY(table->arena, Keyed, profile->records.count);
    for (uint32_t i = 0; i < profile->records.count; i++) {
        const ProfrawRecord *record = &profile->records.items[i];
        order[i] = (Keyed){.key = (uint64_t)bucket_of(table, profraw_name_of(profile, record)) << 32 | record->name,
                           .index = i};
    }
    sort_keyed(table->arena, order, profile->records.count);
    VEC_RESERVE(table->arena, table->entries, profile->records.count);
    for (size_t i = 0; i < profile->records.count; i++) {
        const ProfrawRecord *record = &profile->records.items[order[i].index];
        if (!i || order[i].key != order[i - 1].key)
            VEC_PUSH(table->arena, table->entries) =
                (Entry){.name = profraw_name_of(profile, record), .records = &order[i]};
        Entry *entry = &VEC_LAST(table->entries);
        const uint64_t size = record_size(record, table->version);
        entry->record_count++;
        entry->data_size += size;
        entry->copies_size += has_copies(table, record) ? WIDER_DIGESTS * size : 0;
    }
}

/* Moves `offset` from the start of the entries to their end. */
static bool place_entries(Table *table, uint64_t *offset, Error *error)
{
    table->buckets = NEW_ARRAY(table->arena, Bucket, table->bucket_count);
    for (uint32_t i = 0; i < table->entries.count; i++) {
        const Entry *entry = &table->entries.items[i];
        Bucket *bucket = &table->buckets[bucket_of(table, entry->name)];
        if (bucket->length == UINT16_MAX)
            return FAIL(error, STATUS_UNSUPPORTED, "more names hash alike than an indexed profile can hold; use -text");
        if (!bucket->length)
            *bucket = (Bucket){.offset = *offset, .size = sizeof bucket->length, .first_entry = i};
        bucket->length++;
        bucket->size += 3 * WORD + entry->name->text.length + entry->data_size;
        bucket->copies_size += entry->copies_size;
        *offset = bucket->offset + bucket->size;
    }
    return true;
}

static void place_buckets_with_copies(Table *table, uint64_t offset)
{
    for (Bucket *bucket = table->buckets; bucket < table->buckets + table->bucket_count; bucket++) {
        if (bucket->copies_size) {
            bucket->offset = offset;
            offset += bucket->size + bucket->copies_size;
        }
    }
}

/* A lookup takes the first record with its hash, so the copies come last. */
static void put_entry(Table *table, const Entry *entry, bool with_copies, Writer *out)
{
    const ProfrawRecord *records = table->profile->records.items;
    put64(out, entry->name->reference);
    put64(out, entry->name->text.length);
    put64(out, entry->data_size + (with_copies ? entry->copies_size : 0));
    put_text(out, entry->name->text);
    for (size_t i = 0; i < entry->record_count; i++)
        put_record(table, &records[entry->records[i].index], records[entry->records[i].index].hash, out);
    for (size_t i = 0; with_copies && i < entry->record_count; i++) {
        const ProfrawRecord *record = &records[entry->records[i].index];
        for (uint64_t top = 1; has_copies(table, record) && top <= WIDER_DIGESTS; top++)
            put_record(table, record, top << CUT_DIGEST_BITS | record->hash, out);
    }
}

static void put_bucket(Table *table, const Bucket *bucket, bool with_copies, Writer *out)
{
    assert(table->entries.items && bucket->length);
    put_char(out, (char)bucket->length);
    put_char(out, (char)(bucket->length >> 8));
    for (size_t i = 0; i < bucket->length; i++)
        put_entry(table, &table->entries.items[bucket->first_entry + i], with_copies, out);
}

static void put_table(Table *table, uint64_t entries_end, Writer *out)
{
    for (size_t i = 0; i < table->bucket_count; i++)
        if (table->buckets[i].length)
            put_bucket(table, &table->buckets[i], false, out);
    put_padding(out, entries_end);
    put64(out, table->bucket_count);
    put64(out, table->entries.count);
    for (size_t i = 0; i < table->bucket_count; i++)
        put64(out, table->buckets[i].offset);
}

static void put_summary(const Table *table, ProfrawSummaryScope scope, Writer *out)
{
    const ProfrawSummary summary = profraw_summarise(table->arena, table->profile, scope);
    const uint64_t fields[SUMMARY_FIELDS] = {summary.functions, summary.counters,      summary.largest_first,
                                             summary.largest,   summary.largest_later, summary.total};
    put64(out, SUMMARY_FIELDS);
    put64(out, SUMMARY_CUTOFFS);
    for (size_t i = 0; i < SUMMARY_FIELDS; i++)
        put64(out, fields[i]);
    for (size_t i = 0; i < SUMMARY_CUTOFFS; i++) {
        put64(out, summary.cutoffs[i].millionths);
        put64(out, summary.cutoffs[i].least_count);
        put64(out, summary.cutoffs[i].counters);
    }
}

/* Since LLVM 9, records with the context bit stay out of the main summary, even in a front-end profile, where the bit
 * is set by chance. Doing the same makes -fprofile-use give the same code. */
static void put_summaries(const Table *table, Writer *out)
{
    if (table->version < INDEXED_SUMMARY)
        return;
    const bool has_context = table->profile->flags & PROFRAW_CONTEXT_SENSITIVE;
    put_summary(table, table->version > INDEXED_SUMMARY ? SUMMARY_WITHOUT_CONTEXT : SUMMARY_OF_ALL, out);
    if (has_context)
        put_summary(table, SUMMARY_WITH_CONTEXT, out);
}

static void put_sized(Writer *out, Text text)
{
    put64(out, text.length);
    put_text(out, text);
    put_padding(out, text.length);
}

static void put_build_ids(const Table *table, Writer *out)
{
    Writer ids = writer_to_memory(table->arena);
    for (size_t i = 0; i < table->profile->build_ids.count; i++)
        put_sized(&ids, table->profile->build_ids.items[i]);
    put_sized(out, writer_text(&ids));
}

/* Each name is a list of its own, with a compressed size of 0, which means stored as it is. */
static void put_vtable_names(const Table *table, Writer *out)
{
    const ProfrawProfile *profile = table->profile;
    Writer lists = writer_to_memory(table->arena);
    for (size_t i = 0; i < profile->vtable_names.count; i++) {
        const Text name = profile->names->list.items[profile->vtable_names.items[i]].text;
        for (size_t rest = name.length; rest; rest >>= 7)
            put_char(&lists, (char)((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0)));
        put_char(&lists, '\0');
        put_text(&lists, name);
    }
    put_sized(out, writer_text(&lists));
}

static void put_traces(const ProfrawProfile *profile, Writer *out)
{
    put64(out, profile->traces.count);
    put64(out, profile->traces_seen);
    for (size_t i = 0; i < profile->traces.count; i++) {
        const ProfrawTrace *trace = &profile->traces.items[i];
        put64(out, trace->weight);
        put64(out, trace->references.count);
        for (size_t j = 0; j < trace->references.count; j++)
            put64(out, trace->references.items[j]);
    }
}

/* Writes what follows the table, which will start at `start`, and fills in its places. */
static void put_tail(const Table *table, uint64_t start, uint64_t *places, Writer *tail)
{
    if (table->version >= INDEXED_BUILD_IDS) {
        places[PLACE_BUILD_IDS] = start + tail->length;
        put_build_ids(table, tail);
    }
    if (table->version >= INDEXED_VTABLES) {
        places[PLACE_VTABLE_NAMES] = start + tail->length;
        put_vtable_names(table, tail);
    }
    if (table->profile->flags & PROFRAW_TEMPORAL) {
        places[PLACE_TRACES] = start + tail->length;
        put_traces(table->profile, tail);
    }
}

bool profraw_write_indexed(Arena *arena, const ProfrawProfile *profile, ProfrawPlan plan, Writer *out, Notes *notes,
                           Error *error)
{
    const unsigned version = plan.version;
    assert(version >= INDEXED_FIRST && version < INDEXED_UNIFORMITY);
    Table table = {.arena = arena,
                   .profile = profile,
                   .version = version,
                   .widens_digests = plan.widens_digests,
                   .bucket_count = choose_bucket_count(arena, profile)};
    Writer summaries = writer_to_memory(arena), tail = writer_to_memory(arena);
    const size_t place_count = indexed_place_count(version);
    put_summaries(&table, &summaries);
    gather_entries(&table);
    uint64_t entries_end = (FIXED_HEADER_WORDS + place_count) * WORD + summaries.length;
    if (!place_entries(&table, &entries_end, error))
        return false;
    uint64_t places[PLACES] = {[PLACE_TABLE] = entries_end + profraw_padding(entries_end)};
    const uint64_t table_end = places[PLACE_TABLE] + (2 + (uint64_t)table.bucket_count) * WORD;
    put_tail(&table, table_end, places, &tail);
    place_buckets_with_copies(&table, table_end + tail.length);

    put64(out, INDEXED_MAGIC);
    put64(out, (uint64_t)profile->flags << PROFRAW_FLAG_SHIFT | version);
    put64(out, version < INDEXED_SUMMARY ? profraw_summarise(arena, profile, SUMMARY_OF_ALL).largest_first : 0);
    put64(out, 0); /* MD5 */
    for (size_t i = 0; i < place_count; i++)
        put64(out, places[i]);
    put_text(out, writer_text(&summaries));
    put_table(&table, entries_end, out);
    put_text(out, writer_text(&tail));
    const size_t values_left_out = table.values_left_out; /* before any is met again */
    for (size_t i = 0; i < table.bucket_count; i++)
        if (table.buckets[i].copies_size)
            put_bucket(&table, &table.buckets[i], true, out);
    if (values_left_out)
        notes_add(notes,
                  "an indexed profile holds %d values for each site, so the %zu rarest are left out; -text keeps them",
                  PROFRAW_MOST_SITE_VALUES, values_left_out);
    return true;
}
