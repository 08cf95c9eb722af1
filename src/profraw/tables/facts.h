/* What can be said of a modern profile, and of its functions, from counters alone. */
#ifndef PATHPROF_PROFRAW_TABLES_FACTS_H
#define PATHPROF_PROFRAW_TABLES_FACTS_H

#include "output/table.h"
#include "profraw/totals.h"

/* Two lines: how much ran, and the counts. */
void put_profraw_totals(Writer *out, const ProfrawTotals *totals);

/* The head of a report on the sum of `file_count` files, down to the title of its table. */
void put_profraw_overview(Arena *arena, Writer *out, const char *first_file, size_t file_count,
                          const ProfrawProfile *total);

/* Such as "raw version 10". */
Text profraw_describe_format(Arena *arena, const ProfrawProfile *profile);

/* The demangled name. A static function keeps the file name that its symbol starts with. */
Cell profraw_function_cell(Arena *arena, Text symbol, Writer *scratch);

/* Tests a function's name and symbol. A null filter keeps everything. */
bool profraw_filter_keeps(Arena *arena, const Filter *filter, Text symbol);

ProfrawTotals profraw_totals_of_chosen(Arena *arena, const ProfrawProfile *profile, const Filter *filter);

/* Empty unless the instrumentation counts entries, which IR instrumentation does only on request. */
Cell profraw_calls_cell(const ProfrawProfile *profile, const ProfrawRecord *record);

Cell profraw_hash_cell(const ProfrawRecord *record, Writer *scratch);

/* The counters, with spaces between. */
Cell profraw_counts_cell(const ProfrawRecord *record, Writer *scratch);

#endif
