#include "cli/invocation.h"
#include "cli/loading.h"
#include "cli/profraw_verbs.h"
#include "files/dump.h"

static const Option own_options[] = {
    {"keep-going", 'k', nullptr, "after damage, go on at the next run"},
    {},
};

static bool run(Invocation *call)
{
    for (const Option *option = table_options; option->name; option++)
        if (option_given(call, option->name))
            return FAIL_USAGE(call, "--%s is for modern profiles; the dump of an llvmprof.out is no table",
                              option->name);
    Program *program;
    if (!invocation_require_profile(call) || !invocation_open_module(call, &program))
        return false;
    Writer *out = invocation_output(call);
    for (size_t i = 0; out && i < call->profiles.count; i++) {
        Input *input = call->profiles.items[i];
        PacketReader reader = {.input = input,
                               .salvage_notes = option_given(call, "keep-going") ? &call->notes : nullptr,
                               .recording_notes = packet_finds_recording(input) ? &call->notes : nullptr};
        put_string(out, i ? "\n" : "");
        if (!dump_write(&reader, program, out, call->error))
            return false;
        input_close(reader.input);
    }
    return out;
}

const Verb verb_dump = {
    .name = "dump",
    .summary = "Every packet and field, with byte offsets",
    .operands = "[PROFILE]...",
    .example = "pathprof dump llvmprof.out",
    .options = {own_options, table_options},
    .run = run,
    .run_profraw = profraw_run_dump,
};
