#include "profraw/decoder.h"

#include "profraw/versions.h"

#include <inttypes.h>

void decoder_error(Decoder *decoder, Status status, size_t offset, const char *format, ...)
{
    static const char *const remedies[] = {
        [PROFRAW_RAW] = "; run the program to its end again, with %p or %m in LLVM_PROFILE_FILE if runs overlap",
        [PROFRAW_INDEXED] = "; merge the raw profiles again",
        [PROFRAW_TEXT] = "; mend that line, or write the file again with merge -text",
    };
    va_list arguments;
    va_start(arguments, format);
    const Text cause = text_format_list(decoder->arena, format, arguments);
    va_end(arguments);
    error_set(decoder->error, status, "%s: offset %zu: %s%s", decoder->profile->file, offset, cause.data,
              status == STATUS_DAMAGED ? remedies[decoder->profile->format] : "");
}

uint64_t decoder_word(Decoder *decoder, Cursor *cursor, const char *what)
{
    const size_t offset = cursor->offset;
    const uint64_t word = cursor_u64(cursor);
    decoder_outline(decoder, (ProfrawPiece){.offset = offset,
                                            .size = cursor->offset - offset,
                                            .what = what,
                                            .number = word,
                                            .is_word = true,
                                            .record = NONE});
    return word;
}

Bytes decoder_section(Decoder *decoder, Cursor *cursor, uint64_t count, size_t size, const char *what)
{
    const size_t offset = cursor->offset;
    cursor_take(cursor, count, size);
    decoder_outline(decoder,
                    (ProfrawPiece){.offset = offset, .size = cursor->offset - offset, .what = what, .record = NONE});
    return (Bytes){cursor->bytes.data + offset, cursor->offset - offset};
}

bool decoder_version(Decoder *decoder, Cursor *cursor, unsigned newest, unsigned *version, unsigned *flags)
{
    const size_t offset = cursor->offset;
    const uint64_t word = decoder_word(decoder, cursor, "version and flags");
    *version = (uint32_t)word;
    *flags = (unsigned)(word >> PROFRAW_FLAG_SHIFT);
    if (cursor->overrun)
        return DAMAGED(decoder, offset, "the file is truncated in its header");
    if (!*version || *version > newest)
        return REFUSED(decoder, offset,
                       "%s version %u is not among the known versions 1 to %u; use a newer pathprof, or the "
                       "llvm-profdata of the compiler that wrote it",
                       decoder->profile->format == PROFRAW_RAW ? "raw" : "indexed", *version, newest);
    if (word != ((uint64_t)*flags << PROFRAW_FLAG_SHIFT | *version))
        return REFUSED(decoder, offset,
                       "the version word 0x%" PRIx64 " has unknown flags; use the llvm-profdata of the compiler that "
                       "wrote it",
                       word);
    if (*flags & PROFRAW_MEMORY_PROFILE)
        return REFUSED(decoder, offset, "this holds a memory profile (MemProf), which needs llvm-profdata");
    if (*flags & PROFRAW_DEBUG_INFO)
        return REFUSED(decoder, offset,
                       "this profile uses debug-info correlation, so its functions are described only in the program; "
                       "convert it with llvm-profdata merge --debug-info=PROGRAM");
    return true;
}

const uint64_t *decoder_counts(Decoder *decoder, Bytes words, bool big_endian)
{
    if (big_endian == HOST_IS_BIG_ENDIAN && (uintptr_t)words.data % alignof(uint64_t) == 0)
        return (const void *)words.data;
    uint64_t *counts = NEW_RAW_ARRAY(decoder->arena, uint64_t, words.size / sizeof *counts);
    for (size_t i = 0; i < words.size / sizeof *counts; i++)
        counts[i] = load64(words.data + i * sizeof *counts, big_endian);
    return counts;
}

bool decoder_names(Decoder *decoder, Bytes section, IndexList *found)
{
    size_t fault = 0;
    Error cause;
    if (profraw_names_add_section(decoder->names, section, decoder->arena, found, &fault, &cause))
        return true;
    decoder_error(decoder, cause.status, decoder_offset(decoder, section.data) + fault, "%s", cause.message);
    return false;
}

bool decoder_name(Decoder *decoder, Text name, uint32_t *index)
{
    const size_t offset = decoder_offset(decoder, (const uint8_t *)name.data);
    if (!name.length)
        return DAMAGED(decoder, offset, "a function has an empty name");
    *index = profraw_names_add(decoder->names, name);
    return *index != NONE ||
           REFUSED(decoder, offset, "'%.*s' has the same MD5 reference as another name; rename one", TEXT_ARGS(name));
}

bool decoder_build_ids(Decoder *decoder, Bytes section, bool big_endian)
{
    for (Cursor cursor = {.bytes = section, .big_endian = big_endian}; cursor.offset < section.size;) {
        const size_t offset = decoder_offset(decoder, section.data) + cursor.offset;
        const uint64_t size = cursor_u64(&cursor);
        const uint8_t *id = cursor_take(&cursor, size, 1);
        if (!id || !size)
            return DAMAGED(decoder, offset, "a build ID does not fit its section");
        VEC_PUSH(decoder->arena, decoder->profile->build_ids) = (Text){(const char *)id, (size_t)size};
        /* The first runtimes to write an ID did not pad it. */
        cursor_take(&cursor, profraw_padding(size), 1);
        if (cursor.overrun)
            break;
    }
    return true;
}

static bool read_value_kind(Decoder *decoder, Cursor *block, ProfrawRecord *record, uint32_t *least_kind)
{
    const size_t offset = block->offset;
    const uint32_t kind = cursor_u32(block), site_count = cursor_u32(block);
    const uint8_t *lengths = cursor_take(block, (uint64_t)site_count + profraw_padding(site_count), 1);
    if (!lengths || kind < *least_kind || kind >= VALUE_KINDS)
        return DAMAGED(decoder, offset, "a value profile is of no known kind, or does not fit its block");
    if (site_count > PROFRAW_MOST_SITES)
        return REFUSED(decoder, offset, "a function has more value sites than the limit of %d", PROFRAW_MOST_SITES);
    *least_kind = kind + 1;
    ProfrawExtras *extras = profraw_extras_for(decoder->arena, record);
    extras->site_counts[kind] = site_count;
    for (uint32_t site = 0; site < site_count && !block->overrun; site++) {
        for (unsigned i = 0; i < lengths[site]; i++) {
            const uint64_t value = cursor_u64(block), count = cursor_u64(block);
            VEC_PUSH(decoder->arena, extras->values) =
                (ProfrawValue){.value = value, .count = count, .site = (uint16_t)site, .kind = (ProfrawValueKind)kind};
        }
    }
    return !block->overrun || DAMAGED(decoder, offset, "the values of a function do not fit their block");
}

bool decoder_values(Decoder *decoder, Cursor *cursor, ProfrawRecord *record)
{
    const size_t offset = cursor->offset;
    Cursor block = *cursor;
    const uint32_t size = cursor_u32(&block), kind_count = cursor_u32(&block);
    if (block.overrun || !cursor_take(cursor, size, 1))
        return DAMAGED(decoder, offset, "the value profiles are truncated");
    if (size < block.offset - offset || profraw_padding(size))
        return DAMAGED(decoder, offset, "a block of value profiles has the impossible size %" PRIu32, size);
    block.bytes.size = cursor->offset;
    for (uint32_t i = 0, least_kind = 0; i < kind_count; i++)
        if (!read_value_kind(decoder, &block, record, &least_kind))
            return false;
    return true;
}
