#include "profraw/names.h"

#include "base/bytes.h"

#include <libdeflate.h>
#include <md5.h>

enum {
    SEPARATOR = 1,
    NAMES_PER_TASK = 256,
    WORTH_THREADS = 256 << 10,
    /* Real names shrink to a fiftieth or so. Past this, a small file would ask for much memory. */
    MOST_INFLATION = 256,
    INFLATION_ALLOWANCE = 1 << 20,
    /* Likewise: each name costs a table entry, and real ones take several bytes even when compressed. */
    MOST_NAMES_PER_BYTE = 4,
};

/* The names of one object file. */
typedef struct {
    size_t offset;
    Bytes stored;
    bool compressed, damaged;
    char *text;
    size_t length;
} Chunk;

typedef struct {
    Arena *scratch;
    VEC(Chunk) chunks;
    size_t length; /* of all chunks, inflated */
    VEC(ProfrawName) names;
} Section;

/* Instances of one template follow each other and start alike, so the state after each leading block is kept. That
 * saves about half of the hashing. */
static void compute_references(ProfrawName *names, size_t count)
{
    enum { BLOCK = MD5_BLOCK_LENGTH, MOST_BLOCKS = 32 };
    MD5_CTX states[MOST_BLOCKS + 1];
    MD5Init(&states[0]);
    for (size_t i = 0, known = 0; i < count; i++) {
        const uint8_t *text = (const uint8_t *)names[i].text.data;
        const size_t blocks = MIN(names[i].text.length / BLOCK, MOST_BLOCKS);
        size_t done = 0;
        while (done < MIN(known, blocks) && !memcmp(text + done * BLOCK, names[i - 1].text.data + done * BLOCK, BLOCK))
            done++;
        for (; done < blocks; done++) {
            states[done + 1] = states[done];
            MD5Update(&states[done + 1], text + done * BLOCK, BLOCK);
        }
        known = blocks;
        MD5_CTX state = states[blocks];
        uint8_t digest[MD5_DIGEST_LENGTH];
        MD5Update(&state, text + blocks * BLOCK, names[i].text.length - blocks * BLOCK);
        MD5Final(digest, &state);
        names[i].reference = load64(digest, false);
    }
}

static uint32_t enter(ProfrawNames *names, ProfrawName name, bool copy)
{
    const uint32_t index =
        map_get_or_put(names->arena, &names->by_reference, name.reference, (uint32_t)names->list.count);
    if (index == names->list.count) {
        if (copy)
            name.text = text_copy(names->arena, name.text);
        VEC_PUSH(names->arena, names->list) = name;
    }
    return index;
}

uint32_t profraw_names_add(ProfrawNames *names, Text text)
{
    ProfrawName name = {.text = text};
    compute_references(&name, 1);
    const uint32_t index = enter(names, name, true);
    return text_equal(names->list.items[index].text, text) ? index : NONE;
}

static uint64_t cursor_leb128(Cursor *cursor)
{
    uint64_t number = 0;
    const uint8_t *byte;
    for (unsigned shift = 0; shift < 64 && (byte = cursor_take(cursor, 1, 1)); shift += 7) {
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80)
            return number;
    }
    cursor->overrun = true;
    return 0;
}

static bool find_chunks(Section *section, Bytes bytes, size_t *fault, Error *error)
{
    const uint64_t limit = (uint64_t)bytes.size * MOST_INFLATION + INFLATION_ALLOWANCE;
    for (Cursor cursor = {.bytes = bytes}; cursor.offset < bytes.size;) {
        *fault = cursor.offset;
        const uint64_t length = cursor_leb128(&cursor);
        /* Linkers put zeros between the lists of different objects. */
        if (!length && !cursor.overrun)
            continue;
        const uint64_t compressed_size = cursor_leb128(&cursor), size = compressed_size ? compressed_size : length;
        const uint8_t *stored = cursor_take(&cursor, size, 1);
        if (!stored)
            return FAIL(error, STATUS_DAMAGED, "a list of names runs past the end of its section");
        if (length > MIN(limit, SIZE_MAX) - section->length)
            return FAIL(error, STATUS_UNSUPPORTED, "the names claim to inflate past the limit of %d times their size",
                        MOST_INFLATION);
        VEC_PUSH(section->scratch, section->chunks) = (Chunk){.offset = *fault,
                                                              .stored = {stored, (size_t)size},
                                                              .compressed = compressed_size != 0,
                                                              .length = (size_t)length};
        section->length += (size_t)length;
    }
    return true;
}

static bool inflate_chunk(void *context, size_t item, Worker *, Error *error)
{
    Chunk *chunk = &((Section *)context)->chunks.items[item];
    if (!chunk->compressed) {
        memcpy(chunk->text, chunk->stored.data, chunk->length);
        return true;
    }
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    if (!inflater)
        arena_exhausted();
    chunk->damaged = libdeflate_zlib_decompress(inflater, chunk->stored.data, chunk->stored.size, chunk->text,
                                                chunk->length, nullptr) != LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return !chunk->damaged || FAIL(error, STATUS_DAMAGED, "the compressed names do not inflate");
}

static bool inflate_chunks(Section *section, Arena *store, Pool *pool, size_t *fault, Error *error)
{
    char *text = NEW_RAW_ARRAY(store, char, section->length);
    for (size_t i = 0; i < section->chunks.count; i++) {
        section->chunks.items[i].text = text;
        text += section->chunks.items[i].length;
    }
    const bool done =
        pool_run(pool, section->chunks.count, section->length > WORTH_THREADS, inflate_chunk, section, error);
    for (size_t i = section->chunks.count; !done && i--;)
        if (section->chunks.items[i].damaged)
            *fault = section->chunks.items[i].offset;
    return done;
}

static bool split_chunks(Section *section, size_t stored_size, Error *error)
{
    for (size_t i = 0; i < section->chunks.count; i++) {
        const char *next = section->chunks.items[i].text, *end = next + section->chunks.items[i].length;
        while (next < end) {
            const char *separator = memchr(next, SEPARATOR, (size_t)(end - next));
            const Text name = {next, (size_t)((separator ? separator : end) - next)};
            if (name.length)
                VEC_PUSH(section->scratch, section->names) = (ProfrawName){.text = name};
            if (section->names.count / MOST_NAMES_PER_BYTE > stored_size)
                return FAIL(error, STATUS_UNSUPPORTED, "there are more names than the limit of %d for each stored byte",
                            MOST_NAMES_PER_BYTE);
            next = separator ? separator + 1 : end;
        }
    }
    return true;
}

static bool hash_names(void *context, size_t item, Worker *, Error *)
{
    const Section *section = context;
    const size_t first = item * NAMES_PER_TASK;
    compute_references(section->names.items + first, MIN(section->names.count - first, NAMES_PER_TASK));
    return true;
}

bool profraw_names_add_section(ProfrawNames *names, Bytes bytes, Arena *arena, IndexList *found, size_t *fault,
                               Error *error)
{
    /* Runs of one program have the same section. If another ever passed for it, its names would be missed, not mixed
     * up. */
    const uint64_t identity = (uint64_t)bytes.size << 32 | libdeflate_crc32(0, bytes.data, bytes.size);
    if (!bytes.size || (!found && map_get(&names->sections_seen, identity) != NONE))
        return true;
    /* The first section is kept as it is. Later ones mostly repeat it, so only their new names are copied. */
    const bool keep = !names->list.count;
    Section section = {.scratch = arena_new(names->arena)};
    Arena *store = arena_new(names->arena);
    const bool done = find_chunks(&section, bytes, fault, error) &&
                      inflate_chunks(&section, store, names->pool, fault, error) &&
                      split_chunks(&section, bytes.size, error) &&
                      pool_run(names->pool, (section.names.count + NAMES_PER_TASK - 1) / NAMES_PER_TASK,
                               section.length > WORTH_THREADS, hash_names, &section, error);
    for (size_t i = 0; done && i < section.names.count; i++) {
        const uint32_t index = enter(names, section.names.items[i], !keep);
        if (found)
            VEC_PUSH(arena, *found) = index;
    }
    if (done)
        map_get_or_put(names->arena, &names->sections_seen, identity, 0);
    arena_free(section.scratch);
    if (!done || !keep)
        arena_free(store);
    return done;
}
