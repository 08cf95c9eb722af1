/* Which rows and columns a table shows, and in what order. */
#include "output/table.h"

#include "base/sort.h"
#include "output/format.h"

#include <assert.h>
#include <stdlib.h>

static bool find_column(Arena *arena, const Table *table, Text name, uint32_t *column, Error *error)
{
    for (*column = 0; *column < table->column_count; ++*column)
        if (text_is(name, table->columns[*column].name))
            return true;
    Suggestion suggestion = {.typed = text_copy(arena, name).data};
    Writer known = writer_to_memory(arena);
    for (size_t i = 0; i < table->column_count; i++) {
        suggestion_offer(&suggestion, table->columns[i].name);
        put_format(&known, "%s%s", i ? ", " : "", table->columns[i].name);
    }
    const char *hint = suggestion.best ? text_format(arena, " Did you mean '%s'?", suggestion.best).data : "";
    return FAIL(error, STATUS_USAGE, "there is no column '%s'.%s The columns are: %.*s", suggestion.typed, hint,
                (int)known.length, known.data);
}

static bool choose_columns(Arena *arena, View *view, Error *error)
{
    const Table *table = view->table;
    const char *list = view->options->columns;
    if (!list && format_is_for_people(view->options->format))
        list = table->brief;
    IndexList chosen = {};
    for (uint32_t column = 0; !list && column < table->column_count; column++)
        if (!(table->on_request & COLUMN_BIT(column)))
            VEC_PUSH(arena, chosen) = column;
    while (list) {
        list += strspn(list, " ");
        const Text name = {.data = list, .length = strcspn(list, ", ")};
        if (!find_column(arena, table, name, &VEC_PUSH(arena, chosen), error))
            return false;
        list += name.length + strspn(list + name.length, " ");
        list = *list ? list + (*list == ',') : nullptr;
    }
    view->columns = chosen.items;
    view->column_count = chosen.count;
    return true;
}

static bool prepare(const View *view, ColumnSet columns, Error *error)
{
    const Table *table = view->table;
    return !table->prepare || table->prepare(table->source, view->rows, view->row_count, columns, error);
}

/* Rows of one function tend to come together, so the verdict is kept while the names stay the same. */
static void filter_rows(Arena *arena, View *view)
{
    enum { MOST_NAMES = 4 };
    const Table *table = view->table;
    Writer scratch = writer_to_memory(arena), names[MOST_NAMES];
    size_t columns[MOST_NAMES], name_count = 0, kept = 0;
    for (size_t column = 0; column < table->column_count && name_count < MOST_NAMES; column++) {
        if (table->columns[column].type == COLUMN_NAME) {
            names[name_count] = writer_to_memory(arena);
            columns[name_count++] = column;
        }
    }
    if (!name_count)
        return;
    bool keep = false;
    for (uint32_t row = 0; row < table->row_count; row++) {
        bool changed = row == 0;
        Text texts[MOST_NAMES];
        for (size_t i = 0; i < name_count; i++) {
            const Cell cell = table_cell(table, row, columns[i], &scratch);
            const Text name = cell.type == CELL_TEXT ? cell.text : (Text){};
            if (!text_equal(name, writer_text(&names[i]))) {
                changed = true;
                names[i].length = 0;
                put_text(&names[i], name);
            }
            texts[i] = writer_text(&names[i]);
        }
        if (changed)
            keep = filter_keeps(view->options->filter, texts, name_count);
        if (keep)
            view->rows[kept++] = row;
    }
    view->row_count = kept;
}

typedef struct {
    Text text;
    uint32_t place;
} TextKey;

static int compare_text_keys(const void *left, const void *right)
{
    return text_compare(((const TextKey *)left)->text, ((const TextKey *)right)->text);
}

/* Gives each text a key that rises with it. */
static void rank_texts(TextKey *texts, size_t count, Keyed *keys)
{
    qsort(texts, count, sizeof *texts, compare_text_keys);
    for (size_t i = 0, rank = 0; i < count; i++) {
        rank += i && !text_equal(texts[i - 1].text, texts[i].text);
        keys[texts[i].place].key = rank;
    }
}

static uint64_t key_of_number(Cell cell, bool as_real)
{
    if (cell.type == CELL_REAL)
        return key_of_real(cell.real);
    if (!as_real)
        return cell.integer;
    return key_of_real(cell.negative ? -(double)cell.integer : (double)cell.integer);
}

/* Moves the rows whose cell is not empty into `keys` and returns their number. The others close up in the view. */
static size_t gather_keys(Arena *arena, View *view, uint32_t column, bool as_real, Keyed *keys)
{
    Writer scratch = writer_to_memory(arena);
    VEC(TextKey) texts = {};
    size_t count = 0;
    for (size_t i = 0; i < view->row_count; i++) {
        const Cell cell = table_cell(view->table, view->rows[i], column, &scratch);
        if (cell.type == CELL_EMPTY)
            continue;
        /* Integers keep all 64 bits as keys, until a cell turns up that only a real can order. */
        if (!as_real && (cell.type == CELL_REAL || cell.negative))
            return gather_keys(arena, view, column, true, keys);
        if (cell.type == CELL_TEXT)
            VEC_PUSH(arena, texts) =
                (TextKey){.text = scratch.length ? text_copy(arena, cell.text) : cell.text, .place = (uint32_t)count};
        keys[count++] =
            (Keyed){.key = cell.type == CELL_TEXT ? 0 : key_of_number(cell, as_real), .index = view->rows[i]};
    }
    if (texts.count)
        rank_texts(texts.items, texts.count, keys);
    for (size_t i = 0, keyed = 0; i < view->row_count; i++) {
        if (keyed < count && keys[keyed].index == view->rows[i])
            keyed++;
        else
            view->rows[i - keyed] = view->rows[i];
    }
    return count;
}

/* Empty cells go last in either direction. */
static void sort_rows(Arena *arena, View *view, uint32_t column, bool descending)
{
    Arena *scratch = arena_new(arena);
    Keyed *keys = NEW_RAW_ARRAY(scratch, Keyed, view->row_count);
    const size_t count = gather_keys(scratch, view, column, false, keys);
    for (size_t i = 0; descending && i < count; i++)
        keys[i].key = ~keys[i].key;
    sort_keyed(scratch, keys, count);
    memmove(view->rows + count, view->rows, (view->row_count - count) * sizeof *view->rows);
    for (size_t i = 0; i < count; i++)
        view->rows[i] = keys[i].index;
    arena_free(scratch);
}

static bool sort_by(Arena *arena, View *view, const char *order, Error *error)
{
    const Text name = {.data = order, .length = strcspn(order, ":")};
    const char *direction = order + name.length;
    uint32_t column;
    if (!find_column(arena, view->table, name, &column, error))
        return false;
    if (*direction && strcmp(direction, ":asc") != 0 && strcmp(direction, ":desc") != 0)
        return FAIL(error, STATUS_USAGE, "a sort direction is ':asc' or ':desc', not '%s'", direction);
    const ColumnType type = view->table->columns[column].type;
    if (type == COLUMN_RANK)
        return FAIL(error, STATUS_USAGE, "'%.*s' follows from the order, so it cannot be sorted by", TEXT_ARGS(name));
    if (!prepare(view, COLUMN_BIT(column), error))
        return false;
    const bool largest_first = type == COLUMN_NUMBER || type == COLUMN_PERCENT || type == COLUMN_RUNNING;
    sort_rows(arena, view, column, *direction ? direction[1] == 'd' : largest_first);
    return true;
}

bool table_select(Arena *arena, const Table *table, const TableOptions *options, View *view, Error *error)
{
    assert(table->column_count <= 8 * sizeof(ColumnSet));
    *view = (View){.table = table, .options = options, .row_count = table->row_count};
    if (!choose_columns(arena, view, error))
        return false;
    view->rows = NEW_RAW_ARRAY(arena, uint32_t, table->row_count + table->footer_count);
    for (uint32_t row = 0; row < table->row_count; row++)
        view->rows[row] = row;
    if (options->filter)
        filter_rows(arena, view);
    if (!filter_check(options->filter, error))
        return false;
    const char *order = options->sort ? options->sort : table->default_sort;
    if (order && !sort_by(arena, view, order, error))
        return false;
    if (options->top && view->row_count > options->top) {
        view->left_out = view->row_count - options->top;
        view->row_count = options->top;
    }
    ColumnSet shown = 0;
    for (size_t i = 0; i < view->column_count; i++)
        shown |= COLUMN_BIT(view->columns[i]);
    if (!prepare(view, shown, error))
        return false;
    for (size_t i = 0; i < table->footer_count; i++)
        view->rows[view->row_count++] = (uint32_t)(table->row_count + i);
    return true;
}

bool table_write(Arena *arena, const Table *table, const TableOptions *options, Writer *out, Error *error)
{
    View view;
    if (!table_select(arena, table, options, &view, error))
        return false;
    view_write(arena, &view, out);
    if (view.left_out && options->format == FORMAT_TEXT) {
        put_string(out, "... and ");
        put_grouped(out, view.left_out);
        put_string(out, " more; --top 0 shows all\n");
    }
    return true;
}
