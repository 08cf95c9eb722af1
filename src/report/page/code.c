#include "report/page/code.h"

#include "analysis/weight.h"

static void add_block(const Function *function, const GraphPart *part, uint32_t block, Count count, PageData *data)
{
    const BlockDetails *details = &function->details->blocks[block];
    data_open(data, '[');
    data_count(data, count);
    data_number(data, function->graph->blocks[block].instructions);
    data_number(data, part->has_block[block]);
    data_text(data, details->name);
    for (uint32_t i = 0; i < details->place_count; i++) {
        data_number(data, details->places[i].source.file);
        data_number(data, details->places[i].source.line);
    }
    data_close(data, ']');
}

static void add_edge(Edge edge, Count count, PageData *data, Writer *scratch)
{
    data_open(data, '[');
    data_number(data, edge.from);
    data_number(data, edge.to);
    data_count(data, count);
    scratch->length = 0;
    put_count_notes(scratch, count.notes & ~(uint32_t)NOTE_PARALLEL);
    data_text(data, writer_text(scratch));
    data_close(data, ']');
}

static void add_graph(const PageCode *code, uint32_t index, PageData *data, Writer *scratch)
{
    const Function *function = &code->program->functions[index];
    const GraphPart *part = &code->parts[index];
    data_function_key(data, index);
    data_open(data, '{');
    data_key(data, "blocks");
    data_open(data, '[');
    for (uint32_t block = 0; block < function->graph->block_count; block++)
        add_block(function, part, block, code->counts->functions[index].blocks[block], data);
    data_close(data, ']');
    data_key(data, "edges");
    data_open(data, '[');
    for (size_t i = 0; i < part->edges.count; i++)
        add_edge(function->graph->edges[part->edges.items[i]], part->branches.totals[part->edges.items[i]], data,
                 scratch);
    data_close(data, ']');
    data_close(data, '}');
}

static void add_graphs(const PageCode *code, PageData *data)
{
    Writer scratch = writer_to_memory(code->arena);
    data_key(data, "files");
    data_open(data, '[');
    for (uint32_t file = 0; file < code->program->lines.files.count; file++)
        data_text(data, text_base_name(program_file(code->program, file)->name));
    data_close(data, ']');
    data_key(data, "graphs");
    data_open(data, '{');
    for (size_t i = 0; i < code->functions.count; i++)
        add_graph(code, code->functions.items[i], data, &scratch);
    data_close(data, '}');
}

bool code_add_all(Profile *profile, Kind kind, const Filter *filter, const SourceSearch *sources, Notes *notes,
                  PageData *data, Error *error)
{
    Program *program = profile->program;
    const ProgramCounts *counts = profile_count(profile, kind, COUNT_BLOCKS, error);
    if (!counts)
        return false;
    Arena *arena = data->out.arena;
    PageCode code = {arena,
                     program,
                     counts,
                     {NEW_RAW_ARRAY(arena, uint32_t, program->function_count)},
                     NEW_ARRAY(arena, GraphPart, program->function_count),
                     notes};
    for (uint32_t function = 0; function < program->function_count; function++) {
        if (!counts->functions[function].has_run || !function_is_kept(filter, program, function))
            continue;
        code.functions.items[code.functions.count++] = function;
        code.parts[function] =
            graph_part_choose(arena, program->functions[function].graph, &counts->functions[function], NULL);
    }
    if (!program_load(program, code.functions.items, code.functions.count, LOAD_DETAILS, error))
        return false;
    add_graphs(&code, data);
    return code_add_layouts(&code, data, error) &&
           code_add_ir(&code, code_add_source(&code, sources, data), data, error);
}
