/* Opening and closing a profile. */
#include "api/opened.h"
#include "files/file_type.h"
#include "files/open.h"
#include "legacy/module_program.h"

#include <stdlib.h>

static_assert((int)PATHPROF_MISFIT == (int)STATUS_MISFIT && (int)PATHPROF_USAGE == (int)STATUS_USAGE,
              "the statuses agree");
static_assert(sizeof((pathprof_error *)0)->message == sizeof((Error *)0)->message, "a message fits");

typedef struct {
    pathprof_profile *result;
    const char *module;
    const char *const *profiles;
    size_t profile_count;
    unsigned flags;
} Opening;

static FunctionOutline outline_function(Arena *arena, const Function *function, Arena *scratch)
{
    const Graph *graph = function->graph;
    FunctionOutline outline = {.loops = loops_find(arena, graph, scratch),
                               .is_back_edge = NEW_ARRAY(arena, bool, graph->edge_count)};
    for (const Loop *loop = outline.loops.items; loop < VEC_END(outline.loops); loop++)
        for (size_t i = 0; i < loop->back_edges.count; i++)
            outline.is_back_edge[loop->back_edges.items[i]] = true;
    if (function->details && function->details->cases) {
        outline.cases = NEW_RAW_ARRAY(arena, const char *, graph->edge_count);
        for (uint32_t edge = 0; edge < graph->edge_count; edge++)
            outline.cases[edge] = text_copy(arena, function->details->cases[edge]).data;
    }
    return outline;
}

static bool bind_counts(pathprof_profile *result, Error *error)
{
    Profile *profile = result->profile;
    result->blocks = profile_count_for(profile, FOR_BLOCKS, COUNT_BLOCKS, error);
    result->edges = result->blocks ? profile_count_for(profile, FOR_EDGES, COUNT_BLOCKS, error) : nullptr;
    result->calls = result->edges ? profile_count_for(profile, FOR_CALLS, COUNT_TOTALS, error) : nullptr;
    return result->calls != nullptr;
}

static bool describe_program(pathprof_profile *result, unsigned flags, Error *error)
{
    Program *program = result->profile->program;
    if (!bind_counts(result, error) ||
        (flags & PATHPROF_DETAILS && !program_load(program, nullptr, 0, LOAD_DETAILS, error)))
        return false;
    result->outlines = NEW_RAW_ARRAY(result->arena, FunctionOutline, program->function_count);
    Arena *scratch = arena_new(result->arena);
    for (uint32_t function = 0; function < program->function_count; function++) {
        program_name(program, function); /* which keeps the name in the function */
        result->outlines[function] = outline_function(result->arena, &program->functions[function], scratch);
        arena_reset(scratch);
    }
    arena_free(scratch);
    return true;
}

/* A sound file of the wrong sort must not be called damaged. What may be a damaged one is left to its reader. */
static Input *open_file(Arena *arena, const char *path, FileType wanted, Error *error)
{
    Input *input = input_open(arena, path, error);
    const FileType type = input ? file_type_of(input) : wanted;
    if (type == wanted || type == FILE_EMPTY || type == FILE_UNKNOWN)
        return input;
    if (type == FILE_PROFRAW)
        error_set(error, STATUS_UNSUPPORTED,
                  "%s: this is a .profraw or .profdata profile, which has counters but no paths or graphs; the library "
                  "cannot read it, but the pathprof command can",
                  path);
    else if (type == FILE_BITCODE)
        error_set(error, STATUS_UNSUPPORTED, "%s: this is bitcode, not a profile; give it as the module", path);
    else if (type == FILE_PACKETS)
        error_set(error, STATUS_UNSUPPORTED, "%s: this is a profile, not bitcode; give it among the profiles", path);
    else
        file_type_require_usable(input, type, error);
    return nullptr;
}

static bool open_files(void *context, Error *error)
{
    const Opening *opening = context;
    const unsigned flags = opening->flags;
    Arena *arena = opening->result->arena;
    Pool *pool = pool_new(arena, flags & PATHPROF_ONE_THREAD ? 1 : 0);
    Program *program = nullptr;
    if (!opening->profile_count)
        return FAIL(error, STATUS_USAGE, "no profile was given");
    if (opening->module) {
        Input *input = open_file(arena, opening->module, FILE_BITCODE, error);
        program = input ? module_program_open(arena, input, pool, error) : nullptr;
        if (!program)
            return false;
    }
    InputList inputs = {};
    for (size_t i = 0; i < opening->profile_count; i++)
        if (!(VEC_PUSH(arena, inputs) = open_file(arena, opening->profiles[i], FILE_PACKETS, error)))
            return false;
    const ProfileOptions options = {.early_termination = early_termination_of(flags & PATHPROF_EARLY_TERMINATION,
                                                                              flags & PATHPROF_NO_EARLY_TERMINATION),
                                    .keep_going = flags & PATHPROF_KEEP_GOING,
                                    .force = flags & PATHPROF_FORCE};
    pathprof_profile *result = opening->result;
    result->profile = profile_open(arena, pool, program, &inputs, &options, &result->notes, error);
    return result->profile && (!result->profile->program || describe_program(result, flags, error)) &&
           public_paths_list(result, flags & PATHPROF_ESTIMATES, error);
}

pathprof_profile *pathprof_open(const char *module, const char *const *profiles, size_t profile_count, unsigned flags,
                                pathprof_error *error)
{
    Error failure = {.status = STATUS_SYSTEM, .message = "out of memory"};
    pathprof_profile *result = calloc(1, sizeof *result);
    if (result)
        result->arena = result->notes.arena = arena_new(nullptr);
    Opening opening = {
        .result = result, .module = module, .profiles = profiles, .profile_count = profile_count, .flags = flags};
    if (result && result->arena && arena_guard(open_files, &opening, &failure))
        return result;
    pathprof_close(result);
    if (error) {
        error->status = (pathprof_status)failure.status;
        memcpy(error->message, failure.message, sizeof error->message);
    }
    return nullptr;
}

void pathprof_close(pathprof_profile *profile)
{
    if (profile)
        arena_free(profile->arena);
    free(profile);
}
