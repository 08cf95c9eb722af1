/* The library's pathprof_get functions. They only read. */
#include "api/opened.h"

pathprof_count public_count(Count count)
{
    pathprof_count result = {.value = count_is_known(count) ? count.value : 0};
    if (!count_is_known(count))
        result.limits |= PATHPROF_UNKNOWN;
    if (count_is_lower_bound(count))
        result.limits |= PATHPROF_AT_LEAST;
    if (count_is_approximate(count))
        result.limits |= PATHPROF_INEXACT;
    if (count.notes & NOTE_PARALLEL)
        result.limits |= PATHPROF_PARALLEL;
    if (count.notes & NOTE_ESTIMATED)
        result.limits |= PATHPROF_ESTIMATED;
    return result;
}

/* Every text that is handed out was stored with a NUL after it. */
static const char *public_text(Text text)
{
    return text.length ? text.data : "";
}

const char *pathprof_get_note(const pathprof_profile *profile, size_t index)
{
    return index < profile->notes.lines.count ? profile->notes.lines.items[index].data : nullptr;
}

bool pathprof_get_run(const pathprof_profile *profile, size_t index, pathprof_run *run)
{
    const Profile *whole = profile->profile;
    if (index >= whole->runs.count)
        return false;
    const Run *found = &whole->runs.items[index];
    *run = (pathprof_run){.file = input_name(whole->inputs.items[found->input]),
                          .command = public_text(run_command(whole, found)),
                          .offset = found->offset,
                          .left_out = found->cause == NONE ? nullptr : whole->causes.texts.items[found->cause].data};
    return true;
}

static const Function *find_function(const pathprof_profile *profile, size_t index)
{
    const Program *program = profile->profile->program;
    return program && index < program->function_count ? &program->functions[index] : nullptr;
}

bool pathprof_get_function(const pathprof_profile *profile, size_t index, pathprof_function *function)
{
    const Function *found = find_function(profile, index);
    if (!found)
        return false;
    *function = (pathprof_function){.name = public_text(found->name),
                                    .symbol = public_text(found->symbol),
                                    .calls = public_count(profile->calls->functions[index].calls),
                                    .instructions = public_count(profile->blocks->functions[index].instructions),
                                    .block_count = found->graph->block_count,
                                    .edge_count = found->graph->edge_count,
                                    .loop_count = profile->outlines[index].loops.count,
                                    .may_have_run = function_may_have_run(&profile->calls->functions[index])};
    return true;
}

static bool get_from(const PublicPaths *paths, size_t index, pathprof_path *path)
{
    if (index >= paths->count)
        return false;
    *path = paths->items[index];
    return true;
}

bool pathprof_get_path(const pathprof_profile *profile, size_t index, pathprof_path *path)
{
    return get_from(&profile->paths, index, path);
}

bool pathprof_get_route(const pathprof_profile *profile, size_t index, pathprof_path *route)
{
    return get_from(&profile->routes, index, route);
}

bool pathprof_get_estimate(const pathprof_profile *profile, size_t index, pathprof_path *estimate)
{
    return get_from(&profile->estimates, index, estimate);
}

static const char *file_of(const pathprof_profile *profile, const Place *place)
{
    return public_text(program_file(profile->profile->program, place->source.file)->name);
}

bool pathprof_get_block(const pathprof_profile *profile, size_t function, size_t index, pathprof_block *block)
{
    const Function *owner = find_function(profile, function);
    if (!owner || index >= owner->graph->block_count)
        return false;
    const BlockDetails *details = owner->details ? &owner->details->blocks[index] : &(BlockDetails){};
    *block = (pathprof_block){.count = public_count(profile->blocks->functions[function].blocks[index]),
                              .instructions = owner->graph->blocks[index].instructions,
                              .name = public_text(details->name),
                              .file = "",
                              .branch_file = ""};
    if (details->place_count) {
        block->file = file_of(profile, details->places);
        block->line = details->places->source.line;
        block->branch_file = file_of(profile, &details->places[details->branch_place]);
        block->branch_line = details->places[details->branch_place].source.line;
        block->branch_column = details->branch_column;
    }
    return true;
}

bool pathprof_get_edge(const pathprof_profile *profile, size_t function, size_t index, pathprof_edge *edge)
{
    const Function *owner = find_function(profile, function);
    if (!owner || index >= owner->graph->edge_count)
        return false;
    const Edge found = owner->graph->edges[index];
    *edge = (pathprof_edge){.from = found.from,
                            .slot = graph_slot(owner->graph, (uint32_t)index),
                            .to = found.to,
                            .count = public_count(profile->edges->functions[function].edges[index]),
                            .is_back_edge = profile->outlines[function].is_back_edge[index],
                            .cases = profile->outlines[function].cases ? profile->outlines[function].cases[index] : ""};
    return true;
}

bool pathprof_get_loop(const pathprof_profile *profile, size_t function, size_t index, pathprof_loop *loop)
{
    if (!find_function(profile, function) || index >= profile->outlines[function].loops.count)
        return false;
    const Loop *found = &profile->outlines[function].loops.items[index];
    const FunctionCounts *counts = &profile->edges->functions[function];
    *loop = (pathprof_loop){.header = found->header,
                            .parent = found->parent == NONE ? found->header : found->parent,
                            .depth = found->depth,
                            .block_count = found->block_count,
                            .is_irreducible = found->is_irreducible,
                            .entries = public_count(loop_sum_edges(counts, &found->entries)),
                            .iterations = public_count(loop_count_iterations(counts, found)),
                            .back_edges = public_count(loop_sum_edges(counts, &found->back_edges))};
    return true;
}
