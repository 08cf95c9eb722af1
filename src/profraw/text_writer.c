/* The comments and the order are LLVM's, so that the two outputs can be compared with diff. */
#include "profraw/write.h"

#include "base/lines.h"
#include "profraw/text_format.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const ProfrawProfile *profile;
    Writer *out;
    size_t unnamed; /* references that the profile has no name for */
} Printer;

typedef struct {
    Text name;
    const ProfrawRecord *record;
} Named;

static int compare_named(const void *left, const void *right)
{
    const Named *a = left, *b = right;
    const int order = text_compare(a->name, b->name);
    if (order)
        return order;
    if (a->record->hash != b->record->hash)
        return a->record->hash > b->record->hash ? 1 : -1;
    return (a->record > b->record) - (a->record < b->record);
}

static void put_line(Writer *out, const char *comment, uint64_t number)
{
    put_string(out, comment);
    put_number(out, number);
    put_char(out, '\n');
}

static const ProfrawName *find_name(const ProfrawProfile *profile, uint64_t reference)
{
    const uint32_t index = profraw_names_find(profile->names, reference, NONE);
    return index == NONE ? nullptr : &profile->names->list.items[index];
}

static void put_target(Printer *printer, uint64_t reference, const char *otherwise)
{
    const ProfrawName *name = find_name(printer->profile, reference);
    put_text(printer->out, name ? name->text : text_of(otherwise));
    printer->unnamed += reference && !name;
}

static void put_flags(const ProfrawProfile *profile, Writer *out)
{
    unsigned left = profile->flags;
    for (const TextFlag *flag = text_flags; flag->comment; flag++) {
        if ((left & flag->sets) == flag->sets) {
            put_format(out, "%s%s\n", flag->comment, flag->word);
            left &= ~flag->sets;
        }
    }
}

static void put_traces(Printer *printer)
{
    const ProfrawProfile *profile = printer->profile;
    put_line(printer->out, "# Num Temporal Profile Traces:\n", profile->traces.count);
    put_line(printer->out, "# Temporal Profile Trace Stream Size:\n", profile->traces_seen);
    for (size_t i = 0; i < profile->traces.count; i++) {
        const ProfrawTrace *trace = &profile->traces.items[i];
        put_line(printer->out, "# Weight:\n", trace->weight);
        for (size_t j = 0; j < trace->references.count; j++) {
            put_target(printer, trace->references.items[j], "");
            put_char(printer->out, ',');
        }
        put_char(printer->out, '\n');
    }
    put_char(printer->out, '\n');
}

static void put_site(Printer *printer, const ProfrawValue *values, size_t first, size_t length)
{
    put_line(printer->out, "", length);
    for (size_t i = first; i < first + length; i++) {
        if (values[i].kind == VALUE_MEMORY_SIZE)
            put_number(printer->out, values[i].value);
        else
            put_target(printer, values[i].value, TEXT_UNKNOWN_TARGET);
        put_line(printer->out, ":", values[i].count);
    }
}

static void put_values(Printer *printer, const ProfrawExtras *extras)
{
    static const char *const kind_names[VALUE_KINDS] = {"IndirectCallTarget", "MemOPSize", "VTableTarget"};
    size_t kind_count = 0, next = 0;
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++)
        kind_count += extras->site_counts[kind] != 0;
    if (kind_count)
        put_line(printer->out, "# Num Value Kinds:\n", kind_count);
    for (ProfrawValueKind kind = 0; kind < VALUE_KINDS; kind++) {
        if (extras->site_counts[kind])
            put_format(printer->out, "# ValueKind = IPVK_%s:\n%u\n# NumValueSites:\n%" PRIu32 "\n", kind_names[kind],
                       kind, extras->site_counts[kind]);
        for (uint32_t site = 0; site < extras->site_counts[kind]; site++) {
            const size_t length = profraw_site_length(extras, next, kind, site);
            put_site(printer, extras->values.items, next, length);
            next += length;
        }
    }
}

static void put_record(Printer *printer, const ProfrawRecord *record)
{
    Writer *out = printer->out;
    const ProfrawExtras *extras = profraw_extras_of(record);
    put_text(out, profraw_name_of(printer->profile, record)->text);
    put_line(out, "\n# Func Hash:\n", record->hash);
    put_line(out, "# Num Counters:\n", record->counter_count);
    for (size_t i = 0; i < record->counter_count; i++)
        put_line(out, i ? "" : "# Counter Values:\n", record->counts[i]);
    if (extras->bitmap.size) {
        put_line(out, "# Num Bitmap Bytes:\n$", extras->bitmap.size);
        for (size_t i = 0; i < extras->bitmap.size; i++)
            put_format(out, "%s0x%x\n", i ? "" : "# Bitmap Byte Values:\n", extras->bitmap.data[i]);
        put_char(out, '\n');
    }
    put_values(printer, extras);
    put_char(out, '\n');
}

/* A comment, a flag, a number, a bitmap's size, a binary magic or a byte order mark. */
static bool looks_like_markup(Text name)
{
    const Text digits = name.data[0] == '$' ? text_trim((Text){name.data + 1, name.length - 1}) : name;
    uint64_t number;
    return strchr("#:\x81\xff", name.data[0]) || text_starts_with(name, "\xef\xbb\xbf") ||
           text_to_number(digits, name.data[0] == '$' ? 0 : 10, &number);
}

/* The format has no escapes, so a name must not look like anything else, nor carry controls to a terminal. */
static bool check_name(const ProfrawName *name, bool in_trace, Error *error)
{
    if (!name)
        return true;
    const Text text = name->text;
    bool plain = text_equal(text, text_trim(text)) && !looks_like_markup(text);
    for (size_t i = 0; i < text.length; i++)
        plain &= ((uint8_t)text.data[i] >= ' ' || text.data[i] == '\1') && !(in_trace && text.data[i] == ',');
    return plain || FAIL(error, STATUS_UNSUPPORTED, "the name '%.*s' cannot be written as text; leave out -text",
                         TEXT_ARGS(text));
}

static bool check_record(const ProfrawProfile *profile, const ProfrawRecord *record, Error *error)
{
    const ProfrawExtras *extras = profraw_extras_of(record);
    bool plain = check_name(profraw_name_of(profile, record), false, error);
    for (size_t i = 0; plain && i < extras->values.count; i++)
        if (extras->values.items[i].kind != VALUE_MEMORY_SIZE)
            plain = check_name(find_name(profile, extras->values.items[i].value), false, error);
    return plain;
}

static bool check_names(const ProfrawProfile *profile, Error *error)
{
    bool plain = true;
    for (size_t i = 0; plain && i < profile->records.count; i++)
        plain = check_record(profile, &profile->records.items[i], error);
    for (size_t i = 0; i < profile->traces.count; i++)
        for (size_t j = 0; plain && j < profile->traces.items[i].references.count; j++)
            plain = check_name(find_name(profile, profile->traces.items[i].references.items[j]), true, error);
    return plain;
}

bool profraw_write_text_record(const ProfrawProfile *profile, const ProfrawRecord *record, Writer *out, Error *error)
{
    if (!check_record(profile, record, error))
        return false;
    put_record(&(Printer){.profile = profile, .out = out}, record);
    return true;
}

bool profraw_write_text(Arena *arena, const ProfrawProfile *profile, Writer *out, Notes *notes, Error *error)
{
    if (profile->flags & PROFRAW_ENTRY_ONLY)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "text cannot say that a profile covers function entries only; leave out -text");
    if (!check_names(profile, error))
        return false;
    Printer printer = {.profile = profile, .out = out};
    put_flags(profile, out);
    if (profile->flags & PROFRAW_TEMPORAL)
        put_traces(&printer);
    Named *order = NEW_RAW_ARRAY(arena, Named, profile->records.count);
    for (size_t i = 0; i < profile->records.count; i++)
        order[i] = (Named){.name = profraw_name_of(profile, &profile->records.items[i])->text,
                           .record = &profile->records.items[i]};
    qsort(order, profile->records.count, sizeof *order, compare_named);
    for (size_t i = 0; i < profile->records.count; i++)
        put_record(&printer, order[i].record);
    if (printer.unnamed)
        notes_add(notes, "%zu target%s known only by hash, which text cannot hold, became unknown", printer.unnamed,
                  plural(printer.unnamed));
    return true;
}
