#include "cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <strings.h>

enum { FIRST_LONG_CODE = 256, OPERAND_CODE = 1 };

const Option general_options[] = {
    {"output", 'o', "FILE", "write to FILE, whole or not at all"},
    {"jobs", 'j', "N", "use at most N threads"},
    {"help", 'h', nullptr, "show this help"},
    {"version"},
    {},
};

const Option table_options[] = {
    {"format", 0, "FORMAT", "text, csv, tsv, json, markdown or latex"},
    {"columns", 0, "A,B", "show these columns"},
    {"sort", 0, "COLUMN", "order the rows; add :asc or :desc to turn them"},
    {"top", 0, "N", "show N rows, or all for 0 (default: 20 in text, otherwise all)"},
    {},
};

const Option filter_options[] = {
    {"function", 0, "REGEX", "only functions whose name or symbol matches"},
    {"exclude", 0, "REGEX", "leave out functions whose name or symbol matches"},
    {},
};

const Option *verb_option(const Verb *verb, size_t index)
{
    for (size_t list = 0; list <= MOST_OPTION_LISTS; list++) {
        const Option *option = list < MOST_OPTION_LISTS ? verb->options[list] : general_options;
        for (; option && option->name; option++)
            if (!index--)
                return option;
    }
    return nullptr;
}

static const Option *option_of_code(const Verb *verb, int code)
{
    if (code >= FIRST_LONG_CODE)
        return verb_option(verb, (size_t)(code - FIRST_LONG_CODE));
    const Option *option;
    for (size_t i = 0; (option = verb_option(verb, i)) && (!code || option->letter != code);)
        i++;
    return option;
}

static bool refuse_option(Invocation *call, int code, const char *argument)
{
    const Option *known = option_of_code(call->verb, optopt);
    if (known)
        return FAIL_USAGE(call, code == ':' ? "--%s needs a value" : "--%s takes no value", known->name);
    if (optopt)
        return FAIL_USAGE(call, "%s has no option -%c", call->verb->name, optopt);
    const char *name = argument + strspn(argument, "-");
    Suggestion suggestion = {.typed = text_copy(call->arena, (Text){name, strcspn(name, "=")}).data};
    for (size_t i = 0; (known = verb_option(call->verb, i)); i++)
        suggestion_offer(&suggestion, known->name);
    if (suggestion.best)
        return FAIL_USAGE(call, "%s has no option %s. Did you mean --%s?", call->verb->name, argument, suggestion.best);
    return FAIL_USAGE(call, "%s has no option %s", call->verb->name, argument);
}

static int argument_kind(const Verb *verb, const Option *option)
{
    if (!option->value)
        return verb->single_dash ? optional_argument : no_argument;
    return *option->value == '[' ? optional_argument : required_argument;
}

static void forget_option(Invocation *call, const Option *option)
{
    size_t kept = 0;
    for (size_t i = 0; i < call->given.count; i++)
        if (call->given.items[i].option != option)
            call->given.items[kept++] = call->given.items[i];
    call->given.count = kept;
}

/* LLVM's tools let any flag take =true or =false. */
static bool add_option(Invocation *call, const Option *option, const char *value)
{
    if (option->value) {
        VEC_PUSH(call->arena, call->given) = (GivenOption){.option = option, .value = value};
    } else if (!*value || !strcasecmp(value, "true") || !strcmp(value, "1")) {
        VEC_PUSH(call->arena, call->given) = (GivenOption){.option = option, .value = ""};
    } else if (!strcasecmp(value, "false") || !strcmp(value, "0")) {
        forget_option(call, option);
    } else {
        return FAIL_USAGE(call, "--%s takes true or false, not '%s'", option->name, value);
    }
    return true;
}

bool options_parse(Invocation *call, int count, char **arguments)
{
    VEC(struct option) longs = {};
    Writer shorts = writer_to_memory(call->arena);
    /* Operands come back in their place, and errors are ours to word. */
    put_string(&shorts, "-:");
    const Option *option;
    for (size_t i = 0; (option = verb_option(call->verb, i)); i++) {
        VEC_PUSH(call->arena, longs) = (struct option){
            .name = option->name, .has_arg = argument_kind(call->verb, option), .val = FIRST_LONG_CODE + (int)i};
        if (option->letter)
            put_bytes(&shorts, (char[]){option->letter, ':'}, option->value ? 2 : 1);
    }
    VEC_PUSH(call->arena, longs) = (struct option){};
    put_char(&shorts, '\0');

    for (int code; (code = (call->verb->single_dash ? getopt_long_only : getopt_long)(count, arguments, shorts.data,
                                                                                      longs.items, nullptr)) != -1;) {
        if (code == '?' || code == ':')
            return refuse_option(call, code, arguments[optind - 1]);
        if (code == OPERAND_CODE)
            VEC_PUSH(call->arena, call->operands) = optarg;
        else if (!add_option(call, option_of_code(call->verb, code), optarg ? optarg : ""))
            return false;
    }
    while (optind < count)
        VEC_PUSH(call->arena, call->operands) = arguments[optind++];
    return true;
}

const char *option_value(const Invocation *call, const char *name)
{
    for (size_t i = call->given.count; i--;)
        if (!strcmp(call->given.items[i].option->name, name))
            return call->given.items[i].value;
    return nullptr;
}

bool parse_number(const char **text, uint64_t *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    errno = 0;
    *number = strtoull(*text, &end, 10);
    *text = end;
    return !errno;
}

bool option_number(Invocation *call, const char *name, uint64_t *number)
{
    const char *value = option_value(call, name), *rest = value;
    return !value || (parse_number(&rest, number) && !*rest) ||
           FAIL_USAGE(call, "--%s takes a whole number, not '%s'", name, value);
}

bool option_percent(Invocation *call, const char *name, double *percent)
{
    const char *value = option_value(call, name);
    if (!value)
        return true;
    char *end;
    *percent = strtod(value, &end);
    return (end != value && (!*end || !strcmp(end, "%")) && *percent >= 0 && *percent <= 100) ||
           FAIL_USAGE(call, "--%s takes a percentage from 0 to 100, not '%s'", name, value);
}

bool option_choice(Invocation *call, const char *name, const char *const *choices, unsigned *choice)
{
    const char *value = option_value(call, name);
    if (!value)
        return true;
    Writer known = writer_to_memory(call->arena);
    for (*choice = 0; choices[*choice]; ++*choice) {
        if (!strcmp(value, choices[*choice]))
            return true;
        if (*choice)
            put_string(&known, choices[*choice + 1] ? ", " : " or ");
        put_string(&known, choices[*choice]);
    }
    return FAIL_USAGE(call, "--%s takes %.*s, not '%s'", name, TEXT_ARGS(writer_text(&known)), value);
}
