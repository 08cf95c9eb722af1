#include "bitcode/metadata.h"

enum {
    CODE_STRING = 1,
    CODE_OLD_NODE,
    CODE_OLD_LOCAL_NODE,
    CODE_NAME,
    CODE_OLD_LIST, /* up to 2.7, where a named list takes an ID too */
    CODE_KIND,
    CODE_NODE = 8,
    CODE_LOCAL_NODE,
    CODE_LIST,
};

/* 2.6 has no local nodes, so its codes for a name and its list are one lower. The name, read as a local node that
 * nothing refers to, takes the ID that the pair should. */
enum { CODE_NAME_IN_2_6 = CODE_OLD_LOCAL_NODE, CODE_LIST_IN_2_6 = CODE_NAME };

MetadataEntry metadata_of_record(const BitReader *reader)
{
    static const MetadataKind kinds[] = {
        [CODE_STRING] = METADATA_STRING,
        [CODE_OLD_NODE] = METADATA_NODE,
        [CODE_OLD_LOCAL_NODE] = METADATA_LOCAL_NODE,
        [CODE_NODE] = METADATA_NODE,
        [CODE_LOCAL_NODE] = METADATA_LOCAL_NODE,
    };
    if (reader->code >= COUNT_OF(kinds) || !kinds[reader->code])
        return (MetadataEntry){METADATA_MISSING};
    return (MetadataEntry){kinds[reader->code], reader->operands.count, reader->operands.items};
}

/* A stretch is a block, or as much of one as 32-bit distances can span. */
static void add_entry(Metadata *metadata, const BitBlock *block, uint64_t position, bool starts_stretch)
{
    Arena *arena = block->reader->arena;
    if (starts_stretch || position - VEC_LAST(metadata->stretches).position > UINT32_MAX) {
        VEC_PUSH(arena, metadata->stretches) = (BitBlock){.position = position};
        VEC_PUSH(arena, metadata->first_entries) = metadata_count(metadata);
    }
    const uint32_t gap = (uint32_t)(position - VEC_LAST(metadata->stretches).position);
    VEC_PUSH(arena, metadata->gaps) = gap;
}

/* A block that reads from `position` with the abbreviations known so far. It copies them before it adds any. */
static BitBlock snapshot(const BitBlock *block, uint64_t position)
{
    const AbbreviationList *list = &block->abbreviations;
    const AbbreviationList copy = {COPY_ARRAY(block->reader->arena, list->items, list->count), list->count,
                                   list->count};
    return (BitBlock){.position = position, .end = block->end, .code_width = block->code_width, .abbreviations = copy};
}

/* From 2.7 on, a list follows the name that has the code of 2.6's list. */
static bool is_list_of_2_6(const BitBlock *block, uint32_t previous_code)
{
    if (block->reader->code != CODE_LIST_IN_2_6 || previous_code != CODE_NAME_IN_2_6)
        return false;
    BitReader reader = {.stream = block->reader->stream, .arena = block->reader->arena};
    BitBlock ahead = bit_block_resume(&reader, block);
    return !bit_block_next_record(&ahead) || reader.code != CODE_OLD_LIST;
}

static void index_block(Metadata *metadata, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    block.skipped_codes = ~(uint64_t)(1 << CODE_NAME | 1 << CODE_NAME_IN_2_6 | 1 << CODE_KIND);
    const size_t first_stretch = metadata->stretches.count;
    Text name = {0};
    uint32_t code = 0;
    for (uint64_t position = block.position; bit_block_next_record(&block); position = block.position) {
        code = is_list_of_2_6(&block, code) ? CODE_LIST : reader->code;
        if (metadata_of_record(reader).kind || code == CODE_OLD_LIST)
            add_entry(metadata, &block, position, metadata->stretches.count == first_stretch);
        if (code == CODE_NAME || code == CODE_NAME_IN_2_6)
            name = bit_reader_text(reader, 0, reader->arena);
        else if (code == CODE_LIST || code == CODE_OLD_LIST)
            VEC_PUSH(reader->arena, metadata->named) = (NamedMetadata){name, snapshot(&block, position)};
        else if (code == CODE_KIND && reader->operands.count)
            VEC_PUSH(reader->arena, metadata->kinds) =
                (AttachmentKind){(uint32_t)reader->operands.items[0], bit_reader_text(reader, 1, reader->arena)};
    }
    for (size_t i = first_stretch; i < metadata->stretches.count; i++)
        metadata->stretches.items[i] = snapshot(&block, metadata->stretches.items[i].position);
}

Metadata *metadata_index(Arena *arena, const Module *module, Error *error)
{
    Metadata *metadata = NEW(arena, Metadata);
    metadata->module = module;
    BitReader reader = {.stream = &module->stream, .arena = arena};
    for (size_t i = 0; i < module->metadata.count; i++)
        index_block(metadata, &reader, module->metadata.items[i]);
    return bit_reader_check(&reader, error) ? metadata : NULL;
}

static bool read_again(BitReader *reader, const BitBlock *saved, uint32_t gap)
{
    BitBlock block = bit_block_resume(reader, saved);
    block.position += gap;
    return bit_block_next_record(&block);
}

MetadataEntry metadata_read(const Metadata *metadata, BitReader *reader, uint64_t id)
{
    if (id >= metadata->gaps.count)
        return (MetadataEntry){METADATA_MISSING};
    size_t low = 0;
    for (size_t high = metadata->stretches.count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        *(metadata->first_entries.items[middle] <= id ? &low : &high) = middle;
    }
    if (!read_again(reader, &metadata->stretches.items[low], metadata->gaps.items[id]))
        return (MetadataEntry){METADATA_MISSING};
    return metadata_of_record(reader);
}

MetadataEntry metadata_read_named(const NamedMetadata *named, BitReader *reader)
{
    if (!read_again(reader, &named->operands, 0))
        return (MetadataEntry){METADATA_MISSING};
    return (MetadataEntry){METADATA_NODE, reader->operands.count, reader->operands.items};
}
