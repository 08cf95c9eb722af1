#include "cli/invocation.h"

#include "cli/allocator.h"
#include "files/file_type.h"

#include <stdlib.h>
#include <unistd.h>

enum { TEXT_ROWS = 20 };

static bool add_module(Invocation *call, Input *input)
{
    if (call->module)
        return FAIL_USAGE(call,
                          "%s and %s are both bitcode; give the one linked module that was instrumented, or use batch",
                          input_name(call->module), input_name(input));
    call->module = input;
    allocator_expect(input_stored_size(input));
    return true;
}

static bool add_profile(Invocation *call, Input *input, bool is_profraw)
{
    if (call->profiles.count && call->profiles_are_profraw != is_profraw)
        return FAIL(call->error, STATUS_MISFIT,
                    "%s and %s do not belong together: one is a legacy llvmprof.out, the other a modern profile",
                    input_name(call->profiles.items[0]), input_name(input));
    call->profiles_are_profraw = is_profraw;
    VEC_PUSH(call->arena, call->profiles) = input;
    return true;
}

bool invocation_open(Invocation *call, const char *path)
{
    for (size_t i = 0; !strcmp(path, "-") && i < call->inputs.count; i++)
        if (input_is_standard(call->inputs.items[i]))
            return FAIL_USAGE(call, "standard input can be read only once");
    Input *input = input_open(call->arena, path, call->error);
    return input && invocation_add(call, input);
}

bool invocation_add(Invocation *call, Input *input)
{
    VEC_PUSH(call->arena, call->inputs) = input;
    const FileType type = file_type_of(input);
    if (type == FILE_EMPTY && option_given(call, "keep-going") && !file_is_named_as_bitcode(input_name(input)))
        return add_profile(call, input, call->profiles_are_profraw);
    if (!file_type_require_usable(input, type, call->error))
        return false;
    return type == FILE_BITCODE ? add_module(call, input) : add_profile(call, input, type == FILE_PROFRAW);
}

bool invocation_require_profile(Invocation *call)
{
    static const char usual_name[] = "llvmprof.out";
    if (call->profiles.count)
        return true;
    if (access(usual_name, F_OK))
        return FAIL(call->error, STATUS_SYSTEM,
                    "%s: no such file here, and no other profile was named; run the instrumented program first, or see "
                    "'pathprof --help'",
                    usual_name);
    return invocation_open(call, usual_name) &&
           (call->profiles.count ||
            FAIL(call->error, STATUS_UNSUPPORTED, "%s: this is bitcode, not a profile", usual_name));
}

Writer *invocation_output(Invocation *call)
{
    if (!call->output)
        call->output = outfile_open(call->arena, option_value(call, "output"), &call->inputs, call->error);
    return call->output ? &call->output->writer : nullptr;
}

bool invocation_write_text(Invocation *call, Text text)
{
    Writer *out = invocation_output(call);
    if (out)
        put_text(out, text);
    return out;
}

bool invocation_wants_colour(const Invocation *call)
{
    const char *refusal = getenv("NO_COLOR"), *terminal = getenv("TERM"), *path = option_value(call, "output");
    return (!path || !strcmp(path, "-")) && !(refusal && *refusal) && !(terminal && !strcmp(terminal, "dumb")) &&
           isatty(STDOUT_FILENO);
}

void invocation_judge_overlap(Invocation *call, double overlap, double least)
{
    /* The margin keeps rounding from failing an overlap that is exactly the least. */
    call->verdict_is_negative = overlap < least - 1e-9;
    if (call->verdict_is_negative)
        notes_add(&call->notes, "the overlap, %.3f%%, is below %g%%", overlap, least);
}

bool invocation_make_filter(Invocation *call, const char *include, const char *exclude, const Filter **filter)
{
    *filter = nullptr;
    if (!include && !exclude)
        return true;
    *filter = filter_new(call->arena, include, exclude, call->error);
    VEC_PUSH(call->arena, call->filters) = *filter;
    return *filter;
}

bool invocation_check_filters(Invocation *call)
{
    for (size_t i = 0; i < call->filters.count; i++)
        if (!filter_check(call->filters.items[i], call->error))
            return false;
    return true;
}

bool options_read_filter(Invocation *call, const Filter **filter)
{
    return invocation_make_filter(call, option_value(call, "function"), option_value(call, "exclude"), filter);
}

bool options_read_table(Invocation *call, TableOptions *options)
{
    *options = (TableOptions){.columns = option_value(call, "columns"),
                              .sort = option_value(call, "sort"),
                              .colour = invocation_wants_colour(call)};
    const char *format = option_value(call, "format");
    if (format && !format_parse(format, &options->format, call->error))
        return false;
    uint64_t top = options->format == FORMAT_TEXT ? TEXT_ROWS : 0;
    if (!option_number(call, "top", &top))
        return false;
    options->top = (size_t)MIN(top, UINT32_MAX);
    return options_read_filter(call, &options->filter);
}

bool invocation_write_table(Invocation *call, const Table *table)
{
    TableOptions options;
    if (!options_read_table(call, &options))
        return false;
    Writer *out = invocation_output(call);
    return out && table_write(call->arena, table, &options, out, call->error);
}
