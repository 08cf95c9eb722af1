/* check for modern profiles: whose files they are, which installed tools read them, and what to run. */
#include "cli/profraw_verbs.h"

#include "base/clean.h"
#include "cli/invocation.h"
#include "cli/profraw_tools.h"
#include "profraw/plan.h"
#include "profraw/read.h"
#include "profraw/tables/facts.h"

typedef struct {
    const char *name;
    ProfrawFormat format;
    uint32_t versions;
    Text description, instrumentation, writers;
    ProfrawTotals totals;
} File;

typedef struct {
    Invocation *call;
    VEC(File) files;
    ProfrawTools tools;
    const Filter *filter;
    bool is_any_chosen; /* by the filter */
    ProfrawSum *sum;    /* null if the files cannot be merged */
    unsigned oldest_cov;
    Error misfit;
} Check;

typedef enum { ANSWER_NO, ANSWER_YES, ANSWER_UNKNOWN } Answer;

static void put_writers(Arena *arena, const ProfrawProfile *profile, unsigned version, Writer *out)
{
    const LlvmRelease *first = nullptr, *last = nullptr;
    for (const LlvmRelease *release = llvm_releases; release->major; release++) {
        if ((profile->format == PROFRAW_RAW ? release->raw : release->indexed) == version) {
            first = first ? first : release;
            last = release;
        }
    }
    if (!first) {
        put_string(out, "a development build of LLVM");
        return;
    }
    put_format(out, "LLVM %s", llvm_release_name(arena, first));
    if (last != first)
        put_format(out, " to %s", llvm_release_name(arena, last));
    const RawVersion *raw = profile->format == PROFRAW_RAW ? raw_version(version) : nullptr;
    if (raw && raw->rustc)
        put_format(out, "; rustc %s", raw->rustc);
    if (raw && raw->xcode)
        put_format(out, "; Xcode %s", raw->xcode);
}

static File describe(Arena *arena, const ProfrawProfile *profile, const Filter *filter)
{
    Writer writers = writer_to_memory(arena), description = writer_to_memory(arena);
    for (unsigned version = 1; profile->versions >> version; version++) {
        if (profile->versions >> version & 1) {
            put_string(&writers, writers.length ? "; and " : "");
            put_writers(arena, profile, version, &writers);
        }
    }
    put_text(&description, profraw_describe_format(arena, profile));
    if (profile->format == PROFRAW_RAW)
        put_format(&description, ", %d-bit, %s-endian", profile->is_32_bit ? 32 : 64,
                   profile->big_endian ? "big" : "little");
    if (profile->part_count > 1)
        put_format(&description, ", %zu profiles in one file", profile->part_count);
    return (File){
        .name = profile->file,
        .format = profile->format,
        .versions = profile->versions,
        .description = writer_text(&description),
        .instrumentation = profraw_describe_flags(arena, profile->flags),
        .writers = writer_text(&writers),
        .totals = profraw_totals_of_chosen(arena, profile, filter),
    };
}

static bool read_files(Check *check)
{
    Invocation *call = check->call;
    ProfrawNames *names = profraw_names_for(call);
    check->sum = profraw_sum_new(call->arena, names);
    for (size_t i = 0; i < call->profiles.count; i++) {
        Arena *scratch = arena_new(call->arena);
        ProfrawProfile profile;
        if (!profraw_read(scratch, names, call->profiles.items[i], &profile, nullptr, call->error))
            return false;
        VEC_PUSH(call->arena, check->files) = describe(call->arena, &profile, check->filter);
        check->is_any_chosen |= VEC_LAST(check->files).totals.functions != 0;
        if (profile.format == PROFRAW_RAW && !(profile.flags & PROFRAW_IR))
            check->oldest_cov = MAX(check->oldest_cov, raw_version(profile.version)->oldest_cov);
        if (check->sum && !profraw_sum_add(check->sum, &profile, 1, &check->misfit))
            check->sum = nullptr;
        arena_free(scratch);
        input_close(call->profiles.items[i]);
    }
    if (check->sum)
        profraw_sum_finish(check->sum, &call->notes);
    return true;
}

static Answer reads(const ProfrawTool *tool, const File *file)
{
    if (file->format == PROFRAW_RAW && tool->raw)
        return tool->raw <= NEWEST_RAW_VERSION && file->versions == UINT32_C(1) << tool->raw ? ANSWER_YES : ANSWER_NO;
    if (file->format == PROFRAW_INDEXED && tool->release)
        return file->versions >> tool->release->indexed > 1 ? ANSWER_NO : ANSWER_YES;
    return ANSWER_UNKNOWN;
}

static const char *verdict(const Check *check, const ProfrawTool *tool)
{
    size_t answers[ANSWER_UNKNOWN + 1] = {};
    for (size_t i = 0; i < check->files.count; i++)
        answers[reads(tool, &check->files.items[i])]++;
    if (answers[ANSWER_NO])
        return answers[ANSWER_YES] ? "only some" : "no";
    return answers[ANSWER_UNKNOWN] ? "unknown" : "yes";
}

typedef enum { TOOL, TOOL_RELEASE, TOOL_RAW, TOOL_INDEXED, TOOL_VERDICT } ToolColumn;

static const Column tool_columns[] = {
    [TOOL] = {"tool", COLUMN_TEXT},
    [TOOL_RELEASE] = {"LLVM", COLUMN_TEXT},
    [TOOL_RAW] = {"reads raw", COLUMN_ID},
    [TOOL_INDEXED] = {"indexed up to", COLUMN_ID},
    [TOOL_VERDICT] = {"accepts this", COLUMN_TEXT},
};

static Cell tool_cell(void *context, size_t row, size_t column, Writer *)
{
    const Check *check = context;
    const ProfrawTool *tool = &check->tools.items[row];
    if (column == TOOL || column == TOOL_VERDICT)
        return cell_string(column == TOOL ? tool->path : verdict(check, tool));
    if (column == TOOL_RAW)
        return tool->raw ? cell_integer(tool->raw) : cell_empty();
    if (!tool->release)
        return cell_empty();
    return column == TOOL_INDEXED ? cell_integer(tool->release->indexed)
                                  : cell_string(llvm_release_name(check->call->arena, tool->release));
}

typedef enum { NAME, FORMAT, WRITERS, INSTRUMENTATION, FUNCTIONS, FUNCTIONS_RUN, READERS } FileColumn;

static const Column file_columns[] = {
    [NAME] = {"file", COLUMN_TEXT},
    [FORMAT] = {"format", COLUMN_TEXT},
    [WRITERS] = {"written_by", COLUMN_TEXT},
    [INSTRUMENTATION] = {"instrumentation", COLUMN_TEXT},
    [FUNCTIONS] = {"functions", COLUMN_NUMBER},
    [FUNCTIONS_RUN] = {"functions_run", COLUMN_NUMBER},
    [READERS] = {"read_by", COLUMN_TEXT},
};

static Cell file_cell(void *context, size_t row, size_t column, Writer *scratch)
{
    const Check *check = context;
    const File *file = &check->files.items[row];
    for (size_t i = 0; column == READERS && i < check->tools.count; i++)
        if (reads(&check->tools.items[i], file) == ANSWER_YES)
            put_format(scratch, "%s%s", scratch->length ? " " : "", check->tools.items[i].path);
    const Cell cells[] = {
        [NAME] = cell_string(file->name),
        [FORMAT] = cell_text(file->description),
        [WRITERS] = cell_text(file->writers),
        [INSTRUMENTATION] = cell_text(file->instrumentation),
        [FUNCTIONS] = cell_integer(file->totals.functions),
        [FUNCTIONS_RUN] = cell_integer(file->totals.functions_run),
        [READERS] = cell_text(writer_text(scratch)),
    };
    return cells[column];
}

static void put_file(const File *file, Writer *out)
{
    put_clean(out, text_of(file->name));
    put_format(out, ": sound; %.*s\n", TEXT_ARGS(file->description));
    if (file->writers.length)
        put_format(out, "This version is written by: %.*s\n", TEXT_ARGS(file->writers));
    put_format(out, "Instrumentation: %s\n", file->instrumentation.data);
    put_profraw_totals(out, &file->totals);
    put_char(out, '\n');
}

static void put_shell_word(Arena *arena, const char *word, Writer *out)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./+,:@%-";
    const char *quote = word[strspn(word, plain)] ? "'" : "";
    Writer quoted = writer_to_memory(arena);
    put_format(&quoted, " %s%s", quote, *word == '-' ? "./" : "");
    for (; *word; word++)
        put_text(&quoted, *word == '\'' ? text_of("'\\''") : (Text){word, 1});
    put_string(&quoted, quote);
    put_clean(out, writer_text(&quoted));
}

/* The release that the result must suit: that of the first usable tool on PATH, if it cannot read the default. */
static const LlvmRelease *release_to_suit(const Check *check, unsigned version)
{
    for (size_t i = 0; i < check->tools.count; i++) {
        const LlvmRelease *release = check->tools.items[i].release;
        Error unused;
        if (release && release->major >= check->oldest_cov && profraw_check_target(check->sum, release, &unused))
            return release->indexed < version ? release : nullptr;
    }
    return nullptr;
}

static bool put_command(const Check *check, Writer *out)
{
    Arena *arena = check->call->arena;
    Notes unused = {.arena = arena};
    const bool is_for_coverage = !(check->sum->total.flags & PROFRAW_IR);
    ProfrawPlan plan;
    if (!profraw_plan(check->sum, (ProfrawAudience){.is_for_coverage = is_for_coverage}, &plan, &unused,
                      check->call->error))
        return false;
    const LlvmRelease *target = release_to_suit(check, plan.version);
    put_format(
        out, "This makes a profile for LLVM %s and later:\n  pathprof merge%s",
        llvm_release_name(arena, target ? target : profraw_first_reader(arena, &check->sum->total, plan.version)),
        is_for_coverage ? " -sparse" : "");
    if (target)
        put_format(out, " --for-llvm %s", llvm_release_name(arena, target));
    for (size_t i = 0; i < check->files.count; i++) {
        if (input_is_standard(check->call->profiles.items[i]))
            put_string(out, " -");
        else
            put_shell_word(arena, check->files.items[i].name, out);
    }
    put_string(out, " -o merged.profdata\n");
    if (target)
        put_string(out, "For -fprofile-use, leave out --for-llvm.\n");
    if (check->oldest_cov)
        put_format(out, "To read the coverage map in the program itself, llvm-cov must be from LLVM %u or later.\n",
                   check->oldest_cov);
    return true;
}

static bool put_explanation(Check *check, bool colour, Writer *out)
{
    Invocation *call = check->call;
    for (size_t i = 0; i < check->files.count; i++)
        put_file(&check->files.items[i], out);
    put_string(out, "Each llvm-profdata reads one raw version, and the indexed versions up to its own.\n");
    const Table table = {.columns = tool_columns,
                         .column_count = COUNT_OF(tool_columns),
                         .row_count = check->tools.count,
                         .source = check,
                         .cell = tool_cell};
    if (!check->tools.count)
        put_string(out, "There is none on PATH.\n");
    else if (!table_write(call->arena, &table, &(TableOptions){.colour = colour}, out, call->error))
        return false;
    put_char(out, '\n');
    return !check->sum || put_command(check, out);
}

bool profraw_run_check(Invocation *call)
{
    Check check = {.call = call};
    TableOptions options;
    if (!profraw_refuse_legacy_options(call) || !options_read_table(call, &options))
        return false;
    check.filter = options.filter;
    if (!read_files(&check))
        return false;
    if (check.filter && !check.is_any_chosen)
        return profraw_fail_as_unmatched(call);
    Writer *out = invocation_output(call);
    if (!out)
        return false;
    check.tools = profraw_find_tools(call->arena);
    if (!check.sum)
        notes_add(&call->notes, "%s", check.misfit.message);
    call->verdict_is_negative = !check.sum;
    const Table table = {.columns = file_columns,
                         .column_count = COUNT_OF(file_columns),
                         .row_count = check.files.count,
                         .source = &check,
                         .cell = file_cell};
    return options.format == FORMAT_TEXT && !options.columns
               ? put_explanation(&check, options.colour, out)
               : table_write(call->arena, &table, &options, out, call->error);
}
