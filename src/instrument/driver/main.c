/* pathprof-cc and pathprof-c++: clang, with the pass and the runtime. */
#include "base/subprocess.h"
#include "instrument/driver/command.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum { OLDEST_RELEASE = 14, VERSION_MILLISECONDS = 60000, LONGEST_VERSION = 4096 };

static const char mode_option[] = "--driver-mode=" RECORDER_MODE;

typedef struct {
    long number;
    const char *clang;
} Release;

/* Those that have a pass, the newest first. */
static const Release releases[] = {RECORDER_RELEASES};

static bool is_same_file(const char *path, const struct stat *file)
{
    struct stat status;
    return !stat(path, &status) && status.st_dev == file->st_dev && status.st_ino == file->st_ino;
}

static bool find_program(Arena *arena, const char *name, struct stat *file)
{
    if (strchr(name, '/'))
        return !stat(name, file);
    const char *folders = getenv("PATH");
    for (Text rest = text_of(folders ? folders : ""); rest.length;) {
        const Text folder = text_take_part(&rest, ':');
        const char *path =
            text_format(arena, "%.*s%s%s", (int)folder.length, folder.data, folder.length ? "/" : "", name).data;
        if (!access(path, X_OK))
            return !stat(path, file);
    }
    return false;
}

/* Asking takes as long as compiling a small file, so a clang that was configured is known by sight. 0 if it is none. */
static long release_of(Arena *arena, const char *clang, const struct stat *file)
{
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        if (is_same_file(releases[i].clang, file))
            return releases[i].number;
    static const char mark[] = "clang version ";
    Writer out = writer_to_memory(arena);
    subprocess_run(&(Subprocess){.arguments = (const char *const[]){clang, "--version", nullptr},
                                 .milliseconds = VERSION_MILLISECONDS,
                                 .most_output = LONGEST_VERSION},
                   &out);
    const char *version = strstr(text_copy(arena, writer_text(&out)).data, mark);
    return version ? strtol(version + strlen(mark), nullptr, 10) : 0;
}

static bool choose_release(Arena *arena, Release *chosen, Error *error)
{
    const char *clang = getenv("PATHPROF_CLANG");
    *chosen = releases[0];
    if (!clang || !*clang)
        return true;
    Writer known = writer_to_memory(arena);
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        put_format(&known, "%s%ld", i ? ", " : "", releases[i].number);
    const char *list = text_copy(arena, writer_text(&known)).data;

    struct stat file;
    if (!find_program(arena, clang, &file))
        return FAIL(error, STATUS_USAGE,
                    "PATHPROF_CLANG names %s, which is not installed; there are passes for clang %s", clang, list);
    *chosen = (Release){is_same_file("/proc/self/exe", &file) ? 0 : release_of(arena, clang, &file), clang};
    for (size_t i = 0; i < COUNT_OF(releases); i++)
        if (releases[i].number == chosen->number)
            return true;
    if (chosen->number < OLDEST_RELEASE)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "PATHPROF_CLANG names %s, which is not clang %d or later; there are passes for clang %s", clang,
                    OLDEST_RELEASE, list);
    return FAIL(error, STATUS_UNSUPPORTED,
                "there is no pass for %s, which is clang %ld; install llvm-%ld-dev, then configure and build pathprof "
                "again. There are passes for clang %s",
                clang, chosen->number, chosen->number, list);
}

/* Of the passes and the runtime: beside this program in a build tree, or else where they are installed. */
static const char *find_folder(Arena *arena)
{
    char self[PATH_MAX];
    const ssize_t length = readlink("/proc/self/exe", self, sizeof self);
    if (length <= 0)
        return RECORDER_FOLDER;
    const size_t name_length = text_base_name((Text){self, (size_t)length}).length;
    const char *beside = text_format(arena, "%.*srecorder", (int)((size_t)length - name_length), self).data;
    return access(text_format(arena, "%s/libpathprof-rt.a", beside).data, F_OK) ? RECORDER_FOLDER : beside;
}

static void add(Arena *arena, Words *words, const char *prefix, const char *const *items)
{
    for (; *items; items++) {
        if (prefix)
            VEC_PUSH(arena, *words) = prefix;
        VEC_PUSH(arena, *words) = *items;
    }
}

#define ADD(arena, words, prefix, ...) add(arena, words, prefix, (const char *const[]){__VA_ARGS__, nullptr})

/* An executable holds the runtime and lends it to its libraries. Those bring a shared one, for any other host. */
static void add_runtime(Arena *arena, Words *words, Link link, const char *folder)
{
    if (link == LINK_LIBRARY)
        ADD(arena, words, "-Xlinker", "--push-state", "-Bdynamic", "--no-as-needed",
            text_format(arena, "%s/libpathprof-rt.so", folder).data, "--pop-state", "-rpath", folder);
    if (link == LINK_EXECUTABLE || link == LINK_STATIC_EXECUTABLE)
        ADD(arena, words, "-Xlinker", "--build-id", "--whole-archive",
            text_format(arena, "%s/libpathprof-rt.a", folder).data, "--no-whole-archive");
    if (link == LINK_EXECUTABLE)
        ADD(arena, words, "-Xlinker", text_format(arena, "--dynamic-list=%s/exports.list", folder).data);
}

/* pathprof's arguments come first, so that the user's override them. */
static bool run_clang(void *arguments, Error *error)
{
    static Arena *arena;
    arena = arena_new(nullptr);
    if (!arena)
        arena_exhausted();
    Release release;
    Command command;
    if (!choose_release(arena, &release, error) || !command_read(arena, arguments, &command, error))
        return false;
    const char *folder = find_folder(arena);
    const char *pass = text_format(arena, "%s/pass-%ld.so", folder, release.number).data;

    Words words = {};
    ADD(arena, &words, nullptr, release.clang, mode_option, "--start-no-unused-arguments",
        text_format(arena, "-fpass-plugin=%s", pass).data, "-gline-tables-only", "-DPATHPROF_RECORDING", "-idirafter",
        text_format(arena, "%s/include", folder).data);
    /* Clang reads -mllvm before it loads pass plugins, but after it loads its own. */
    if (command.for_pass.count)
        ADD(arena, &words, "-Xclang", "-load", pass);
    for (size_t i = 0; i < command.for_pass.count; i++)
        ADD(arena, &words, "-Xclang", "-mllvm", command.for_pass.items[i]);
    add_runtime(arena, &words, command.link, folder);
    ADD(arena, &words, nullptr, "--end-no-unused-arguments");
    VEC_PUSH(arena, command.for_clang) = nullptr;
    add(arena, &words, nullptr, command.for_clang.items);
    VEC_PUSH(arena, words) = nullptr;
    /* NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): running the user's own choice of clang is the job */
    execvp(release.clang, (char *const *)words.items);
    return FAIL(error, STATUS_SYSTEM, "cannot run %s: %s; install clang-%ld, or set PATHPROF_CLANG", release.clang,
                strerror(errno), release.number);
}

int main(int count, char **arguments)
{
    Error error;
    arena_guard(run_clang, arguments + (count > 0), &error);
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, error.message);
    return EXIT_FAILURE;
}
