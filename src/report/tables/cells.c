#include "report/tables/cells.h"

#include "output/format.h"

#include <float.h>

Cell cell_of_function(Program *program, uint32_t function, size_t column, Writer *scratch)
{
    if (column == COLUMN_OF_FUNCTION_ID)
        return cell_integer((uint64_t)function + 1);
    if (program)
        return cell_text(column == COLUMN_OF_SYMBOL ? program_symbol(program, function)
                                                    : program_name(program, function));
    if (column == COLUMN_OF_SYMBOL)
        return cell_empty();
    put_char(scratch, '#');
    put_number(scratch, (uint64_t)function + 1);
    return cell_text(writer_text(scratch));
}

Cell cell_of_count(Count count)
{
    return count_is_known(count) ? (Cell){.type = CELL_INTEGER, .mark = count_mark(count), .integer = count.value}
                                 : cell_empty();
}

/* A whole that is too low makes the share of an exact part too high. */
Cell cell_of_share(Count part, Count whole)
{
    if (!count_is_known(part))
        return cell_empty();
    Cell cell = cell_real(percent_of((double)part.value, (double)whole.value));
    if (count_mark(part) || count_is_approximate(whole))
        cell.mark = "~";
    else if (count_is_lower_bound(count_known_part(whole)))
        cell.mark = "<=";
    /* No whole changes the share of nothing. */
    if (!count_may_be_positive(part))
        cell.mark = nullptr;
    return cell;
}

Cell cell_of_magnitude(Magnitude magnitude)
{
    if (magnitude.exact < UINT64_MAX)
        return cell_integer(magnitude.exact);
    return (Cell){.type = CELL_REAL, .mark = magnitude.rough < DBL_MAX ? nullptr : ">=", .real = magnitude.rough};
}

Cell cell_of_notes(uint32_t notes, Writer *scratch)
{
    put_count_notes(scratch, notes);
    return cell_text(writer_text(scratch));
}

void put_source_line(Writer *out, const Program *program, SourceLine source)
{
    put_text(out, program_file(program, source.file)->name);
    put_char(out, ':');
    put_number(out, source.line);
}

bool table_is_brief(const TableOptions *options)
{
    return format_is_for_people(options->format) && !options->columns;
}

Cell cell_of_block_lines(const Program *program, uint32_t function, uint32_t block, Writer *scratch)
{
    const BlockDetails *details = &program->functions[function].details->blocks[block];
    for (uint32_t i = 0; i < details->place_count; i++) {
        if (i)
            put_char(scratch, ' ');
        put_source_line(scratch, program, details->places[i].source);
    }
    return cell_text(writer_text(scratch));
}

bool load_details_of_rows(Program *program, const uint32_t *first, size_t stride, const uint32_t *rows, size_t count,
                          Error *error)
{
    Arena *scratch = arena_new(program->arena);
    uint32_t *functions = NEW_RAW_ARRAY(scratch, uint32_t, count);
    for (size_t i = 0; i < count; i++)
        memcpy(&functions[i], (const char *)first + rows[i] * stride, sizeof *functions);
    const bool done = program_load(program, functions, count, LOAD_DETAILS, error);
    arena_free(scratch);
    return done;
}

void put_share(Writer *out, Count part, Count whole)
{
    const char *mark = cell_of_share(count_known_part(part), whole).mark;
    const double percent = percent_of((double)part.value, (double)whole.value);
    if (part.value && percent < 0.05 && !(mark && *mark == '~')) {
        put_string(out, "<0.1");
    } else if (part.value < whole.value && percent >= 99.95 && !mark) {
        put_string(out, ">99.9");
    } else {
        put_string(out, mark ? mark : "");
        put_decimal(out, percent, 1);
    }
    put_char(out, '%');
}
