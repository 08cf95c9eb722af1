#include "files/file_type.h"

#include "base/bytes.h"
#include "base/vec.h"
#include "packet/reader.h"
#include "profraw/read.h"

enum { HEAD_SIZE = 1024 };

#define MAGIC(literal, type) {{literal, sizeof(literal) - 1}, type}

static const struct {
    Text bytes;
    FileType type;
} magics[] = {
    MAGIC("BC\xc0\xde", FILE_BITCODE),
    MAGIC("\xde\xc0\x17\x0b", FILE_BITCODE),
    MAGIC("\177ELF", FILE_MACHINE_CODE),
    MAGIC("\xcf\xfa\xed\xfe", FILE_MACHINE_CODE),
    MAGIC("\xce\xfa\xed\xfe", FILE_MACHINE_CODE),
    MAGIC("\xfe\xed\xfa", FILE_MACHINE_CODE),
    MAGIC("\xca\xfe\xba\xbe", FILE_MACHINE_CODE),
    MAGIC("MZ", FILE_MACHINE_CODE),
    MAGIC("adcg", FILE_GCOV),
    MAGIC("gcda", FILE_GCOV),
    MAGIC("oncg", FILE_GCOV),
    MAGIC("gcno", FILE_GCOV),
    MAGIC("BZh", FILE_OTHER_COMPRESSION),
    MAGIC("\3757zXZ", FILE_OTHER_COMPRESSION),
    MAGIC("\x28\xb5\x2f\xfd", FILE_OTHER_COMPRESSION),
    MAGIC("PK\3\4", FILE_ARCHIVE),
    MAGIC("!<arch>\n", FILE_ARCHIVE),
};

static const char *const explanations[] = {
    [FILE_EMPTY] = "offset 0: the file is empty, with 0 whole runs; a profile is written only when the program returns "
                   "from main or calls exit, so run it again to its end",
    [FILE_TEXT_IR] = "this is LLVM IR as text, not bitcode; assemble it with the llvm-as of the same LLVM release",
    [FILE_MACHINE_CODE] =
        "this is an executable or object file; give the bitcode (.bc) that it was built from, and the "
        "profile that running it writes",
    [FILE_GCOV] = "this is gcov data (.gcda or .gcno), not an LLVM profile; read it with gcov or llvm-cov gcov",
    [FILE_OTHER_COMPRESSION] =
        "this is compressed with bzip2, xz or zstd; decompress it, or pipe it in as '-' (only gzip "
        "is read directly)",
    [FILE_ARCHIVE] = "this is an archive; unpack it and give the bitcode and the profile",
    [FILE_OTHER_TEXT] = "this is text, but neither bitcode nor a profile; give the program's .bc file and its "
                        "llvmprof.out",
    [FILE_UNKNOWN] =
        "offset 0: this is neither bitcode nor a profile; give the program's .bc file and its llvmprof.out",
};

static bool is_text(Bytes head)
{
    for (size_t i = 0; i < head.size; i++)
        if (head.data[i] < '\t')
            return false;
    return true;
}

static bool has_line_starting(Text text, const char *start)
{
    for (size_t i = 0; i < text.length; i++)
        if ((!i || text.data[i - 1] == '\n') && text_starts_with((Text){text.data + i, text.length - i}, start))
            return true;
    return false;
}

static FileType type_of_text(Text head)
{
    static const char *const ir_lines[] = {"; ModuleID", "target datalayout", "target triple", "define ", "declare "};
    for (size_t i = 0; i < COUNT_OF(ir_lines); i++)
        if (has_line_starting(head, ir_lines[i]))
            return FILE_TEXT_IR;
    return FILE_OTHER_TEXT;
}

/* Any small first word counts, so that the packet reader can name an unknown or unfinished packet. */
static bool starts_with_packet(Bytes head)
{
    uint8_t word[4] = {};
    memcpy(word, head.data, MIN(head.size, sizeof word));
    return !is_text(head) && (load32(word, false) <= UINT8_MAX || load32(word, true) <= UINT8_MAX);
}

FileType file_type_of(Input *input)
{
    if (profraw_recognises(input))
        return FILE_PROFRAW;
    Bytes head = input_peek(input, HEAD_SIZE);
    if (!head.size)
        return FILE_EMPTY;
    head.size = MIN(head.size, HEAD_SIZE);
    const Text text = {(const char *)head.data, head.size};
    for (size_t i = 0; i < COUNT_OF(magics); i++)
        if (head.size >= magics[i].bytes.length && !memcmp(head.data, magics[i].bytes.data, magics[i].bytes.length))
            return magics[i].type;
    if (starts_with_packet(head) || (head.data[0] == PACKET_ARGUMENTS && packet_ends_with_recording(input)))
        return FILE_PACKETS;
    return is_text(head) ? type_of_text(text) : FILE_UNKNOWN;
}

bool file_is_named_as_bitcode(const char *path)
{
    return text_ends_with(text_of(path), ".bc") || text_ends_with(text_of(path), ".bc.gz");
}

bool file_type_require_usable(const Input *input, FileType type, Error *error)
{
    if (!explanations[type])
        return true;
    if (type == FILE_EMPTY && file_is_named_as_bitcode(input_name(input)))
        return FAIL(error, STATUS_DAMAGED,
                    "%s: offset 0: the file is empty, so it holds no bitcode; the compiler or opt that should have "
                    "written it probably failed",
                    input_name(input));
    return FAIL(error, type == FILE_EMPTY ? STATUS_DAMAGED : STATUS_UNSUPPORTED, "%s: %s", input_name(input),
                explanations[type]);
}
