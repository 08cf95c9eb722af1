#include "profraw/tables/tables.h"

#include "base/sort.h"
#include "profraw/tables/facts.h"

#include <inttypes.h>

typedef enum { OFFSET, SIZE, PART, VALUE, SYMBOL, COUNTS, BITMAP, VALUES } DumpColumn;

static const Column columns[] = {
    [OFFSET] = {"offset", COLUMN_ID},
    [SIZE] = {"size", COLUMN_NUMBER},
    [PART] = {"part", COLUMN_TEXT},
    [VALUE] = {"value", COLUMN_TEXT},
    [SYMBOL] = {"symbol", COLUMN_NAME, .widest = 60},
    [COUNTS] = {"counts", COLUMN_TEXT, .widest = 60},
    [BITMAP] = {"bitmap", COLUMN_TEXT, .widest = 32},
    [VALUES] = {"values", COLUMN_TEXT, .widest = 80},
};

typedef struct {
    const ProfrawProfile *profile;
    const ProfrawOutline *outline;
    Keyed *order;
} Source;

/* Such as "call 0: twice=6 square=4; size 0: 8=10". */
static void put_values(Writer *out, const ProfrawNames *names, const ProfrawExtras *extras)
{
    static const char *const kind_names[VALUE_KINDS] = {"call", "size", "vtable"};
    for (size_t i = 0; i < extras->values.count; i++) {
        const ProfrawValue *value = &extras->values.items[i];
        if (!i || value[-1].kind != value->kind || value[-1].site != value->site)
            put_format(out, "%s%s %u:", i ? "; " : "", kind_names[value->kind], value->site);
        put_char(out, ' ');
        const uint32_t name = profraw_names_find(names, value->value, NONE);
        if (value->kind == VALUE_MEMORY_SIZE)
            put_number(out, value->value);
        else if (name != NONE)
            put_text(out, names->list.items[name].text);
        else if (value->value)
            put_format(out, "0x%016" PRIx64, value->value);
        else
            put_char(out, '?');
        put_format(out, "=%" PRIu64, value->count);
    }
}

static Cell record_cell(const ProfrawProfile *profile, const ProfrawRecord *record, DumpColumn column, Writer *scratch)
{
    const ProfrawExtras *extras = profraw_extras_of(record);
    if (column == VALUE)
        return profraw_hash_cell(record, scratch);
    if (column == SYMBOL)
        return cell_text(profraw_name_of(profile, record)->text);
    if (column == COUNTS)
        return profraw_counts_cell(record, scratch);
    if (column == VALUES)
        put_values(scratch, profile->names, extras);
    for (size_t i = 0; column == BITMAP && i < extras->bitmap.size; i++)
        put_format(scratch, "%02x", extras->bitmap.data[i]);
    return scratch->length ? cell_text(writer_text(scratch)) : cell_empty();
}

static Cell read_cell(void *context, size_t row, size_t column, Writer *scratch)
{
    const Source *source = context;
    const ProfrawPiece *piece = &source->outline->items[source->order[row].index];
    if (column == OFFSET || column == SIZE)
        return cell_integer(column == OFFSET ? piece->offset : piece->size);
    if (column == PART)
        return cell_string(piece->what);
    if (piece->record != NONE)
        return record_cell(source->profile, &source->profile->records.items[piece->record], (DumpColumn)column,
                           scratch);
    if (column != VALUE || !piece->is_word)
        return cell_empty();
    /* Larger words are addresses or flags. */
    if (piece->number > INT32_MAX)
        put_format(scratch, "0x%016" PRIx64, piece->number);
    else
        put_number(scratch, piece->number);
    return cell_text(writer_text(scratch));
}

Table profraw_dump_table(Arena *arena, const ProfrawProfile *profile, const ProfrawOutline *outline)
{
    Source *source = NEW(arena, Source);
    *source = (Source){.profile = profile, .outline = outline, .order = NEW_RAW_ARRAY(arena, Keyed, outline->count)};
    for (uint32_t i = 0; i < outline->count; i++)
        source->order[i] = (Keyed){.key = outline->items[i].offset, .index = i};
    sort_keyed(arena, source->order, outline->count);
    return (Table){.columns = columns,
                   .column_count = COUNT_OF(columns),
                   .row_count = outline->count,
                   .source = source,
                   .cell = read_cell};
}
