/* Chooses the verb, runs it, and turns its outcome into messages and a status. */
#include "base/clean.h"
#include "cli/help.h"
#include "cli/invocation.h"
#include "cli/response_files.h"
#include "cli/signals.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE } ExitStatus;

typedef struct {
    Invocation call;
    const char *program_name;
    Arguments arguments; /* from the program's path on */
    bool done;
} Command;

static const Verb *find_verb(const char *name)
{
    const Verb *const *verb = verbs;
    while (*verb && strcmp((*verb)->name, name) != 0)
        verb++;
    return *verb;
}

/* A bare word that is no verb and no file is probably one of llvm-profdata's verbs, or a mistyped one. */
static bool check_first_word(Invocation *call, const char *word)
{
    if (strpbrk(word, "./") || *word == '-' || !access(word, F_OK))
        return true;
    if (!strcmp(word, "overlap"))
        return FAIL_USAGE(call,
                          "there is no verb 'overlap'; 'pathprof diff OLD NEW' gives the overlap and what changed");
    if (!strcmp(word, "order"))
        return FAIL_USAGE(call, "there is no verb 'order'; merge the profiles with pathprof, which keeps their traces, "
                                "and give the result to LLVM's own llvm-profdata order");
    Suggestion suggestion = {.typed = word};
    for (const Verb *const *verb = verbs; *verb; verb++)
        suggestion_offer(&suggestion, (*verb)->name);
    if (suggestion.best)
        return FAIL_USAGE(call, "'%s' is no verb and no file. Did you mean '%s'?", word, suggestion.best);
    return !*word || FAIL(call->error, STATUS_SYSTEM,
                          "%s: no such file, and no such verb; 'pathprof --help' lists the verbs", word);
}

static bool run_on_files(Invocation *call)
{
    const Verb *verb = call->verb;
    for (size_t i = 0; i < call->operands.count; i++)
        if (!invocation_open(call, call->operands.items[i]))
            return false;
    if (!call->profiles_are_profraw)
        return verb->run(call);
    const char *name = input_name(call->profiles.items[0]);
    if (!verb->run_profraw)
        return FAIL(
            call->error, STATUS_UNSUPPORTED,
            "%s: a modern profile has counters but no graph, so %s cannot use it; try report, functions or llvm-cov",
            name, verb->name);
    if (call->module)
        return FAIL(call->error, STATUS_MISFIT, "%s: a modern profile does not match bitcode such as %s; give it alone",
                    name, input_name(call->module));
    return verb->run_profraw(call);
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

/* Empty past the last. */
static const char *argument(const Command *command, size_t index)
{
    return index < command->arguments.count ? command->arguments.items[index] : "";
}

/* A link named llvm-prof stands for that verb. One named llvm-profdata needs no help, since its verbs are ours. */
static const Verb *verb_of_program_name(const Command *command)
{
    const Text name = text_of(command->program_name);
    const bool is_llvm_prof = text_starts_with(name, "llvm-prof") && !text_starts_with(name, "llvm-profdata");
    return is_llvm_prof ? find_verb("llvm-prof") : nullptr;
}

static bool takes_response_files(const Command *command)
{
    const Verb *named = find_verb(argument(command, 1));
    return verb_of_program_name(command) || (named && named->single_dash) || *argument(command, 1) == '@';
}

static bool dispatch(Command *command)
{
    Invocation *call = &command->call;
    Arguments *arguments = &command->arguments;
    if (takes_response_files(command) && !response_files_expand(call->arena, arguments, &call->inputs, call->error))
        return false;
    const char *first = argument(command, 1);
    if (!strcmp(first, "-version"))
        return write_help(call, nullptr, true);
    if (!strcmp(first, "help"))
        return write_help(call, find_verb(argument(command, 2)), false);

    const Verb *chosen = verb_of_program_name(command);
    const int verb_words = !chosen && find_verb(first);
    if (verb_words)
        chosen = find_verb(first);
    if (!chosen && !check_first_word(call, first))
        return false;
    call->verb = chosen ? chosen : verbs[0];
    if (!options_parse(call, (int)arguments->count - verb_words, arguments->items + verb_words))
        return false;
    if (option_given(call, "help") || option_given(call, "version"))
        return write_help(call, chosen, option_given(call, "version"));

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

static bool write_messages(void *context, Error *)
{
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
    Error error = {}, unreported;
    Arena *arena = arena_new(nullptr);
    if (arena)
        arena_set_watch(arena, signals_install());
    Command command = {.call = {.arena = arena, .error = &error, .notes = {.arena = arena}},
                       .program_name = count ? text_base_name(text_of(arguments[0])).data : "",
                       .arguments = {.items = arguments, .count = (size_t)count}};
    command.done = arena && arena_guard(run_command, &command, &error);
    if (!arena || !arena_guard(write_messages, &command, &unreported))
        fputs("pathprof: out of memory\n", stderr);
    arena_free(arena);
    if (command.done)
        return command.call.verdict_is_negative ? EXIT_FAILED : EXIT_DONE;
    return error.status == STATUS_USAGE ? EXIT_USAGE : EXIT_FAILED;
}
