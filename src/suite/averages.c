#include "suite/averages.h"

#include "base/sort.h"

#include <assert.h>
#include <math.h>

const char *const average_names[AVERAGE_COUNT] = {
    [AVERAGE_MEAN] = "mean", [AVERAGE_MEDIAN] = "median", [AVERAGE_GEOMETRIC] = "geomean"};

static double value_of(Cell cell)
{
    assert(cell.type == CELL_REAL || (cell.type == CELL_INTEGER && !cell.negative));
    return cell.type == CELL_REAL ? cell.real : (double)cell.integer;
}

/* Each average rises with each of its values, so bounds that all point one way give such a bound. */
static const char *join_marks(const Cell *cells, size_t count)
{
    const char *mark = nullptr;
    for (size_t i = 0; i < count; i++)
        if (cells[i].mark)
            mark = !mark || !strcmp(mark, cells[i].mark) ? cells[i].mark : "~";
    return mark;
}

/* In long doubles, since possible paths can come near the largest double. */
static double mean_of(const Cell *cells, size_t count)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += value_of(cells[i]);
    return (double)(sum / (long double)count);
}

static double median_of(const Cell *cells, size_t count, Arena *scratch)
{
    Keyed *order = NEW_RAW_ARRAY(scratch, Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){.key = key_of_real(value_of(cells[i])), .index = i};
    sort_keyed(scratch, order, count);
    return value_of(cells[order[(count - 1) / 2].index]) / 2 + value_of(cells[order[count / 2].index]) / 2;
}

static double geometric_mean_of(const Cell *cells, size_t count)
{
    long double sum = 0;
    for (size_t i = 0; i < count; i++) {
        if (value_of(cells[i]) <= 0)
            return 0;
        sum += logl(value_of(cells[i]));
    }
    return (double)expl(sum / (long double)count);
}

Cell average_of(Average average, const Cell *cells, size_t count, Arena *scratch)
{
    if (!count)
        return cell_empty();
    Cell result = {.type = CELL_REAL, .mark = join_marks(cells, count)};
    if (average == AVERAGE_MEAN)
        result.real = mean_of(cells, count);
    else if (average == AVERAGE_MEDIAN)
        result.real = median_of(cells, count, scratch);
    else
        result.real = geometric_mean_of(cells, count);
    return result;
}
