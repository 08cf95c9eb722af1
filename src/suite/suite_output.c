#include "suite/suite_output.h"

#include <errno.h>

/* Makes each folder that a slash of the path ends. */
static bool make_folders(char *path, Error *error)
{
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path, 0777) && errno != EEXIST && errno != EISDIR)
            return FAIL(error, STATUS_SYSTEM, "%s: cannot make the folder: %s", path, strerror(errno));
        *slash = '/';
    }
    return true;
}

OutFile *suite_open_output(Arena *arena, const Suite *suite, Text stem, const char *ending, Error *error)
{
    const Text path = text_format(arena, "%s/%s.%s", suite->out_dir, stem.data, ending);
    if (!make_folders(COPY_ARRAY(arena, path.data, path.length + 1), error) ||
        !suite_files_protect(&suite->files, path.data, error))
        return nullptr;
    return outfile_open(arena, path.data, nullptr, error);
}

bool suite_make_out_dir(Arena *arena, const Suite *suite, Error *error)
{
    const Text folder = text_format(arena, "%s/", suite->out_dir);
    return make_folders(COPY_ARRAY(arena, folder.data, folder.length + 1), error);
}
