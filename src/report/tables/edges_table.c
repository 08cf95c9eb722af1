#include "report/tables/part_rows.h"
#include "report/tables/tables.h"

enum { RANK = FUNCTION_COLUMN_COUNT, FROM, SLOT, TO, COUNT, TAKEN, FROM_NAME, TO_NAME, FROM_LINE, TO_LINE, NOTE };

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [FROM] = {"from", COLUMN_ID},
    [SLOT] = {"slot", COLUMN_ID},
    [TO] = {"to", COLUMN_ID},
    [COUNT] = {"count", COLUMN_NUMBER},
    [TAKEN] = {"taken", COLUMN_PERCENT},
    [FROM_NAME] = {"from_name", .widest = 32},
    [TO_NAME] = {"to_name", .widest = 32},
    [FROM_LINE] = {"from_line", .widest = 40},
    [TO_LINE] = {"to_line", .widest = 40},
    [NOTE] = {"note"},
};

static Cell end_cell(const Program *program, uint32_t function, uint32_t block, size_t column, Writer *scratch)
{
    if (block == NONE)
        return cell_empty();
    if (column == FROM || column == TO)
        return cell_integer(block);
    const BlockDetails *details = &program->functions[function].details->blocks[block];
    if (column == FROM_NAME || column == TO_NAME)
        return cell_text(details->name);
    if (details->place_count)
        put_source_line(scratch, program, details->places[column == FROM_LINE ? details->branch_place : 0].source);
    return cell_text(writer_text(scratch));
}

/* The entry edge has the index NONE. */
static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const PartRows *rows = source;
    const Part part = rows->parts.items[row];
    const Graph *graph = rows->program->functions[part.function].graph;
    const FunctionCounts *counts = &rows->counts->functions[part.function];
    const bool is_entry = part.index == NONE;
    const Edge edge = is_entry ? (Edge){.from = NONE, .to = 0} : graph->edges[part.index];
    const Count count = is_entry ? counts->calls : counts->edges[part.index];
    switch (column) {
    case FROM:
    case FROM_NAME:
    case FROM_LINE:
        return end_cell(rows->program, part.function, edge.from, column, scratch);
    case TO:
    case TO_NAME:
    case TO_LINE:
        return end_cell(rows->program, part.function, edge.to, column, scratch);
    case SLOT:
        return is_entry ? cell_empty() : cell_integer(graph_slot(graph, part.index));
    case COUNT:
        return cell_of_count(count);
    case TAKEN:
        if (is_entry || !count_is_known(counts->blocks[edge.from]) || !counts->blocks[edge.from].value ||
            count.notes & (NOTE_MISCOUNTED | NOTE_WRAPPED))
            return cell_empty();
        return cell_of_share(count, counts->blocks[edge.from]);
    case NOTE:
        return cell_of_notes(count.notes, scratch);
    default:
        return cell_of_function(rows->program, part.function, column, scratch);
    }
}

bool edges_table(const TableRequest *request, Table *table, Error *error)
{
    PartRows *rows = part_rows_new(
        request, COLUMN_BIT(FROM_NAME) | COLUMN_BIT(TO_NAME) | COLUMN_BIT(FROM_LINE) | COLUMN_BIT(TO_LINE), error);
    if (!rows)
        return false;
    for (uint32_t function = 0; function < rows->program->function_count; function++) {
        const FunctionCounts *counts = &rows->counts->functions[function];
        part_rows_offer(rows, (Part){.function = function, .index = NONE}, counts->calls);
        for (uint32_t edge = 0; edge < rows->program->functions[function].graph->edge_count; edge++)
            part_rows_offer(rows, (Part){.function = function, .index = edge}, counts->edges[edge]);
    }
    *table = part_rows_table(rows, columns, COUNT_OF(columns), cell);
    table->brief = "rank,count,taken,function,from,slot,to,note,from_name,to_name,from_line,to_line";
    return true;
}
