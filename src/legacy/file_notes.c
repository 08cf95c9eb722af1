#include "legacy/file_notes.h"

#include "base/lines.h"

#include <inttypes.h>

static const char opening[] = " [notes: ", divisor_opening[] = " [counts divided by ";

void file_notes_put_divisor(Writer *out, uint64_t divisor)
{
    if (divisor > 1)
        put_format(out, "%s%" PRIu64 "]", divisor_opening, divisor);
}

static void put_ranges(Writer *out, const uint16_t *notes, size_t count, uint32_t note)
{
    const char *separator = " ";
    for (size_t first = 0; first < count; first++) {
        if (!(notes[first] & note))
            continue;
        size_t last = first;
        while (last + 1 < count && notes[last + 1] & note)
            last++;
        put_format(out, "%s%zu", separator, first);
        if (last > first)
            put_format(out, "-%zu", last);
        separator = ",";
        first = last;
    }
}

void file_notes_put(Writer *out, const uint16_t *notes, size_t count)
{
    uint32_t all = 0;
    for (size_t i = 0; notes && i < count; i++)
        all |= notes[i] & ~(uint32_t)NOTE_SCALED;
    const char *separator = opening;
    for (uint32_t rest = all; rest; rest &= rest - 1, separator = "; ") {
        put_string(out, separator);
        put_count_notes(out, rest & -rest);
        put_ranges(out, notes, count, rest & -rest);
    }
    put_string(out, all ? "]" : "");
}

/* Returns what comes before the first such character, and leaves what comes after it. */
static Text take_until(Text *rest, char end)
{
    const char *found = rest->length ? memchr(rest->data, end, rest->length) : nullptr;
    const Text taken = {.data = rest->data, .length = found ? (size_t)(found - rest->data) : rest->length};
    *rest = found ? (Text){.data = found + 1, .length = rest->length - taken.length - 1} : (Text){};
    return taken;
}

/* Ranges rise within a note, and each note comes once, which keeps spreading them linear. */
static bool parse_ranges(Arena *arena, Text list, FileNotes *notes)
{
    for (uint32_t previous = 0; list.length;) {
        Text ranges = text_trim(take_until(&list, ';'));
        const uint32_t note = count_note_named(take_until(&ranges, ' '));
        if (note <= previous || note >= NOTE_SCALED || note == NOTE_AMBIGUOUS)
            return false;
        previous = note;
        for (uint64_t least = 0; ranges.length;) {
            Text range = take_until(&ranges, ',');
            uint64_t first, last;
            if (!text_to_number(take_until(&range, '-'), 10, &first))
                return false;
            last = first;
            if ((range.length && !text_to_number(range, 10, &last)) || first < least || last < first ||
                last >= UINT32_MAX)
                return false;
            VEC_PUSH(arena, notes->ranges) = (NotedRange){.note = note, .first = (size_t)first, .last = (size_t)last};
            least = last + 1;
        }
    }
    return true;
}

/* If the text ends in a bracket that opens like this, takes that off and gives what it holds. */
static bool take_bracket(Text *text, const char *start, Text *contents)
{
    if (text->length < 2 || text->data[text->length - 1] != ']')
        return false;
    size_t place = text->length - 2;
    while (place && text->data[place + 1] != '[')
        place--;
    const Text bracket = {.data = text->data + place, .length = text->length - place};
    if (!text_starts_with(bracket, start))
        return false;
    *contents = (Text){.data = bracket.data + strlen(start), .length = bracket.length - strlen(start) - 1};
    text->length = place;
    return true;
}

FileNotes file_notes_take(Arena *arena, Text *command)
{
    FileNotes notes = {.divisor = 1};
    Text rest = *command, contents;
    if (take_bracket(&rest, opening, &contents) && parse_ranges(arena, contents, &notes))
        *command = rest;
    else
        notes.ranges.count = 0;
    /* A file that was scaled again has one divisor after another. They stay, to be shown with the command. */
    rest = *command;
    for (uint64_t divisor;
         take_bracket(&rest, divisor_opening, &contents) && text_to_number(contents, 10, &divisor) && divisor;)
        notes.divisor = saturating_multiply(notes.divisor, divisor);
    return notes;
}

void file_notes_spread(const FileNotes *notes, uint16_t *of_counts, size_t count)
{
    for (size_t i = 0; notes->divisor > 1 && i < count; i++)
        of_counts[i] |= NOTE_SCALED;
    for (const NotedRange *range = notes->ranges.items; range < VEC_END(notes->ranges); range++)
        for (size_t i = range->first; i <= range->last && i < count; i++)
            of_counts[i] |= (uint16_t)range->note;
}
