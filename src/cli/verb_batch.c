#include "cli/table_verb.h"
#include "suite/suite_run.h"
#include "suite/suite_table.h"

#include <stdio.h>
#include <unistd.h>

enum { MOST_FAILURES_NOTED = 10 };

static const Option own_options[] = {
    {"module", 0, "REGEX", "only modules whose path matches"},
    {"profile", 0, "REGEX", "only profiles whose path matches"},
    {"out-dir", 0, "DIR", "also write each benchmark's report and page there, and an index page"},
    {"shard", 0, "K/N", "do the Kth of N parts; CSV parts join by concatenation"},
    {"top", 0, "N", "show N rows (default: all)"},
    {0},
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

static bool read_path_filter(Invocation *call, const char *name, const Filter **filter)
{
    return invocation_make_filter(call, option_value(call, name), NULL, filter);
}

static bool find_files(Invocation *call, Suite *suite)
{
    SuiteSearch search = {call->operands.items, call->operands.count};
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

static void note_failures(Invocation *call, const Suite *suite)
{
    for (size_t i = 0, noted = 0; i < suite->rows.count && noted < MOST_FAILURES_NOTED; i++) {
        if (suite->rows.items[i].failure) {
            notes_add(&call->notes, "%s", suite->rows.items[i].failure);
            noted++;
        }
    }
    if (suite->failure_count)
        notes_add(&call->notes, "%zu of %zu benchmarks failed; the error column has each reason", suite->failure_count,
                  suite->rows.count);
    call->verdict_is_negative = suite->failure_count;
}

static bool run(Invocation *call)
{
    TableOptions options;
    Suite suite = {.study.hot_percent = DEFAULT_HOT_PERCENT,
                   .out_dir = option_value(call, "out-dir"),
                   .report_progress = isatty(STDERR_FILENO) ? show_progress : NULL};
    if (!options_read_table(call, &options) || !options_read_profile(call, &suite.reading) ||
        !options_read_weight(call, true, &suite.study.weight) ||
        !option_percent(call, "hot", &suite.study.hot_percent) || !read_shard(call, &suite) ||
        !find_files(call, &suite))
        return false;
    suite.study.filter = options.filter;
    options.top = option_given(call, "top") ? options.top : 0;
    options.omit_header = suite.shard > 1;
    /* A mistyped column, or a file that cannot be written, should not cost a whole run. */
    Table table = suite_table(call->arena, &suite);
    View unused;
    Writer *out = table_select(call->arena, &table, &options, &unused, call->error) ? invocation_output(call) : NULL;
    const bool done = out && suite_run(call->arena, call->pool, &suite, call->error);
    if (suite.report_progress)
        fputs("\r\033[K", stderr);
    if (!done)
        return false;
    note_failures(call, &suite);
    table = suite_table(call->arena, &suite);
    return table_write(call->arena, &table, &options, out, call->error);
}

const Verb verb_batch = {
    .name = "batch",
    .summary = "Statistics for every benchmark under some folders, with their means",
    .operands = "DIR...",
    .example = "pathprof batch --flow branches --format latex -o table.tex benchmarks/",
    .options = {own_options, hot_options, flow_options, table_options, filter_options, profile_options},
    .opens_operands = true,
    .run = run,
};
