#include "model/likeness.h"

#include "base/arithmetic.h"

bool program_likeness(Program *program, Likeness *likeness, Error *error)
{
    if (!program_load(program, nullptr, 0, LOAD_GRAPHS, error))
        return false;
    *likeness = (Likeness){.is_instrumented = program->is_instrumented};
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Graph *graph = program->functions[function].graph;
        likeness->loose = scramble(likeness->loose ^ text_hash(program_symbol(program, function)));
        for (uint32_t block = 0; block < graph->block_count; block++)
            if (graph->blocks[block].instructions > 1 || graph_degree(graph, block) != 1)
                likeness->loose = scramble(
                    likeness->loose + ((uint64_t)graph->blocks[block].instructions << 32 | graph_degree(graph, block)));
        likeness->exact = scramble(likeness->exact ^ likeness->loose ^
                                   text_hash((Text){(const char *)graph->edges, graph->edge_count * sizeof(Edge)}));
    }
    return true;
}
