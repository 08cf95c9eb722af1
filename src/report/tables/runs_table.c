#include "report/tables/tables.h"

enum { RUN, PROGRAM, FILE_NAME, OFFSET, KINDS, SIZE, STATUS, COMMAND, NOTE };

static const Column columns[] = {
    [RUN] = {"run", COLUMN_ID}, [PROGRAM] = {"program", COLUMN_ID},
    [FILE_NAME] = {"file"},     [OFFSET] = {"offset", COLUMN_ID},
    [KINDS] = {"kinds"},        [SIZE] = {"size", COLUMN_NUMBER},
    [STATUS] = {"status"},      [COMMAND] = {"command", .widest = 100},
    [NOTE] = {"note"},
};

typedef struct {
    const Profile *profile;
    IndexList runs;
} RunRows;

/* Whether a run fits can be told only against a module. */
static Cell status_cell(const Profile *profile, const Run *run)
{
    if (!profile->program)
        return cell_empty();
    if (run->cause == NONE)
        return cell_string(run->used ? "fits" : "skipped");
    return cell_string(run->used ? "partly fits" : "left out");
}

static Cell note_cell(const Profile *profile, const Run *run)
{
    if (run->cause != NONE && (profile->program || !run->kinds))
        return cell_text(profile->causes.texts.items[run->cause]);
    if (run->is_merged)
        return cell_string("summed into the next run's packet");
    return cell_string(run->used & KIND_BIT(KIND_PATH) && profile->is_early ? "numbered for early termination" : "");
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const RunRows *rows = source;
    const Profile *profile = rows->profile;
    const Run *run = &profile->runs.items[rows->runs.items[row]];
    switch (column) {
    case RUN:
        return cell_integer((uint64_t)rows->runs.items[row] + 1);
    case PROGRAM:
        return run->kinds ? cell_integer(run->program) : cell_empty();
    case SIZE:
        return run->kinds ? cell_integer(run->size) : cell_empty();
    case FILE_NAME:
        return cell_string(input_name(profile->inputs.items[run->input]));
    case OFFSET:
        return cell_integer(run->offset);
    case KINDS:
        put_kinds(scratch, run->kinds, " ");
        return cell_text(writer_text(scratch));
    case STATUS:
        return status_cell(profile, run);
    case COMMAND:
        return cell_text(run_command(profile, run));
    default:
        return note_cell(profile, run);
    }
}

bool runs_table(const TableRequest *request, Table *table, Error *error)
{
    const Profile *profile = request->profile;
    (void)error;
    RunRows *rows = NEW(profile->arena, RunRows);
    rows->profile = profile;
    for (uint32_t i = 0; i < profile->runs.count; i++)
        if (profile->runs.items[i].is_selected)
            VEC_PUSH(profile->arena, rows->runs) = i;
    *table =
        (Table){.columns = columns,
                .column_count = COUNT_OF(columns),
                .row_count = rows->runs.count,
                .source = rows,
                .cell = cell,
                .brief = profile->inputs.count > 1 ? nullptr : "run,program,offset,kinds,size,status,command,note"};
    return true;
}
