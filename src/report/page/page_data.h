/* Writing the JSON that a page's script reads. data.js describes its shape. */
#ifndef PATHPROF_REPORT_PAGE_PAGE_DATA_H
#define PATHPROF_REPORT_PAGE_PAGE_DATA_H

#include "model/count.h"
#include "output/table.h"

typedef struct {
    Writer out;
    Writer cleaned;
} PageData;

PageData page_data_new(Arena *arena);

/* Starts an item of the open array or object. */
void data_next(PageData *data);

/* Each of these adds an item. */
void data_open(PageData *data, char bracket);
void data_text(PageData *data, Text text);
void data_number(PageData *data, uint64_t number);
void data_null(PageData *data);
void data_count(PageData *data, Count count);
void data_view(PageData *data, const View *view);

/* Each of these names the next item of an object. */
void data_key(PageData *data, const char *key);
void data_function_key(PageData *data, uint32_t function);

static inline void data_close(PageData *data, char bracket)
{
    put_char(&data->out, bracket);
}

/* Writes the whole HTML file around the finished data. */
void page_data_wrap(const PageData *data, Writer *out);

#endif
