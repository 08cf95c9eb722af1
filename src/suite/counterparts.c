#include "suite/counterparts.h"

#include "base/writer.h"
#include "suite/nearness.h"

#include <assert.h>

/* Where the path has the word, and not just as part of a longer one: "constraint" is no training input. */
static IndexList find_word(Arena *arena, Text path, const char *word)
{
    const size_t length = strlen(word);
    assert(length);
    IndexList places = {};
    for (const char *found = path.data; (found = strstr(found, word));) {
        const bool starts_within = found > path.data && is_word_character(found[-1]) && is_word_character(word[0]);
        const bool ends_within = is_word_character(found[length]) && is_word_character(word[length - 1]);
        const bool is_whole = !starts_within && !ends_within;
        if (is_whole)
            VEC_PUSH(arena, places) = (uint32_t)(found - path.data);
        found += is_whole ? length : 1;
    }
    return places;
}

static Text replace_word(Arena *arena, Text path, const uint32_t *places, size_t count,
                         const char *const words[SIDE_COUNT])
{
    Writer result = writer_to_memory(arena);
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        put_bytes(&result, path.data + done, places[i] - done);
        put_string(&result, words[SIDE_NEW]);
        done = places[i] + strlen(words[SIDE_OLD]);
    }
    put_bytes(&result, path.data + done, path.length - done);
    return writer_text(&result);
}

/* The first places may be in folders above the suite, so ever fewer of them are replaced; then each alone. */
static uint32_t find_new(Arena *scratch, const TextSet *paths, Text old, const char *const words[SIDE_COUNT])
{
    const IndexList places = find_word(scratch, old, words[SIDE_OLD]);
    uint32_t found = NONE;
    for (size_t first = 0; first < places.count && found == NONE; first++)
        found = text_set_find(paths, replace_word(scratch, old, places.items + first, places.count - first, words));
    for (size_t place = places.count; place-- && found == NONE;)
        found = text_set_find(paths, replace_word(scratch, old, places.items + place, 1, words));
    return found;
}

CounterpartsList counterparts_find(Arena *arena, const SuiteFileList *profiles, const char *const words[SIDE_COUNT])
{
    Arena *work = arena_new(arena), *scratch = arena_new(work);
    TextSet paths = {};
    VEC(const SuiteFile *) files = {};
    for (const SuiteFile *file = profiles->items; file < VEC_END(*profiles); file++)
        if (text_set_add(work, &paths, file->path) == files.count)
            VEC_PUSH(work, files) = file;
    uint32_t *news = NEW_RAW_ARRAY(work, uint32_t, files.count);
    bool *is_new = NEW_ARRAY(work, bool, files.count);
    for (size_t i = 0; i < files.count; i++) {
        news[i] = find_new(scratch, &paths, files.items[i]->path, words);
        if (news[i] != NONE)
            is_new[news[i]] = true;
        arena_reset(scratch);
    }
    CounterpartsList list = {};
    for (size_t i = 0; i < files.count; i++) {
        const SuiteFile *file = files.items[i];
        if (news[i] != NONE)
            VEC_PUSH(arena, list) = (Counterparts){.files = {[SIDE_OLD] = file, [SIDE_NEW] = files.items[news[i]]}};
        else if (!is_new[i] && find_word(scratch, file->path, words[SIDE_NEW]).count)
            VEC_PUSH(arena, list) = (Counterparts){.files[SIDE_NEW] = file};
        else if (!is_new[i] && find_word(scratch, file->path, words[SIDE_OLD]).count)
            VEC_PUSH(arena, list) = (Counterparts){.files[SIDE_OLD] = file};
        arena_reset(scratch);
    }
    arena_free(work);
    return list;
}
