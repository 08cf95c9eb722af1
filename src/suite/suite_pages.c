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
    const bool may_be_index = !strncasecmp(row->stem.data, index, strlen(index)) && !strpbrk(row->stem.data, "./");
    return may_be_index ? "page.html" : "html";
}

static Text index_stem(Arena *arena, const Suite *suite)
{
    if (!suite->shard_count)
        return text_of("index");
    return text_format(arena, "index-%" PRIu64 "-of-%" PRIu64, suite->shard, suite->shard_count);
}

/* From the folder of the row's page. */
static Text path_to_index(Arena *arena, const Suite *suite, const SuiteRow *row)
{
    Writer path = writer_to_memory(arena);
    for (const char *slash = row->stem.data; (slash = strchr(slash, '/')); slash++)
        put_string(&path, "../");
    put_format(&path, "%s.html", index_stem(arena, suite).data);
    return writer_text(&path);
}

bool suite_write_page(const Suite *suite, const SuiteRow *row, Profile *profile, Error *error)
{
    Notes notes = {.arena = profile->arena};
    InputList sources_read = {};
    const SourceSearch sources = suite_sources(suite, row, &sources_read, &notes);
    const TableOptions options = {.top = PAGE_USUAL_PATHS, .filter = suite->study.filter};
    const TableRequest request = {.profile = profile,
                                  .kind = page_choose_kind(profile),
                                  .weight = suite->study.weight,
                                  .options = &options,
                                  .notes = &notes,
                                  .sources = &sources};
    const PageInSuite in_suite = {.name = row->benchmark, .index = path_to_index(profile->arena, suite, row)};
    OutFile *file = suite_open_output(profile->arena, suite, row->stem, page_ending(row), error);
    return file && page_write(&request, &in_suite, &file->writer, error) && outfile_commit(file, error);
}

bool suite_write_index(Arena *arena, Suite *suite, Error *error)
{
    IndexRow *rows = NEW_ARRAY(arena, IndexRow, suite->rows.count);
    for (size_t i = 0; i < suite->rows.count; i++) {
        const SuiteRow *row = &suite->rows.items[i];
        const SuiteFile *averaged = row->repeats ? row->repeats : row->profile;
        if (averaged)
            rows[i].profile = averaged->relative;
        /* A modern profile has no paths and no graphs, so its text report is all there is. */
        if (!row->failure)
            rows[i].page = text_format(arena, "%s.%s", row->stem.data,
                                       suite_file_is_profraw(row->profile) ? "txt" : page_ending(row));
    }
    const Table table = suite_table(arena, suite);
    OutFile *file = suite_open_output(arena, suite, index_stem(arena, suite), "html", error);
    return file && page_write_index(arena, &table, rows, &file->writer, error) && outfile_commit(file, error);
}
