#include "cli/annotate.h"
#include "cli/hot_option.h"
#include "cli/table_verb.h"
#include "output/format.h"
#include "suite/suite_run.h"
#include "suite/suite_table.h"

#include <stdio.h>
#include <unistd.h>

static const Option own_options[] = {
    {"module", 0, "REGEX", "only modules whose path matches"},
    {"profile", 0, "REGEX", "only profiles whose path matches"},
    {"old", 0, "WORD", "compare each profile that has this word in its path, such as train..."},
    {"new", 0, "WORD", "...with the one that has this in its place, such as ref"},
    {"averages", 0, "LIST", "the last rows: mean, median, geomean or none (default: all; in CSV, TSV and JSON, mean)"},
    {"out-dir", 0, "DIR", "also write each benchmark's report and page there, and an index page"},
    {"source-dir", 0, "DIR", "for those, look for source files here first; may be repeated"},
    {"shard", 0, "K/N", "do the Kth of N parts; CSV parts join by concatenation"},
    {"top", 0, "N", "show N rows (default: all)"},
    {},
};

static void show_progress(size_t done, size_t total)
{
    if (done * 100 / total != (done - 1) * 100 / total)
        fprintf(stderr, "\r%zu of %zu profiles", done, total);
}

static bool read_shard(Invocation *call, Suite *suite)
{
    const char *value = option_value(call, "shard"), *rest = value;
    return !value ||
           (parse_number(&rest, &suite->shard) && *rest++ == '/' && parse_number(&rest, &suite->shard_count) &&
            !*rest && suite->shard >= 1 && suite->shard <= suite->shard_count) ||
           FAIL_USAGE(call, "--shard takes K/N with K from 1 to N, not '%s'", value);
}

static bool read_averages(Invocation *call, Format format, Suite *suite)
{
    const char *list = option_value(call, "averages");
    if (!list)
        list = format_is_for_people(format) ? "mean,median,geomean" : "mean";
    if (!strcmp(list, "none"))
        return true;
    for (const char *rest = list;; rest++) {
        const Text name = {.data = rest, .length = strcspn(rest, ",")};
        Average average = 0;
        while (average < AVERAGE_COUNT && !text_is(name, average_names[average]))
            average++;
        if (average == AVERAGE_COUNT)
            return FAIL_USAGE(call, "--averages takes mean, median and geomean between commas, or none; not '%s'",
                              list);
        VEC_PUSH(call->arena, suite->averages) = average;
        rest += name.length;
        if (!*rest)
            return true;
    }
}

static bool read_comparison(Invocation *call, Suite *suite)
{
    const char *old = suite->words[SIDE_OLD] = option_value(call, "old");
    const char *new = suite->words[SIDE_NEW] = option_value(call, "new");
    if (!old && !new)
        return true;
    if (!old || !new || !*old || !*new || !strcmp(old, new))
        return FAIL_USAGE(call, "--old and --new go together, with different words, as in --old train --new ref");
    return !(suite->out_dir || option_given(call, "hot")) ||
           FAIL_USAGE(call, "--out-dir and --hot do not go with --old and --new");
}

static bool read_sources(Invocation *call, Suite *suite)
{
    if (option_given(call, "source-dir") && !suite->out_dir)
        return FAIL_USAGE(call, "--source-dir is for the reports and pages that --out-dir writes");
    /* Each page puts in its own module's name. */
    return options_read_sources(call, &(Program){.name = ""}, &suite->sources);
}

static bool read_path_filter(Invocation *call, const char *name, const Filter **filter)
{
    return invocation_make_filter(call, option_value(call, name), nullptr, filter);
}

static bool find_files(Invocation *call, Suite *suite)
{
    SuiteSearch search = {.roots = call->operands.items, .root_count = call->operands.count};
    if (!search.root_count)
        return FAIL_USAGE(call, "batch needs a folder to search, such as '.'");
    if (!read_path_filter(call, "module", &search.modules) || !read_path_filter(call, "profile", &search.profiles) ||
        !suite_files_find(call->arena, call->pool, &search, &suite->files, call->error) ||
        !suite_files_protect(&suite->files, option_value(call, "output"), call->error))
        return false;
    return suite->files.profiles.count ||
           FAIL(call->error, STATUS_MISFIT, "%s: found no profile%s; run the instrumented programs first",
                search.roots[0], search.profiles ? " that matches --profile" : "");
}

/* Whether the user will see every reason for a failure in the table itself. */
static bool shows_failures(const Invocation *call, const View *view)
{
    const char *file = option_value(call, "output");
    for (size_t i = 0; i < view->column_count; i++)
        if (!strcmp(view->table->columns[view->columns[i]].name, "error"))
            return !view->left_out && (!file || !strcmp(file, "-"));
    return false;
}

static void note_outcome(Invocation *call, const Suite *suite, const View *view)
{
    const bool is_shown = shows_failures(call, view);
    TextSet told = {};
    for (const SuiteRow *row = suite->rows.items; !is_shown && row < VEC_END(suite->rows); row++) {
        const size_t known = told.texts.count;
        if (row->failure && text_set_add(call->arena, &told, text_of(row->failure)) == known)
            notes_add(&call->notes, "%s", row->failure);
    }
    if (suite->failure_count)
        notes_add(&call->notes, "%zu of %zu benchmarks failed%s", suite->failure_count, suite->rows.count,
                  is_shown ? "; the error column has each reason" : "");
    if (suite->repeat_count && view->table->footer_count)
        notes_add(&call->notes,
                  "the averages leave out %zu row%s whose runs another row has too; the column 'repeats' names it",
                  suite->repeat_count, plural(suite->repeat_count));
    call->verdict_is_negative = suite->failure_count;
}

static bool run(Invocation *call)
{
    TableOptions options;
    Suite suite = {.out_dir = option_value(call, "out-dir"),
                   .report_progress = isatty(STDERR_FILENO) ? show_progress : nullptr};
    if (!options_read_table(call, &options) || !options_read_profile(call, &suite.reading) ||
        !options_read_weight(call, true, &suite.study.weight) || !options_read_thresholds(call, &suite.hot) ||
        !read_averages(call, options.format, &suite) || !read_comparison(call, &suite) || !read_sources(call, &suite) ||
        !read_shard(call, &suite) || !find_files(call, &suite))
        return false;
    suite.study.filter = options.filter;
    options.top = option_given(call, "top") ? options.top : 0;
    options.omit_header = suite.shard > 1;
    /* A mistyped column, or a file that cannot be written, should not cost a whole run. */
    Table table = suite_table(call->arena, &suite);
    View view;
    Writer *out = table_select(call->arena, &table, &options, &view, call->error) ? invocation_output(call) : nullptr;
    const bool done = out && suite_run(call->arena, call->pool, &suite, call->error);
    if (suite.report_progress)
        fputs("\r\033[K", stderr);
    if (!done)
        return false;
    table = suite_table(call->arena, &suite);
    if (!table_select(call->arena, &table, &options, &view, call->error))
        return false;
    note_outcome(call, &suite, &view);
    return table_write(call->arena, &table, &options, out, call->error);
}

const Verb verb_batch = {
    .name = "batch",
    .summary = "Statistics for every benchmark under some folders, or a comparison, with averages",
    .operands = "DIR...",
    .example = "pathprof batch --flow branches --format latex -o table.tex benchmarks/",
    .options = {own_options, hot_options, flow_options, table_options, filter_options, profile_options},
    .opens_operands = true,
    .run = run,
};
