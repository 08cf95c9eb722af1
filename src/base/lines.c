#include "base/lines.h"

#include <errno.h>
#include <stdlib.h>

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

Text text_trim(Text text)
{
    while (text.length && is_blank(text.data[0]))
        text = (Text){text.data + 1, text.length - 1};
    while (text.length && is_blank(text.data[text.length - 1]))
        text.length--;
    return text;
}

Text text_without_byte_order_mark(Text contents)
{
    static const char mark[] = "\xef\xbb\xbf";
    if (!text_starts_with(contents, mark))
        return contents;
    return (Text){contents.data + strlen(mark), contents.length - strlen(mark)};
}

Text text_take_line(Text *rest)
{
    Text line = {rest->data, 0};
    while (line.length < rest->length && line.data[line.length] != '\n' && line.data[line.length] != '\r')
        line.length++;
    const Text ending = {line.data + line.length, rest->length - line.length};
    const size_t passed = text_starts_with(ending, "\r\n") ? 2 : ending.length != 0;
    *rest = (Text){ending.data + passed, ending.length - passed};
    return line;
}

Text lines_take(Lines *lines)
{
    const Text left = lines->line;
    while (lines->rest.length) {
        lines->line = text_trim(text_take_line(&lines->rest));
        lines->number++;
        if (lines->line.length && lines->line.data[0] != '#')
            return left;
    }
    lines->line = lines->rest;
    return left;
}

Lines lines_start(Bytes bytes)
{
    Lines lines = {.rest = text_without_byte_order_mark((Text){(const char *)bytes.data, bytes.size})};
    lines_take(&lines);
    return lines;
}

bool text_to_number(Text text, int base, uint64_t *number)
{
    char digits[32], *end;
    if (!text.length || text.length >= sizeof digits || text.data[0] < '0' || text.data[0] > '9')
        return false;
    memcpy(digits, text.data, text.length);
    digits[text.length] = '\0';
    errno = 0;
    *number = strtoull(digits, &end, base);
    return !errno && end == digits + text.length;
}
