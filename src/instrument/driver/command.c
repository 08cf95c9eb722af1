#include "instrument/driver/command.h"

#include "base/input.h"
#include "base/writer.h"

#include <ctype.h>

enum { DEEPEST_RESPONSE_FILE = 32, LARGEST_RESPONSE_FILE = 1 << 30 };

/* Lists of options, with a space on both sides of each. */
static const char stopping_before_link[] =
    " -c -S -E -M -MM -r -fsyntax-only --precompile --analyze -emit-ast --compile --assemble --preprocess "
    "--dependencies --user-dependencies --emit-static-lib -fmodule-header -extract-api ";
static const char taking_a_word[] =
    " -o -x -I -D -U -L -B -F -T -A -e -u -z -l -MF -MT -MQ -MJ -include -include-pch -imacros -isystem -isystem-after "
    "-cxx-isystem -idirafter -iquote -iprefix -iwithprefix -iwithprefixbefore -iwithsysroot -isysroot -ivfsoverlay "
    "-imultilib -Xlinker -Xclang -Xassembler -Xpreprocessor -Xanalyzer -mllvm -target -arch -rpath -resource-dir "
    "-serialize-diagnostics -working-directory -dumpdir --param --sysroot --config --output --language --include "
    "--serialize-diagnostics ";
static const char header_suffixes[] = " .h .H .hh .hpp .hxx ";

typedef struct {
    Arena *arena;
    Command *command;
    const char *option;   /* that awaits its word */
    const char *language; /* from -x, or null */
    const char *target;
    const char *omits_libc, *omits_start; /* the option that does */
    bool stops, has_link_input, is_shared, is_static, names_libc, names_start, has_legacy_passes, is_32_bit;
} Reading;

static bool is_among(const char *list, const char *word)
{
    const size_t length = strlen(word);
    for (const char *found = strstr(list, word); length && found; found = strstr(found + 1, word))
        if (found > list && found[-1] == ' ' && found[length] == ' ')
            return true;
    return false;
}

/* What follows the prefix, or null. */
static const char *after(const char *word, const char *prefix)
{
    return text_starts_with(text_of(word), prefix) ? word + strlen(prefix) : nullptr;
}

static void read_input(Reading *reading, const char *name)
{
    const char *suffix = strrchr(name, '.');
    const bool is_header = reading->language ? strstr(reading->language, "-header") != nullptr
                                             : suffix && is_among(header_suffixes, suffix);
    reading->has_link_input |= !is_header;
    reading->names_start |= strstr(name, "crt1.o") != nullptr;
    reading->names_libc |= text_starts_with(text_base_name(text_of(name)), "libc.");
}

static void read_value(Reading *reading, const char *option, const char *value)
{
    if (is_among(" -x --language ", option)) {
        reading->language = strcmp(value, "none") ? value : nullptr;
    } else if (is_among(" -target --target= ", option)) {
        reading->target = value;
    } else if (!strcmp(option, "-isystem") && *value) {
        const char *slash = value[strlen(value) - 1] == '/' ? "" : "/";
        VEC_PUSH(reading->arena, reading->command->for_pass) =
            text_format(reading->arena, "-pathprof-system-folder=%s%s", value, slash).data;
    } else if (is_among(" -l -Xlinker -Wl, ", option)) {
        reading->has_link_input = true;
        reading->names_libc |= is_among(" c -lc ", value);
        reading->stops |= is_among(" -r --relocatable ", value);
    }
}

static void read_option(Reading *reading, const char *word)
{
    static const char *const joined[] = {"-x", "--target=", "-isystem", "-l", "-Wl,"};
    if (is_among(taking_a_word, word)) {
        reading->option = word;
        return;
    }
    for (size_t i = 0; i < COUNT_OF(joined); i++)
        if (after(word, joined[i]))
            read_value(reading, joined[i], after(word, joined[i]));
    reading->stops |= is_among(stopping_before_link, word);
    reading->is_shared |= is_among(" -shared --shared ", word);
    reading->is_static |= is_among(" -static --static -static-pie ", word);
    if (is_among(" -nostdlib -nodefaultlibs -nolibc ", word))
        reading->omits_libc = word;
    if (is_among(" -nostdlib -nostartfiles ", word))
        reading->omits_start = word;
    if (is_among(" -m32 -mx32 -m64 ", word))
        reading->is_32_bit = strcmp(word, "-m64") != 0;
    reading->has_legacy_passes |= is_among(" -flegacy-pass-manager -fno-experimental-new-pass-manager ", word);
}

/* Splits as clang does on Unix: at white space, with quotes and backslashes. */
static Words split_response(Arena *arena, Bytes bytes)
{
    Words words = {};
    Writer word = writer_to_memory(arena);
    uint8_t quote = 0;
    for (size_t i = 0; i <= bytes.size; i++) {
        if (i == bytes.size || (!quote && isspace(bytes.data[i]))) {
            if (word.length)
                VEC_PUSH(arena, words) = text_copy(arena, writer_text(&word)).data;
            word.length = 0;
        } else if (bytes.data[i] == '\\' && i + 1 < bytes.size) {
            put_char(&word, (char)bytes.data[++i]);
        } else if (quote ? bytes.data[i] == quote : bytes.data[i] == '"' || bytes.data[i] == '\'') {
            quote = quote ? 0 : bytes.data[i];
        } else {
            put_char(&word, (char)bytes.data[i]);
        }
    }
    return words;
}

static bool read_word(Reading *reading, const char *word, unsigned depth);

/* Clang is given the file itself, since its words may not fit a command line, unless they include pathprof's own or
 * came from a pipe. */
static bool read_response(Reading *reading, const char *word, unsigned depth)
{
    Error ignored;
    Bytes bytes;
    Input *input = depth < DEEPEST_RESPONSE_FILE ? input_open(reading->arena, word + 1, &ignored) : nullptr;
    Words *for_clang = &reading->command->for_clang;
    const size_t start = for_clang->count;
    bool is_intact = !input || input_stored_size(input);
    if (input && input_read_whole(input, LARGEST_RESPONSE_FILE, &bytes, &ignored)) {
        static const char byte_order_mark[] = "\xef\xbb\xbf";
        if (text_starts_with((Text){(const char *)bytes.data, bytes.size}, byte_order_mark))
            bytes = (Bytes){bytes.data + strlen(byte_order_mark), bytes.size - strlen(byte_order_mark)};
        const Words words = split_response(reading->arena, bytes);
        for (size_t i = 0; i < words.count; i++)
            is_intact &= read_word(reading, words.items[i], depth + 1);
    }
    if (is_intact) {
        for_clang->count = start;
        VEC_PUSH(reading->arena, *for_clang) = word;
    }
    return is_intact;
}

/* Returns whether clang gets the word as it is. */
static bool read_word(Reading *reading, const char *word, unsigned depth)
{
    if (word[0] == '@' && strcmp(word, "@-") != 0)
        return read_response(reading, word, depth);
    const char *option = reading->option;
    reading->option = nullptr;
    if (option) {
        read_value(reading, option, word);
    } else if (after(word, "--pathprof-exclude=") || after(word, "--pathprof-exclude-file=")) {
        VEC_PUSH(reading->arena, reading->command->for_pass) = word + 1;
        return false;
    } else if (word[0] == '-' && word[1]) {
        read_option(reading, word);
    } else {
        read_input(reading, word);
    }
    VEC_PUSH(reading->arena, reading->command->for_clang) = word;
    return true;
}

static bool check_link(const Reading *reading, Error *error)
{
    const char *target = reading->target;
    if ((reading->is_32_bit && strstr(RECORDER_CPU, "64")) ||
        (target && !(after(target, RECORDER_CPU) && strstr(target, "linux"))))
        return FAIL(error, STATUS_UNSUPPORTED,
                    "the runtime is built for " RECORDER_CPU " Linux only; build for that target, or use clang itself");
    if (reading->omits_start && !reading->is_shared && !reading->names_start)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "recording needs libc's start-up code, which %s leaves out; drop it, or build this program with "
                    "clang itself",
                    reading->omits_start);
    if (reading->omits_libc && !reading->is_shared && !reading->names_libc)
        return FAIL(error, STATUS_UNSUPPORTED, "recording needs libc, which %s leaves out; add -lc",
                    reading->omits_libc);
    return true;
}

bool command_read(Arena *arena, char *const *arguments, Command *command, Error *error)
{
    *command = (Command){.link = LINK_NOTHING};
    Reading reading = {.arena = arena, .command = command};
    for (; *arguments; arguments++)
        read_word(&reading, *arguments, 0);
    if (reading.has_legacy_passes)
        return FAIL(error, STATUS_UNSUPPORTED,
                    "the legacy pass manager cannot load the pass; drop the option that chooses it");
    if (reading.stops || !reading.has_link_input)
        return true;
    if (reading.is_shared)
        command->link = LINK_LIBRARY;
    else
        command->link = reading.is_static ? LINK_STATIC_EXECUTABLE : LINK_EXECUTABLE;
    return check_link(&reading, error);
}
