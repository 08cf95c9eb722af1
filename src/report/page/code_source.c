/* The source lines that a page shows. A page gets mailed, and a module can name any file, so it takes no others. */
#include "analysis/line_counts.h"
#include "base/sort.h"
#include "report/page/code.h"

#include <assert.h>

/* Lines without code that are shown too: those between two lines this near, and so many above the first. */
enum { WIDEST_GAP = 8, MOST_LINES_BEFORE = 4 };

typedef VEC(Keyed) LineKeys;

static uint64_t key_of_line(SourceLine source)
{
    return (uint64_t)source.file << 32 | source.line;
}

static SourceLine line_of_key(uint64_t key)
{
    return (SourceLine){.file = (uint32_t)(key >> 32), .line = (uint32_t)key};
}

static const SourceText **load_files(const PageCode *code, const SourceSearch *search)
{
    const LineTable *table = &code->program->lines;
    const SourceText **files = source_texts_load(code->arena, search, table);
    /* A file that ends too soon is not the one that was compiled. */
    for (size_t i = 0; i < table->lines.count; i++) {
        const SourceLine line = table->lines.items[i];
        if (files[line.file] && files[line.file]->lines.count < line.line)
            files[line.file] = nullptr;
    }
    for (size_t i = 0; i < table->files.count; i++) {
        if (files[i] && !source_is_named_as_such(files[i]->path)) {
            notes_add(code->notes, "%s: this is not named like a source file, so none of it goes into the page",
                      files[i]->path);
            files[i] = nullptr;
        }
    }
    return files;
}

void code_load_sources(PageCode *code, const SourceSearch *search)
{
    code->files = load_files(code, search);
    /* Loading has given the notes that further searches would repeat. */
    SourceSearch *quiet = COPY_ARRAY(code->arena, search, 1);
    quiet->notes = NEW(code->arena, Notes);
    quiet->notes->arena = code->arena;
    code->quotable = quiet;
}

/* The lines of the blocks that are shown, by file and line. Empty unless most have their text. */
static LineKeys list_lines(const PageCode *code, uint32_t index, Arena *scratch)
{
    const Function *function = &code->program->functions[index];
    LineKeys lines = {};
    size_t with_text = 0;
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        for (uint32_t i = 0; code->parts[index].has_block[block] && i < details->place_count; i++) {
            const SourceLine source = details->places[i].source;
            VEC_PUSH(scratch, lines) = (Keyed){.key = key_of_line(source)};
            with_text += code->files[source.file] != nullptr;
        }
    }
    if (with_text * 2 <= lines.count)
        return (LineKeys){};
    sort_keyed(scratch, lines.items, lines.count);
    return lines;
}

/* Where to start so as to show `line`: right after `shown`, the last so far, or else at the top of its paragraph, which
 * brings in a function's heading. */
static uint32_t first_to_show(const SourceText *file, uint32_t shown, uint32_t line)
{
    if (!file)
        return line;
    assert(shown < line && line <= file->lines.count);
    if (shown && line - shown <= WIDEST_GAP)
        return shown + 1;
    uint32_t first = line;
    for (; first > 1 && line - first < MOST_LINES_BEFORE; first--) {
        const Text above = file->lines.items[first - 2];
        if (!above.length || above.data[0] == '}')
            break;
    }
    return first;
}

static void add_lines(LineKeys lines, const SourceText *const *files, LineCountList counts, Json *json, Arena *scratch)
{
    Map counted = {};
    for (uint32_t i = 0; i < counts.count; i++)
        map_get_or_put(scratch, &counted, key_of_line(counts.items[i].source), i);
    SourceLine shown = {.file = NONE};
    json_open(json, '[');
    for (size_t i = 0; i < lines.count; i++) {
        const SourceLine wanted = line_of_key(lines.items[i].key);
        const SourceText *file = files[wanted.file];
        if (wanted.file == shown.file && wanted.line == shown.line)
            continue;
        for (uint64_t line = first_to_show(file, wanted.file == shown.file ? shown.line : 0, wanted.line);
             line <= wanted.line; line++) {
            json_open(json, '[');
            data_number(json, wanted.file);
            data_number(json, line);
            json_text(json, file ? file->lines.items[line - 1] : text_of("(no source)"));
            const uint32_t found =
                map_get(&counted, key_of_line((SourceLine){.file = wanted.file, .line = (uint32_t)line}));
            if (found != NONE)
                data_count(json, counts.items[found].count);
            json_close(json, ']');
        }
        shown = wanted;
    }
    json_close(json, ']');
}

IndexList code_add_source(const PageCode *code, Json *json)
{
    Arena *scratch = arena_new(code->arena);
    uint32_t *room = NEW_ARRAY(code->arena, uint32_t, code->program->lines.lines.count);
    IndexList without_source = {};
    json_key(json, "source");
    json_open(json, '{');
    for (size_t i = 0; i < code->functions.count; i++) {
        const uint32_t function = code->functions.items[i];
        const LineKeys lines = list_lines(code, function, scratch);
        if (lines.count) {
            data_function_key(json, function);
            const IndexList alone = {.items = &code->functions.items[i], .count = 1};
            add_lines(lines, code->files, line_counts_of(scratch, code->program, code->counts, alone, room), json,
                      scratch);
        } else {
            VEC_PUSH(code->arena, without_source) = function;
        }
        arena_reset(scratch);
    }
    json_close(json, '}');
    return without_source;
}
