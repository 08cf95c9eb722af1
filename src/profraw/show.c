#include "profraw/show.h"

#include "base/arithmetic.h"
#include "base/clean.h"
#include "base/sort.h"
#include "profraw/summary.h"
#include "profraw/totals.h"
#include "profraw/versions.h"
#include "profraw/write.h"

#include <inttypes.h>

/* The value sites of one kind in the functions that were shown. */
typedef struct {
    uint64_t sites, sites_with_values, values;
    VEC(uint64_t) sites_by_length;
} SiteFigures;

typedef struct {
    Arena *arena;
    const ProfrawProfile *profile; /* only the records of the chosen context */
    const ProfrawShowOptions *options;
    Writer *out;
    /* Only LLVM 22 and later read the file, so scripts expect their few further fields. */
    bool has_recent_layout;
    size_t shown_count, below_cutoff_count;
    VEC(Keyed) hottest; /* complements of largest counts, with indices of records */
    SiteFigures sites[VALUE_KINDS];
} Show;

/* In the order that they are shown. */
static const struct {
    ProfrawValueKind kind;
    const char *count_label, *list_label, *subject;
} value_kinds[VALUE_KINDS] = {
    {VALUE_CALL_TARGET, "Indirect Call Site Count", "Indirect Target Results", "indirect call sites"},
    {VALUE_VTABLE, "Number of instrumented vtables", "VTable Results", "vtable"},
    {VALUE_MEMORY_SIZE, "Number of Memory Intrinsics Calls", "Memory Intrinsic Size Results",
     "memory intrinsic calls sizes"},
};

static void put_figure(Writer *out, const char *indent, const char *label, uint64_t number)
{
    put_format(out, "%s%s: %" PRIu64 "\n", indent, label, number);
}

static void put_name(const Show *show, const char *before, const ProfrawRecord *record, const char *after)
{
    put_string(show->out, before);
    put_clean(show->out, profraw_name_of(show->profile, record)->text);
    put_string(show->out, after);
}

static bool is_chosen(const Show *show, const ProfrawRecord *record)
{
    const char *part = show->options->name_part;
    const Text name = profraw_name_of(show->profile, record)->text;
    return show->options->all_functions || (part && memmem(name.data, name.length, part, strlen(part)));
}

static void put_site(const Show *show, const ProfrawValue *values, size_t length)
{
    const ProfrawNames *names = show->profile->names;
    double total = 0;
    for (size_t i = 0; i < length; i++)
        total += (double)values[i].count;
    for (size_t i = 0; i < length; i++) {
        put_format(show->out, "\t[ %2u, ", values[i].site);
        const uint32_t name = profraw_names_find(names, values[i].value, NONE);
        if (values[i].kind == VALUE_MEMORY_SIZE)
            put_format(show->out, "%4" PRIu64, values[i].value);
        else if (name != NONE)
            put_clean(show->out, names->list.items[name].text);
        put_format(show->out, ", %10" PRIu64 " ] (%.2f%%)\n", values[i].count,
                   percent_of((double)values[i].count, total));
    }
}

static void put_sites(Show *show, const ProfrawExtras *extras, ProfrawValueKind kind)
{
    SiteFigures *figures = &show->sites[kind];
    figures->sites += extras->site_counts[kind];
    for (size_t first = 0, length; first < extras->values.count; first += length) {
        const ProfrawValue *value = &extras->values.items[first];
        length = profraw_site_length(extras, first, value->kind, value->site);
        if (value->kind != kind)
            continue;
        put_site(show, value, length);
        figures->sites_with_values++;
        figures->values += length;
        while (figures->sites_by_length.count <= length)
            VEC_PUSH(show->arena, figures->sites_by_length) = 0;
        figures->sites_by_length.items[length]++;
    }
}

/* Memory sizes alone are passed over in a function that has no site for them. */
static bool shows_values(const Show *show, const ProfrawExtras *extras, ProfrawValueKind kind)
{
    return show->options->values[kind] && (kind != VALUE_MEMORY_SIZE || extras->site_counts[kind]);
}

static void put_counts(Writer *out, const ProfrawRecord *record, size_t first)
{
    put_string(out, "    Block counts: [");
    for (size_t i = first; i < record->counter_count; i++) {
        put_string(out, i > first ? ", " : "");
        put_number(out, record->counts[i]);
    }
    put_string(out, "]\n");
}

static void put_function(Show *show, const ProfrawRecord *record)
{
    Writer *out = show->out;
    put_name(show, show->shown_count++ ? "  " : "Counters:\n  ", record, ":\n");
    put_format(out, "    Hash: 0x%016" PRIx64 "\n    Counters: %" PRIu32, record->hash, record->counter_count);
    if (profraw_is_marked_hot(record)) {
        put_string(out, record->counts[0] == UINT64_MAX ? "    <PseudoHot>\n" : "    <PseudoWarm>\n");
        return;
    }
    put_char(out, '\n');
    const bool first_counts_calls = !(show->profile->flags & PROFRAW_IR);
    if (first_counts_calls)
        put_figure(out, "    ", "Function count", record->counts[0]);
    const ProfrawExtras *extras = profraw_extras_of(record);
    for (size_t i = 0; i < VALUE_KINDS; i++)
        if (shows_values(show, extras, value_kinds[i].kind))
            put_figure(out, "    ", value_kinds[i].count_label, extras->site_counts[value_kinds[i].kind]);
    if (show->options->counts)
        put_counts(out, record, first_counts_calls);
    for (size_t i = 0; i < VALUE_KINDS; i++) {
        if (shows_values(show, extras, value_kinds[i].kind)) {
            put_format(out, "    %s:\n", value_kinds[i].list_label);
            put_sites(show, extras, value_kinds[i].kind);
        }
    }
}

/* Applies the cutoff and ranks the function. Returns whether it may be shown. */
static bool weigh_function(Show *show, uint32_t index)
{
    const ProfrawRecord *record = &show->profile->records.items[index];
    const ProfrawShowOptions *options = show->options;
    if (profraw_is_marked_hot(record))
        return true;
    ProfrawTotals totals = {};
    profraw_totals_add(&totals, record);
    const bool is_below = totals.largest < options->cutoff;
    show->below_cutoff_count += is_below;
    if (is_below && options->lists_below_cutoff) {
        put_name(show, "  ", record, ": ");
        put_format(show->out, "(Max = %" PRIu64 " Sum = %" PRIu64 ")\n", totals.largest, totals.total);
    }
    if (is_below || options->lists_below_cutoff)
        return false;
    VEC_PUSH(show->arena, show->hottest) = (Keyed){.key = ~totals.largest, .index = index};
    return true;
}

static void put_block_totals(Writer *out, const ProfrawSummary *summary)
{
    put_figure(out, "", "Total number of blocks", summary->counters);
    put_figure(out, "", "Total count", summary->total);
}

static void put_cutoff_figures(const Show *show, const ProfrawSummary *summary)
{
    const uint64_t cutoff = show->options->cutoff;
    if (!cutoff)
        return;
    put_format(show->out, "Number of functions with maximum count (< %" PRIu64 "): %zu\n", cutoff,
               show->below_cutoff_count);
    put_format(show->out, "Number of functions with maximum count (>= %" PRIu64 "): %" PRIu64 "\n", cutoff,
               summary->functions - show->below_cutoff_count);
}

static void put_summary(const Show *show, const ProfrawSummary *summary)
{
    Writer *out = show->out;
    const ProfrawShowOptions *options = show->options;
    const unsigned flags = show->profile->flags;
    put_format(out, "Instrumentation level: %s", flags & PROFRAW_IR ? "IR" : "Front-end");
    if (flags & PROFRAW_IR)
        put_format(out, "  entry_first = %d", !!(flags & PROFRAW_ENTRY_FIRST));
    if (flags & PROFRAW_IR && show->has_recent_layout)
        put_format(out, "  instrument_loop_entries = %d", !!(flags & PROFRAW_LOOP_ENTRIES));
    put_char(out, '\n');
    if (options->all_functions || options->name_part)
        put_figure(out, "", "Functions shown", show->shown_count);
    put_figure(out, "", "Total functions", summary->functions);
    if (!show->has_recent_layout)
        put_cutoff_figures(show, summary);
    put_figure(out, "", "Maximum function count", summary->largest_first);
    put_figure(out, "", "Maximum internal block count", summary->largest_later);
    if (show->has_recent_layout) {
        put_block_totals(out, summary);
        put_cutoff_figures(show, summary);
    }
}

static void put_hottest(Show *show)
{
    put_format(show->out, "Top %" PRIu64 " functions with the largest internal block counts: \n", show->options->top);
    sort_keyed(show->arena, show->hottest.items, show->hottest.count);
    for (size_t i = 0; i < show->hottest.count && i < show->options->top; i++) {
        put_name(show, "  ", &show->profile->records.items[show->hottest.items[i].index], ", max count = ");
        put_format(show->out, "%" PRIu64 "\n", ~show->hottest.items[i].key);
    }
}

static void put_site_figures(Writer *out, const char *subject, const SiteFigures *figures)
{
    put_format(out, "Statistics for %s profile:\n", subject);
    put_figure(out, "  ", "Total number of sites", figures->sites);
    put_figure(out, "  ", "Total number of sites with values", figures->sites_with_values);
    put_figure(out, "  ", "Total number of profiled values", figures->values);
    put_string(out, "  Value sites histogram:\n\tNumTargets, SiteCount\n");
    for (size_t length = 1; length < figures->sites_by_length.count; length++)
        if (figures->sites_by_length.items[length])
            put_format(out, "\t%zu, %" PRIu64 "\n", length, figures->sites_by_length.items[length]);
}

static void put_detailed_summary(const Show *show, const ProfrawSummary *summary)
{
    Writer *out = show->out;
    if (!show->has_recent_layout)
        put_block_totals(out, summary);
    put_string(out, "Detailed summary:\n");
    for (const ProfrawCutoff *cutoff = summary->cutoffs; cutoff < summary->cutoffs + SUMMARY_CUTOFFS; cutoff++) {
        put_format(out, "%" PRIu64 " blocks ", cutoff->counters);
        if (show->has_recent_layout)
            put_format(out, "(%.2f%%) ", percent_of((double)cutoff->counters, (double)summary->counters));
        put_format(out, "with count >= %" PRIu64 " account for %g%s of the total counts.\n", cutoff->least_count,
                   (double)cutoff->millionths / 1e4, show->has_recent_layout ? "%" : " percentage");
    }
}

static void put_build_ids(Writer *out, const ProfrawProfile *profile)
{
    if (profile->build_ids.count || profile->format == PROFRAW_INDEXED)
        put_string(out, "Binary IDs: \n");
    for (size_t i = 0; i < profile->build_ids.count; i++) {
        for (size_t j = 0; j < profile->build_ids.items[i].length; j++)
            put_format(out, "%02x", (uint8_t)profile->build_ids.items[i].data[j]);
        put_char(out, '\n');
    }
}

static void put_report(Show *show)
{
    const ProfrawProfile *profile = show->profile;
    const ProfrawShowOptions *options = show->options;
    if (options->lists_below_cutoff)
        put_format(show->out, "The list of functions with the maximum counter less than %" PRIu64 ":\n",
                   options->cutoff);
    for (uint32_t i = 0; i < profile->records.count; i++)
        if (weigh_function(show, i) && is_chosen(show, &profile->records.items[i]))
            put_function(show, &profile->records.items[i]);
    const ProfrawSummary summary = profraw_summarise(show->arena, profile, SUMMARY_OF_ALL);
    put_summary(show, &summary);
    if (options->top)
        put_hottest(show);
    for (size_t i = 0; i < VALUE_KINDS; i++)
        if (show->shown_count && options->values[value_kinds[i].kind])
            put_site_figures(show->out, value_kinds[i].subject, &show->sites[value_kinds[i].kind]);
    if (options->detailed_summary)
        put_detailed_summary(show, &summary);
    if (options->build_ids)
        put_build_ids(show->out, profile);
    /* LLVM leaves the flags in a raw profile's number. */
    const uint64_t flags = profile->format == PROFRAW_RAW ? (uint64_t)profile->flags << PROFRAW_FLAG_SHIFT : 0;
    if (options->version)
        put_figure(show->out, "", "Profile version", flags | profile->version);
}

static bool put_as_text(const Show *show, Error *error)
{
    put_string(show->out, show->profile->flags & PROFRAW_IR ? ":ir\n" : "");
    for (size_t i = 0; i < show->profile->records.count; i++) {
        const ProfrawRecord *record = &show->profile->records.items[i];
        if (is_chosen(show, record) && !profraw_write_text_record(show->profile, record, show->out, error))
            return false;
    }
    return true;
}

static void put_covered(const Show *show)
{
    for (size_t i = 0; i < show->profile->records.count; i++)
        if (profraw_has_run(&show->profile->records.items[i]))
            put_name(show, "", &show->profile->records.items[i], "\n");
}

/* A front-end hash has the context bit only by chance, so it means nothing there. */
static ProfrawProfile of_one_context(Arena *arena, const ProfrawProfile *profile, bool context_sensitive)
{
    ProfrawProfile part = *profile;
    part.records.items = NEW_RAW_ARRAY(arena, ProfrawRecord, profile->records.count);
    part.records.capacity = profile->records.count;
    part.records.count = 0;
    for (size_t i = 0; i < profile->records.count; i++)
        if (!(profile->flags & PROFRAW_IR) || profraw_has_context_bit(&profile->records.items[i]) == context_sensitive)
            part.records.items[part.records.count++] = profile->records.items[i];
    return part;
}

bool profraw_show(Arena *arena, const ProfrawProfile *profile, const ProfrawShowOptions *options, Writer *out,
                  Error *error)
{
    const ProfrawProfile part = of_one_context(arena, profile, options->context_sensitive);
    const unsigned last_older_raw = llvm_first_reader(INDEXED_CUT_DIGESTS)->raw;
    Show show = {
        .arena = arena,
        .profile = &part,
        .options = options,
        .out = out,
        .has_recent_layout = profile->format == PROFRAW_RAW ? profile->version > last_older_raw
                                                            : profile->version >= INDEXED_CUT_DIGESTS,
    };
    if (options->as_text)
        return put_as_text(&show, error);
    if (options->only_covered)
        put_covered(&show);
    else
        put_report(&show);
    return true;
}
