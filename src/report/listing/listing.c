#include "report/listing/listing.h"

#include "analysis/weight.h"
#include "base/clean.h"
#include "base/sort.h"
#include "report/tables/cells.h"

#include <inttypes.h>

/* The name is made now, because only one thread may do that. */
void listing_add(Listing *listing, uint32_t function)
{
    program_name(listing->profile->program, function);
    VEC_PUSH(listing->profile->arena, listing->functions) = function;
}

void listing_choose(Listing *listing, const Filter *filter, size_t top)
{
    Program *program = listing->profile->program;
    Keyed *ranking = NEW_RAW_ARRAY(program->arena, Keyed, program->function_count);
    size_t count = 0;
    for (uint32_t function = 0; function < program->function_count; function++) {
        const FunctionCounts *counts = &listing->counts->functions[function];
        const Count heat = listing->counts->kind == KIND_FUNCTION ? counts->calls : counts->instructions;
        if ((counts->has_run || filter || !top) && function_is_kept(filter, program, function))
            ranking[count++] = (Keyed){.key = ~saturating_add(heat.value, counts->has_run), .index = function};
    }
    sort_keyed(program->arena, ranking, count);
    const size_t shown = top ? MIN(top, count) : count;
    for (size_t i = 0; i < shown; i++)
        listing_add(listing, ranking[i].index);
    listing->left_out = count - shown;
}

void align_right(Writer *out, size_t start, size_t width)
{
    const size_t length = out->length - start, padding = width - MIN(length, width);
    put_repeated(out, ' ', padding);
    memmove(out->data + start + padding, out->data + start, length);
    memset(out->data + start, ' ', padding);
}

void listing_put_heading(const Listing *listing, uint32_t function, Writer *out)
{
    const FunctionCounts *counts = &listing->counts->functions[function];
    put_clean(out, listing->profile->program->functions[function].name);
    if (!counts->has_run) {
        put_string(out, function_may_have_run(counts) ? ": may have run, but no path of it finished" : ": never ran");
        return;
    }
    put_string(out, ": ");
    put_count(out, counts->calls);
    put_format(out, " call%s", plural(count_is_known(counts->calls) ? counts->calls.value : 0));
    if (listing->counts->kind != KIND_FUNCTION) {
        put_string(out, ", ");
        put_share(out, counts->instructions, listing->counts->instructions);
        put_string(out, " of executed instructions");
    }
    if (counts->instructions.notes & NOTE_ABANDONED)
        put_string(out, "; counts may be off by the calls that never finished");
    else if (counts->imbalance.abandoned || counts->unfinished.value)
        put_string(out, "; some calls never finished");
}

void listing_put_path_count(const ChosenPath *path, Writer *out)
{
    put_format(out, "path %" PRIu64, path->number);
    if (!count_is_known(path->count)) {
        put_string(out, ", which this profile does not count");
    } else if (!path->count.value) {
        put_string(out, count_may_be_positive(path->count) ? " may have run" : " never ran");
        put_string(out, path->may_have_begun ? " to its end" : "");
    } else {
        put_string(out, " ran ");
        put_count(out, path->count);
        put_format(out, " time%s", plural(path->count.value));
        if (path_number_count(path->measured) > 1 || path->measured->number != path->number) {
            put_format(out, ", under the number%s ", plural(path_number_count(path->measured)));
            put_path_numbers(out, path->measured);
        }
    }
}

void listing_put_footer(const Listing *listing, const char *prefix, Writer *out)
{
    if (listing->left_out)
        put_format(out, "\n%s%zu more function%s; --top 0 shows all\n", prefix, listing->left_out,
                   plural(listing->left_out));
}
