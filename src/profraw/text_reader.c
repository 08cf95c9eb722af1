/* Text profiles: flags, then for each function a name, a hash, counters, and maybe a bitmap and values. */
#include "base/lines.h"
#include "profraw/decoder.h"
#include "profraw/text_format.h"

#include <strings.h>

const TextFlag text_flags[] = {
    {":csir", PROFRAW_IR | PROFRAW_CONTEXT_SENSITIVE, 0, "# CSIR level Instrumentation Flag\n"},
    {":ir", PROFRAW_IR, 0, "# IR level Instrumentation Flag\n"},
    {":entry_first", PROFRAW_ENTRY_FIRST, 0, "# Always instrument the function entry block\n"},
    {":instrument_loop_entries", PROFRAW_LOOP_ENTRIES, 0, "# Always instrument the loop entry blocks\n"},
    {":single_byte_coverage", PROFRAW_BYTE_COVERAGE, 0, "# Instrument block coverage\n"},
    {":temporal_prof_traces", PROFRAW_TEMPORAL, 0, ""},
    {":not_entry_first", 0, PROFRAW_ENTRY_FIRST},
    {":fe"},
    {},
};

typedef struct {
    Decoder *decoder;
    Lines lines;
} Parser;

static const TextFlag *find_flag(Text line)
{
    for (const TextFlag *flag = text_flags; flag->word; flag++)
        if (line.length == strlen(flag->word) && !strncasecmp(line.data, flag->word, line.length))
            return flag;
    return nullptr;
}

/* Splits "NAME:COUNT". The name may have colons of its own. */
static bool split_count(Text line, Text *name, uint64_t *count)
{
    size_t start = line.length;
    while (start && line.data[start - 1] != ':')
        start--;
    *name = (Text){line.data, start ? start - 1 : 0};
    return start > 1 && text_to_number((Text){line.data + start, line.length - start}, 10, count);
}

/* "NAME:TOTAL:HEAD", then "LINE: COUNT". */
static bool starts_sample_profile(Lines lines)
{
    Text name = lines_take(&lines);
    uint64_t count;
    for (unsigned i = 0; i < 2; i++)
        if (!split_count(name, &name, &count))
            return false;
    return lines.line.length && memmem(lines.line.data, lines.line.length, ": ", 2) &&
           strchr("0123456789!", lines.line.data[0]);
}

TextProfileKind text_profile_recognise(Bytes head)
{
    Lines lines = lines_start(head);
    if (find_flag(lines.line))
        return TEXT_IS_PROFILE;
    if (starts_sample_profile(lines))
        return TEXT_IS_SAMPLE_PROFILE;
    /* A flag that is mistyped, or too new, deserves the reader's message. */
    if (text_starts_with(lines.line, ":"))
        lines_take(&lines);
    uint64_t number;
    const bool has_name = !text_to_number(lines_take(&lines), 10, &number);
    const bool has_hash = text_to_number(lines_take(&lines), 0, &number);
    return has_name && has_hash && text_to_number(lines.line, 10, &number) ? TEXT_IS_PROFILE : TEXT_IS_OTHER;
}

static size_t line_offset(const Parser *parser)
{
    return decoder_offset(parser->decoder, (const uint8_t *)parser->lines.line.data);
}

static bool unexpected(const Parser *parser, const char *wanted)
{
    if (!parser->lines.line.length)
        return DAMAGED(parser->decoder, line_offset(parser), "the file is truncated after line %zu, before %s",
                       parser->lines.number, wanted);
    return DAMAGED(parser->decoder, line_offset(parser), "line %zu should be %s, not '%.*s'", parser->lines.number,
                   wanted, TEXT_ARGS(parser->lines.line));
}

static bool take_number(Parser *parser, int base, uint64_t largest, const char *what, uint64_t *number)
{
    if (!text_to_number(parser->lines.line, base, number) || *number > largest)
        return unexpected(parser, what);
    lines_take(&parser->lines);
    return true;
}

static bool add_name(Parser *parser, Text name, uint32_t *index, uint64_t *reference)
{
    if (!decoder_name(parser->decoder, name, index))
        return false;
    *reference = parser->decoder->names->list.items[*index].reference;
    return true;
}

static bool read_trace(Parser *parser)
{
    Decoder *decoder = parser->decoder;
    ProfrawTrace trace = {};
    if (!take_number(parser, 0, UINT64_MAX, "the weight of a trace", &trace.weight))
        return false;
    if (!parser->lines.line.length)
        return unexpected(parser, "the functions of a trace");
    const Text line = lines_take(&parser->lines);
    for (size_t start = 0, end = 0; start < line.length; start = ++end) {
        while (end < line.length && line.data[end] != ',')
            end++;
        const Text name = text_trim((Text){line.data + start, end - start});
        uint32_t index;
        if (name.length && !add_name(parser, name, &index, &VEC_PUSH(decoder->arena, trace.references)))
            return false;
    }
    if (trace.references.count)
        VEC_PUSH(decoder->arena, decoder->profile->traces) = trace;
    return true;
}

static bool read_traces(Parser *parser)
{
    uint64_t count;
    bool done = take_number(parser, 0, UINT64_MAX, "the number of traces", &count) &&
                take_number(parser, 0, UINT64_MAX, "the number of traces seen", &parser->decoder->profile->traces_seen);
    while (done && count--)
        done = read_trace(parser);
    return done;
}

static bool read_flags(Parser *parser)
{
    ProfrawProfile *profile = parser->decoder->profile;
    while (text_starts_with(parser->lines.line, ":")) {
        const TextFlag *flag = find_flag(parser->lines.line);
        if (!flag)
            return unexpected(parser, "a known flag, such as :ir");
        decoder_outline(parser->decoder, (ProfrawPiece){.offset = line_offset(parser),
                                                        .size = strlen(flag->word),
                                                        .what = flag->word,
                                                        .record = NONE});
        profile->flags = (profile->flags | flag->sets) & ~flag->clears;
        lines_take(&parser->lines);
        if (flag->sets == PROFRAW_TEMPORAL && !read_traces(parser))
            return false;
    }
    return true;
}

static bool read_counters(Parser *parser, ProfrawRecord *record)
{
    uint64_t count;
    if (text_is(parser->lines.line, "0"))
        return unexpected(parser, "a number of counters above 0");
    if (!take_number(parser, 10, UINT32_MAX, "the number of counters", &count))
        return false;
    VEC(uint64_t) counts = {};
    do {
        if (!take_number(parser, 10, UINT64_MAX, "a count", &VEC_PUSH(parser->decoder->arena, counts)))
            return false;
    } while (counts.count < count);
    record->counts = counts.items;
    record->counter_count = (uint32_t)counts.count;
    return true;
}

/* Swift's names start with a dollar too, but not with a number after it. */
static bool read_bitmap(Parser *parser, ProfrawRecord *record)
{
    const Text line = parser->lines.line;
    uint64_t size, byte;
    if (!text_starts_with(line, "$") || !text_to_number(text_trim((Text){line.data + 1, line.length - 1}), 0, &size))
        return true;
    lines_take(&parser->lines);
    VEC(uint8_t) bitmap = {};
    while (bitmap.count < size) {
        if (!take_number(parser, 0, UINT8_MAX, "a byte of a bitmap", &byte))
            return false;
        VEC_PUSH(parser->decoder->arena, bitmap) = (uint8_t)byte;
    }
    profraw_extras_for(parser->decoder->arena, record)->bitmap = (Bytes){bitmap.items, bitmap.count};
    return true;
}

static bool read_value(Parser *parser, ProfrawValue *value)
{
    Decoder *decoder = parser->decoder;
    Text name;
    uint32_t index;
    if (!split_count(parser->lines.line, &name, &value->count) ||
        (value->kind == VALUE_MEMORY_SIZE && !text_to_number(name, 10, &value->value)))
        return unexpected(parser, "a value and its count, with a colon between");
    lines_take(&parser->lines);
    if (value->kind == VALUE_MEMORY_SIZE || text_is(name, TEXT_UNKNOWN_TARGET))
        return true;
    if (!add_name(parser, name, &index, &value->value))
        return false;
    if (value->kind == VALUE_VTABLE)
        VEC_PUSH(decoder->arena, decoder->profile->vtable_names) = index;
    return true;
}

static bool read_value_kind(Parser *parser, ProfrawExtras *extras, uint64_t *least_kind)
{
    uint64_t kind, site_count, length;
    if (!text_to_number(parser->lines.line, 10, &kind) || kind < *least_kind || kind >= VALUE_KINDS)
        return unexpected(parser, "a value kind from 0 to 2, in rising order");
    lines_take(&parser->lines);
    *least_kind = kind + 1;
    if (!take_number(parser, 10, PROFRAW_MOST_SITES, "a number of value sites below 65536", &site_count))
        return false;
    extras->site_counts[kind] = (uint32_t)site_count;
    for (uint32_t site = 0; site < site_count; site++) {
        if (!take_number(parser, 10, UINT32_MAX, "the number of values at a site", &length))
            return false;
        while (length--) {
            ProfrawValue value = {.site = (uint16_t)site, .kind = (ProfrawValueKind)kind};
            if (!read_value(parser, &value))
                return false;
            VEC_PUSH(parser->decoder->arena, extras->values) = value;
        }
    }
    return true;
}

static bool read_values(Parser *parser, ProfrawRecord *record)
{
    uint64_t count, least_kind = 0;
    if (!text_to_number(parser->lines.line, 10, &count))
        return true;
    if (!count || count > VALUE_KINDS)
        return unexpected(parser, "a function's name, or a number of value kinds from 1 to 3");
    lines_take(&parser->lines);
    while (count--)
        if (!read_value_kind(parser, profraw_extras_for(parser->decoder->arena, record), &least_kind))
            return false;
    return true;
}

bool text_profile_read(Decoder *decoder)
{
    Parser parser = {.decoder = decoder, .lines = lines_start(decoder->bytes)};
    decoder->profile->part_count = 1;
    if (!read_flags(&parser))
        return false;
    while (parser.lines.line.length) {
        const size_t offset = line_offset(&parser);
        ProfrawRecord *record = decoder_start_record(decoder);
        if (!decoder_name(decoder, lines_take(&parser.lines), &record->name) ||
            !take_number(&parser, 0, UINT64_MAX, "a function's hash", &record->hash) ||
            !read_counters(&parser, record) || !read_bitmap(&parser, record) || !read_values(&parser, record))
            return false;
        decoder_finish_record(decoder, offset, line_offset(&parser) - offset);
    }
    return true;
}
