#include "cli/counter_output.h"
#include "cli/options.h"
#include "cli/profraw_merge.h"

/* The names are llvm-profdata's, so that scripts need no other change. */
static const Option merge_options[] = {
    {"sparse", 0, nullptr, "leave out functions that never ran"},
    {"text", 0, nullptr, "write a text profile, not an indexed one"},
    {"for-llvm", 0, "N", "write for this LLVM release, or fail if counts would be lost"},
    {"weighted-input", 0, "N,FILE", "count FILE N times"},
    {"input-files", 'f', "LIST", "read names from LIST, one FILE or N,FILE on each line"},
    {"failure-mode", 0, "MODE", "fail if any input is bad (the default), if all are, or only warn"},
    {"num-threads", 0, "N", "the same as --jobs"},
    {"f", 0, "LIST"}, /* for -f=LIST */
    {"write-prev-version", 0, nullptr, "write for LLVM 18, unless --for-llvm is given"},
    {"keep-vtable-symbols"}, /* they always are */
    {"instr"},
    {"binary"},
    {"extbinary"},
    {"sample"},
    {},
};

static bool run_merge(Invocation *call)
{
    uint64_t threads = 0;
    if (!option_number(call, "num-threads", &threads))
        return false;
    if (threads)
        call->pool = pool_new(call->arena, (unsigned)MIN(threads, UINT16_MAX));
    MergeInputs inputs = {};
    return merge_inputs_gather(call, &inputs) &&
           (merge_has_counters(call, &inputs) ? merge_counters : profraw_merge)(call, &inputs);
}

const Verb verb_merge = {
    .name = "merge",
    .summary = "Sum llvmprof.out files, or modern profiles of any version as llvm-profdata does",
    .operands = "-o OUT PROFILE-OR-FOLDER...",
    .example = "pathprof merge -sparse test.profraw -o test.profdata",
    .options = {merge_options, overflow_options, profile_options},
    .single_dash = true,
    .opens_operands = true,
    .run = run_merge,
};
