#include "recorded/bodies.h"

bool build_body_read(Bytes bytes, BuildBody *build)
{
    Cursor cursor = {.bytes = bytes};
    build->link = cursor_u64(&cursor);
    build->id = cursor_u64(&cursor);
    build->executable = cursor_u64(&cursor);
    build->unit_count = cursor_u32(&cursor);
    build->unit_ids = cursor_take(&cursor, build->unit_count, sizeof(uint64_t));
    build->name = field_text(&cursor);
    return !cursor.overrun;
}

bool counts_body_read(Bytes bytes, CountsBody *counts)
{
    Cursor cursor = {.bytes = bytes};
    counts->link = cursor_u64(&cursor);
    counts->build = cursor_u64(&cursor);
    counts->flags = field_u32(&cursor);
    counts->run_count = field_u32(&cursor);
    counts->records = cursor;
    return !cursor.overrun && counts->run_count;
}
