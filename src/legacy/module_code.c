/* The printer numbers blocks as the module stores them, and annotators as the original graph does. This translates. */
#include "legacy/module_code.h"

#include "base/lines.h"
#include "bitcode/print/printer.h"
#include "legacy/module_program.h"

/* What one thread knows about the function that it is printing. */
typedef struct {
    const Graph *graph;
    const IrPlace *place;
    SourceFiles files;
    SourceLine last_line; /* within the block */
} Progress;

typedef struct {
    const Program *program;
    const Metadata *metadata;
    const CodeAnnotator *annotator;
    Progress *progress; /* one for each worker */
} Translation;

static void put_label(const CodePlace *place, uint32_t block)
{
    const Progress *progress = place->printer;
    ir_put_label(progress->place, graph_stored_block(progress->graph, block));
}

static Text block_name(const CodePlace *place, uint32_t block)
{
    const Progress *progress = place->printer;
    return progress->place->body->block_names[graph_stored_block(progress->graph, block)];
}

static Progress *progress_at(const Translation *translation, const IrPlace *place)
{
    Progress *progress = &translation->progress[place->worker->index];
    progress->graph = translation->program->functions[place->body->function].graph;
    progress->place = place;
    return progress;
}

static CodePlace translate(const Progress *progress)
{
    const IrPlace *place = progress->place;
    return (CodePlace){.function = place->body->function,
                       .out = place->out,
                       .worker = place->worker,
                       .put_label = put_label,
                       .block_name = block_name,
                       .printer = progress};
}

static void above_function(const void *context, const IrPlace *place)
{
    const CodeAnnotator *annotator = ((const Translation *)context)->annotator;
    const CodePlace translated = translate(progress_at(context, place));
    annotator->above_function(annotator->context, &translated);
}

static void below_label(const void *context, const IrPlace *place, uint32_t stored)
{
    const CodeAnnotator *annotator = ((const Translation *)context)->annotator;
    Progress *progress = progress_at(context, place);
    const CodePlace translated = translate(progress);
    progress->last_line = (SourceLine){};
    if (annotator->below_label)
        annotator->below_label(annotator->context, &translated, graph_original_block(progress->graph, stored));
}

static void below_block(const void *context, const IrPlace *place, uint32_t stored)
{
    const CodeAnnotator *annotator = ((const Translation *)context)->annotator;
    const Progress *progress = progress_at(context, place);
    const CodePlace translated = translate(progress);
    annotator->below_block(annotator->context, &translated, graph_original_block(progress->graph, stored));
}

static void after_instruction(const void *context, const IrPlace *place, uint32_t instruction, size_t width)
{
    const Translation *translation = context;
    const Location location = place->body->locations.items[instruction];
    if (!location.line || !location.scope)
        return;
    Progress *progress = progress_at(translation, place);
    progress->files.arena = place->worker->arena;
    progress->files.metadata = translation->metadata;
    const SourceLine line = {.file = source_files_find(&progress->files, location.scope), .line = location.line};
    if (line.line == progress->last_line.line && line.file == progress->last_line.file)
        return;
    progress->last_line = line;
    const CodePlace translated = translate(progress);
    translation->annotator->at_new_line(translation->annotator->context, &translated,
                                        progress->files.files.items[line.file].name, line.line, width);
}

static const BlockCode *list_blocks(const Program *program, IrPrinter *printer, uint32_t function, Error *error)
{
    IrPieces pieces;
    if (!ir_print_pieces(printer, function, program->arena, &pieces, error))
        return nullptr;
    const Graph *graph = program->functions[function].graph;
    BlockCode *blocks = NEW_ARRAY(program->arena, BlockCode, graph->block_count);
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const uint32_t index = graph_stored_block(graph, block);
        const BodyBlock *stored = &pieces.body->blocks.items[index];
        blocks[block].label = pieces.labels[index];
        for (uint32_t i = stored->first_instruction; i < stored[1].first_instruction; i++) {
            if (is_debug_call(&module_reader_of(program)->roles, pieces.body, &pieces.body->instructions.items[i]))
                continue;
            for (Text rest = pieces.instructions[i]; rest.length;)
                VEC_PUSH(program->arena, blocks[block].lines) = text_take_line(&rest);
        }
    }
    return blocks;
}

bool module_code_write(const Program *program, const Metadata *metadata, const CodeRequest *request, Writer *out,
                       Error *error)
{
    IrPrinter *printer = ir_printer_new(program->arena, program->pool, metadata, error);
    if (!printer)
        return false;
    if (request->blocks) {
        for (size_t i = 0; i < request->count; i++)
            if (!(request->blocks[i] = list_blocks(program, printer, request->functions[i], error)))
                return false;
        return true;
    }
    const CodeAnnotator *wanted = request->annotator;
    const Translation translation = {.program = program,
                                     .metadata = metadata,
                                     .annotator = wanted,
                                     .progress = NEW_ARRAY(program->arena, Progress, pool_size(program->pool))};
    IrAnnotator annotator = {.context = &translation};
    if (wanted) {
        annotator.above_function = wanted->above_function ? above_function : nullptr;
        annotator.below_label = below_label;
        annotator.below_block = wanted->below_block ? below_block : nullptr;
        annotator.after_instruction = wanted->at_new_line ? after_instruction : nullptr;
    }
    if (request->is_whole)
        return ir_write_module(printer, wanted ? &annotator : nullptr, out, error);
    return ir_write_functions(printer, request->functions, request->count, request->is_brief ? IR_BRIEF : IR_AS_LLVM,
                              wanted ? &annotator : nullptr, out, error);
}
