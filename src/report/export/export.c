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

void export_note_unknown(const Export *job, size_t count, const char *format)
{
    if (count)
        notes_add(job->notes, "%s: %s cannot say \"unknown\", so the export lacks all or part of %zu count%s",
                  profile_name(job->listing.profile).data, format, count, plural(count));
}
