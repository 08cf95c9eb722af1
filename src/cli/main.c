/* Chooses the verb, runs it, and turns its outcome into messages and a status. */
#include "base/clean.h"
#include "cli/help.h"
#include "cli/options.h"
#include "cli/signals.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

typedef struct {
    Invocation call;
    int count;
    char **arguments;
    bool done;
} Command;

static const Verb *find_verb(const char *name)
{
    const Verb *const *verb = verbs;
    while (*verb && strcmp((*verb)->name, name) != 0)
        verb++;
    return *verb;
}

/* A bare word that is no verb and no file is probably a mistyped verb. */
static bool check_first_word(Invocation *call, const char *word)
{
    if (strpbrk(word, "./") || *word == '-' || !access(word, F_OK))
        return true;
    Suggestion suggestion = {.typed = word};
    for (const Verb *const *verb = verbs; *verb; verb++)
        suggestion_offer(&suggestion, (*verb)->name);
    return !suggestion.best ||
           FAIL_USAGE(call, "'%s' is no verb and no file. Did you mean '%s'?", word, suggestion.best);
}

static bool run_on_files(Invocation *call)
{
    const Verb *verb = call->verb;
    for (size_t i = 0; i < call->operands.count; i++)
        if (!invocation_open(call, call->operands.items[i]))
            return false;
    if (!call->profiles_are_instr)
        return verb->run(call);
    const char *name = input_name(call->profiles.items[0]);
    if (!verb->run_instr)
        return FAIL(
            call->error, STATUS_UNSUPPORTED,
            "%s: a modern profile has counters but no graph, so %s cannot use it; try report, functions or llvm-cov",
            name, verb->name);
    if (call->module)
        return FAIL(call->error, STATUS_MISFIT, "%s: a modern profile does not match bitcode such as %s; give it alone",
                    name, input_name(call->module));
    return verb->run_instr(call);
}

static bool write_help(Invocation *call, const Verb *verb, bool version)
{
    call->given.count = 0;
    Writer *out = invocation_output(call);
    if (version)
        put_string(out, PACKAGE_STRING "\n");
    else if (verb)
        help_write_verb(out, verb);
    else
        help_write_overview(out);
    return true;
}

static bool dispatch(Command *command)
{
    Invocation *call = &command->call;
    const char *first = command->count > 1 ? command->arguments[1] : "";
    const bool is_old_tool =
        command->count && text_starts_with(text_base_name(text_of(command->arguments[0])), "llvm-prof");
    const bool is_profdata = is_old_tool && strstr(text_base_name(text_of(command->arguments[0])).data, "profdata");
    if (!strcmp(first, "--version") || !strcmp(first, "-version"))
        return write_help(call, NULL, true);
    if (!strcmp(first, "help"))
        return write_help(call, command->count > 2 ? find_verb(command->arguments[2]) : NULL, false);

    const Verb *linked = is_old_tool && !is_profdata ? find_verb("llvm-prof") : NULL;
    const Verb *named = linked ? NULL : find_verb(first);
    if (!linked && !named && !check_first_word(call, first))
        return false;
    call->verb = linked ? linked : named ? named : verbs[0];
    if (!options_parse(call, command->count - !!named, command->arguments + !!named))
        return false;
    if (option_given(call, "help"))
        return write_help(call, linked ? linked : named, false);

    uint64_t jobs = 0;
    if (!option_number(call, "jobs", &jobs))
        return false;
    call->pool = pool_new(call->arena, (unsigned)MIN(jobs, UINT16_MAX));
    return call->verb->opens_operands ? call->verb->run(call) : run_on_files(call);
}

static bool run_command(void *context, Error *error)
{
    Command *command = context;
    Invocation *call = &command->call;
    const bool done = dispatch(command);
    /* Whatever the verb made of a filter that gave up is wrong, even its notes or its error. */
    if (!invocation_check_filters(call)) {
        call->notes.lines.count = 0;
        if (call->output)
            call->output->writer.length = 0;
        return false;
    }
    return done && (!call->output || outfile_commit(call->output, error));
}

static void put_message(Writer *out, const char *label, Text message)
{
    put_format(out, "pathprof: %s", label);
    put_clean_exactly(out, message);
    put_char(out, '\n');
}

static bool write_messages(void *context, Error *error)
{
    (void)error;
    const Command *command = context;
    const Invocation *call = &command->call;
    /* What a verb printed before it failed, as dump does, comes before the message. */
    if (call->output && !call->output->target)
        writer_flush(&call->output->writer);
    /* A reader such as head has seen enough. */
    if (call->output && call->output->writer.failure == EPIPE)
        return true;
    Writer out = writer_to_descriptor(call->arena, STDERR_FILENO);
    for (size_t i = 0; i < call->notes.lines.count; i++)
        put_message(&out, "note: ", call->notes.lines.items[i]);
    if (!command->done)
        put_message(&out, "", text_of(call->error->message));
    if (!command->done && call->error->status == STATUS_USAGE)
        put_format(&out, "Try 'pathprof %s%s--help'.\n", call->verb ? call->verb->name : "", call->verb ? " " : "");
    writer_flush(&out);
    return true;
}

int main(int count, char **arguments)
{
    Error error = {0}, unreported;
    Arena *arena = arena_new(NULL);
    if (arena)
        arena_set_watch(arena, signals_install());
    Command command = {
        .call = {.arena = arena, .error = &error, .notes = {.arena = arena}}, .count = count, .arguments = arguments};
    command.done = arena && arena_guard(run_command, &command, &error);
    if (!arena || !arena_guard(write_messages, &command, &unreported))
        fputs("pathprof: out of memory\n", stderr);
    arena_free(arena);
    if (command.done)
        return command.call.verdict_is_negative ? EXIT_FAILED : EXIT_DONE;
    return error.status == STATUS_USAGE ? EXIT_USAGE : EXIT_FAILED;
}
