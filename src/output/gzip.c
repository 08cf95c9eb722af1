#include "output/gzip.h"

#include <assert.h>
#include <libdeflate.h>

/* Higher ones save a fifth of a page's size, and take longer than all else together. */
enum { COMPRESSION_LEVEL = 1 };

static void free_compressor(void *compressor)
{
    libdeflate_free_compressor(compressor);
}

Bytes gzip_compress(Arena *arena, Text contents)
{
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(COMPRESSION_LEVEL);
    if (!compressor)
        arena_exhausted();
    arena_defer(arena, free_compressor, compressor);
    const size_t room = libdeflate_gzip_compress_bound(compressor, contents.length);
    uint8_t *packed = NEW_RAW_ARRAY(arena, uint8_t, room);
    const size_t size = libdeflate_gzip_compress(compressor, contents.data, contents.length, packed, room);
    assert(size);
    return (Bytes){packed, size};
}
