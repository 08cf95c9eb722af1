#include "report/export/export.h"

#include <limits.h>
#include <stdlib.h>

const Text *export_locate_files(const Export *job)
{
    const Program *program = job->listing.profile->program;
    Arena *arena = job->listing.profile->arena;
    const SourceText *const *found = source_texts_load(arena, job->sources, &program->lines);
    Text *paths = NEW_ARRAY(arena, Text, program->lines.files.count);
    for (uint32_t file = 0; file < program->lines.files.count; file++) {
        char absolute[PATH_MAX];
        paths[file] = found[file] && realpath(found[file]->path, absolute)
                          ? text_copy(arena, text_of(absolute))
                          : source_recorded_path(arena, *program_file(program, file));
    }
    return paths;
}

const Text *export_name_functions(Arena *arena, Program *program)
{
    Text *names = NEW_RAW_ARRAY(arena, Text, program->function_count);
    uint32_t *uses = NEW_ARRAY(arena, uint32_t, program->function_count);
    TextSet distinct = {};
    for (uint32_t function = 0; function < program->function_count; function++) {
        names[function] = program_name(program, function);
        uses[text_set_add(arena, &distinct, names[function])]++;
    }
    for (uint32_t function = 0; function < program->function_count; function++)
        if (uses[text_set_find(&distinct, names[function])] > 1)
            names[function] = text_format(arena, "%s #%u", names[function].data, function + 1);
    return names;
}

void export_put_mark(Writer *out, Count count)
{
    if (count_mark(count))
        put_format(out, " [%s]", export_mark_words(count));
}

Count export_cost_of(const Listing *listing, uint32_t function)
{
    const FunctionCounts *counts = &listing->counts->functions[function];
    return count_known_part(listing->counts->kind == KIND_FUNCTION ? counts->calls : counts->instructions);
}

void export_note_unknown(const Export *job, size_t count, const char *format)
{
    if (count)
        notes_add(job->notes, "%s: %s cannot say \"unknown\", so the export lacks all or part of %zu count%s",
                  profile_name(job->listing.profile).data, format, count, plural(count));
}
