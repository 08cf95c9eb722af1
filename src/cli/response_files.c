#include "cli/response_files.h"

#include "base/lines.h"

#include <ctype.h>
#include <unistd.h>

/* The limits end a file that names itself. */
enum { MOST_FILES = 1000, MOST_BYTES = 256 << 20 };

typedef struct {
    Arena *arena;
    Arguments expanded;
    InputList *read;
    size_t file_count, byte_count;
    Error *error;
} Expansion;

/* As in GCC and LLVM: white space parts words, either quote joins them, and a backslash shields any character. */
static char *take_word(Arena *arena, Text *rest, Writer *word)
{
    word->length = 0;
    size_t i = 0;
    for (char quote = 0; i < rest->length && (quote || !isspace((unsigned char)rest->data[i])); i++) {
        const char character = rest->data[i];
        if (character == '\\' && i + 1 < rest->length)
            put_char(word, rest->data[++i]);
        else if (character == quote)
            quote = 0;
        else if (!quote && (character == '"' || character == '\''))
            quote = character;
        else
            put_char(word, character);
    }
    *rest = text_trim((Text){rest->data + i, rest->length - i});
    put_char(word, '\0');
    return COPY_ARRAY(arena, word->data, word->length);
}

static bool read_file(Expansion *expansion, const char *path, Text *contents)
{
    Input *input = input_open(expansion->arena, path, expansion->error);
    Bytes bytes;
    if (!input || !input_read_whole(input, MOST_BYTES, &bytes, expansion->error))
        return false;
    VEC_PUSH(expansion->arena, *expansion->read) = input;
    expansion->byte_count += bytes.size;
    if (++expansion->file_count > MOST_FILES || expansion->byte_count > MOST_BYTES)
        return FAIL(expansion->error, STATUS_UNSUPPORTED,
                    "%s: past the limit of %d files of arguments, or %d MiB in all; does one name itself?", path,
                    MOST_FILES, MOST_BYTES >> 20);
    if (memchr(bytes.data, 0, bytes.size))
        return FAIL(expansion->error, STATUS_UNSUPPORTED, "%s: this is binary or UTF-16; @FILE takes UTF-8 text", path);
    *contents = text_trim(text_without_byte_order_mark((Text){(const char *)bytes.data, bytes.size}));
    return true;
}

static bool add_argument(Expansion *expansion, char *argument)
{
    if (*argument != '@' || !access(argument, F_OK) || access(argument + 1, F_OK)) {
        VEC_PUSH(expansion->arena, expansion->expanded) = argument;
        return true;
    }
    Text rest;
    if (!read_file(expansion, argument + 1, &rest))
        return false;
    for (Writer word = writer_to_memory(expansion->arena); rest.length;)
        if (!add_argument(expansion, take_word(expansion->arena, &rest, &word)))
            return false;
    return true;
}

bool response_files_expand(Arena *arena, Arguments *arguments, InputList *read, Error *error)
{
    Expansion expansion = {.arena = arena, .read = read, .error = error};
    for (size_t i = 0; i < arguments->count; i++)
        if (!add_argument(&expansion, arguments->items[i]))
            return false;
    *arguments = expansion.expanded;
    return true;
}
