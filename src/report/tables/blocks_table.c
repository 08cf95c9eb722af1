#include "report/tables/part_rows.h"
#include "report/tables/tables.h"

enum { RANK = FUNCTION_COLUMN_COUNT, BLOCK, NAME, COUNT, INSTRUCTIONS, EXECUTED, PERCENT, CUMULATIVE, LINES, NOTE };

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [BLOCK] = {"block", COLUMN_ID},
    [NAME] = {"name", .widest = 40},
    [COUNT] = {"count", COLUMN_NUMBER},
    [INSTRUCTIONS] = {"instructions", COLUMN_NUMBER},
    [EXECUTED] = {"executed", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [CUMULATIVE] = {"cumulative", COLUMN_RUNNING, "total"},
    [LINES] = {"lines", .widest = 60},
    [NOTE] = {"note"},
};

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const PartRows *rows = source;
    const Part part = rows->parts.items[row];
    const Function *function = &rows->program->functions[part.function];
    const Count count = rows->counts->functions[part.function].blocks[part.index];
    const uint32_t instructions = function->graph->blocks[part.index].instructions;
    switch (column) {
    case BLOCK:
        return cell_integer(part.index);
    case NAME:
        return cell_text(function->details->blocks[part.index].name);
    case COUNT:
        return cell_of_count(count);
    case INSTRUCTIONS:
        return cell_integer(instructions);
    case EXECUTED:
        return cell_of_count(count_scale(count, instructions));
    case PERCENT:
    case CUMULATIVE:
        return rows->counts->kind == KIND_FUNCTION
                   ? cell_empty()
                   : cell_of_share(count_scale(count, instructions), rows->counts->instructions);
    case LINES:
        return cell_of_block_lines(rows->program, part.function, part.index, scratch);
    case NOTE:
        return cell_of_notes(count.notes, scratch);
    default:
        return cell_of_function(rows->program, part.function, column, scratch);
    }
}

bool blocks_table(const TableRequest *request, Table *table, Error *error)
{
    PartRows *rows = part_rows_new(request, COLUMN_BIT(NAME) | COLUMN_BIT(LINES), error);
    if (!rows)
        return false;
    for (uint32_t function = 0; function < rows->program->function_count; function++)
        for (uint32_t block = 0; block < rows->program->functions[function].graph->block_count; block++)
            part_rows_offer(rows, (Part){.function = function, .index = block},
                            rows->counts->functions[function].blocks[block]);
    *table = part_rows_table(rows, columns, COUNT_OF(columns), cell);
    table->brief = "rank,percent,count,instructions,function,block,name,note,lines";
    return true;
}
