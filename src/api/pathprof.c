#include "api/pathprof.h"

#include "files/open.h"
#include "legacy/module_program.h"
#include "model/counts.h"

#include <stdlib.h>

_Static_assert((int)PATHPROF_MISFIT == (int)STATUS_MISFIT && (int)PATHPROF_USAGE == (int)STATUS_USAGE,
               "the statuses agree");
_Static_assert(sizeof((pathprof_error *)0)->message == sizeof((Error *)0)->message, "a message fits");

struct pathprof_profile {
    Arena *arena;
    Notes notes;
    Profile *profile;
    const ProgramCounts *calls, *blocks, *edges; /* NULL without a module */
    const uint32_t **path_blocks;
};

typedef struct {
    pathprof_profile *result;
    const char *module;
    const char *const *profiles;
    size_t profile_count;
    unsigned flags;
} Opening;

static const uint32_t **list_path_blocks(Arena *arena, const PathList *paths)
{
    const uint32_t **lists = NEW_ARRAY(arena, const uint32_t *, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        if (path_route(&paths->items[i]))
            lists[i] = route_list_blocks(arena, path_route(&paths->items[i]));
    }
    return lists;
}

/* Everything is worked out now, so that fetching can neither fail nor race. */
static bool bind_counts(pathprof_profile *result, Error *error)
{
    Profile *profile = result->profile;
    for (uint32_t function = 0; function < profile->program->function_count; function++)
        program_name(profile->program, function);
    result->blocks = profile_count_for(profile, FOR_BLOCKS, COUNT_BLOCKS, error);
    result->edges = result->blocks ? profile_count_for(profile, FOR_EDGES, COUNT_BLOCKS, error) : NULL;
    result->calls = result->edges ? profile_count_for(profile, FOR_CALLS, COUNT_TOTALS, error) : NULL;
    return result->calls != NULL;
}

static bool open_files(void *context, Error *error)
{
    const Opening *opening = context;
    const unsigned flags = opening->flags;
    Arena *arena = opening->result->arena;
    Pool *pool = pool_new(arena, flags & PATHPROF_ONE_THREAD ? 1 : 0);
    Program *program = NULL;
    if (!opening->profile_count)
        return FAIL(error, STATUS_USAGE, "no profile was given");
    if (opening->module) {
        Input *input = input_open(arena, opening->module, error);
        program = input ? module_program_open(arena, input, pool, error) : NULL;
        if (!program)
            return false;
    }
    InputList inputs = {0};
    for (size_t i = 0; i < opening->profile_count; i++)
        if (!(VEC_PUSH(arena, inputs) = input_open(arena, opening->profiles[i], error)))
            return false;
    const ProfileOptions options = {.early_termination = early_termination_of(flags & PATHPROF_EARLY_TERMINATION,
                                                                              flags & PATHPROF_NO_EARLY_TERMINATION),
                                    .keep_going = flags & PATHPROF_KEEP_GOING,
                                    .force = flags & PATHPROF_FORCE};
    pathprof_profile *result = opening->result;
    result->profile = profile_open(arena, pool, program, &inputs, &options, &result->notes, error);
    if (!result->profile)
        return false;
    result->path_blocks = list_path_blocks(arena, &result->profile->paths);
    program = result->profile->program;
    if (program && flags & PATHPROF_DETAILS && !program_load(program, NULL, 0, LOAD_DETAILS, error))
        return false;
    return !program || bind_counts(result, error);
}

pathprof_profile *pathprof_open(const char *module, const char *const *profiles, size_t profile_count, unsigned flags,
                                pathprof_error *error)
{
    Error failure = {STATUS_SYSTEM, "out of memory"};
    pathprof_profile *result = calloc(1, sizeof *result);
    if (result)
        result->arena = result->notes.arena = arena_new(NULL);
    if (result && result->arena &&
        arena_guard(open_files, &(Opening){result, module, profiles, profile_count, flags}, &failure))
        return result;
    pathprof_close(result);
    if (error) {
        error->status = (pathprof_status)failure.status;
        memcpy(error->message, failure.message, sizeof error->message);
    }
    return NULL;
}

void pathprof_close(pathprof_profile *profile)
{
    if (profile)
        arena_free(profile->arena);
    free(profile);
}

static pathprof_count export_count(Count count)
{
    return (pathprof_count){
        count_is_known(count) ? count.value : 0,
        (count_is_known(count) ? 0U : PATHPROF_UNKNOWN) | (count_is_lower_bound(count) ? PATHPROF_AT_LEAST : 0U) |
            (count.notes & NOTE_PARALLEL ? PATHPROF_PARALLEL : 0U) |
            (count.notes & (NOTE_MISCOUNTED | NOTE_ABANDONED | NOTE_SETJMP) ? PATHPROF_INEXACT : 0U)};
}

/* Every text that is handed out was stored with a NUL after it. */
static const char *export_text(Text text)
{
    return text.length ? text.data : "";
}

const char *pathprof_get_note(const pathprof_profile *profile, size_t index)
{
    return index < profile->notes.lines.count ? profile->notes.lines.items[index].data : NULL;
}

bool pathprof_get_run(const pathprof_profile *profile, size_t index, pathprof_run *run)
{
    const Profile *whole = profile->profile;
    if (index >= whole->runs.count)
        return false;
    const Run *found = &whole->runs.items[index];
    *run = (pathprof_run){input_name(whole->inputs.items[found->input]), export_text(run_command(whole, found)),
                          found->offset, found->cause == NONE ? NULL : whole->causes.texts.items[found->cause].data};
    return true;
}

static const Function *find_function(const pathprof_profile *profile, size_t index)
{
    const Program *program = profile->profile->program;
    return program && index < program->function_count ? &program->functions[index] : NULL;
}

bool pathprof_get_function(const pathprof_profile *profile, size_t index, pathprof_function *function)
{
    const Function *found = find_function(profile, index);
    if (found)
        *function = (pathprof_function){export_text(found->name),
                                        export_text(program_symbol(profile->profile->program, (uint32_t)index)),
                                        export_count(profile->calls->functions[index].calls),
                                        export_count(profile->blocks->functions[index].instructions),
                                        found->graph->block_count,
                                        found->graph->edge_count};
    return found;
}

bool pathprof_get_path(const pathprof_profile *profile, size_t index, pathprof_path *path)
{
    static const pathprof_path_end ends[] = {[ARC_PLAIN] = PATHPROF_AT_ENTRY,
                                             [ARC_EXIT] = PATHPROF_AT_EXIT,
                                             [ARC_LOOP] = PATHPROF_AT_LOOP,
                                             [ARC_CUT] = PATHPROF_AT_CUT,
                                             [ARC_CALL] = PATHPROF_AT_CALL};
    if (index >= profile->profile->paths.count)
        return false;
    const Path *found = &profile->profile->paths.items[index];
    const Route *route = path_route(found);
    *path = (pathprof_path){found->function, (uint32_t)found->number, export_count(path_count(found))};
    if (route)
        *path = (pathprof_path){path->function,           path->number,           path->count,
                                ends[route_start(route)], ends[route_end(route)], profile->path_blocks[index],
                                route->block_count,       route->instructions};
    return true;
}

bool pathprof_get_block(const pathprof_profile *profile, size_t function, size_t index, pathprof_block *block)
{
    const Function *owner = find_function(profile, function);
    if (!owner || index >= owner->graph->block_count)
        return false;
    const BlockDetails *details = owner->details ? &owner->details->blocks[index] : &(BlockDetails){0};
    *block = (pathprof_block){export_count(profile->blocks->functions[function].blocks[index]),
                              owner->graph->blocks[index].instructions, export_text(details->name), ""};
    if (details->place_count) {
        block->file = export_text(program_file(profile->profile->program, details->places->source.file)->name);
        block->line = details->places->source.line;
    }
    return true;
}

bool pathprof_get_edge(const pathprof_profile *profile, size_t function, size_t index, pathprof_edge *edge)
{
    const Function *owner = find_function(profile, function);
    if (!owner || index >= owner->graph->edge_count)
        return false;
    const Edge found = owner->graph->edges[index];
    *edge = (pathprof_edge){found.from, graph_slot(owner->graph, (uint32_t)index), found.to,
                            export_count(profile->edges->functions[function].edges[index])};
    return true;
}
