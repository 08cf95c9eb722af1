#include "report/page/code.h"

#include "analysis/weight.h"

static void add_block(const Function *function, const GraphPart *part, uint32_t block, Count count, Json *json)
{
    const BlockDetails *details = &function->details->blocks[block];
    json_open(json, '[');
    data_count(json, count);
    if (part->has_block[block]) {
        data_number(json, function->graph->blocks[block].instructions);
        json_text(json, details->name);
        for (uint32_t i = 0; i < details->place_count; i++) {
            data_number(json, details->places[i].source.file);
            data_number(json, details->places[i].source.line);
        }
    }
    json_close(json, ']');
}

static void add_edge(Edge edge, Count count, Json *json, Writer *scratch)
{
    json_open(json, '[');
    data_number(json, edge.from);
    data_number(json, edge.to);
    data_count(json, count);
    scratch->length = 0;
    put_count_notes(scratch, count.notes & ~(uint32_t)NOTE_PARALLEL);
    json_text(json, writer_text(scratch));
    json_close(json, ']');
}

static void add_graph(const PageCode *code, uint32_t index, Json *json, Writer *scratch)
{
    const Function *function = &code->program->functions[index];
    const GraphPart *part = &code->parts[index];
    data_function_key(json, index);
    json_open(json, '{');
    json_key(json, "blocks");
    json_open(json, '[');
    for (uint32_t block = 0; block < function->graph->block_count; block++)
        add_block(function, part, block, code->counts->functions[index].blocks[block], json);
    json_close(json, ']');
    json_key(json, "edges");
    json_open(json, '[');
    for (size_t i = 0; i < part->edges.count; i++)
        add_edge(function->graph->edges[part->edges.items[i]], part->branches.totals[part->edges.items[i]], json,
                 scratch);
    json_close(json, ']');
    json_close(json, '}');
}

static void add_graphs(const PageCode *code, Json *json)
{
    Writer scratch = writer_to_memory(code->arena);
    json_key(json, "files");
    json_open(json, '[');
    for (uint32_t file = 0; file < code->program->lines.files.count; file++)
        json_text(json, text_base_name(program_file(code->program, file)->name));
    json_close(json, ']');
    json_key(json, "graphs");
    json_open(json, '{');
    for (size_t i = 0; i < code->functions.count; i++)
        add_graph(code, code->functions.items[i], json, &scratch);
    json_close(json, '}');
}

bool code_add_functions(const PageCode *code, Json *json, Error *error)
{
    add_graphs(code, json);
    code_add_decisions(code, json);
    return code_add_ir(code, code_add_source(code, json), json, error);
}

bool code_load(const TableRequest *request, PageCode *code, Error *error)
{
    Program *program = request->profile->program;
    const ProgramCounts *counts = profile_count(request->profile, request->kind, COUNT_BLOCKS, error);
    if (!counts)
        return false;
    Arena *arena = request->profile->arena;
    *code = (PageCode){.arena = arena,
                       .program = program,
                       .counts = counts,
                       .parts = NEW_ARRAY(arena, GraphPart, program->function_count),
                       .notes = request->notes};
    for (uint32_t function = 0; function < program->function_count; function++) {
        if (!counts->functions[function].has_run || !function_is_kept(request->options->filter, program, function))
            continue;
        VEC_PUSH(arena, code->functions) = function;
        code->parts[function] =
            graph_part_choose(arena, program->functions[function].graph, &counts->functions[function], nullptr);
    }
    /* An empty list would ask for every function. */
    if (code->functions.count &&
        !program_load(program, code->functions.items, code->functions.count, LOAD_DETAILS, error))
        return false;
    code_load_sources(code, request->sources);
    return true;
}
