#include "runtime/runtime.h"

static uint64_t sum_word(const KnownUnit *known, uint32_t word)
{
    uint64_t sum = 0;
    for (const BlockLink *block = known->blocks; block; block = block->next)
        sum += PEEK(block->words[word]);
    return sum;
}

static uint64_t take_word(const KnownUnit *known, uint32_t word)
{
    const uint64_t sum = sum_word(known, word);
    if (!sum)
        return 0;
    const uint64_t fresh = sum - known->taken[word];
    known->taken[word] = sum;
    return fresh;
}

static void take_array(const KnownUnit *known, uint32_t first_word, uint32_t length, Buffer *out)
{
    for (uint32_t i = 0; i < length; i++) {
        const uint64_t count = take_word(known, first_word + i);
        if (count) {
            pathprof_rt_put_number(out, count);
            pathprof_rt_put_number(out, i);
        }
    }
}

/* Puts two lists, each closed by a count of 0. Returns whether either has anything in it. */
static bool take_function(const KnownUnit *known, FunctionLayout layout, Buffer *out)
{
    const size_t start = out->size;
    const uint32_t first_path = layout.first_word + layout.fixed_count;
    take_array(known, layout.first_word, layout.fixed_count, out);
    pathprof_rt_put_number(out, 0);
    if (!layout.path_count)
        for (const BlockLink *block = known->blocks; block; block = block->next)
            pathprof_rt_take_table((const TableHead *)(block->words + first_path), out);
    else if (layout.path_count <= MOST_PATHS_ALWAYS_READ || sum_word(known, layout.first_word))
        take_array(known, first_path, layout.path_count, out);
    pathprof_rt_put_number(out, 0);
    return out->size > start + 2;
}

void pathprof_rt_take_counts(Buffer *out)
{
    for (const KnownUnit *known = pathprof_rt_units(); known; known = known->next)
        for (uint32_t i = 0; known->taken && i < known->unit.function_count; i++) {
            const size_t start = out->size;
            pathprof_rt_put_number(out, known->unit.index);
            pathprof_rt_put_number(out, i);
            if (!take_function(known, known->unit.functions[i], out))
                out->size = start;
        }
}
