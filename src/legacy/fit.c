#include "legacy/fit.h"

#include <inttypes.h>

Text fit_label(Program *program, uint32_t function)
{
    const Text symbol = program_symbol(program, function);
    return symbol.length ? symbol : program_name(program, function);
}

static bool examine_program(Fit *fit, Error *error)
{
    Program *program = fit->program;
    if (fit->is_examined || !program_load(fit->program, nullptr, 0, LOAD_GRAPHS, error))
        return fit->is_examined;
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        fit->has_invokes |= graph_flags(graph) & BLOCK_INVOKES;
        for (uint32_t i = 0; i < graph->call_count; i++)
            fit->calls_main |= graph->calls[i].callee == program->main;
    }
    return fit->is_examined = true;
}

bool fit_abandonment(Fit *fit, uint32_t function, Error *error)
{
    Program *program = fit->program;
    if (fit->force || module_reader_of(program)->roles.may_exit)
        return true;
    return examine_program(fit, error) &&
           (fit->has_invokes || program->functions[function].graph->is_miscounted ||
            MISFIT(error,
                   "calls of function %u (%.*s) never finish, though nothing in this module can end a call early",
                   FUNCTION_ARGS(program, function)));
}

bool fit_main(Fit *fit, uint64_t least, uint64_t entered, Error *error)
{
    if (fit->force || (entered >= least && entered <= fit->summed_runs))
        return true;
    if (entered < least)
        return MISFIT(error, "the profile never enters main");
    if (!examine_program(fit, error))
        return false;
    return fit->calls_main ||
           MISFIT(error, "the profile enters main %" PRIu64 " times, though nothing in this module calls it", entered);
}

bool fit_flow(const Fit *fit, uint32_t function, Imbalance imbalance, Error *error)
{
    Program *program = fit->program;
    const Graph *graph = program->functions[function].graph;
    return !imbalance.surplus || fit->force || graph->returns_twice || graph->is_miscounted || program->is_threaded ||
           MISFIT(error, "the counts of function %u (%.*s) do not balance: %" PRIu64 " more come out than go in",
                  FUNCTION_ARGS(program, function), imbalance.surplus);
}
