#include "report/summary.h"

#include "base/clean.h"
#include "output/json.h"
#include "output/latex.h"
#include "output/markdown.h"
#include "report/tables/tables.h"
#include "report/trust_notes.h"

enum { MOST_COMMANDS = 10, MOST_BRANCHES = 3 };

typedef struct {
    const char *key; /* in JSON */
    TableRequest request;
    TableOptions options;
    Table table;
    View view;
    Writer heading;
} Section;

typedef struct {
    Profile *profile;
    const TableOptions *options;
    Writer *out;
    Section sections[3];
    size_t section_count;
} Summary;

static Section *add_section(Summary *summary, const TableRequest *request, const char *key, Kind kind)
{
    Section *section = &summary->sections[summary->section_count++];
    *section = (Section){.key = key,
                         .request = *request,
                         .options = *request->options,
                         .heading = writer_to_memory(summary->profile->arena)};
    section->request.kind = kind;
    section->request.options = &section->options;
    return section;
}

static bool fill_section(Section *section, TableMaker make, Error *error)
{
    return make(&section->request, &section->table, error) &&
           table_select(section->request.profile->arena, &section->table, &section->options, &section->view, error);
}

static void put_source_kind(Section *section)
{
    const Kind kind = section->request.kind;
    if (section->request.profile->kinds != KIND_BIT(kind))
        put_format(&section->heading, " (from the %s counters)", kind_names[kind]);
}

static bool add_functions(Summary *summary, const TableRequest *request, Kind kind, size_t top, bool is_last,
                          Error *error)
{
    Profile *profile = summary->profile;
    Section *section = add_section(summary, request, "functions", kind);
    section->options.top = top;
    section->request.lists_idle = false;
    if (!is_last)
        section->options.columns = section->options.sort = nullptr;
    if (!fill_section(section, functions_table, error))
        return false;
    Writer *heading = &section->heading;
    put_string(heading, "Hottest functions: ");
    put_grouped(heading, section->table.row_count);
    if (profile->program) {
        put_string(heading, " of ");
        put_grouped(heading, profile->program->function_count);
    }
    put_string(heading, " ran");
    if (profile->program && kind != KIND_FUNCTION) {
        put_string(heading, " and executed ");
        put_count(heading, profile->counts[kind]->instructions);
        put_string(heading, " instructions");
        size_t doubtful = 0;
        for (uint32_t function = 0; function < profile->program->function_count; function++) {
            const FunctionCounts *counts = &profile->counts[kind]->functions[function];
            doubtful += !counts->has_run && function_may_have_run(counts);
        }
        if (doubtful)
            put_format(heading, "; %zu more may have run", doubtful);
    }
    put_source_kind(section);
    return true;
}

static const char *word_for_mark(const char *mark)
{
    if (!mark)
        return "";
    return *mark == '<' ? "at most " : "about ";
}

static bool has_unfinished_paths(const Profile *profile)
{
    const ProgramCounts *counts = profile->counts[KIND_PATH];
    for (uint32_t function = 0; counts && function < profile->program->function_count; function++)
        if (count_may_be_positive(counts->functions[function].unfinished))
            return true;
    return false;
}

static bool add_paths(Summary *summary, const TableRequest *request, Kind kind, Error *error)
{
    static const char *const flows[] = {"all path executions", "executed branches", "executed instructions"};
    Section *section = add_section(summary, request, "paths", kind);
    if (!fill_section(section, routes_table, error))
        return false;
    Writer *heading = &section->heading;
    const size_t shown = section->view.row_count;
    if (kind == KIND_PATH) {
        put_string(heading, "Hot paths: ");
        put_grouped(heading, section->table.row_count);
        put_string(heading, " ran");
        put_source_kind(section);
    } else {
        put_format(heading, "Hot paths, estimated from the %s counters", kind_names[kind]);
    }
    if (shown < section->table.row_count || kind != KIND_PATH) {
        const Cell share = paths_table_shown_share(&section->view);
        put_format(heading, "; %s %zu account%s for %s",
                   section->options.filter || section->options.sort ? "these" : "the top", shown, shown == 1 ? "s" : "",
                   word_for_mark(share.mark));
        put_decimal(heading, share.real, 1);
        put_format(heading, "%% of %s", flows[request->weight]);
        if (kind == KIND_PATH && request->weight != WEIGHT_COUNT && has_unfinished_paths(summary->profile))
            put_string(heading, " on paths that finished");
    }
    return true;
}

/* Nothing is said unless some saving matters. */
static bool add_branches(Summary *summary, const TableRequest *request, Error *error)
{
    Section *section = add_section(summary, request, "branches", KIND_PATH);
    section->options.top = section->options.top ? MIN(section->options.top, MOST_BRANCHES) : MOST_BRANCHES;
    section->options.columns = section->options.sort = nullptr;
    put_string(&section->heading,
               "Branches that an earlier decision predicts, by the wrong guesses that it would save");
    if (!fill_section(section, predictable_branches_table, error))
        return false;
    summary->section_count -= !section->view.row_count;
    return true;
}

static bool add_counters(Summary *summary, const TableRequest *request, Kind kind, Error *error)
{
    Section *section = add_section(summary, request, "counters", kind);
    put_format(&section->heading, "Highest %s counters", kind_names[kind]);
    return fill_section(section, counters_table, error);
}

static bool add_sections(Summary *summary, const TableRequest *request, size_t function_top, Error *error)
{
    const Profile *profile = summary->profile;
    const Kind path_kind = kind_best_for(FOR_PATHS, profile->kinds);
    const bool has_paths = profile->program ? path_kind != KIND_FUNCTION : path_kind == KIND_PATH;
    const bool has_functions = has_paths || profile->kinds & KIND_BIT(KIND_FUNCTION);
    const Kind bare_kind = has_paths ? KIND_PATH : KIND_FUNCTION;
    const Kind function_kind = profile->program ? kind_best_for(FOR_BLOCKS, profile->kinds) : bare_kind;
    const Format format = summary->options->format;
    if (!has_functions)
        return add_counters(summary, request, path_kind, error);
    if (!has_paths)
        return add_functions(summary, request, function_kind, summary->options->top, true, error);
    if (format == FORMAT_CSV || format == FORMAT_TSV)
        return add_paths(summary, request, path_kind, error);
    return add_functions(summary, request, function_kind, function_top, false, error) &&
           add_paths(summary, request, path_kind, error) &&
           (!profile->program || path_kind != KIND_PATH || add_branches(summary, request, error));
}

/* A line of prose, which may hold a file's text. */
static void put_line(const Summary *summary, const char *before, Text text, const char *after)
{
    Writer scratch = writer_to_memory(summary->profile->arena);
    const Format format = summary->options->format;
    put_string(summary->out, before);
    text = text_clean(text, &scratch);
    if (format == FORMAT_LATEX)
        put_latex(summary->out, text);
    else if (format == FORMAT_MARKDOWN)
        put_markdown(summary->out, text);
    else
        put_text(summary->out, text);
    put_string(summary->out, after);
}

static void put_heading(const Summary *summary, Text text)
{
    if (summary->options->format == FORMAT_LATEX)
        put_line(summary, "\\subsection*{\\raggedright ", text, "}\n");
    else if (summary->options->format == FORMAT_MARKDOWN)
        put_line(summary, "## ", text, "\n\n");
    else
        put_line(summary, summary->options->colour ? "\033[1;36m" : "", text,
                 summary->options->colour ? "\033[0m\n" : "\n");
}

static void put_command(const Summary *summary, Text text)
{
    const Format format = summary->options->format;
    if (format == FORMAT_LATEX)
        put_line(summary, "{\\raggedright\\ttfamily ", text, "\\par}\n");
    else
        put_line(summary, format == FORMAT_MARKDOWN ? "- " : "  ", text, "\n");
}

static void put_runs(const Summary *summary)
{
    const Profile *profile = summary->profile;
    uint32_t *uses = NEW_ARRAY(profile->arena, uint32_t, profile->commands.texts.count);
    size_t used = 0, listed = 0;
    for (size_t i = 0; i < profile->runs.count; i++) {
        uses[profile->runs.items[i].command] += !!profile->runs.items[i].used;
        used += !!profile->runs.items[i].used;
    }
    Writer line = writer_to_memory(profile->arena);
    if (profile_has_module(profile))
        put_format(&line, "%s, ", profile->program->name);
    put_format(&line, "%s: ", profile_name(profile).data);
    put_kinds(&line, profile->kinds, " and ");
    put_format(&line, " profile of %zu run%s", used, plural(used));
    put_heading(summary, writer_text(&line));
    for (size_t i = 0; i < profile->commands.texts.count; i++) {
        const Text command = profile->commands.texts.items[i];
        if (!uses[i] || listed++ >= MOST_COMMANDS)
            continue;
        line.length = 0;
        put_text(&line, command.length ? command : text_of("(no command line: main takes no arguments)"));
        if (uses[i] > 1)
            put_format(&line, "   (%u runs)", uses[i]);
        put_command(summary, writer_text(&line));
    }
    if (listed > MOST_COMMANDS)
        put_command(summary, text_format(profile->arena, "... and %zu more; 'pathprof runs' lists them",
                                         listed - MOST_COMMANDS));
}

static bool write_json(const Summary *summary, const TableRequest *request, Error *error)
{
    Arena *arena = summary->profile->arena;
    Json json = json_to(summary->out);
    Table runs;
    json_open(&json, '{');
    json_key(&json, "runs");
    if (!runs_table(request, &runs, error) ||
        !table_write(arena, &runs, &(TableOptions){.format = FORMAT_JSON}, json_item(&json), error))
        return false;
    for (const Section *section = summary->sections; section < summary->sections + summary->section_count; section++) {
        json_key(&json, text_format(arena, "%s_from", section->key).data);
        json_text(&json, text_of(kind_names[section->request.kind]));
        json_key(&json, section->key);
        view_write(arena, &section->view, json_item(&json));
    }
    json_close(&json, '}');
    put_char(summary->out, '\n');
    return true;
}

bool summary_write(const TableRequest *request, size_t function_top, Writer *out, Error *error)
{
    Profile *profile = request->profile;
    const Format format = request->options->format;
    Summary summary = {.profile = profile, .options = request->options, .out = out};
    if (!add_sections(&summary, request, function_top, error))
        return false;
    const Section *first = summary.sections, *last = first + summary.section_count - 1;
    if (!trust_notes_add(profile, KIND_BIT(first->request.kind) | KIND_BIT(last->request.kind), request->notes, error))
        return false;
    if (format == FORMAT_JSON)
        return write_json(&summary, request, error);
    const bool has_prose = format != FORMAT_CSV && format != FORMAT_TSV;
    if (has_prose)
        put_runs(&summary);
    for (const Section *section = first; section <= last; section++) {
        if (has_prose) {
            put_char(out, '\n');
            put_heading(&summary, writer_text(&section->heading));
            put_string(out, format == FORMAT_TEXT ? "\n" : "");
        }
        view_write(profile->arena, &section->view, out);
    }
    return true;
}
