#include "suite/suite_pages.h"

#include "report/page/page.h"
#include "suite/suite_output.h"
#include "suite/suite_table.h"

#include <inttypes.h>
#include <strings.h>

/* The page of a profile that is itself called "index" must not be the suite's. */
static const char *page_ending(const SuiteRow *row)
{
    static const char index[] = "index";
    return strncasecmp(row->stem.data, index, strlen(index)) != 0 || strpbrk(row->stem.data, "./") ? "html"
                                                                                                   : "page.html";
}

bool suite_write_page(const Suite *suite, const SuiteRow *row, Profile *profile, Error *error)
{
    Notes notes = {profile->arena};
    InputList sources_read = {0};
    const SourceSearch sources = {.module_path = row->module ? row->module->path.data : "", &sources_read, &notes};
    const TableOptions options = {.top = PAGE_USUAL_PATHS, .filter = suite->study.filter};
    const TableRequest request = {profile, page_choose_kind(profile), suite->study.weight, &options, &notes};
    OutFile *file = suite_open_output(profile->arena, suite, row->stem, page_ending(row), error);
    return file && page_write(&request, &sources, &file->writer, error) && outfile_commit(file, error);
}

bool suite_write_index(Arena *arena, Suite *suite, Error *error)
{
    Text *pages = NEW_ARRAY(arena, Text, suite->rows.count);
    for (size_t i = 0; i < suite->rows.count; i++) {
        const SuiteRow *row = &suite->rows.items[i];
        /* A modern profile has no paths and no graphs, so its text report is all there is. */
        if (!row->failure)
            pages[i] = text_format(arena, "%s.%s", row->stem.data,
                                   suite_file_is_profraw(row->profile) ? "txt" : page_ending(row));
    }
    const Text stem = suite->shard_count
                          ? text_format(arena, "index-%" PRIu64 "-of-%" PRIu64, suite->shard, suite->shard_count)
                          : text_of("index");
    const Table table = suite_table(arena, suite);
    OutFile *file = suite_open_output(arena, suite, stem, "html", error);
    return file && page_write_index(arena, &table, pages, &file->writer, error) && outfile_commit(file, error);
}
