#include "suite/suite_files.h"

#include "base/arithmetic.h"
#include "base/folder.h"
#include "base/outfile.h"
#include "packet/reader.h"

#include <errno.h>
#include <stdlib.h>

typedef struct {
    SuiteFile file;
    bool is_root, is_folder, is_wanted;
    SuiteFileList children;
} Entry;

/* The walk goes level by level, so that threads share it and the outcome does not depend on them. */
typedef struct {
    const SuiteSearch *search;
    VEC(Entry) level;
} Walk;

static bool name_has(Text path, const char *part)
{
    return strstr(text_base_name(path).data, part) != nullptr;
}

static uint64_t identity_of(dev_t device, ino_t inode)
{
    return scramble(device) ^ inode;
}

Text suite_folder_of(Text path)
{
    const size_t length = path.length - text_base_name(path).length;
    return (Text){.data = path.data, .length = length - (length > 0)};
}

bool suite_file_is_profraw(const SuiteFile *file)
{
    const bool is_named = name_has(file->path, ".profraw") || name_has(file->path, ".profdata");
    return file->type == FILE_PROFRAW || (is_named && (file->type == FILE_EMPTY || file->type == FILE_UNKNOWN));
}

/* Benchmarks come with data files, some of which start like a packet. A damaged profile is known by its name. */
static bool is_profile(const SuiteSearch *search, const SuiteFile *file, Input *input)
{
    const bool is_named = name_has(file->path, "llvmprof") || suite_file_is_profraw(file) || search->profiles;
    if (file->type == FILE_PACKETS)
        return is_named || name_has(file->path, ".out") || packet_starts_run(input_peek(input, 1));
    return file->type == FILE_PROFRAW || (is_named && (file->type == FILE_EMPTY || file->type == FILE_UNKNOWN));
}

static void examine_file(const SuiteSearch *search, Entry *entry, Worker *worker)
{
    SuiteFile *file = &entry->file;
    const bool may_be_module = filter_keeps(search->modules, &file->path, 1),
               may_be_profile = filter_keeps(search->profiles, &file->path, 1);
    if (!may_be_module && !may_be_profile)
        return;
    Error error;
    Input *input = input_open(worker->scratch, file->path.data, &error);
    file->type = input ? file_type_of(input) : FILE_UNKNOWN;
    file->failure = input ? nullptr : text_copy(worker->arena, text_of(error.message)).data;
    if (file->type == FILE_BITCODE || file_is_named_as_bitcode(file->path.data)) {
        file->type = FILE_BITCODE;
        entry->is_wanted = may_be_module;
    } else {
        entry->is_wanted = may_be_profile && (!input || is_profile(search, file, input));
    }
}

static void list_folder(Entry *entry, Worker *worker)
{
    const SuiteFile *folder = &entry->file;
    FolderEntries children;
    Error error;
    if (!folder_list(worker->arena, folder->path.data, &children, &error)) {
        entry->file.failure = text_copy(worker->arena, text_of(error.message)).data;
        entry->is_wanted = true;
        return;
    }
    for (size_t i = 0; i < children.count; i++) {
        const Text path = children.items[i].path, name = text_base_name(path);
        const Text relative =
            folder->relative.length ? text_format(worker->arena, "%s/%s", folder->relative.data, name.data) : name;
        VEC_PUSH(worker->arena, entry->children) =
            (SuiteFile){.path = path, .relative = relative, .type = FILE_UNKNOWN};
    }
}

static bool examine(void *context, size_t item, Worker *worker, Error *)
{
    const Walk *walk = context;
    Entry *entry = &walk->level.items[item];
    struct stat status;
    /* A dangling link that is named like an input should get its error, not be passed over. */
    if (stat(entry->file.path.data, &status))
        status = (struct stat){
            .st_mode = name_has(entry->file.path, "llvmprof") || name_has(entry->file.path, ".bc") ? S_IFREG : 0};
    entry->file.size = (uint64_t)status.st_size;
    entry->file.device = status.st_dev;
    entry->file.inode = status.st_ino;
    entry->is_folder = S_ISDIR(status.st_mode);
    if (S_ISREG(status.st_mode))
        examine_file(walk->search, entry, worker);
    else if (entry->is_folder && (entry->is_root || text_base_name(entry->file.path).data[0] != '.'))
        list_folder(entry, worker);
    return true;
}

static int compare_paths(const void *left, const void *right)
{
    return text_compare(((const SuiteFile *)left)->path, ((const SuiteFile *)right)->path);
}

static void sort_files(SuiteFileList *files)
{
    if (files->count)
        qsort(files->items, files->count, sizeof *files->items, compare_paths);
}

static bool add_roots(Arena *arena, Walk *walk, Error *error)
{
    const SuiteSearch *search = walk->search;
    TextSet labels = {};
    for (size_t i = 0; i < search->root_count; i++) {
        struct stat status;
        if (stat(search->roots[i], &status))
            return FAIL(error, STATUS_SYSTEM, "%s: cannot read: %s", search->roots[i], strerror(errno));
        Text path = text_of(search->roots[i]);
        while (path.length > 1 && path.data[path.length - 1] == '/')
            path.length--;
        path = text_copy(arena, path);
        Text label = text_base_name(path);
        while (!label.length || label.data[0] == '.' || text_set_find(&labels, label) != NONE)
            label = text_format(arena, "%zu-%s", i + 1, label.data);
        text_set_add(arena, &labels, label);
        const bool needs_label = search->root_count > 1 || !S_ISDIR(status.st_mode);
        VEC_PUSH(arena, walk->level) =
            (Entry){.file = {.path = path, .relative = needs_label ? label : (Text){}}, .is_root = true};
    }
    return true;
}

bool suite_files_find(Arena *arena, Pool *pool, const SuiteSearch *search, SuiteFiles *files, Error *error)
{
    Walk walk = {.search = search};
    Map seen_folders = {};
    *files = (SuiteFiles){};
    if (!add_roots(arena, &walk, error))
        return false;
    while (walk.level.count) {
        if (!pool_run(pool, walk.level.count, true, examine, &walk, error))
            return false;
        Walk next = {.search = search};
        for (Entry *entry = walk.level.items; entry < VEC_END(walk.level); entry++) {
            const uint64_t identity = identity_of(entry->file.device, entry->file.inode);
            if (entry->is_wanted) {
                VEC_PUSH(arena, *(entry->file.type == FILE_BITCODE ? &files->modules : &files->profiles)) = entry->file;
                map_get_or_put(arena, &files->identities, identity, 0);
            }
            const uint32_t visit = (uint32_t)seen_folders.count;
            if (!entry->is_folder || map_get_or_put(arena, &seen_folders, identity, visit) != visit)
                continue;
            for (size_t i = 0; i < entry->children.count; i++)
                VEC_PUSH(arena, next.level) = (Entry){.file = entry->children.items[i]};
        }
        walk = next;
    }
    sort_files(&files->modules);
    sort_files(&files->profiles);
    return true;
}

bool suite_files_protect(const SuiteFiles *files, const char *path, Error *error)
{
    struct stat status;
    if (!path || stat(path, &status) || map_get(&files->identities, identity_of(status.st_dev, status.st_ino)) == NONE)
        return true;
    return outfile_fail_as_input(path, error);
}
