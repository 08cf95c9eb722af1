/* A module's metadata: indexed in one quick pass, then decoded entry by entry. */
#ifndef PATHPROF_BITCODE_METADATA_H
#define PATHPROF_BITCODE_METADATA_H

#include "bitcode/module.h"
#include "bitcode/skim.h"

typedef enum { METADATA_MISSING, METADATA_STRING, METADATA_NODE, METADATA_LOCAL_NODE } MetadataKind;

/* A string's characters, or a node's (type, value) pairs, unchecked. In a pair of the metadata type the value is
 * another entry, and in a pair of the void type it is null. */
typedef struct {
    MetadataKind kind;
    size_t count;
    const uint64_t *operands;
} MetadataEntry;

typedef struct {
    Text name;
    RecordPlace list; /* for metadata_read_named() */
} NamedMetadata;

typedef struct {
    uint32_t id;
    Text name;
} AttachmentKind;

/* It never changes once made, so threads share it. */
typedef struct {
    const Module *module;
    VEC(RecordPlace) entries;
    VEC(BitBlock) blocks; /* each at its end, so with all its abbreviations */
    VEC(NamedMetadata) named;
    VEC(AttachmentKind) kinds;
} Metadata;

Metadata *metadata_index(Arena *arena, const Module *module, Error *error);

static inline uint32_t metadata_count(const Metadata *metadata)
{
    return (uint32_t)metadata->entries.count;
}

/* The operands lie in the reader, so they last until its next record. An ID out of range gives a missing entry. */
MetadataEntry metadata_read(const Metadata *metadata, BitReader *reader, uint64_t id);

/* The kind alone, which needs no reading. */
MetadataKind metadata_kind(const Metadata *metadata, uint64_t id);

/* Like metadata_read() for a named list, whose operands are entry IDs. */
MetadataEntry metadata_read_named(const Metadata *metadata, const NamedMetadata *named, BitReader *reader);

/* The entry that the reader's last record holds, if it holds one. */
MetadataEntry metadata_of_record(const BitReader *reader);

#endif
