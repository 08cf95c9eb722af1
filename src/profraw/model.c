#include "profraw/model.h"

#include "base/writer.h"

const ProfrawExtras *profraw_extras_of(const ProfrawRecord *record)
{
    static const ProfrawExtras none;
    return record->extras ? record->extras : &none;
}

ProfrawExtras *profraw_extras_for(Arena *arena, ProfrawRecord *record)
{
    if (!record->extras)
        record->extras = NEW(arena, ProfrawExtras);
    return record->extras;
}

bool profraw_has_run(const ProfrawRecord *record)
{
    for (size_t i = 0; i < record->counter_count; i++)
        if (record->counts[i])
            return true;
    const Bytes bitmap = profraw_extras_of(record)->bitmap;
    for (size_t i = 0; i < bitmap.size; i++)
        if (bitmap.data[i])
            return true;
    return false;
}

size_t profraw_site_length(const ProfrawExtras *extras, size_t first, ProfrawValueKind kind, uint32_t site)
{
    size_t end = first;
    while (end < extras->values.count && extras->values.items[end].kind == kind &&
           extras->values.items[end].site == site)
        end++;
    return end - first;
}

/* Context-sensitive records have hashes of their own, and traces lie beside the counters. */
bool profraw_flags_agree(unsigned left, unsigned right)
{
    return !((left ^ right) & ~(unsigned)(PROFRAW_CONTEXT_SENSITIVE | PROFRAW_TEMPORAL));
}

Text profraw_describe_flags(Arena *arena, unsigned flags)
{
    static const struct {
        ProfrawFlag flag;
        const char *words;
    } descriptions[] = {
        {PROFRAW_CONTEXT_SENSITIVE, "context-sensitive"}, {PROFRAW_ENTRY_FIRST, "entry first"},
        {PROFRAW_LOOP_ENTRIES, "loop entries"},           {PROFRAW_BYTE_COVERAGE, "byte coverage"},
        {PROFRAW_ENTRY_ONLY, "function entries only"},    {PROFRAW_TEMPORAL, "temporal"},
    };
    Writer words = writer_to_memory(arena);
    put_string(&words, flags & PROFRAW_IR ? "IR" : "front-end");
    for (size_t i = 0; i < COUNT_OF(descriptions); i++)
        if (flags & descriptions[i].flag)
            put_format(&words, ", %s", descriptions[i].words);
    return text_copy(arena, writer_text(&words));
}
