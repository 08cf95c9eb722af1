#include "report/tables/check_table.h"

#include "analysis/findings.h"
#include "base/sort.h"

enum { LEVEL = FUNCTION_COLUMN_COUNT, RUN, KIND, FINDING, AMOUNT, MEANING };

static const Column columns[] = {
    FUNCTION_COLUMNS,        [LEVEL] = {"level"},     [RUN] = {"run", COLUMN_ID},
    [KIND] = {"kind"},       [FINDING] = {"finding"}, [AMOUNT] = {"amount", COLUMN_NUMBER},
    [MEANING] = {"meaning"},
};

/* The rows are the runs that were left out, then the findings. */
typedef struct {
    Profile *profile;
    IndexList runs;
    FindingList findings;
} CheckRows;

static Cell run_cell(const Profile *profile, uint32_t index, size_t column, Writer *scratch)
{
    const Run *run = &profile->runs.items[index];
    switch (column) {
    case LEVEL:
        return cell_string("error");
    case RUN:
        return cell_integer((uint64_t)index + 1);
    case KIND:
        put_kinds(scratch, run->kinds & (KindSet)~run->used, " ");
        return cell_text(writer_text(scratch));
    case FINDING:
        return cell_string("misfit");
    case MEANING:
        put_format(scratch, "'%.*s': %s", TEXT_ARGS(run_command(profile, run)),
                   profile->causes.texts.items[run->cause].data);
        return cell_text(writer_text(scratch));
    default:
        return cell_empty();
    }
}

static Cell cell(void *source, size_t row, size_t column, Writer *scratch)
{
    const CheckRows *rows = source;
    if (row < rows->runs.count)
        return run_cell(rows->profile, rows->runs.items[row], column, scratch);
    const Finding *finding = &rows->findings.items[row - rows->runs.count];
    switch (column) {
    case LEVEL:
        return cell_string(finding_is_harmless(finding->type) ? "remark" : "warning");
    case RUN:
        return cell_empty();
    case KIND:
        return cell_string(kind_names[finding->kind]);
    case FINDING:
    case MEANING:
        return cell_string((column == FINDING ? finding_name : finding_meaning)(finding->type));
    case AMOUNT:
        return finding->amount ? cell_integer(finding->amount) : cell_empty();
    default:
        return cell_of_function(rows->profile->program, finding->function, column, scratch);
    }
}

static void keep_findings(const TableRequest *request, const FindingList *all, CheckRows *rows, Verdict *verdict)
{
    Arena *arena = request->profile->arena;
    Keyed *order = NEW_RAW_ARRAY(arena, Keyed, all->count);
    for (uint32_t i = 0; i < all->count; i++)
        order[i] = (Keyed){.key = all->items[i].function, .index = i};
    sort_keyed(arena, order, all->count);
    for (size_t i = 0; i < all->count; i++) {
        const Finding finding = all->items[order[i].index];
        if (!function_is_kept(request->options->filter, request->profile->program, finding.function))
            continue;
        ++*(finding_is_harmless(finding.type) ? &verdict->remarks : &verdict->warnings);
        VEC_PUSH(arena, rows->findings) = finding;
    }
}

bool check_table(const TableRequest *request, Table *table, Verdict *verdict, Error *error)
{
    Profile *profile = request->profile;
    CheckRows *rows = NEW(profile->arena, CheckRows);
    rows->profile = profile;
    FindingList all;
    if (!findings_gather(profile, profile->kinds, &all, error))
        return false;
    for (uint32_t i = 0; i < profile->runs.count; i++)
        if (run_is_left_out(&profile->runs.items[i]))
            VEC_PUSH(profile->arena, rows->runs) = i;
    *verdict = (Verdict){.errors = rows->runs.count + (size_t)profile->damage_count};
    keep_findings(request, &all, rows, verdict);
    *table = (Table){.columns = columns,
                     .column_count = COUNT_OF(columns),
                     .row_count = rows->runs.count + rows->findings.count,
                     .source = rows,
                     .cell = cell,
                     .brief = "level,run,function,kind,finding,amount,meaning"};
    return true;
}
