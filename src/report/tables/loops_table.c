#include "model/loops.h"
#include "report/tables/part_rows.h"
#include "report/tables/tables.h"

enum { RANK = FUNCTION_COLUMN_COUNT, HEADER, NAME, LINE, DEPTH, BLOCKS, ENTRIES, ITERATIONS, TRIPS, BACK_EDGES, NOTE };

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [HEADER] = {"header", COLUMN_ID},
    [NAME] = {"name", .widest = 40},
    [LINE] = {"line", .widest = 48},
    [DEPTH] = {"depth", COLUMN_NUMBER},
    [BLOCKS] = {"blocks", COLUMN_NUMBER},
    [ENTRIES] = {"entries", COLUMN_NUMBER},
    [ITERATIONS] = {"iterations", COLUMN_NUMBER},
    [TRIPS] = {"mean_trips", COLUMN_NUMBER, "mean trips"},
    [BACK_EDGES] = {"back_edges", COLUMN_NUMBER},
    [NOTE] = {"note"},
};

static Cell trips_cell(Count iterations, Count entries)
{
    if (!count_is_known(iterations) || !count_is_known(entries) || !entries.value)
        return cell_empty();
    return (Cell){.type = CELL_REAL,
                  .mark = count_mark(entries) ? "~" : count_mark(iterations),
                  .real = (double)iterations.value / (double)entries.value};
}

static Cell note_cell(const Loop *loop, uint32_t notes, Writer *scratch)
{
    if (loop->is_irreducible)
        put_string(scratch, notes ? "irreducible " : "irreducible");
    return cell_of_notes(notes, scratch);
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const PartRows *rows = source;
    const Part part = rows->parts.items[row];
    const Loop *loop = &((const LoopList *)rows->extra)[part.function].items[part.index];
    const FunctionCounts *counts = &rows->counts->functions[part.function];
    const Details *details = rows->program->functions[part.function].details;
    switch (column) {
    case HEADER:
        return cell_integer(loop->header);
    case NAME:
        return cell_text(details->blocks[loop->header].name);
    case LINE:
        if (details->blocks[loop->header].place_count)
            put_source_line(scratch, rows->program, details->blocks[loop->header].places->source);
        return cell_text(writer_text(scratch));
    case DEPTH:
    case BLOCKS:
        return cell_integer(column == DEPTH ? loop->depth : loop->block_count);
    case ENTRIES:
    case BACK_EDGES:
        return cell_of_count(loop_sum_edges(counts, column == ENTRIES ? &loop->entries : &loop->back_edges));
    case ITERATIONS:
        return cell_of_count(loop_count_iterations(counts, loop));
    case TRIPS:
        return trips_cell(loop_count_iterations(counts, loop), loop_sum_edges(counts, &loop->entries));
    case NOTE:
        return note_cell(loop, loop_count_iterations(counts, loop).notes | loop_sum_edges(counts, &loop->entries).notes,
                         scratch);
    default:
        return cell_of_function(rows->program, part.function, column, scratch);
    }
}

typedef struct {
    const PartRows *rows;
    LoopList *loops;
} LoopSearch;

static bool find_loops(void *context, size_t function, Worker *worker, Error *)
{
    const LoopSearch *search = context;
    if (search->rows->with_idle || search->rows->counts->functions[function].has_run)
        search->loops[function] =
            loops_find(worker->arena, search->rows->program->functions[function].graph, worker->scratch);
    return true;
}

bool loops_table(const TableRequest *request, Table *table, Error *error)
{
    PartRows *rows = part_rows_new(request, COLUMN_BIT(NAME) | COLUMN_BIT(LINE), error);
    if (!rows)
        return false;
    LoopSearch search = {.rows = rows, .loops = NEW_ARRAY(rows->arena, LoopList, rows->program->function_count)};
    if (!program_for_each(rows->program, nullptr, 0, false, find_loops, &search, error))
        return false;
    rows->extra = search.loops;
    for (uint32_t function = 0; function < rows->program->function_count; function++)
        for (uint32_t i = 0; i < search.loops[function].count; i++)
            part_rows_offer(rows, (Part){.function = function, .index = i},
                            rows->counts->functions[function].blocks[search.loops[function].items[i].header]);
    *table = part_rows_table(rows, columns, COUNT_OF(columns), cell);
    table->brief = "rank,iterations,entries,mean_trips,depth,function,header,name,note,line";
    table->default_sort = "iterations";
    return true;
}
