#include "cli/profraw_tools.h"

#include "base/folder.h"
#include "base/subprocess.h"
#include "cli/options.h"

#include <stdlib.h>
#include <unistd.h>

enum { MOST_OUTPUT = 4096, PATIENCE_IN_MS = 3000, PROBE_WORDS = 64 };

/* Returns the start of what the tool prints, which is empty if it cannot be run. */
static const char *ask(Arena *arena, const char *path, const char *verb, const char *operand, Bytes input)
{
    const char *const arguments[] = {path, verb, operand, nullptr};
    Writer answer = writer_to_memory(arena);
    subprocess_run(&(Subprocess){.arguments = arguments,
                                 .input = {(const char *)input.data, input.size},
                                 .milliseconds = PATIENCE_IN_MS,
                                 .most_output = MOST_OUTPUT,
                                 .keeps_errors = true},
                   &answer);
    put_char(&answer, '\0');
    return answer.data;
}

/* Reads the number after `label`, and returns what follows, or null. */
static const char *number_after(const char *text, const char *label, uint64_t *number)
{
    const char *rest = strstr(text, label);
    rest = rest ? rest + strlen(label) : nullptr;
    return rest && parse_number(&rest, number) ? rest : nullptr;
}

/* Apple's numbers are Xcode's, not LLVM's. But recent tools name the version they expect when they see another. */
static ProfrawTool identify(Arena *arena, const char *path, const char *banner)
{
    ProfrawTool tool = {.path = path};
    uint64_t major, minor = 0, expected;
    const char *rest = strstr(banner, "Apple") ? nullptr : number_after(banner, "LLVM version ", &major);
    if (rest && number_after(rest, ".", &minor))
        tool.release = llvm_release(major, minor);
    if (tool.release)
        return (ProfrawTool){.path = path, .release = tool.release, .raw = tool.release->raw};
    const uint64_t header[PROBE_WORDS] = {RAW_MAGIC_64};
    if (number_after(ask(arena, path, "show", "-", (Bytes){(const uint8_t *)header, sizeof header}),
                     "expected version = ", &expected))
        tool.raw = (unsigned)expected;
    return tool;
}

static bool is_tool_name(Text name)
{
    return text_is(name, "llvm-profdata") || text_starts_with(name, "llvm-profdata-");
}

static void search_folder(Arena *arena, const char *folder, ProfrawTools *tools, Map *seen)
{
    FolderEntries entries;
    Error ignored;
    if (!folder_list(arena, folder, &entries, &ignored))
        return;
    for (size_t i = 0; i < entries.count; i++) {
        const char *path = entries.items[i].path.data;
        if (!is_tool_name(text_base_name(entries.items[i].path)))
            continue;
        struct stat file;
        const uint32_t next = (uint32_t)seen->count;
        if (access(path, X_OK) || stat(path, &file) || !S_ISREG(file.st_mode) ||
            map_get_or_put(arena, seen, (uint64_t)file.st_dev << 40 ^ file.st_ino, next) != next)
            continue;
        /* Before LLVM 17, only a verb answers --version. A link to pathprof answers under its own name. */
        const char *banner = ask(arena, path, "merge", "--version", (Bytes){(const uint8_t *)"", 0});
        if (!text_starts_with(text_of(banner), PACKAGE_NAME))
            VEC_PUSH(arena, *tools) = identify(arena, path, banner);
    }
}

ProfrawTools profraw_find_tools(Arena *arena)
{
    ProfrawTools tools = {};
    Map seen = {};
    const char *folders = getenv("PATH");
    for (Text rest = text_of(folders ? folders : ""); rest.length;) {
        const Text folder = text_take_part(&rest, ':');
        /* A relative entry would run whatever lies beside the profile. */
        if (text_starts_with(folder, "/"))
            search_folder(arena, text_copy(arena, folder).data, &tools, &seen);
    }
    return tools;
}
