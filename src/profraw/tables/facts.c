#include "profraw/tables/facts.h"

#include "base/arithmetic.h"
#include "base/clean.h"
#include "base/demangle.h"

#include <inttypes.h>

static void put_share(Writer *out, uint64_t part, uint64_t whole, const char *what)
{
    put_grouped(out, part);
    put_string(out, " of ");
    put_grouped(out, whole);
    put_format(out, " %s (", what);
    put_decimal(out, percent_of((double)part, (double)whole), 1);
    put_string(out, "%)");
}

void put_profraw_totals(Writer *out, const ProfrawTotals *totals)
{
    put_string(out, "Ran: ");
    put_share(out, totals->functions_run, totals->functions, "functions");
    put_string(out, ", ");
    put_share(out, totals->counters_hit, totals->counters, "counters");
    put_string(out, totals->total == UINT64_MAX ? "\nCounts: at least " : "\nCounts: ");
    put_grouped(out, totals->total);
    put_string(out, " in all; the largest is ");
    put_grouped(out, totals->largest);
    put_char(out, '\n');
}

void put_profraw_overview(Arena *arena, Writer *out, const char *first_file, size_t file_count,
                          const ProfrawProfile *total)
{
    put_string(out, "Profile: ");
    put_clean(out, text_of(first_file));
    if (file_count > 1)
        put_format(out, " and %zu more", file_count - 1);
    else
        put_format(out, ", %.*s", TEXT_ARGS(profraw_describe_format(arena, total)));
    put_format(out, "\nInstrumentation: %s\n", profraw_describe_flags(arena, total->flags).data);
    const ProfrawTotals totals = profraw_totals_of(total);
    put_profraw_totals(out, &totals);
    put_string(out, "\nHot functions, by the total of their counters\n\n");
}

Text profraw_describe_format(Arena *arena, const ProfrawProfile *profile)
{
    if (profile->format == PROFRAW_TEXT)
        return text_of("text");
    Writer words = writer_to_memory(arena);
    put_format(&words, "%s version %u", profile->format == PROFRAW_RAW ? "raw" : "indexed", profile->version);
    for (unsigned version = 1; profile->versions >> version; version++)
        if (profile->versions >> version & 1 && version != profile->version)
            put_format(&words, " and %u", version);
    return writer_text(&words);
}

Cell profraw_function_cell(Arena *arena, Text symbol, Writer *scratch)
{
    size_t start = symbol.length;
    while (start && symbol.data[start - 1] != ':' && symbol.data[start - 1] != ';')
        start--;
    Arena *temporary = arena_new(arena);
    put_bytes(scratch, symbol.data, start);
    put_text(scratch, demangle(temporary, (Text){symbol.data + start, symbol.length - start}));
    arena_free(temporary);
    return cell_text(writer_text(scratch));
}

bool profraw_filter_keeps(Arena *arena, const Filter *filter, Text symbol)
{
    if (!filter)
        return true;
    Arena *scratch = arena_new(arena);
    Writer name = writer_to_memory(scratch);
    const Text names[] = {profraw_function_cell(scratch, symbol, &name).text, symbol};
    const bool keeps = filter_keeps(filter, names, COUNT_OF(names));
    arena_free(scratch);
    return keeps;
}

ProfrawTotals profraw_totals_of_chosen(Arena *arena, const ProfrawProfile *profile, const Filter *filter)
{
    ProfrawTotals totals = {};
    for (size_t i = 0; i < profile->records.count; i++)
        if (profraw_filter_keeps(arena, filter, profraw_name_of(profile, &profile->records.items[i])->text))
            profraw_totals_add(&totals, &profile->records.items[i]);
    return totals;
}

Cell profraw_calls_cell(const ProfrawProfile *profile, const ProfrawRecord *record)
{
    const bool counts_entries = !(profile->flags & PROFRAW_IR) || profile->flags & PROFRAW_ENTRY_FIRST;
    if (!counts_entries || profile->flags & PROFRAW_BYTE_COVERAGE || profraw_is_marked_hot(record))
        return cell_empty();
    return cell_integer(record->counts[0]);
}

Cell profraw_hash_cell(const ProfrawRecord *record, Writer *scratch)
{
    put_format(scratch, "0x%016" PRIx64, record->hash);
    return cell_text(writer_text(scratch));
}

Cell profraw_counts_cell(const ProfrawRecord *record, Writer *scratch)
{
    for (size_t i = 0; i < record->counter_count; i++) {
        put_string(scratch, i ? " " : "");
        put_number(scratch, record->counts[i]);
    }
    return cell_text(writer_text(scratch));
}
