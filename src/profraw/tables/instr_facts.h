/* What can be said of a modern profile, and of its functions, from counters alone. */
#ifndef PATHPROF_PROFRAW_TABLES_INSTR_FACTS_H
#define PATHPROF_PROFRAW_TABLES_INSTR_FACTS_H

#include "output/table.h"
#include "profraw/totals.h"

typedef InstrTotals InstrTally;

/* Two lines: how much ran, and the counts. */
void put_instr_totals(Writer *out, const InstrTotals *totals);

/* The head of a report on the sum of `file_count` files, down to the title of its table. */
void put_instr_overview(Arena *arena, Writer *out, const char *first_file, size_t file_count,
                        const InstrProfile *total);

/* Such as "raw version 10". */
Text instr_describe_format(Arena *arena, const InstrProfile *profile);

/* The demangled name. A static function keeps the file name that its symbol starts with. */
Cell instr_function_cell(Arena *arena, Text symbol, Writer *scratch);

/* Tests a function's name and symbol. A NULL filter keeps everything. */
bool instr_filter_keeps(Arena *arena, const Filter *filter, Text symbol);

InstrTotals instr_totals_of_chosen(Arena *arena, const InstrProfile *profile, const Filter *filter);

/* Empty unless the instrumentation counts entries, which IR instrumentation does only on request. */
Cell instr_calls_cell(const InstrProfile *profile, const InstrRecord *record);

Cell instr_hash_cell(const InstrRecord *record, Writer *scratch);

/* The counters, with spaces between. */
Cell instr_counts_cell(const InstrRecord *record, Writer *scratch);

#endif
