#include "base/clean.h"

#include <utf8proc.h>

/* The length of the printable ASCII that the text starts with. */
static size_t plain_length(Text text)
{
    const uint64_t ones = 0x0101010101010101;
    size_t length = 0;
    for (uint64_t word; text.length - length >= sizeof word; length += sizeof word) {
        memcpy(&word, text.data + length, sizeof word);
        /* A top bit is set here if some byte is above 0x7f, below a space, or 0x7f. */
        if ((word | (word - ones * ' ') | (word + ones)) & ones * 0x80)
            break;
    }
    while (length < text.length && (uint8_t)(text.data[length] - ' ') < 0x7f - ' ')
        length++;
    return length;
}

static int32_t next_character(Text *rest)
{
    utf8proc_int32_t character;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)rest->data, (utf8proc_ssize_t)rest->length, &character);
    if (length < 1) {
        character = (uint8_t)*rest->data;
        length = 1;
    }
    rest->data += length;
    rest->length -= (size_t)length;
    return character;
}

/* Line and paragraph separators, the controls of direction, and the two characters that XML forbids. */
static bool is_layout_mark(int32_t character)
{
    return (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069) ||
           character == 0xfffe || character == 0xffff;
}

static bool is_invisible(int32_t character)
{
    const utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_ZS;
}

static void put_escaped(Writer *writer, Text text, bool exactly)
{
    enum { FIRST_AFTER_CONTROLS = 0xa0 };
    while (text.length) {
        const size_t plain = plain_length(text);
        put_bytes(writer, text.data, plain);
        text = (Text){text.data + plain, text.length - plain};
        if (!text.length)
            break;
        const size_t length_before = text.length;
        const int32_t character = next_character(&text);
        const bool is_lone_byte = length_before - text.length == 1;
        if (character < FIRST_AFTER_CONTROLS || (exactly && is_lone_byte)) {
            put_format(writer, "\\x%02x", (unsigned)character);
        } else if (is_layout_mark(character) || (exactly && is_invisible(character))) {
            put_format(writer, "\\u%04x", (unsigned)character);
        } else {
            uint8_t encoded[4];
            put_bytes(writer, encoded, (size_t)utf8proc_encode_char(character, encoded));
        }
    }
}

void put_clean(Writer *writer, Text text)
{
    put_escaped(writer, text, false);
}

void put_clean_exactly(Writer *writer, Text text)
{
    put_escaped(writer, text, true);
}

Text text_clean(Text text, Writer *scratch)
{
    if (plain_length(text) == text.length)
        return text;
    scratch->length = 0;
    put_clean(scratch, text);
    return writer_text(scratch);
}

size_t text_width(Text clean)
{
    size_t width = plain_length(clean);
    if (width == clean.length)
        return width;
    for (Text rest = {clean.data + width, clean.length - width}; rest.length;)
        width += (size_t)utf8proc_charwidth(next_character(&rest));
    return width;
}

Text text_cut_to_width(Text clean, size_t width)
{
    Text rest = clean;
    for (size_t used = 0; rest.length;) {
        const size_t before = clean.length - rest.length;
        used += (size_t)utf8proc_charwidth(next_character(&rest));
        if (used > width)
            return (Text){clean.data, before};
    }
    return clean;
}
