#include "report/page/template.h"

#include "base/vec.h"
#include "output/gzip.h"

#include <assert.h>

/* These make the 76 characters that mail allows. */
enum { BYTES_PER_LINE = 57 };

/* clang-format off */
static const uint8_t html[] = {
#embed "web/page.html" suffix(,)
    0};

static const uint8_t styles[] = {
#embed "web/frame.css" suffix(,)
#embed "web/detail.css" suffix(,)
    0};

static const uint8_t dagre[] = {
#ifdef DAGRE_FILE
#embed "web/dagre_notice.txt" suffix(,)
#embed DAGRE_FILE suffix(, '\n',)
#endif
    0};

/* They become one module, in this order. */
static const uint8_t scripts[] = {
#embed "web/dom.js" suffix(,)
#embed "web/data.js" suffix(,)
#embed "web/code.js" suffix(,)
#embed "web/grid.js" suffix(,)
#embed "web/rows.js" suffix(,)
#embed "web/curve.js" suffix(,)
#embed "web/listing.js" suffix(,)
#embed "web/layout.js" suffix(,)
#embed "web/graph.js" suffix(,)
#embed "web/detail.js" suffix(,)
#embed "web/summary.js" suffix(,)
#embed "web/explorer.js" suffix(,)
#embed "web/suite.js" suffix(,)
#embed "web/main.js" suffix(,)
    0};
/* clang-format on */

static void put_base64_line(Writer *out, const uint8_t *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    assert(size <= BYTES_PER_LINE);
    uint8_t padded[BYTES_PER_LINE] = {};
    char line[BYTES_PER_LINE / 3 * 4];
    size_t length = 0;
    memcpy(padded, bytes, size);
    for (size_t i = 0; i < size; i += 3) {
        const uint32_t group = (uint32_t)padded[i] << 16 | (uint32_t)padded[i + 1] << 8 | padded[i + 2];
        for (int shift = 18; shift >= 0; shift -= 6)
            line[length++] = digits[group >> shift & 63];
    }
    const size_t missing = (3 - size % 3) % 3;
    put_char(out, '\n');
    put_bytes(out, line, length - missing);
    put_repeated(out, '=', missing);
}

static void put_packed(Writer *out, Text text)
{
    Arena *scratch = arena_new(out->arena);
    const Bytes packed = gzip_compress(scratch, text);
    for (size_t first = 0; first < packed.size; first += BYTES_PER_LINE)
        put_base64_line(out, packed.data + first, MIN(packed.size - first, BYTES_PER_LINE));
    arena_free(scratch);
}

/* Writes `rest` up to the marker, and returns what follows that. */
static const char *put_up_to(Writer *out, const char *rest, const char *marker)
{
    const char *place = strstr(rest, marker);
    assert(place);
    put_bytes(out, rest, (size_t)(place - rest));
    return place + strlen(marker);
}

/* No byte of a user's file reaches the HTML parser: it sees only base64. */
void page_template_write(Text json, Writer *out)
{
    const char *rest = put_up_to(out, (const char *)html, "@STYLES@");
    put_string(out, (const char *)styles);
    rest = put_up_to(out, rest, "@DATA@");
    put_packed(out, json);
    rest = put_up_to(out, rest, "@DAGRE@");
    put_string(out, (const char *)dagre);
    rest = put_up_to(out, rest, "@SCRIPTS@");
    put_string(out, (const char *)scripts);
    put_string(out, rest);
}
