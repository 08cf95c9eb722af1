#include "cli/counter_output.h"

#include "files/open.h"
#include "legacy/counter_file.h"
#include "recorded/merge.h"

#include <unistd.h>

const Option overflow_options[] = {
    {"wide", 0, nullptr, "llvmprof.out: write 64-bit edge and block packets, which LLVM cannot read"},
    {"scale", 0, nullptr, "llvmprof.out: divide all counts if one does not fit 32 bits"},
    {},
};

/* The file is put together in memory, so that after a failure not even standard output holds a part of it. */
static bool start_file(Invocation *call, Profile *profile, CounterFile *file)
{
    const bool widens = option_given(call, "wide"), scales = option_given(call, "scale");
    *file = (CounterFile){
        .profile = profile, .overflow = OVERFLOW_FAILS, .notes = &call->notes, .out = NEW(call->arena, Writer)};
    *file->out = writer_to_memory(call->arena);
    if (widens || scales)
        file->overflow = widens ? OVERFLOW_WIDENS : OVERFLOW_SCALES;
    if (widens && scales)
        return FAIL_USAGE(call, "--wide and --scale contradict each other");
    return option_given(call, "output") || !isatty(STDOUT_FILENO) ||
           FAIL_USAGE(call, "llvmprof.out is binary; name the file to write with -o");
}

bool export_counters(Invocation *call, Profile *profile, Kind target)
{
    if (!profile_has_module(profile))
        return FAIL(call->error, STATUS_UNSUPPORTED,
                    "%s: a recorded profile has no module that LLVM's old tools could read these counters with; "
                    "'pathprof %s --format csv' lists them",
                    profile->program->name, target == KIND_EDGE ? "edges" : "blocks");
    CounterFile file;
    const Kind source = invocation_choose_kind(call, profile, target == KIND_EDGE ? FOR_EDGES : FOR_BLOCKS);
    return start_file(call, profile, &file) && counter_file_export(&file, source, target, call->error) &&
           invocation_write_text(call, writer_text(file.out));
}

bool merge_has_counters(Invocation *call, MergeInputs *inputs)
{
    bool has_packets = false;
    for (MergeInput *input = inputs->items; input < VEC_END(*inputs); input++) {
        if (!merge_input_open(call, input))
            continue;
        if (input->type == FILE_PROFRAW)
            return false;
        if (!merge_input_is_stray(input) && (input->type == FILE_PACKETS || input->type == FILE_BITCODE))
            return true;
        has_packets |= input->type == FILE_PACKETS;
    }
    return has_packets;
}

static bool add_inputs(Invocation *call, MergeInputs *inputs)
{
    static const char *const profraw_options[] = {"sparse", "text", "for-llvm", "failure-mode"};
    for (size_t i = 0; i < COUNT_OF(profraw_options); i++)
        if (option_given(call, profraw_options[i]))
            return FAIL_USAGE(call, "--%s is for modern profiles, not llvmprof.out", profraw_options[i]);
    for (MergeInput *input = inputs->items; input < VEC_END(*inputs); input++) {
        if (input->weight != 1)
            return FAIL_USAGE(call, "%s: weights are for modern profiles; name an llvmprof.out again to count it again",
                              input->path);
        if (!merge_input_open(call, input))
            return false;
        if ((input->type == FILE_PACKETS || !merge_input_is_stray(input)) && !invocation_add(call, input->input))
            return false;
    }
    return (call->profiles.count && !call->profiles_are_profraw) ||
           FAIL_USAGE(call, "%s: merge takes bitcode only beside llvmprof.out files", input_name(call->module));
}

static bool merge_recorded(Invocation *call)
{
    CounterFile file;
    ProfileOptions options;
    return start_file(call, nullptr, &file) && options_read_profile(call, &options) &&
           recorded_merge(call->arena, &call->profiles, &options, file.out, &call->notes, call->error) &&
           invocation_write_text(call, writer_text(file.out));
}

bool merge_counters(Invocation *call, MergeInputs *inputs)
{
    if (!add_inputs(call, inputs))
        return false;
    if (!call->module && profiles_are_recorded(nullptr, &call->profiles))
        return merge_recorded(call);
    CounterFile file;
    Profile *profile = invocation_open_profile(call, MODULE_OPTIONAL, nullptr);
    if (profile && start_file(call, profile, &file) && counter_file_merge(&file, call->error))
        return invocation_write_text(call, writer_text(file.out));
    /* They would speak of runs left out of a file that was never written. */
    call->notes.lines.count = 0;
    return false;
}
