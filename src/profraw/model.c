#include "profraw/model.h"

#include "base/writer.h"

const InstrExtras *instr_extras_of(const InstrRecord *record)
{
    static const InstrExtras none;
    return record->extras ? record->extras : &none;
}

InstrExtras *instr_extras_for(Arena *arena, InstrRecord *record)
{
    if (!record->extras)
        record->extras = NEW(arena, InstrExtras);
    return record->extras;
}

bool instr_has_run(const InstrRecord *record)
{
    for (size_t i = 0; i < record->counter_count; i++)
        if (record->counts[i])
            return true;
    const Bytes bitmap = instr_extras_of(record)->bitmap;
    for (size_t i = 0; i < bitmap.size; i++)
        if (bitmap.data[i])
            return true;
    return false;
}

size_t instr_site_length(const InstrExtras *extras, size_t first, InstrValueKind kind, uint32_t site)
{
    size_t end = first;
    while (end < extras->values.count && extras->values.items[end].kind == kind &&
           extras->values.items[end].site == site)
        end++;
    return end - first;
}

/* Context-sensitive records have hashes of their own, and traces lie beside the counters. */
bool instr_flags_agree(unsigned left, unsigned right)
{
    return !((left ^ right) & ~(unsigned)(INSTR_CONTEXT_SENSITIVE | INSTR_TEMPORAL));
}

Text instr_describe_flags(Arena *arena, unsigned flags)
{
    static const struct {
        InstrFlag flag;
        const char *words;
    } descriptions[] = {
        {INSTR_CONTEXT_SENSITIVE, "context-sensitive"}, {INSTR_ENTRY_FIRST, "entry first"},
        {INSTR_LOOP_ENTRIES, "loop entries"},           {INSTR_BYTE_COVERAGE, "byte coverage"},
        {INSTR_ENTRY_ONLY, "function entries only"},    {INSTR_TEMPORAL, "temporal"},
    };
    Writer words = writer_to_memory(arena);
    put_string(&words, flags & INSTR_IR ? "IR" : "front-end");
    for (size_t i = 0; i < COUNT_OF(descriptions); i++)
        if (flags & descriptions[i].flag)
            put_format(&words, ", %s", descriptions[i].words);
    return text_copy(arena, writer_text(&words));
}
