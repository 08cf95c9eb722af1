#include "report/page/page.h"

#include "report/page/code.h"
#include "report/page/template.h"
#include "report/tables/stats_table.h"
#include "report/tables/tables.h"
#include "report/trust_notes.h"

#include <assert.h>

enum { MOST_RUNS_LISTED = 200 };

Kind page_choose_kind(const Profile *profile)
{
    /* Without a module, only these kinds say which function a count belongs to. */
    const KindSet named_without_module = profile->kinds & (KIND_BIT(KIND_PATH) | KIND_BIT(KIND_FUNCTION));
    return kind_best_for(FOR_PATHS, !profile->program && named_without_module ? named_without_module : profile->kinds);
}

/* A table of the page. The view points to the other two. */
typedef struct {
    TableOptions options;
    Table table;
    View view;
} Section;

static bool add_view(Section *section, const char *key, Json *json, Error *error)
{
    if (!table_select(json->out->arena, &section->table, &section->options, &section->view, error))
        return false;
    json_key(json, key);
    data_view(json, &section->view);
    return true;
}

/* The section comes with its columns and its top. */
static bool add_table(const TableRequest *request, TableMaker make, Section *section, const char *key, Json *json,
                      Error *error)
{
    section->options.filter = request->options->filter;
    /* Estimates are made only as far as they are asked for. One more shows whether the top cuts the list short. */
    TableOptions one_more = section->options;
    one_more.top += one_more.top && one_more.top < SIZE_MAX;
    TableRequest own = *request;
    own.options = COPY_ARRAY(json->out->arena, &one_more, 1);
    own.lists_idle = false;
    return make(&own, &section->table, error) && add_view(section, key, json, error);
}

/* `code` is null without a module. */
static bool add_paths(const TableRequest *request, const PageCode *code, Json *json, Error *error)
{
    const char *bounds = request->kind == KIND_PATH ? "" : ",least,most";
    const Text columns =
        text_format(json->out->arena, "rank,function_id,numbers,count,percent,instructions,note%s", bounds);
    Section section = {.options = {.top = request->options->top, .columns = columns.data}};
    if (!add_table(request, routes_table, &section, "paths", json, error))
        return false;
    if (code)
        code_add_routes(code, &section.view, json);
    return true;
}

static bool add_branches(const TableRequest *request, const PageCode *code, Json *json, Error *error)
{
    TableRequest own = *request;
    own.sources = code->quotable;
    Section section = {.options = {.top = request->options->top,
                                   .columns = "rank,function_id,block,branch,count,way,bias,misses,saved,"
                                              "predictor_block,given,note"}};
    return add_table(&own, branches_table, &section, "branches", json, error);
}

/* Of the whole program whatever the filter, since that is what the tables' shares are of. */
static bool add_stats(const TableRequest *request, Json *json, Error *error)
{
    const StatsOptions options = {.weight = request->weight, .hot_percent = DEFAULT_HOT_PERCENT};
    Stats stats;
    if (!stats_compute(request->profile, &options, &stats, error))
        return false;
    Section section = {.options = {.format = FORMAT_TEXT}};
    section.table = stats_table(&stats, &section.options);
    return add_view(&section, "stats", json, error);
}

static bool add_tables(const TableRequest *request, const PageCode *code, Json *json, Error *error)
{
    const Kind kind = request->kind;
    if (!code && kind != KIND_PATH && kind != KIND_FUNCTION) {
        Section counters = {.options = {.top = request->options->top}};
        return add_table(request, counters_table, &counters, "counters", json, error);
    }
    Section functions = {.options = {.columns = "rank,function_id,function,symbol,percent,executed,calls,count,paths,"
                                                "possible,blocks,blocks_run,source,note"}};
    if (!add_table(request, functions_table, &functions, "functions", json, error) || !add_stats(request, json, error))
        return false;
    if (kind == KIND_FUNCTION)
        return true;
    return add_paths(request, code, json, error) && (!code || add_branches(request, code, json, error));
}

/* A file's name is any bytes, which only percent signs carry through JSON and a link. */
static void add_link(Text path, Json *json)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_./";
    Writer *out = json_item(json);
    put_char(out, '"');
    for (size_t i = 0; i < path.length; i++) {
        if (memchr(plain, path.data[i], sizeof plain - 1))
            put_char(out, path.data[i]);
        else
            put_format(out, "%%%02X", (unsigned char)path.data[i]);
    }
    put_char(out, '"');
}

/* Only those that the page shows: the file may also hold the command lines of other programs. */
static void add_runs(const Profile *profile, Kind kind, Json *json)
{
    json_key(json, "runs");
    json_open(json, '[');
    for (size_t i = 0, listed = 0; i < profile->runs.count && listed < MOST_RUNS_LISTED; i++) {
        if (!(profile->runs.items[i].used & KIND_BIT(kind)))
            continue;
        json_open(json, '[');
        data_number(json, i + 1);
        json_text(json, run_command(profile, &profile->runs.items[i]));
        json_close(json, ']');
        listed++;
    }
    json_close(json, ']');
}

static void add_summary(const TableRequest *request, const PageInSuite *in_suite, Json *json)
{
    const Profile *profile = request->profile;
    json_key(json, "module");
    json_text(json, text_of(profile->program ? profile->program->name : ""));
    json_key(json, "profile");
    json_text(json, profile_name(profile));
    json_key(json, "kind");
    json_text(json, text_of(kind_names[request->kind]));
    json_key(json, "flow");
    json_text(json, text_of(weight_names[request->weight]));
    json_key(json, "runCount");
    data_number(json, profile->run_counts[request->kind]);
    add_runs(profile, request->kind, json);
    json_key(json, "isFiltered");
    data_number(json, request->options->filter != nullptr);
    json_key(json, "name");
    json_text(json, in_suite ? in_suite->name : run_program_name(profile, profile_first_run(profile, request->kind)));
    if (in_suite) {
        json_key(json, "index");
        add_link(in_suite->index, json);
    }
}

/* Earlier notes can quote the runs that were left out, so the page only counts those. */
static void add_notes(const TableRequest *request, size_t first_own, Json *json)
{
    const Profile *profile = request->profile;
    Notes counted = {.arena = profile->arena};
    size_t misfits = 0;
    for (size_t i = 0; i < profile->runs.count; i++)
        misfits += run_is_left_out(&profile->runs.items[i]);
    if (misfits)
        notes_add(&counted, "left out, wholly or in part: %zu run%s that did not fit; 'pathprof runs' has more",
                  misfits, plural(misfits));
    if (profile->damage_count)
        notes_add(&counted, "the profile is damaged, and only its whole packets were used");
    if (profile->kinds != KIND_BIT(request->kind))
        notes_add(&counted, "only the %s counters are shown; --kind chooses others", kind_names[request->kind]);
    json_key(json, "notes");
    json_open(json, '[');
    for (size_t i = 0; i < counted.lines.count; i++)
        json_text(json, counted.lines.items[i]);
    for (size_t i = first_own; i < request->notes->lines.count; i++)
        json_text(json, request->notes->lines.items[i]);
    json_close(json, ']');
}

bool page_write(const TableRequest *request, const PageInSuite *in_suite, Writer *out, Error *error)
{
    Profile *profile = request->profile;
    const size_t first_own_note = request->notes->lines.count;
    assert(!profile->program || request->sources);
    PageCode *code = profile->program ? NEW(profile->arena, PageCode) : nullptr;
    Writer data = writer_to_memory(profile->arena);
    Json json = json_to(&data);
    json_open(&json, '{');
    if (!trust_notes_add(profile, KIND_BIT(request->kind), request->notes, error) ||
        (code && !code_load(request, code, error)) || !add_tables(request, code, &json, error) ||
        (code && !code_add_functions(code, &json, error)))
        return false;
#ifndef DAGRE_FILE
    if (code)
        notes_add(request->notes, "the page has no graphs, because pathprof was built without dagre; install "
                                  "node-dagre-layout, or give configure --with-dagre=FILE, and build it again");
#endif
    add_summary(request, in_suite, &json);
    add_notes(request, first_own_note, &json);
    json_close(&json, '}');
    page_template_write(writer_text(&data), out);
    return true;
}

bool page_write_index(Arena *arena, const Table *table, const IndexRow *rows, Writer *out, Error *error)
{
    Writer data = writer_to_memory(arena);
    Json json = json_to(&data);
    Section section = {.options = {.format = FORMAT_TEXT}, .table = *table};
    json_open(&json, '{');
    if (!add_view(&section, "suite", &json, error))
        return false;
    json_key(&json, "links");
    json_open(&json, '[');
    for (size_t i = 0; i < section.view.row_count - table->footer_count; i++)
        add_link(rows[section.view.rows[i]].page, &json);
    json_close(&json, ']');
    json_key(&json, "profiles");
    json_open(&json, '[');
    for (size_t i = 0; i < section.view.row_count - table->footer_count; i++)
        json_text(&json, rows[section.view.rows[i]].profile);
    json_close(&json, ']');
    json_close(&json, '}');
    page_template_write(writer_text(&data), out);
    return true;
}
