#include "cli/loading.h"
#include "report/listing/llvm_prof.h"

static const Option llvm_prof_options[] = {
    {"annotated-llvm", 0, "[=BOOL]", "print the IR of the functions with the hottest blocks"},
    {"A", 0, "[=BOOL]", "the same"},
    {"print-all-code", 0, "[=BOOL]", "print the IR of the whole module"},
    {"profile-info-file", 0, "FILE"}, /* LLVM's llvm-prof accepts it, to no effect */
    {0},
};

static bool run_llvm_prof(Invocation *call)
{
    bool wants_hot = false, wants_all = false;
    if (!option_switch(call, "annotated-llvm", &wants_hot) || !option_switch(call, "A", &wants_hot) ||
        !option_switch(call, "print-all-code", &wants_all))
        return false;
    const LlvmProfCode code = wants_all ? LLVM_PROF_ALL_CODE : wants_hot ? LLVM_PROF_HOT_CODE : LLVM_PROF_NO_CODE;
    Profile *profile = invocation_open_profile(call, MODULE_REQUIRED, NULL);
    Writer *out = profile ? invocation_output(call) : NULL;
    return out && llvm_prof_write(profile, invocation_choose_kind(call, profile, FOR_EDGES), code, out, &call->notes,
                                  call->error);
}

const Verb verb_llvm_prof = {
    .name = "llvm-prof",
    .summary = "The old llvm-prof's flags and output, for any kind of llvmprof.out",
    .operands = "PROGRAM.bc [PROFILE]",
    .example = "pathprof llvm-prof -A program.bc llvmprof.out",
    .options = {llvm_prof_options, profile_options},
    .single_dash = true,
    .run = run_llvm_prof,
};
