#include "suite/nearness.h"

/* A key holds, from the top: how well the names match, how well the command's name does, the depth, and the size. */
enum { SIZE_BITS = 32, SCORE_LIMIT = 0xfff, DEPTH_LIMIT = 0xff };

static bool word_ends_at(Text text, size_t place)
{
    return place == text.length || !is_word_character(text.data[place]);
}

/* Twice the length of the longest run of whole words that starts the name and occurs in the label, plus one if that is
 * all of the name up to its first dot. */
static size_t match_words(Text name, Text label)
{
    const char *dot = memchr(name.data, '.', name.length);
    const size_t stem = dot ? (size_t)(dot - name.data) : name.length;
    size_t best = 0;
    for (size_t start = 0; start < label.length; start++) {
        if (label.data[start] != name.data[0] || (start && !word_ends_at(label, start - 1)))
            continue;
        for (size_t length = 1; length <= name.length && start + length <= label.length &&
                                name.data[length - 1] == label.data[start + length - 1];
             length++)
            if (word_ends_at(name, length) && word_ends_at(label, start + length))
                best = MAX(best, 2 * length + (length >= stem));
    }
    return MIN(best, SCORE_LIMIT);
}

/* Every part of the module's path below the shared folder may be its name. */
static uint64_t distance_key(const Nearness *nearness, const SuiteFile *module)
{
    const Text label = {nearness->profile.data + nearness->folder_length,
                        nearness->profile.length - nearness->folder_length};
    size_t by_name = 0, by_command = 0, depth = 0;
    for (Text rest = text_of(module->path.data + nearness->folder_length); rest.length; depth++) {
        const Text name = text_take_part(&rest, '/');
        const size_t named = match_words(name, label), commanded = match_words(name, nearness->program_name);
        by_name = MAX(by_name, named);
        by_command = MAX(by_command, commanded);
    }
    const uint64_t rank =
        (uint64_t)(SCORE_LIMIT - by_name) << 20 | (uint64_t)(SCORE_LIMIT - by_command) << 8 | MIN(depth, DEPTH_LIMIT);
    return rank << SIZE_BITS | MIN(module->size, UINT32_MAX);
}

/* The first module whose path, cut to the folder's length, is above the folder or, unless `is_end`, equal to it. */
static size_t find_bound(const Nearness *nearness, bool is_end)
{
    const Text folder = {nearness->profile.data, nearness->folder_length};
    size_t low = 0;
    for (size_t high = nearness->modules->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        const Text path = nearness->modules->items[middle].path;
        if (text_compare((Text){path.data, MIN(path.length, folder.length)}, folder) < is_end)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void widen(Nearness *nearness)
{
    const Text inner = {nearness->profile.data,
                        nearness->has_started ? nearness->folder_length - 1 : nearness->profile.length};
    nearness->folder_length = inner.length - text_base_name(inner).length;
    const size_t first = find_bound(nearness, false), end = find_bound(nearness, true);
    nearness->ring = NEW_RAW_ARRAY(nearness->arena, Keyed, end - first);
    nearness->ring_size = nearness->given = 0;
    for (size_t i = first; i < end; i++)
        if (i < nearness->first || i >= nearness->end)
            nearness->ring[nearness->ring_size++] =
                (Keyed){.key = distance_key(nearness, &nearness->modules->items[i]), .index = (uint32_t)i};
    nearness->first = first;
    nearness->end = end;
    nearness->has_started = true;
}

/* The nearest rank nearly always settles the matter, so each is picked out when it is asked for. */
size_t nearness_next(Nearness *nearness, const Keyed **rank)
{
    while (nearness->given == nearness->ring_size) {
        if (nearness->has_started && !nearness->folder_length)
            return 0;
        widen(nearness);
    }
    Keyed *rest = nearness->ring + nearness->given;
    const size_t left = nearness->ring_size - nearness->given;
    uint64_t nearest = UINT64_MAX;
    for (size_t i = 0; i < left; i++)
        nearest = MIN(nearest, rest[i].key >> SIZE_BITS);
    size_t count = 0;
    for (size_t i = 0; i < left; i++) {
        if (rest[i].key >> SIZE_BITS == nearest) {
            const Keyed module = rest[i];
            rest[i] = rest[count];
            rest[count++] = module;
        }
    }
    sort_keyed(nearness->arena, rest, count);
    nearness->given += count;
    *rank = rest;
    return count;
}

static Text drop_ending(Text name)
{
    for (size_t length = name.length; length--;)
        if (name.data[length] == '.')
            return (Text){.data = name.data, .length = length};
    return name;
}

static bool is_named(const Nearness *nearness, Text stem)
{
    return stem.length &&
           MAX(match_words(stem, nearness->profile), match_words(stem, nearness->program_name)) / 2 == stem.length;
}

StemMatch nearness_match_stem(const Nearness *nearness, const SuiteFile *module, bool is_instrumented)
{
    Text stem = text_base_name(module->path);
    if (text_ends_with(stem, ".gz"))
        stem = drop_ending(stem);
    stem = drop_ending(stem);
    if (is_named(nearness, stem))
        return STEM_EXACT;
    return is_instrumented && is_named(nearness, drop_ending(stem)) ? STEM_BUT_FOR_KIND : STEM_DIFFERS;
}

/* Empty if no word starts there. */
static Text word_at(Text text, size_t start)
{
    size_t end = start;
    while (!word_ends_at(text, end))
        end++;
    return (Text){.data = text.data + start, .length = end - start};
}

TextSet nearness_list_words(Arena *arena, const SuiteFileList *modules)
{
    TextSet words = {};
    for (const SuiteFile *module = modules->items; module < VEC_END(*modules); module++) {
        for (size_t start = 0; start < module->path.length; start++) {
            const Text word = word_at(module->path, start);
            text_set_add(arena, &words, word);
            start += word.length;
        }
    }
    return words;
}

void nearness_put_hint(Writer *out, const TextSet *words, Text name)
{
    for (size_t start = 0; start < name.length;) {
        const Text word = word_at(name, start);
        if (!word.length)
            put_char(out, name.data[start]);
        else
            put_text(out, text_set_find(words, word) == NONE ? text_of("?") : word);
        start += MAX(word.length, 1);
    }
}
