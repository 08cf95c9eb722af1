#include "report/page/page.h"

#include "report/page/code.h"
#include "report/tables/stats_table.h"
#include "report/tables/tables.h"
#include "report/trust_notes.h"

enum { MOST_RUNS_LISTED = 200 };

Kind page_choose_kind(const Profile *profile)
{
    const KindSet named_without_module = profile->kinds & (KIND_BIT(KIND_PATH) | KIND_BIT(KIND_FUNCTION));
    return kind_best_for(FOR_PATHS, !profile->program && named_without_module ? named_without_module : profile->kinds);
}

typedef struct {
    TableOptions options;
    Table table;
    View view;
} Section;

static bool add_view(Section *section, const char *key, PageData *data, Error *error)
{
    if (!table_select(data->out.arena, &section->table, &section->options, &section->view, error))
        return false;
    data_key(data, key);
    data_view(data, &section->view);
    return true;
}

/* The section comes with its columns and its top. */
static bool add_table(const TableRequest *request, TableMaker make, Section *section, const char *key, PageData *data,
                      Error *error)
{
    TableRequest own = *request;
    own.options = &section->options;
    own.lists_idle = false;
    section->options.filter = request->options->filter;
    return make(&own, &section->table, error) && add_view(section, key, data, error);
}

static void add_route(const Route *route, PageData *data)
{
    if (!route) {
        data_null(data);
        return;
    }
    data_open(data, '[');
    if (route_next_header(route) == NONE)
        data_null(data);
    else
        data_number(data, route_next_header(route));
    for (RouteWalk walk = route_walk(route); route_next_block(&walk);)
        data_number(data, walk.block);
    data_close(data, ']');
}

static bool add_paths(const TableRequest *request, PageData *data, Error *error)
{
    Section section = {{.top = request->options->top,
                        .columns = request->kind == KIND_PATH
                                       ? "rank,function_id,path,count,percent,cumulative,instructions,route,note"
                                       : "rank,function_id,path,count,percent,cumulative,instructions,route,note,least,"
                                         "most"}};
    if (!add_table(request, routes_table, &section, "paths", data, error))
        return false;
    data_key(data, "routes");
    data_open(data, '[');
    for (size_t i = 0; i < section.view.row_count; i++)
        add_route(path_route(paths_table_path(&section.table, section.view.rows[i])), data);
    data_close(data, ']');
    return true;
}

static bool add_stats(const TableRequest *request, PageData *data, Error *error)
{
    Stats stats;
    if (!stats_compute(request->profile,
                       &(StatsOptions){request->weight, DEFAULT_HOT_PERCENT, request->options->filter}, &stats, error))
        return false;
    Section section = {{.format = FORMAT_TEXT}};
    section.table = stats_table(&stats, &section.options);
    return add_view(&section, "stats", data, error);
}

static bool add_tables(const TableRequest *request, PageData *data, Error *error)
{
    const Kind kind = request->kind;
    const bool has_module = request->profile->program;
    Section counters = {{.top = request->options->top}},
            functions = {{.columns = "rank,function_id,function,symbol,percent,executed,calls,count,paths,possible,"
                                     "blocks,blocks_run,source,note"}};
    if (!has_module && kind != KIND_PATH && kind != KIND_FUNCTION)
        return add_table(request, counters_table, &counters, "counters", data, error);
    return add_table(request, functions_table, &functions, "functions", data, error) &&
           (kind == KIND_FUNCTION || add_paths(request, data, error)) && add_stats(request, data, error);
}

/* Only those that the page shows: the file may also hold the command lines of other programs. */
static void add_runs(const Profile *profile, Kind kind, PageData *data)
{
    data_key(data, "runs");
    data_open(data, '[');
    for (size_t i = 0, listed = 0; i < profile->runs.count && listed < MOST_RUNS_LISTED; i++) {
        if (!(profile->runs.items[i].used & KIND_BIT(kind)))
            continue;
        data_open(data, '[');
        data_number(data, i + 1);
        data_text(data, run_command(profile, &profile->runs.items[i]));
        data_close(data, ']');
        listed++;
    }
    data_close(data, ']');
}

static void add_summary(const TableRequest *request, PageData *data)
{
    const Profile *profile = request->profile;
    data_key(data, "module");
    data_text(data, text_of(profile->program ? profile->program->name : ""));
    data_key(data, "profile");
    data_text(data, profile_name(profile));
    data_key(data, "kind");
    data_text(data, text_of(kind_names[request->kind]));
    data_key(data, "flow");
    data_text(data, text_of(weight_names[request->weight]));
    data_key(data, "runCount");
    data_number(data, profile->run_counts[request->kind]);
    add_runs(profile, request->kind, data);
    data_key(data, "name");
    data_text(data, run_program_name(profile, profile_first_run(profile, request->kind)));
}

/* Earlier notes can quote the runs that were left out, so the page only counts those. */
static void add_notes(const TableRequest *request, size_t first_own, PageData *data)
{
    const Profile *profile = request->profile;
    Notes counted = {profile->arena};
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
    data_key(data, "notes");
    data_open(data, '[');
    for (size_t i = 0; i < counted.lines.count; i++)
        data_text(data, counted.lines.items[i]);
    for (size_t i = first_own; i < request->notes->lines.count; i++)
        data_text(data, request->notes->lines.items[i]);
    data_close(data, ']');
}

bool page_write(const TableRequest *request, const SourceSearch *sources, Writer *out, Error *error)
{
    Profile *profile = request->profile;
    const size_t first_own_note = request->notes->lines.count;
    PageData data = page_data_new(profile->arena);
    data_open(&data, '{');
    if (!trust_notes_add(profile, KIND_BIT(request->kind), request->notes, error) ||
        (profile->program &&
         !code_add_all(profile, request->kind, request->options->filter, sources, request->notes, &data, error)) ||
        !add_tables(request, &data, error))
        return false;
    add_summary(request, &data);
    add_notes(request, first_own_note, &data);
    data_close(&data, '}');
    page_data_wrap(&data, out);
    return true;
}

bool page_write_index(Arena *arena, const Table *table, const Text *pages, Writer *out, Error *error)
{
    PageData data = page_data_new(arena);
    Section section = {{.format = FORMAT_TEXT}, *table};
    data_open(&data, '{');
    if (!add_view(&section, "suite", &data, error))
        return false;
    /* A file's name is any bytes, which only percent signs carry through JSON and a link. */
    Writer link = writer_to_memory(arena);
    data_key(&data, "links");
    data_open(&data, '[');
    for (size_t i = 0; i < section.view.row_count - table->footer_count; i++) {
        const Text page = pages[section.view.rows[i]];
        link.length = 0;
        for (size_t k = 0; k < page.length; k++) {
            const unsigned char byte = (unsigned char)page.data[k];
            if ((byte >= '-' && byte <= '9') || ((byte | ' ') >= 'a' && (byte | ' ') <= 'z') || byte == '_')
                put_char(&link, page.data[k]);
            else
                put_format(&link, "%%%02X", byte);
        }
        data_text(&data, writer_text(&link));
    }
    data_close(&data, ']');
    data_close(&data, '}');
    page_data_wrap(&data, out);
    return true;
}
