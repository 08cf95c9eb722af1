#include "cli/loading.h"
#include "report/listing/llvm_prof.h"

static const Option llvm_prof_options[] = {
    {"annotated-llvm", 0, nullptr, "print the IR of the functions with the hottest blocks"},
    {"A", 0, nullptr, "the same"},
    {"print-all-code", 0, nullptr, "print the IR of the whole module"},
    {"profile-info-file", 0, "FILE"}, /* LLVM's llvm-prof accepts it, to no effect */
    {},
};

static bool run_llvm_prof(Invocation *call)
{
    LlvmProfCode code = LLVM_PROF_NO_CODE;
    if (option_given(call, "print-all-code"))
        code = LLVM_PROF_ALL_CODE;
    else if (option_given(call, "annotated-llvm") || option_given(call, "A"))
        code = LLVM_PROF_HOT_CODE;
    Profile *profile = invocation_open_profile(call, MODULE_REQUIRED, nullptr);
    Writer *out = profile ? invocation_output(call) : nullptr;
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
