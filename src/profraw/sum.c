#include "profraw/sum.h"

#include "base/arithmetic.h"
#include "profraw/read.h"
#include "profraw/value_sum.h"
#include "profraw/versions.h"

#include <assert.h>

ProfrawSum *profraw_sum_new(Arena *arena, ProfrawNames *names)
{
    ProfrawSum *sum = NEW(arena, ProfrawSum);
    *sum = (ProfrawSum){.total = {.names = names}, .names = names, .arena = arena};
    return sum;
}

static bool is_same_function(const ProfrawRecord *left, const ProfrawRecord *right)
{
    return left->hash == right->hash && left->name == right->name;
}

/* One build may have MC/DC or value profiling on and another off. */
static bool sizes_fit(size_t left, size_t right)
{
    return left == right || !left || !right;
}

/* Whether two records can be added up, counter by counter. */
static inline bool fits(const ProfrawRecord *left, const ProfrawRecord *right)
{
    if (!is_same_function(left, right) || left->counter_count != right->counter_count ||
        profraw_is_marked_hot(left) != profraw_is_marked_hot(right))
        return false;
    if (!left->extras || !right->extras)
        return true;
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++)
        if (!sizes_fit(left->extras->site_counts[kind], right->extras->site_counts[kind]))
            return false;
    return sizes_fit(left->extras->bitmap.size, right->extras->bitmap.size);
}

static uint64_t key_of_shape(uint64_t key, const ProfrawRecord *record)
{
    const ProfrawExtras *extras = profraw_extras_of(record);
    key = scramble(key ^ record->counter_count ^ (uint64_t)profraw_is_marked_hot(record) << 32);
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++)
        key = scramble(key + extras->site_counts[kind]);
    return scramble(key + extras->bitmap.size);
}

typedef struct {
    uint32_t index; /* NONE if there is no record to add to */
    uint64_t key;   /* then, the free key in `other_records` */
    bool misfit;    /* there is a record of this name and hash, but of another shape */
} Match;

/* Nearly every name has one record. Further ones are filed by hash, and those that share that too by shape. */
static Match find_other(const ProfrawSum *sum, const ProfrawRecord *record, uint32_t first)
{
    Match match = {.key = scramble(scramble(record->name) ^ record->hash),
                   .misfit = is_same_function(&sum->total.records.items[first], record)};
    for (bool by_shape = false;; by_shape = true) {
        match.index = map_get(&sum->other_records, match.key);
        if (match.index == NONE || fits(&sum->total.records.items[match.index], record))
            return match;
        match.misfit |= is_same_function(&sum->total.records.items[match.index], record);
        match.key = by_shape ? match.key + 1 : key_of_shape(match.key, record);
    }
}

static inline Match find(const ProfrawSum *sum, const ProfrawRecord *record)
{
    const uint32_t first = record->name < sum->first_of_name.count ? sum->first_of_name.items[record->name] : NONE;
    if (first == NONE || fits(&sum->total.records.items[first], record))
        return (Match){.index = first};
    return find_other(sum, record, first);
}

uint32_t profraw_sum_find(const ProfrawSum *sum, const ProfrawRecord *record)
{
    return find(sum, record).index;
}

static uint32_t add_empty_record(ProfrawSum *sum, const ProfrawRecord *like, Match match)
{
    const uint32_t index = (uint32_t)sum->total.records.count;
    VEC_PUSH(sum->arena, sum->total.records) =
        (ProfrawRecord){.hash = like->hash,
                        .counts = NEW_ARRAY(sum->arena, uint64_t, like->counter_count),
                        .name = like->name,
                        .counter_count = like->counter_count};
    if (sum->first_of_name.items[like->name] == NONE)
        sum->first_of_name.items[like->name] = index;
    else
        map_get_or_put(sum->arena, &sum->other_records, match.key, index);
    if (match.misfit && !sum->misfit_count++)
        sum->first_misfit = like->name;
    return index;
}

static void add_counts(ProfrawSum *sum, ProfrawRecord *total, const ProfrawRecord *record, uint64_t weight)
{
    /* A sum's records point to its own memory. */
    uint64_t *counts = (uint64_t *)total->counts;
    if (profraw_is_marked_hot(record)) {
        for (size_t i = 0; i < record->counter_count; i++)
            counts[i] = MAX(counts[i], record->counts[i]);
        return;
    }
    for (size_t i = 0; i < record->counter_count; i++) {
        counts[i] = saturating_add(counts[i], saturating_multiply(record->counts[i], weight));
        if (__builtin_expect(counts[i] > PROFRAW_LARGEST_COUNT, false)) {
            counts[i] = PROFRAW_LARGEST_COUNT;
            sum->saturated = true;
        }
    }
}

static void add_extras(ProfrawSum *sum, ProfrawExtras *total, const ProfrawExtras *extras, uint64_t weight)
{
    if (!total->bitmap.size && extras->bitmap.size)
        total->bitmap = (Bytes){NEW_ARRAY(sum->arena, uint8_t, extras->bitmap.size), extras->bitmap.size};
    uint8_t *bitmap = (uint8_t *)total->bitmap.data;
    for (size_t i = 0; i < extras->bitmap.size; i++)
        bitmap[i] |= extras->bitmap.data[i];
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++)
        total->site_counts[kind] = MAX(total->site_counts[kind], extras->site_counts[kind]);
    value_sum_add(sum->arena, total, extras, weight);
}

static void add_records(ProfrawSum *sum, const ProfrawProfile *profile, uint64_t weight)
{
    VEC_RESERVE(sum->arena, sum->first_of_name, sum->names->list.count - sum->first_of_name.count);
    while (sum->first_of_name.count < sum->names->list.count)
        VEC_PUSH(sum->arena, sum->first_of_name) = NONE;
    if (!sum->total.records.count)
        VEC_RESERVE(sum->arena, sum->total.records, profile->records.count);
    for (size_t i = 0; i < profile->records.count; i++) {
        const ProfrawRecord *record = &profile->records.items[i];
        const Match match = find(sum, record);
        const uint32_t index = match.index != NONE ? match.index : add_empty_record(sum, record, match);
        ProfrawRecord *total = &sum->total.records.items[index];
        add_counts(sum, total, record, weight);
        if (record->extras)
            add_extras(sum, profraw_extras_for(sum->arena, total), record->extras, weight);
    }
}

static void add_traces(ProfrawSum *sum, const ProfrawProfile *profile, uint64_t weight)
{
    for (size_t i = 0; i < profile->traces.count; i++) {
        ProfrawTrace trace = profile->traces.items[i];
        /* As in LLVM, a trace that has been through a merge keeps the weight that it got there. */
        if (profile->format == PROFRAW_RAW)
            trace.weight = weight;
        trace.references.items = COPY_ARRAY(sum->arena, trace.references.items, trace.references.count);
        trace.references.capacity = trace.references.count;
        VEC_PUSH(sum->arena, sum->total.traces) = trace;
    }
    sum->total.traces_seen = saturating_add(sum->total.traces_seen, profile->traces_seen);
}

static bool all_readers_know_build_ids(const ProfrawProfile *profile)
{
    const unsigned oldest_version = (unsigned)__builtin_ctz(profile->versions);
    return profile->format != PROFRAW_RAW ||
           raw_version(oldest_version)->oldest_cov >= llvm_first_reader(INDEXED_BUILD_IDS)->major;
}

static void add_identities(ProfrawSum *sum, const ProfrawProfile *profile)
{
    if (profile->build_ids.count && all_readers_know_build_ids(profile))
        sum->has_readable_ids = true;
    else if (profile->build_ids.count)
        sum->has_unreadable_ids = true;
    for (size_t i = 0; i < profile->build_ids.count; i++) {
        const uint32_t index = text_set_add(sum->arena, &sum->build_ids, profile->build_ids.items[i]);
        if (index == sum->total.build_ids.count)
            VEC_PUSH(sum->arena, sum->total.build_ids) = sum->build_ids.texts.items[index];
    }
    for (size_t i = 0; i < profile->vtable_names.count; i++) {
        const uint32_t name = profile->vtable_names.items[i], next = (uint32_t)sum->total.vtable_names.count;
        if (map_get_or_put(sum->arena, &sum->vtable_names, name, next) == next)
            VEC_PUSH(sum->arena, sum->total.vtable_names) = name;
    }
}

bool profraw_sum_accepts(const ProfrawSum *sum, const ProfrawProfile *profile, const char *file, Error *error)
{
    const ProfrawProfile *total = &sum->total;
    if (total->records.count && profile->records.count && !profraw_flags_agree(total->flags, profile->flags))
        return FAIL(error, STATUS_MISFIT,
                    "%s: its instrumentation (%s) is not that of %s (%s), so their counters mean different things; "
                    "keep the two kinds apart",
                    file, profraw_describe_flags(sum->arena, profile->flags).data, sum->flags_file,
                    profraw_describe_flags(sum->arena, total->flags).data);
    if (!sizes_fit(total->bitmap_version, profile->bitmap_version))
        return FAIL(error, STATUS_MISFIT,
                    "%s: its MC/DC bitmaps are not numbered like those of %s, because LLVM 19 changed that; keep "
                    "LLVM 18's apart",
                    file, sum->bitmap_file);
    return true;
}

static void join_kind(ProfrawSum *sum, const ProfrawProfile *profile)
{
    ProfrawProfile *total = &sum->total;
    if (!total->records.count) {
        total->flags = profile->flags;
        sum->flags_file = text_copy(sum->arena, text_of(profile->file)).data;
    } else if (profile->records.count) {
        total->flags |= profile->flags;
    }
    if (!total->bitmap_version && profile->bitmap_version) {
        total->bitmap_version = profile->bitmap_version;
        sum->bitmap_file = text_copy(sum->arena, text_of(profile->file)).data;
    }
}

static bool is_before_summaries(const ProfrawProfile *profile)
{
    const LlvmRelease *last = llvm_first_reader(INDEXED_SUMMARY) - 1;
    return profile->format != PROFRAW_TEXT &&
           profile->version <= (profile->format == PROFRAW_RAW ? last->raw : last->indexed);
}

bool profraw_sum_add(ProfrawSum *sum, const ProfrawProfile *profile, uint64_t weight, Error *error)
{
    assert(profile->names == sum->names && weight);
    if (!profraw_sum_accepts(sum, profile, profile->file, error))
        return false;
    join_kind(sum, profile);
    const size_t known = sum->total.records.count;
    add_records(sum, profile, weight);
    add_traces(sum, profile, weight);
    add_identities(sum, profile);
    /* Another run of the same program has nothing new to say about its compiler. */
    const bool is_rerun = sum->total.records.count == known && sum->total.format == profile->format &&
                          sum->total.version == profile->version;
    if (!(profile->flags & PROFRAW_IR) && profile->records.count && !is_rerun)
        hash_rules_narrow(&sum->rules, profile);
    sum->all_before_summaries = (sum->all_before_summaries || !sum->profile_count) && is_before_summaries(profile);
    sum->total.format = profile->format;
    sum->total.version = profile->version;
    sum->profile_count++;
    return true;
}

bool profraw_sum_add_file(ProfrawSum *sum, Input *input, uint64_t weight, Error *error)
{
    Arena *scratch = arena_new(sum->arena);
    ProfrawProfile profile;
    const bool done = profraw_read(scratch, sum->names, input, &profile, nullptr, error) &&
                      profraw_sum_add(sum, &profile, weight, error);
    arena_free(scratch);
    input_close(input);
    return done;
}

void profraw_sum_finish(ProfrawSum *sum, Notes *notes)
{
    for (size_t i = 0; i < sum->total.records.count; i++)
        if (sum->total.records.items[i].extras)
            sum->saturated |= value_sum_finish(sum->total.records.items[i].extras);
    if (sum->saturated)
        notes_add(notes,
                  "some counts are too large for 64 bits, and stop at the largest that fits; use smaller weights");
    if (sum->misfit_count)
        notes_add(notes,
                  "%zu function%s, first %.*s, came with the same name and hash but other counters, so each version is "
                  "kept apart; LLVM's tools use the first",
                  sum->misfit_count, plural(sum->misfit_count),
                  TEXT_ARGS(sum->names->list.items[sum->first_misfit].text));
}

/* As in LLVM, every record of a name stays if one of them ran. */
void profraw_sum_drop_unused(ProfrawSum *sum)
{
    ProfrawRecord *records = sum->total.records.items;
    bool *has_run = NEW_ARRAY(sum->arena, bool, sum->names->list.count);
    for (size_t i = 0; i < sum->total.records.count; i++)
        has_run[records[i].name] |= profraw_has_run(&records[i]);
    size_t kept = 0;
    for (size_t i = 0; i < sum->total.records.count; i++)
        if (has_run[records[i].name])
            records[kept++] = records[i];
    sum->total.records.count = kept;
}
