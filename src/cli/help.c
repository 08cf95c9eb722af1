#include "cli/help.h"

#include "cli/options.h"

enum { OPTION_WIDTH = 30 };

void help_write_overview(Writer *out)
{
    put_string(out, "Usage: pathprof [VERB] [OPTION]... FILE...\n"
                    "Reads LLVM profiles: llvmprof.out with its LLVM 2.0 to 3.5 bitcode, and .profraw of any version.\n"
                    "Files are recognised by content, in any order; '-' is standard input.\n\nVerbs:\n");
    for (const Verb *const *verb = verbs; *verb; verb++)
        put_format(out, "  %-10s %s\n", (*verb)->name, (*verb)->summary);
    put_string(out, "\nExample:\n  pathprof program.bc llvmprof.out\n\n"
                    "'pathprof VERB --help' lists a verb's options, and 'pathprof --version' names the release.\n");
}

static bool is_overridden(const Verb *verb, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (!strcmp(verb_option(verb, i)->name, verb_option(verb, index)->name))
            return true;
    return false;
}

void help_write_verb(Writer *out, const Verb *verb)
{
    put_format(out, "Usage: pathprof %s [OPTION]... %s\n%s\n\nOptions:\n", verb->name, verb->operands, verb->summary);
    const Option *option;
    for (size_t i = 0; (option = verb_option(verb, i)); i++) {
        if (!option->help || is_overridden(verb, i))
            continue;
        const char letter[] = {'-', option->letter, ',', '\0'};
        const int room = OPTION_WIDTH - (int)strlen("  -x, -- ") - (int)strlen(option->name);
        put_format(out, "  %3s --%s %-*s  %s\n", option->letter ? letter : "", option->name, MAX(room, 0),
                   option->value ? option->value : "", option->help);
    }
    put_format(out, "\nExample:\n  %s\n", verb->example);
}
