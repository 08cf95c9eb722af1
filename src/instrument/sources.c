#include "instrument/sources.h"

#include "base/input.h"

#include <limits.h>
#include <llvm-c/DebugInfo.h>
#include <stdlib.h>

enum { LARGEST_SOURCE = 1 << 30 };

/* The IR does not say which headers are the system's, so their paths have to. */
static bool is_system_path(const Sources *sources, Text name, Text path)
{
    static const char *const parts[] = {"/usr/include/", "/usr/local/include/", "/include/c++/",
                                        "/lib/gcc/",     "/lib/clang/",         "/lib64/clang/"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (strstr(path.data, parts[i]))
            return true;
    for (size_t i = 0; i < sources->system_folders.count; i++)
        if (text_starts_with(name, sources->system_folders.items[i]) ||
            text_starts_with(path, sources->system_folders.items[i]))
            return true;
    return false;
}

/* A header that units reach by different ways must have one name in the profile. */
static void straighten(Arena *arena, Source *source)
{
    char real[PATH_MAX];
    if (source->path.data[0] != '/' || !strstr(source->path.data, "./") || !realpath(source->path.data, real))
        return;
    source->name = source->path = text_copy(arena, text_of(real));
    const size_t length = source->directory.length;
    if (length && text_starts_with(source->path, source->directory.data) && real[length] == '/')
        source->name = (Text){source->path.data + length + 1, source->path.length - length - 1};
}

/* Valid until the next call. Null if the scope has no file. */
static Source *source_of(Sources *sources, LLVMMetadataRef scope)
{
    LLVMMetadataRef file = scope ? LLVMDIScopeGetFile(scope) : nullptr;
    if (!file)
        return nullptr;
    const uint32_t index =
        map_get_or_put(sources->arena, &sources->by_node, (uintptr_t)file, (uint32_t)sources->all.count);
    if (index == sources->all.count) {
        unsigned name_length, directory_length;
        const char *name = LLVMDIFileGetFilename(file, &name_length);
        const char *directory = LLVMDIFileGetDirectory(file, &directory_length);
        Source source = {.directory = text_copy(sources->arena, (Text){directory, directory_length}),
                         .name = text_copy(sources->arena, (Text){name, name_length})};
        source.path = source.name;
        if (directory_length && !text_starts_with(source.name, "/"))
            source.path = text_format(sources->arena, "%s/%s", source.directory.data, source.name.data);
        source.is_system = is_system_path(sources, source.name, source.path);
        straighten(sources->arena, &source);
        VEC_PUSH(sources->arena, sources->all) = source;
    }
    return &sources->all.items[index];
}

static uint32_t number_of(Sources *sources, Source *source)
{
    if (!source->number) {
        VEC_PUSH(sources->arena, sources->numbered) = (uint32_t)(source - sources->all.items);
        source->number = (uint32_t)sources->numbered.count;
    }
    return source->number;
}

Location sources_locate(Sources *sources, LLVMValueRef instruction)
{
    for (LLVMMetadataRef node = LLVMInstructionGetDebugLoc(instruction), caller; node; node = caller) {
        caller = LLVMDILocationGetInlinedAt(node);
        Source *source = source_of(sources, LLVMDILocationGetScope(node));
        if (caller && (!source || source->is_system))
            continue;
        if (!source || !LLVMDILocationGetLine(node))
            break;
        return (Location){number_of(sources, source), LLVMDILocationGetLine(node), LLVMDILocationGetColumn(node),
                          caller};
    }
    return (Location){};
}

Location sources_locate_function(Sources *sources, LLVMValueRef function)
{
    LLVMMetadataRef subprogram = LLVMGetSubprogram(function);
    Source *source = source_of(sources, subprogram);
    if (!source)
        return (Location){};
    return (Location){.file = number_of(sources, source), .line = LLVMDISubprogramGetLine(subprogram)};
}

Text sources_path_of(Sources *sources, LLVMValueRef function)
{
    const Source *source = source_of(sources, LLVMGetSubprogram(function));
    if (source)
        return source->path;
    Text name;
    name.data = LLVMGetSourceFileName(LLVMGetGlobalParent(function), &name.length);
    return name;
}

/* -ffile-prefix-map can make the whole path lead nowhere, while the name still serves. */
uint64_t source_content_hash(const Source *source, Arena *scratch)
{
    const char *const paths[] = {source->path.data, source->name.data};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct stat status;
        if (!strcmp(paths[i], "-") || stat(paths[i], &status) || !S_ISREG(status.st_mode))
            continue;
        Error error;
        Bytes bytes;
        Input *input = input_open(scratch, paths[i], &error);
        if (input && input_read_whole(input, LARGEST_SOURCE, &bytes, &error))
            return text_hash((Text){(const char *)bytes.data, bytes.size});
    }
    return 0;
}
