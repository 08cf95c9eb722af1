#include "analysis/line_counts.h"
#include "report/tables/tables.h"

enum { RANK = FUNCTION_COLUMN_COUNT, FILE_NAME, LINE, COUNT, EXECUTED, PERCENT, CUMULATIVE, DIRECTORY, NOTE };

static const Column columns[] = {
    FUNCTION_COLUMNS,
    [RANK] = {"rank", COLUMN_RANK, "#"},
    [FILE_NAME] = {"file", .widest = 48},
    [LINE] = {"line", COLUMN_ID},
    [COUNT] = {"count", COLUMN_NUMBER},
    [EXECUTED] = {"executed", COLUMN_NUMBER},
    [PERCENT] = {"percent", COLUMN_PERCENT, "share"},
    [CUMULATIVE] = {"cumulative", COLUMN_RUNNING, "total"},
    [DIRECTORY] = {"directory"},
    [NOTE] = {"note"},
};

typedef struct {
    Program *program;
    const ProgramCounts *counts;
    LineCountList lines;
} LineRows;

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const LineRows *rows = source;
    const LineCount *line = &rows->lines.items[row];
    const SourceFile *file = program_file(rows->program, line->source.file);
    switch (column) {
    case FILE_NAME:
    case DIRECTORY:
        return cell_text(column == FILE_NAME ? file->name : file->directory);
    case LINE:
        return cell_integer(line->source.line);
    case COUNT:
    case EXECUTED:
        return cell_of_count(column == COUNT ? line->count : line->instructions);
    case PERCENT:
    case CUMULATIVE:
        return rows->counts->kind == KIND_FUNCTION ? cell_empty()
                                                   : cell_of_share(line->instructions, rows->counts->instructions);
    case NOTE:
        return cell_of_notes(line->count.notes, scratch);
    default:
        return cell_of_function(rows->program, line->function, column, scratch);
    }
}

bool lines_table(const TableRequest *request, Table *table, Error *error)
{
    Profile *profile = request->profile;
    const bool with_idle = request->lists_idle;
    LineRows *rows = NEW(profile->arena, LineRows);
    *rows =
        (LineRows){.program = profile->program, .counts = profile_count(profile, request->kind, COUNT_BLOCKS, error)};
    if (!rows->counts ||
        !line_counts_gather(profile, rows->counts, request->options->filter, with_idle, &rows->lines, error))
        return false;
    if (!rows->lines.count && !request->options->filter)
        notes_add(request->notes, "%s: the module has no source lines; compile it with -g, or try 'pathprof blocks'",
                  profile->program->name);
    size_t kept = 0;
    for (size_t i = 0; i < rows->lines.count; i++)
        if (with_idle || rows->lines.items[i].count.value || !count_is_known(rows->lines.items[i].count))
            rows->lines.items[kept++] = rows->lines.items[i];
    *table = (Table){.columns = columns,
                     .column_count = COUNT_OF(columns),
                     .row_count = kept,
                     .source = rows,
                     .cell = cell,
                     .brief = "rank,percent,executed,count,file,line,function,note",
                     .on_request = COLUMN_BIT(RANK) | COLUMN_BIT(DIRECTORY),
                     .default_sort = "executed"};
    return true;
}
