#include "cli/profraw_merge.h"

#include "cli/invocation.h"
#include "cli/profraw_tools.h"
#include "cli/profraw_verbs.h"
#include "profraw/plan.h"
#include "profraw/write.h"

#include <unistd.h>

/* How many inputs must be bad for the merge to fail. */
typedef enum { FAIL_ON_ANY, FAIL_ON_ALL, FAIL_NEVER } FailureMode;

typedef struct {
    Invocation *call;
    FailureMode failure_mode;
    bool sparse, as_text;
    const LlvmRelease *target;
    ProfrawSum *sum;
    size_t failure_count;
} Merge;

static bool read_target(Invocation *call, const LlvmRelease **target)
{
    const char *value = option_value(call, "for-llvm"), *rest = value;
    if (!value) {
        /* LLVM 19 to 22 all mean version 11 by this. */
        *target = option_given(call, "write-prev-version") ? llvm_first_reader(INDEXED_BITMAPS) : nullptr;
        return true;
    }
    uint64_t major = 0, minor = 0, patch;
    bool sound = parse_number(&rest, &major);
    for (uint64_t *part = &minor; sound && *rest; part = &patch)
        sound = *rest++ == '.' && parse_number(&rest, part);
    /* A later release reads all that the newest known one does. */
    const LlvmRelease *newest = llvm_first_reader(NEWEST_INDEXED_VERSION + 1);
    *target = major > newest->major ? newest : llvm_release(major, minor);
    return (sound && *target) ||
           FAIL_USAGE(call, "--for-llvm takes a release from 3.5 on, such as 14, not '%s'", value);
}

static bool read_options(Merge *merge)
{
    static const char *const failure_modes[] = {"any", "all", "warn", nullptr};
    Invocation *call = merge->call;
    unsigned mode = FAIL_ON_ANY;
    if (option_given(call, "sample"))
        return FAIL(call->error, STATUS_UNSUPPORTED,
                    "sample profiles (AutoFDO) are not read; use llvm-profdata for them");
    if (!option_choice(call, "failure-mode", failure_modes, &mode) || !read_target(call, &merge->target))
        return false;
    merge->failure_mode = (FailureMode)mode;
    const char *output = option_value(call, "output");
    merge->sparse = option_given(call, "sparse");
    merge->as_text = option_given(call, "text");
    return merge->as_text || (output && (strcmp(output, "-") != 0 || !isatty(STDOUT_FILENO))) ||
           FAIL_USAGE(call, "an indexed profile is binary; name a file for it with -o, or ask for -text");
}

/* Scripts keep a running total by naming it as both input and output. Any other input is never overwritten. */
static void guard_from_output(Merge *merge, const MergeInput *input, bool added)
{
    if (!added || input->from_folder || merge->sum->total.format == PROFRAW_RAW)
        VEC_PUSH(merge->call->arena, merge->call->inputs) = input->input;
}

static bool add_input(Merge *merge, MergeInput *input)
{
    Invocation *call = merge->call;
    if (!merge_input_open(call, input))
        return false;
    const char *name = input_name(input->input);
    bool added = false, done = true;
    if (merge_input_is_stray(input))
        notes_add(&call->notes, "%s: this is no modern profile, and is passed over", name);
    else if (input->type == FILE_EMPTY)
        notes_add(&call->notes, "%s: the file is empty, as when a program is killed, and adds nothing", name);
    else if (input->type == FILE_PACKETS)
        done = FAIL(call->error, STATUS_MISFIT,
                    "%s: offset 0: this is a legacy llvmprof.out or has lost its header, and cannot be merged with "
                    "modern profiles",
                    name);
    else
        done = added = profraw_sum_add_file(merge->sum, input->input, input->weight, call->error);
    input_close(input->input);
    if (input->type != FILE_EMPTY)
        guard_from_output(merge, input, added);
    return done;
}

static bool add_inputs(Merge *merge, MergeInputs *inputs)
{
    Invocation *call = merge->call;
    size_t stray_count = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        if (!merge_inputs_open_ahead(call, inputs, i))
            return false;
        const bool done = add_input(merge, &inputs->items[i]);
        stray_count += done && merge_input_is_stray(&inputs->items[i]);
        if (done)
            continue;
        if (merge->failure_mode == FAIL_ON_ANY) {
            if (inputs->count > 1)
                notes_add(&call->notes, "nothing was written; -failure-mode=all merges the inputs that are sound");
            return false;
        }
        notes_add(&call->notes, "left out %s", call->error->message);
        merge->failure_count++;
    }
    const bool all_failed = merge->failure_count && !merge->sum->profile_count && merge->failure_mode == FAIL_ON_ALL;
    return !(all_failed || stray_count == inputs->count) ||
           FAIL(call->error, STATUS_DAMAGED, "no input is a sound profile, so nothing was written");
}

/* Where the hashes fit several compilers, the one that wrote them is probably installed. Asking is slow, but rare. */
static void consult_installed_tools(Arena *arena, ProfrawSum *sum)
{
    const ProfrawTools tools = profraw_find_tools(arena);
    uint32_t installed = 0;
    for (size_t i = 0; i < tools.count; i++) {
        const LlvmRelease *release = tools.items[i].release;
        if (release && (sum->total.format != PROFRAW_RAW || release->raw == sum->total.version))
            installed |= UINT32_C(1) << hash_rules_of_version(release->indexed);
    }
    hash_rules_keep(&sum->rules, installed);
}

static bool write_text(const Merge *merge)
{
    Invocation *call = merge->call;
    Writer *out = profraw_check_target(merge->sum, merge->target, call->error) ? invocation_output(call) : nullptr;
    return out && profraw_write_text(call->arena, &merge->sum->total, out, &call->notes, call->error);
}

static bool write_indexed(const Merge *merge)
{
    Invocation *call = merge->call;
    if (!merge->target && hash_rules_in_doubt(&merge->sum->rules))
        consult_installed_tools(call->arena, merge->sum);
    /* Optimizers need to know what never ran, so a sparse profile is for coverage. */
    const ProfrawAudience audience = {.target = merge->target, .is_for_coverage = merge->sparse};
    ProfrawPlan plan;
    Writer *out =
        profraw_plan(merge->sum, audience, &plan, &call->notes, call->error) ? invocation_output(call) : nullptr;
    return out && profraw_write_indexed(call->arena, &merge->sum->total, plan, out, &call->notes, call->error);
}

bool profraw_merge(Invocation *call, MergeInputs *inputs)
{
    Merge merge = {.call = call, .sum = profraw_sum_new(call->arena, profraw_names_for(call))};
    if (!profraw_refuse_legacy_options(call) || !read_options(&merge) || !add_inputs(&merge, inputs))
        return false;
    profraw_sum_finish(merge.sum, &call->notes);
    if (merge.sparse)
        profraw_sum_drop_unused(merge.sum);
    return merge.as_text ? write_text(&merge) : write_indexed(&merge);
}
