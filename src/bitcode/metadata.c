#include "bitcode/metadata.h"

#include "bitcode/codes.h"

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

/* A little less than debug information takes, so that the index seldom has to grow. */
enum { USUAL_BITS_PER_ENTRY = 160 };

static MetadataKind kind_of_code(uint32_t code)
{
    static const MetadataKind kinds[] = {
        [CODE_STRING] = METADATA_STRING,
        [CODE_OLD_NODE] = METADATA_NODE,
        [CODE_OLD_LOCAL_NODE] = METADATA_LOCAL_NODE,
        [CODE_NODE] = METADATA_NODE,
        [CODE_LOCAL_NODE] = METADATA_LOCAL_NODE,
    };
    return code < COUNT_OF(kinds) ? kinds[code] : METADATA_MISSING;
}

static MetadataEntry entry_of_record(const BitReader *reader, MetadataKind kind)
{
    return (MetadataEntry){
        .kind = kind, .count = kind ? reader->operands.count : 0, .operands = reader->operands.items};
}

MetadataEntry metadata_of_record(const BitReader *reader)
{
    return entry_of_record(reader, kind_of_code(reader->code));
}

/* Whether a record is a list whose name is the record before it. From 2.7 on, the code of 2.6's list is that of a
 * name, which a list follows. */
static bool is_named_list(uint32_t previous, uint32_t code, uint32_t next)
{
    if (previous == CODE_NAME)
        return code == CODE_LIST || code == CODE_OLD_LIST;
    return previous == CODE_NAME_IN_2_6 && code == CODE_LIST_IN_2_6 && next != CODE_OLD_LIST && next != CODE_LIST;
}

/* Skims the block's records onto the end of the list, and keeps there those that take an ID. */
static void index_block(Metadata *metadata, Skimmer *skimmer, BitReader *reader, BlockPlace place)
{
    BitBlock block = bit_block_open(reader, place);
    const size_t first = skimmer->records.count;
    while (skim_records(skimmer, &block) != ENTRY_END)
        continue;
    RecordPlace *records = skimmer->records.items, previous = 0;
    const size_t end = skimmer->records.count;
    size_t kept = first;
    for (size_t i = first; i < end; i++) {
        const RecordPlace record = records[i];
        const uint32_t code = record_code(record), next = i + 1 < end ? record_code(records[i + 1]) : 0;
        if (is_named_list(record_code(previous), code, next) && skim_read(&block, previous))
            VEC_PUSH(reader->arena, metadata->named) =
                (NamedMetadata){.name = bit_reader_text(reader, 0, reader->arena), .list = record};
        else if (code == CODE_KIND && skim_read(&block, record) && reader->operands.count)
            VEC_PUSH(reader->arena, metadata->kinds) = (AttachmentKind){
                .id = (uint32_t)reader->operands.items[0], .name = bit_reader_text(reader, 1, reader->arena)};
        records[kept] = previous = record;
        kept += kind_of_code(code) || code == CODE_OLD_LIST;
    }
    skimmer->records.count = kept;
    VEC_PUSH(reader->arena, metadata->blocks) = block;
}

Metadata *metadata_index(Arena *arena, const Module *module, Error *error)
{
    Metadata *metadata = NEW(arena, Metadata);
    metadata->module = module;
    BitReader reader = {.stream = &module->stream, .arena = arena};
    Skimmer skimmer = skimmer_new(&module->stream, BLOCK_METADATA);
    for (const BlockPlace *place = module->metadata.items; place < VEC_END(module->metadata); place++) {
        VEC_RESERVE(arena, skimmer.records, (size_t)((place->end - place->start) / USUAL_BITS_PER_ENTRY));
        index_block(metadata, &skimmer, &reader, *place);
    }
    metadata->entries.items = skimmer.records.items;
    metadata->entries.count = skimmer.records.count;
    return bit_reader_check(&reader, error) ? metadata : nullptr;
}

static bool read_again(const Metadata *metadata, BitReader *reader, RecordPlace record)
{
    size_t low = 0;
    for (size_t high = metadata->blocks.count - 1; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (metadata->blocks.items[middle].end <= record_position(record))
            low = middle + 1;
        else
            high = middle;
    }
    BitBlock block = bit_block_resume(reader, &metadata->blocks.items[low]);
    block.position = record_position(record);
    return bit_block_next(&block) == ENTRY_RECORD;
}

MetadataEntry metadata_read(const Metadata *metadata, BitReader *reader, uint64_t id)
{
    if (id >= metadata->entries.count || !read_again(metadata, reader, metadata->entries.items[id]))
        return (MetadataEntry){.kind = METADATA_MISSING};
    return metadata_of_record(reader);
}

MetadataKind metadata_kind(const Metadata *metadata, uint64_t id)
{
    return id < metadata->entries.count ? kind_of_code(record_code(metadata->entries.items[id])) : METADATA_MISSING;
}

MetadataEntry metadata_read_named(const Metadata *metadata, const NamedMetadata *named, BitReader *reader)
{
    return entry_of_record(reader, read_again(metadata, reader, named->list) ? METADATA_NODE : METADATA_MISSING);
}
