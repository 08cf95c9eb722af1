#include "profraw/read.h"

#include "profraw/decoder.h"
#include "profraw/versions.h"

/* Comments may come before a text profile's first function, and Rust's names run to kilobytes. */
enum { BINARY_HEAD_SIZE = 16, TEXT_HEAD_SIZE = 64 * 1024 };

/* Every function takes several bytes, so this keeps indices within 32 bits. */
constexpr size_t LARGEST_FILE = INT32_MAX;

typedef struct {
    bool (*read)(Decoder *decoder);
    ProfrawFormat format;
    const char *refusal; /* where there is no reader */
} Kind;

static const char sample_refusal[] = "this is a sample profile (AutoFDO), not an instrumentation profile; use "
                                     "llvm-profdata with --sample";

static Kind kind_of_binary(Bytes head)
{
    const uint64_t magic = head.size >= sizeof magic ? load64(head.data, false) : 0, swapped = __builtin_bswap64(magic);
    const Text text = {(const char *)head.data, head.size};
    if (magic == RAW_MAGIC_64 || magic == RAW_MAGIC_32 || swapped == RAW_MAGIC_64 || swapped == RAW_MAGIC_32)
        return (Kind){.read = raw_read, .format = PROFRAW_RAW};
    if (magic == INDEXED_MAGIC)
        return (Kind){.read = indexed_read, .format = PROFRAW_INDEXED};
    if (text_starts_with(text, "\x81rforpm\xff"))
        return (Kind){.refusal = "this is a memory profile (MemProf), which only makes sense with its program; use "
                                 "llvm-profdata with --profiled-binary"};
    if (text_starts_with(text, "CTXP"))
        return (Kind){.refusal = "this is a contextual profile; use llvm-ctxprof-util"};
    /* "SPROF42" in LEB128, less the two bytes that vary with the encoding. */
    if (text.length > 2 && text_starts_with((Text){text.data + 2, text.length - 2}, "\xd0\xb1\xf4\xc9\x94\xa8\x53"))
        return (Kind){.refusal = sample_refusal};
    return (Kind){};
}

static Kind kind_of(Input *input)
{
    Bytes head = input_peek(input, BINARY_HEAD_SIZE);
    const Kind kind = kind_of_binary(head);
    /* A text profile may start with anything, even another format's magic. */
    if (kind.read || !head.size || memchr(head.data, 0, MIN(head.size, BINARY_HEAD_SIZE)))
        return kind;
    head = input_peek(input, TEXT_HEAD_SIZE);
    switch (text_profile_recognise((Bytes){head.data, MIN(head.size, TEXT_HEAD_SIZE)})) {
    case TEXT_IS_PROFILE:
        return (Kind){.read = text_profile_read, .format = PROFRAW_TEXT};
    case TEXT_IS_SAMPLE_PROFILE:
        return (Kind){.refusal = sample_refusal};
    default:
        return kind;
    }
}

bool profraw_recognises(Input *input)
{
    const Kind kind = kind_of(input);
    return kind.read || kind.refusal;
}

bool profraw_read(Arena *arena, ProfrawNames *names, Input *input, ProfrawProfile *profile, ProfrawOutline *outline,
                  Error *error)
{
    const Kind kind = kind_of(input);
    *profile = (ProfrawProfile){.file = input_name(input), .format = kind.format, .names = names};
    Decoder decoder = {.arena = arena, .names = names, .profile = profile, .outline = outline, .error = error};
    if (!kind.read)
        return REFUSED(&decoder, 0, "%s",
                       kind.refusal ? kind.refusal
                                    : "this is no raw, indexed or UTF-8 text profile; give the .profraw files that the "
                                      "program wrote");
    return input_read_whole(input, LARGEST_FILE, &decoder.bytes, error) && kind.read(&decoder);
}
