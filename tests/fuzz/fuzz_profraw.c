/* Reads any bytes as a modern profile. What is accepted must make every table, and read back in both output formats. */
#include "profraw/plan.h"
#include "profraw/show.h"
#include "profraw/tables/tables.h"
#include "profraw/write.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void write_table(Arena *arena, Table table)
{
    Writer out = writer_to_memory(arena);
    Error error;
    if (!table_write(arena, &table, &(TableOptions){.format = FORMAT_CSV}, &out, &error))
        abort();
}

static void read_back(Arena *arena, const ProfrawSum *sum, const Writer *out)
{
    ProfrawSum *again = profraw_sum_new(arena, sum->names);
    Input *input = input_from_memory(arena, "output", (Bytes){(const uint8_t *)out->data, out->length});
    Error error;
    if (sum->total.records.count && !profraw_sum_add_file(again, input, 1, &error))
        abort();
    const Table differences = profraw_diff(arena, sum, again, nullptr).changes;
    if (!sum->misfit_count && (again->total.records.count != sum->total.records.count || differences.row_count))
        abort();
    write_table(arena, differences);
}

static void exercise(Arena *arena, Bytes bytes)
{
    ProfrawNames names = {arena, pool_new(arena, 1)};
    ProfrawOutline outline = {};
    ProfrawProfile profile;
    Notes notes = {arena};
    Error error;
    const bool sound =
        profraw_read(arena, &names, input_from_memory(arena, "input", bytes), &profile, &outline, &error);
    write_table(arena, profraw_dump_table(arena, &profile, &outline));
    if (!sound)
        return;
    Writer shown = writer_to_memory(arena);
    const ProfrawShowOptions everything = {.all_functions = true,
                                           .counts = true,
                                           .values = {true, true, true},
                                           .top = 3,
                                           .detailed_summary = true,
                                           .build_ids = true};
    if (!profraw_show(arena, &profile, &everything, &shown, &error))
        abort();
    ProfrawSum *sum = profraw_sum_new(arena, &names);
    if (!profraw_sum_add(sum, &profile, 1, &error) || !profraw_sum_add(sum, &profile, 3, &error))
        abort();
    profraw_sum_finish(sum, &notes);
    write_table(arena, profraw_functions_table(arena, &sum->total, false));
    Writer indexed = writer_to_memory(arena), text = writer_to_memory(arena);
    ProfrawPlan plan;
    if (profraw_plan(sum, (ProfrawAudience){}, &plan, &notes, &error) &&
        profraw_write_indexed(arena, &sum->total, plan, &indexed, &notes, &error))
        read_back(arena, sum, &indexed);
    if (profraw_write_text(arena, &sum->total, &text, &notes, &error))
        read_back(arena, sum, &text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(nullptr);
    exercise(arena, (Bytes){data, size});
    arena_free(arena);
    return 0;
}
