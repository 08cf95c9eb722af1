#include "report/export/gzip.h"

#include "base/vec.h"

#define ZLIB_CONST
#include <zlib.h>

enum { WITH_GZIP_HEADER = 16, MEMORY_LEVEL = 8, CHUNK = 1 << 15 };

static void end_stream(void *stream)
{
    deflateEnd(stream);
}

void put_gzip(Writer *out, Text contents)
{
    Arena *scratch = arena_new(out->arena);
    z_stream *stream = NEW(scratch, z_stream);
    if (deflateInit2(stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, MAX_WBITS + WITH_GZIP_HEADER, MEMORY_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        arena_exhausted();
    arena_defer(scratch, end_stream, stream);
    stream->next_in = (const Bytef *)contents.data;
    for (int status = Z_OK; status == Z_OK;) {
        /* zlib counts in 32 bits, so it is given the contents in pieces. */
        const size_t piece = stream->avail_in ? 0 : MIN(contents.length, CHUNK);
        stream->avail_in += (uInt)piece;
        contents.length -= piece;
        stream->next_out = (Bytef *)writer_reserve(out, CHUNK);
        stream->avail_out = CHUNK;
        status = deflate(stream, contents.length ? Z_NO_FLUSH : Z_FINISH);
        out->length += CHUNK - stream->avail_out;
    }
    arena_free(scratch);
}
