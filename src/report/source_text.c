#include "report/source_text.h"

#include "base/clean.h"
#include "base/lines.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

enum { TAB_WIDTH = 8, SOURCE_SIZE_LIMIT = 256 << 20, LONGEST_PATH = 4096 };

typedef struct {
    Arena *arena;
    const SourceSearch *search;
    uint32_t last_line;
    uint64_t content_hash;
    const char *objection;     /* to the first file that was there but of no use */
    const SourceText *changed; /* the first that was there but is not the one that was compiled */
} Lookup;

static Text clean_line(Arena *arena, Text line, Writer *scratch)
{
    const char *tab = memchr(line.data, '\t', line.length);
    if (!tab) {
        const Text clean = text_clean(line, scratch);
        return clean.data == line.data ? line : text_copy(arena, clean);
    }
    scratch->length = 0;
    for (; tab; tab = memchr(line.data, '\t', line.length)) {
        const size_t start = scratch->length, length = (size_t)(tab - line.data);
        put_clean(scratch, (Text){line.data, length});
        const size_t width = length ? text_width((Text){scratch->data + start, scratch->length - start}) : 0;
        put_repeated(scratch, ' ', TAB_WIDTH - width % TAB_WIDTH);
        line = (Text){tab + 1, line.length - length - 1};
    }
    put_clean(scratch, line);
    return text_copy(arena, writer_text(scratch));
}

TextList source_text_split(Arena *arena, Text contents)
{
    TextList lines = {};
    Writer scratch = writer_to_memory(arena);
    for (Text rest = text_without_byte_order_mark(contents); rest.length;) {
        const Text line = clean_line(arena, text_take_line(&rest), &scratch);
        VEC_PUSH(arena, lines) = line;
    }
    return lines;
}

static const SourceText *object(Lookup *lookup, const char *objection)
{
    lookup->objection = lookup->objection ? lookup->objection : objection;
    return nullptr;
}

/* A checkout may have changed only the ends of the lines, either way. */
static bool has_hash(Arena *arena, Text contents, uint64_t hash)
{
    if (text_hash(contents) == hash)
        return true;
    Writer with_lf = writer_to_memory(arena), with_crlf = writer_to_memory(arena);
    for (Text rest = contents; rest.length;) {
        const size_t before = rest.length;
        const Text line = text_take_line(&rest);
        put_text(&with_lf, line);
        put_text(&with_crlf, line);
        put_string(&with_lf, before > line.length ? "\n" : "");
        put_string(&with_crlf, before > line.length ? "\r\n" : "");
    }
    return text_hash(writer_text(&with_lf)) == hash || text_hash(writer_text(&with_crlf)) == hash;
}

bool source_is_named_as_such(const char *path)
{
    static const char *const endings[] = {"c",   "h",   "i",   "cc",  "cp",  "cpp", "cxx", "c++", "hh",  "hpp",
                                          "hxx", "h++", "ii",  "inc", "inl", "ipp", "tcc", "tpp", "def", "m",
                                          "mm",  "cl",  "cu",  "y",   "yy",  "l",   "ll",  "f",   "for", "f77",
                                          "f90", "f95", "f03", "adb", "ads", "d",   "go",  "rs",  "pas"};
    char real[PATH_MAX];
    const char *dot = realpath(path, real) ? strrchr(real, '.') : nullptr;
    for (size_t i = 0; dot && i < COUNT_OF(endings); i++)
        if (!strcasecmp(dot + 1, endings[i]))
            return true;
    return false;
}

/* Only regular files count, because a recorded path could name a pipe or a device that never ends. */
static const SourceText *try_path(Lookup *lookup, const char *path)
{
    Arena *arena = lookup->arena;
    struct stat status;
    if (stat(path, &status) || !S_ISREG(status.st_mode))
        return nullptr;
    /* Nobody asked for this text, reports get passed on, and a module can name any file. */
    if (lookup->search->is_incidental && !source_is_named_as_such(path))
        return nullptr;
    Error error;
    Bytes bytes;
    Input *input = input_open(lookup->search->arena, strcmp(path, "-") ? path : "./-", &error);
    if (!input || !input_read_whole(input, SOURCE_SIZE_LIMIT, &bytes, &error))
        return object(lookup, text_copy(arena, text_of(error.message)).data);
    VEC_PUSH(lookup->search->arena, *lookup->search->inputs) = input;
    const Text contents = {(const char *)bytes.data, bytes.size};
    if (text_starts_with(contents, "\xff\xfe") || text_starts_with(contents, "\xfe\xff"))
        return object(lookup, text_format(arena, "%s is UTF-16, and must be UTF-8 or Latin-1", path).data);
    SourceText *source = NEW(arena, SourceText);
    *source = (SourceText){.path = path};
    for (Text rest = text_without_byte_order_mark(contents); lookup->search->is_incidental && rest.length;)
        VEC_PUSH(arena, source->lines) = text_take_line(&rest);
    if (!lookup->search->is_incidental)
        source->lines = source_text_split(arena, contents);
    source->has_changed = source->lines.count < lookup->last_line ||
                          (lookup->content_hash && !has_hash(arena, contents, lookup->content_hash));
    if (!source->has_changed)
        return source;
    lookup->changed = lookup->changed ? lookup->changed : source;
    return nullptr;
}

/* The folder is empty or ends in a slash. */
static const SourceText *try_folder(Lookup *lookup, const char *folder, const char *recorded)
{
    const SourceText *source = nullptr;
    for (const char *tail = recorded; *tail && !source; tail += strcspn(tail, "/")) {
        tail += strspn(tail, "/");
        source = try_path(lookup, text_format(lookup->arena, "%s%s", folder, tail).data);
    }
    return source;
}

static const SourceText *try_everywhere(Lookup *lookup, const char *recorded)
{
    const SourceSearch *search = lookup->search;
    const SourceText *source = nullptr;
    /* A module built on Windows records backslashes. */
    char *portable = COPY_ARRAY(lookup->arena, recorded, strlen(recorded) + 1);
    for (char *slash = portable; (slash = strchr(slash, '\\'));)
        *slash = '/';
    for (size_t i = 0; i < search->folders.count && !source; i++) {
        const char *folder = search->folders.items[i];
        const char *end = text_base_name(text_of(folder)).length ? "/" : "";
        source = try_folder(lookup, text_format(lookup->arena, "%s%s", folder, end).data, portable);
    }
    if (source || (source = try_path(lookup, recorded)))
        return source;
    const Text module = text_of(search->module_path);
    const Text beside = text_copy(lookup->arena, (Text){module.data, module.length - text_base_name(module).length});
    return try_folder(lookup, beside.data, portable);
}

Text source_recorded_path(Arena *arena, SourceFile file)
{
    const bool is_relative = file.directory.length && file.name.data[0] != '/';
    return text_format(arena, "%s%s%s", is_relative ? file.directory.data : "",
                       is_relative && text_base_name(file.directory).length ? "/" : "", file.name.data);
}

const SourceText *source_text_load(Arena *arena, const SourceSearch *search, SourceFile file, uint32_t last_line)
{
    Lookup lookup = {.arena = arena, .search = search, .last_line = last_line, .content_hash = file.content_hash};
    const Text recorded = source_recorded_path(arena, file);
    const SourceText *source = recorded.length < LONGEST_PATH ? try_everywhere(&lookup, recorded.data) : nullptr;
    if (source)
        return source;
    if (lookup.changed && file.content_hash)
        notes_add(search->notes,
                  "%s: this file has changed since it was compiled, so its lines may not be the profile's; build and "
                  "run again, or name the old file's folder with --source-dir",
                  lookup.changed->path);
    else if (search->is_incidental)
        return nullptr;
    else if (lookup.changed)
        notes_add(search->notes,
                  "%s: the module mentions line %u, past its end, so it may not be the file that was compiled; name "
                  "the right folder with --source-dir",
                  lookup.changed->path, (unsigned)last_line);
    else
        notes_add(search->notes, "%.*s: %s; name its folder with --source-dir", TEXT_ARGS(recorded),
                  lookup.objection ? lookup.objection : "the source is not there or beside the module");
    return lookup.changed;
}

const SourceText **source_texts_load(Arena *arena, const SourceSearch *search, const LineTable *table)
{
    const size_t count = table->files.count;
    const uint32_t *last_lines = line_table_last_lines(arena, table);
    const SourceText **texts = NEW_ARRAY(arena, const SourceText *, count);
    for (size_t file = 0; file < count; file++)
        if (last_lines[file] && !text_is(table->files.items[file].name, "?"))
            texts[file] = source_text_load(arena, search, table->files.items[file], last_lines[file]);
    return texts;
}
