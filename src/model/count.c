#include "model/count.h"

/* In the order of the notes' bits. */
static const char *const words[] = {"saturated", "wrapped", "ambiguous",  "parallel", "miscounted",
                                    "abandoned", "setjmp",  "unfinished", "raced",    "scaled",
                                    "estimated", "partial", "unknown"};

uint32_t count_note_named(Text word)
{
    for (uint32_t i = 0; i < sizeof words / sizeof *words; i++)
        if (text_is(word, words[i]))
            return UINT32_C(1) << i;
    return 0;
}

void put_count_notes(Writer *out, uint32_t notes)
{
    if (notes & (NOTE_AMBIGUOUS | NOTE_PARALLEL))
        notes &= ~(uint32_t)NOTE_UNKNOWN;
    for (size_t i = 0; notes; i++, notes >>= 1) {
        if (notes & 1) {
            put_string(out, words[i]);
            put_string(out, notes > 1 ? " " : "");
        }
    }
}

void put_count(Writer *out, Count count)
{
    if (!count_is_known(count)) {
        put_char(out, '?');
        return;
    }
    if (count_mark(count))
        put_string(out, count_mark(count));
    put_grouped(out, count.value);
}
