/* Numbers and tables in the JSON that a page's script reads. web/data.js describes its shape. */
#ifndef PATHPROF_REPORT_PAGE_PAGE_DATA_H
#define PATHPROF_REPORT_PAGE_PAGE_DATA_H

#include "model/count.h"
#include "output/json.h"
#include "output/table.h"

/* Each of these adds an item. A number that has a mark, or more digits than a script keeps, becomes a string. */
void data_number(Json *json, uint64_t number);
void data_index(Json *json, uint32_t index); /* null for NONE */
void data_count(Json *json, Count count);
void data_view(Json *json, const View *view);

/* Names the next item of an object by a function's ID. */
void data_function_key(Json *json, uint32_t function);

#endif
