#include "cli/table_verb.h"
#include "report/page/page.h"

#include <unistd.h>

static const Option own_options[] = {
    {"top", 0, "N", "keep the N heaviest paths and N branches, or all for 0 (default: 10000)"},
    {},
};

static bool run(Invocation *call)
{
    if (!option_given(call, "output") && isatty(STDOUT_FILENO))
        return FAIL_USAGE(call, "html writes a file; name it with -o, such as -o profile.html");
    TableOptions options;
    TableRequest request;
    if (!table_request_open(call, MODULE_OPTIONAL, false, &options, &request))
        return false;
    options.top = option_given(call, "top") ? options.top : PAGE_USUAL_PATHS;
    request.kind = page_choose_kind(request.profile);
    invocation_note_kind(call, request.profile, request.kind);
    /* The output is opened only when all sources have been read, so that it cannot replace one. */
    Writer page = writer_to_memory(call->arena);
    return page_write(&request, nullptr, &page, call->error) && invocation_write_text(call, writer_text(&page));
}

const Verb verb_html = {
    .name = "html",
    .summary = "One self-contained page, with each path marked on its source and graph",
    .operands = "-o OUT [MODULE] [PROFILE]...",
    .example = "pathprof html -o profile.html program.bc llvmprof.out",
    .options = {own_options, flow_options, source_options, filter_options, profile_options},
    .run = run,
};
