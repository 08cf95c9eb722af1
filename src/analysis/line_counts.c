#include "analysis/line_counts.h"

#include "analysis/weight.h"
#include "base/sort.h"

#include <stdlib.h>

typedef struct {
    uint64_t best_instructions;
    /* Within the function at hand. */
    uint32_t visitor; /* that function plus 1 */
    uint64_t busiest; /* of the blocks where the line is not inlined */
    uint64_t instructions;
} Gathering;

typedef struct {
    Arena *arena, *scratch;
    uint32_t *room;
    LineCountList lines;
    VEC(Gathering) gatherings; /* beside them */
} Gatherer;

static uint32_t find_line(Gatherer *gatherer, const Place *place, uint32_t function)
{
    uint32_t *index = &gatherer->room[place->line_id];
    if (*index >= gatherer->lines.count || gatherer->lines.items[*index].line_id != place->line_id) {
        *index = (uint32_t)gatherer->lines.count;
        VEC_PUSH(gatherer->arena, gatherer->lines) =
            (LineCount){.source = place->source, .function = function, .line_id = place->line_id};
        VEC_PUSH(gatherer->scratch, gatherer->gatherings) = (Gathering){};
    }
    return *index;
}

static void gather_function(Gatherer *gatherer, uint32_t index, const Function *function, const FunctionCounts *counts,
                            Arena *scratch)
{
    Map copies = {};
    VEC(uint64_t) busiest_of_copy = {};
    VEC_RESERVE(scratch, busiest_of_copy, 1);
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        const Count count = counts->blocks[block];
        for (const Place *place = details->places; place < details->places + details->place_count; place++) {
            const uint32_t found = find_line(gatherer, place, index);
            LineCount *line = &gatherer->lines.items[found];
            Gathering *gathering = &gatherer->gatherings.items[found];
            if (gathering->visitor != index + 1)
                *gathering = (Gathering){.best_instructions = gathering->best_instructions, .visitor = index + 1};
            uint64_t *busiest = &gathering->busiest;
            if (place->inlined_at) {
                const uint32_t copy =
                    map_get_or_put(scratch, &copies, (uint64_t)found << 32 | place->inlined_at, (uint32_t)copies.count);
                if (copy == busiest_of_copy.count)
                    VEC_PUSH(scratch, busiest_of_copy) = 0;
                busiest = &busiest_of_copy.items[copy];
            }
            line->count = count_add(line->count,
                                    (Count){.value = count.value - MIN(count.value, *busiest), .notes = count.notes});
            *busiest = MAX(*busiest, count.value);
            const Count executed = count_scale(count, place->instructions);
            line->instructions = count_add(line->instructions, executed);
            gathering->instructions = saturating_add(gathering->instructions, executed.value);
            if (gathering->instructions > gathering->best_instructions) {
                gathering->best_instructions = gathering->instructions;
                line->function = index;
            }
        }
    }
}

LineCountList line_counts_of(Arena *arena, const Program *program, const ProgramCounts *counts, IndexList functions,
                             uint32_t *room)
{
    Gatherer gatherer = {.arena = arena, .scratch = arena_new(arena)};
    gatherer.room = room;
    VEC_RESERVE(arena, gatherer.lines, 1);
    VEC_RESERVE(gatherer.scratch, gatherer.gatherings, 1);
    Arena *inner = arena_new(gatherer.scratch);
    for (size_t i = 0; i < functions.count; i++) {
        const uint32_t function = functions.items[i];
        gather_function(&gatherer, function, &program->functions[function], &counts->functions[function], inner);
        arena_reset(inner);
    }
    arena_free(gatherer.scratch);
    return gatherer.lines;
}

static int compare_files(const void *left, const void *right)
{
    const SourceFile *a = *(const SourceFile *const *)left, *b = *(const SourceFile *const *)right;
    const int order = text_compare(a->name, b->name);
    return order ? order : text_compare(a->directory, b->directory);
}

static uint32_t *rank_files(const LineTable *sources, Arena *scratch)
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

static LineCountList sort_lines(Arena *arena, const LineTable *files, LineCountList lines, Arena *scratch)
{
    const uint32_t *ranks = rank_files(files, scratch);
    Keyed *order = NEW_RAW_ARRAY(scratch, Keyed, lines.count);
    for (uint32_t i = 0; i < lines.count; i++)
        order[i] =
            (Keyed){.key = (uint64_t)ranks[lines.items[i].source.file] << 32 | lines.items[i].source.line, .index = i};
    sort_keyed(scratch, order, lines.count);
    const LineCountList sorted = {
        .items = NEW_RAW_ARRAY(arena, LineCount, lines.count), .count = lines.count, .capacity = lines.count};
    for (size_t i = 0; i < lines.count; i++)
        sorted.items[i] = lines.items[order[i].index];
    return sorted;
}

bool line_counts_gather(Profile *profile, const ProgramCounts *counts, const Filter *filter, bool with_idle,
                        LineCountList *lines, Error *error)
{
    Program *program = profile->program;
    Arena *scratch = arena_new(profile->arena);
    IndexList functions = {.items = NEW_RAW_ARRAY(scratch, uint32_t, program->function_count)};
    for (uint32_t function = 0; function < program->function_count; function++)
        if ((with_idle || counts->functions[function].has_run) && function_is_kept(filter, program, function))
            functions.items[functions.count++] = function;
    if (!program_load(program, functions.items, functions.count, LOAD_DETAILS, error))
        return false;
    uint32_t *room = NEW_ARRAY(scratch, uint32_t, program->lines.lines.count);
    *lines =
        sort_lines(profile->arena, &program->lines, line_counts_of(scratch, program, counts, functions, room), scratch);
    arena_free(scratch);
    return true;
}
