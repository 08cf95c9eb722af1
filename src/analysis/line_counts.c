#include "analysis/line_counts.h"

#include "analysis/weight.h"
#include "base/sort.h"

#include <stdlib.h>

typedef struct {
    LineCount total;
    uint64_t best_instructions;
    bool is_present;
    /* Within the function at hand. */
    uint32_t visitor; /* that function plus 1 */
    Count busiest, instructions;
} Gathering;

static void gather_function(Gathering *lines, uint32_t index, const Function *function, const FunctionCounts *counts,
                            Arena *scratch)
{
    IndexList touched = {0};
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        const Count count = counts->blocks[block];
        for (const Place *place = details->places; place < details->places + details->place_count; place++) {
            Gathering *line = &lines[place->line_id];
            if (line->visitor != index + 1) {
                line->visitor = index + 1;
                line->busiest = line->instructions = (Count){0};
                VEC_PUSH(scratch, touched) = place->line_id;
            }
            line->busiest = (Count){MAX(line->busiest.value, count.value), line->busiest.notes | count.notes};
            line->instructions = count_add(line->instructions, count_scale(count, place->instructions));
        }
    }
    for (size_t i = 0; i < touched.count; i++) {
        Gathering *line = &lines[touched.items[i]];
        if (!line->is_present || line->instructions.value > line->best_instructions) {
            line->total.function = index;
            line->best_instructions = line->instructions.value;
        }
        line->is_present = true;
        line->total.count = count_add(line->total.count, line->busiest);
        line->total.instructions = count_add(line->total.instructions, line->instructions);
    }
}

static int compare_files(const void *left, const void *right)
{
    const SourceFile *a = *(const SourceFile *const *)left, *b = *(const SourceFile *const *)right;
    const int order = text_compare(a->name, b->name);
    return order ? order : text_compare(a->directory, b->directory);
}

static uint32_t *rank_files(const SourceFiles *sources, Arena *scratch)
{
    const size_t count = sources->files.count;
    const SourceFile **sorted = NEW_RAW_ARRAY(scratch, const SourceFile *, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = &sources->files.items[i];
    qsort(sorted, count, sizeof *sorted, compare_files);
    uint32_t *ranks = NEW_RAW_ARRAY(scratch, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        ranks[sorted[i] - sources->files.items] = i;
    return ranks;
}

static LineCountList list_lines(Arena *arena, const LineTable *table, const Gathering *gathered, Arena *scratch)
{
    const uint32_t *ranks = rank_files(&table->files, scratch);
    Keyed *order = NEW_RAW_ARRAY(scratch, Keyed, table->lines.count);
    size_t count = 0;
    for (uint32_t id = 0; id < table->lines.count; id++)
        if (gathered[id].is_present)
            order[count++] =
                (Keyed){(uint64_t)ranks[table->lines.items[id].file] << 32 | table->lines.items[id].line, id};
    sort_keyed(scratch, order, count);
    const LineCountList lines = {NEW_RAW_ARRAY(arena, LineCount, count), count, count};
    for (size_t i = 0; i < count; i++) {
        lines.items[i] = gathered[order[i].index].total;
        lines.items[i].source = table->lines.items[order[i].index];
    }
    return lines;
}

bool line_counts_gather(Profile *profile, const ProgramCounts *counts, const Filter *filter, bool with_idle,
                        LineCountList *lines, Error *error)
{
    Program *program = profile->program;
    Arena *scratch = arena_new(profile->arena), *inner = arena_new(scratch);
    uint32_t *functions = NEW_RAW_ARRAY(scratch, uint32_t, program->function_count);
    size_t count = 0;
    for (uint32_t function = 0; function < program->function_count; function++)
        if ((with_idle || counts->functions[function].has_run) && function_is_kept(filter, program, function))
            functions[count++] = function;
    if (!program_load(program, functions, count, LOAD_DETAILS, error))
        return false;
    Gathering *gathered = NEW_ARRAY(scratch, Gathering, program->lines.lines.count);
    for (size_t i = 0; i < count; i++) {
        gather_function(gathered, functions[i], &program->functions[functions[i]], &counts->functions[functions[i]],
                        inner);
        arena_reset(inner);
    }
    *lines = list_lines(profile->arena, &program->lines, gathered, scratch);
    arena_free(scratch);
    return true;
}
