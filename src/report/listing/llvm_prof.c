#include "report/listing/llvm_prof.h"

#include "base/clean.h"
#include "base/sort.h"
#include "report/listing/listing.h"

enum { RULE_DASHES = 73, TOP_BLOCKS = 20, EXPONENT_DIGITS = 7 };

typedef struct {
    uint32_t function, block;
    uint64_t count;
} HotBlock;

/* What one thread knows about the function that it is printing. */
typedef struct {
    const Count *blocks;
    Branches branches;
    bool *has_predecessor;
} Printing;

typedef struct {
    Program *program;
    const ProgramCounts *counts;
    Writer *out;
    uint32_t notes; /* of all counts in the tables */
    HotBlock hot_blocks[TOP_BLOCKS];
    size_t hot_count;
    double block_total;
    Printing *printing; /* one for each worker */
} Layout;

static void put_title(Writer *out, const char *title)
{
    put_string(out, "===");
    put_repeated(out, '-', RULE_DASHES);
    put_format(out, "===\n%s\n", title);
}

static void put_runs(const Profile *profile, Kind kind, Writer *out)
{
    const bool has_several = profile->run_counts[kind] != 1;
    put_title(out, has_several ? "LLVM profiling output for executions:" : "LLVM profiling output for execution:");
    for (size_t i = 0, number = 1; i < profile->runs.count; i++) {
        const Text command = run_command(profile, &profile->runs.items[i]);
        if (!(profile->runs.items[i].used & KIND_BIT(kind)))
            continue;
        put_string(out, "  ");
        if (has_several)
            put_format(out, "%zu. ", number++);
        put_clean(out, command);
        put_string(out, command.length ? " \n" : "\n");
    }
}

static void put_functions(Layout *layout)
{
    const Program *program = layout->program;
    Writer *out = layout->out;
    Keyed *ranking = NEW_RAW_ARRAY(program->arena, Keyed, program->function_count);
    size_t count = 0;
    double total = 0;
    for (uint32_t function = 0; function < program->function_count; function++) {
        const Count calls = layout->counts->functions[function].calls;
        const uint64_t known = count_is_known(calls) ? calls.value : 0;
        if (function_may_have_run(&layout->counts->functions[function]))
            ranking[count++] = (Keyed){.key = ~known, .index = function};
        total += (double)known;
        layout->notes |= calls.notes;
    }
    sort_keyed(program->arena, ranking, count);
    put_char(out, '\n');
    put_title(out, "Function execution frequencies:\n\n ##   Frequency");
    const Text over_total = text_format(program->arena, "/%g ", total);
    for (size_t i = 0; i < count; i++) {
        if (~ranking[i].key)
            put_format(out, "%3zu. %5.2g", i + 1, (double)~ranking[i].key);
        else
            put_format(out, "%3zu. %5s", i + 1, "?");
        put_text(out, over_total);
        put_clean(out, program_symbol(program, ranking[i].index));
        put_char(out, '\n');
    }
    const size_t idle = program->function_count - count;
    if (idle)
        put_format(out, "\n  NOTE: %zu %s never executed!\n", idle, idle == 1 ? "function was" : "functions were");
}

static void offer_block(Layout *layout, HotBlock block)
{
    HotBlock *hot = layout->hot_blocks;
    if (layout->hot_count == TOP_BLOCKS && block.count <= hot[TOP_BLOCKS - 1].count)
        return;
    size_t place = layout->hot_count < TOP_BLOCKS ? layout->hot_count++ : TOP_BLOCKS - 1;
    for (; place && hot[place - 1].count < block.count; place--)
        hot[place] = hot[place - 1];
    hot[place] = block;
}

static void rank_blocks(Layout *layout)
{
    for (uint32_t function = 0; function < layout->program->function_count; function++) {
        const Count *blocks = layout->counts->functions[function].blocks;
        for (uint32_t block = 0; block < layout->program->functions[function].graph->block_count; block++) {
            const Count count = blocks[block];
            layout->notes |= count.notes;
            if (count.value && count_is_known(count)) {
                layout->block_total += (double)count.value;
                offer_block(layout, (HotBlock){.function = function, .block = block, .count = count.value});
            }
        }
    }
}

/* The functions of the hot blocks, in the module's order. */
static IndexList list_hot_functions(const Layout *layout)
{
    Arena *arena = layout->program->arena;
    Keyed order[TOP_BLOCKS];
    for (size_t i = 0; i < layout->hot_count; i++)
        order[i] = (Keyed){.key = layout->hot_blocks[i].function};
    sort_keyed(arena, order, layout->hot_count);
    IndexList functions = {};
    for (size_t i = 0; i < layout->hot_count; i++)
        if (!i || order[i].key != order[i - 1].key)
            VEC_PUSH(arena, functions) = (uint32_t)order[i].key;
    return functions;
}

static bool put_blocks(const Layout *layout, Error *error)
{
    Program *program = layout->program;
    const IndexList functions = list_hot_functions(layout);
    if (functions.count && !program_load(program, functions.items, functions.count, LOAD_DETAILS, error))
        return false;
    Writer *out = layout->out;
    put_char(out, '\n');
    put_title(out, "Top 20 most frequently executed basic blocks:\n\n ##      %% \tFrequency");
    for (size_t i = 0; i < layout->hot_count; i++) {
        const double count = (double)layout->hot_blocks[i].count;
        put_format(out, "%3zu. %5g%% %5.0f/%g\t", i + 1, count / layout->block_total * 100, count, layout->block_total);
        put_clean(out, program_symbol(program, layout->hot_blocks[i].function));
        put_string(out, "() - ");
        put_clean(out,
                  program->functions[layout->hot_blocks[i].function].details->blocks[layout->hot_blocks[i].block].name);
        put_char(out, '\n');
    }
    return true;
}

static void put_times(Writer *out, Count count)
{
    if (count_is_known(count)) {
        put_string(out, count_is_lower_bound(count) ? "at least " : "");
        put_string(out, count_is_approximate(count) ? "about " : "");
        put_number(out, count.value);
    } else
        put_string(out, "an unknown number of");
    put_string(out, " times.\n");
}

static bool has_edges(Kind kind)
{
    return kind == KIND_PATH || kind == KIND_EDGE || kind == KIND_OPTIMAL_EDGE;
}

static void above_function(const void *context, const CodePlace *place)
{
    const Layout *layout = context;
    const uint32_t function = place->function;
    const FunctionCounts *counts = &layout->counts->functions[function];
    put_string(place->out, ";;; %");
    put_clean(place->out, program_symbol(layout->program, function));
    put_string(place->out, " called ");
    put_times(place->out, counts->calls);
    put_string(place->out, ";;;\n");
    const Graph *graph = layout->program->functions[function].graph;
    Arena *scratch = place->worker->scratch;
    const Printing printing = {.blocks = counts->blocks,
                               .branches = branches_join(scratch, graph, counts->edges),
                               .has_predecessor = NEW_ARRAY(scratch, bool, graph->block_count)};
    for (uint32_t edge = 0; edge < graph->edge_count; edge++)
        printing.has_predecessor[graph->edges[edge].to] = true;
    layout->printing[place->worker->index] = printing;
}

static void below_label(const void *context, const CodePlace *place, uint32_t block)
{
    const Layout *layout = context;
    const Printing *printing = &layout->printing[place->worker->index];
    const Graph *graph = layout->program->functions[place->function].graph;
    const Count count = block == NONE ? (Count){} : printing->blocks[block];
    if (block == NONE) {
        put_string(place->out, "\t;;; Added by instrumenting.\n");
    } else if (count_may_be_positive(count)) {
        put_string(place->out, "\t;;; Basic block executed ");
        put_times(place->out, count);
    } else if (!block || printing->has_predecessor[block] || graph_degree(graph, block) ||
               (layout->counts->kind != KIND_EDGE && layout->counts->kind != KIND_PATH)) {
        /* An edge profile says nothing of a block with no edges. */
        put_string(place->out, "\t;;; Never executed!\n");
    }
}

/* Like %e, which would take a tenth of the whole time. */
static void put_exponential(Writer *out, uint64_t count)
{
    if (count >= 10000000) {
        put_format(out, "%e", (double)count);
        return;
    }
    char text[] = "0.000000e+06";
    for (; count < 1000000; count *= 10)
        text[sizeof text - 2]--;
    for (size_t i = EXPONENT_DIGITS; i > 1; i--, count /= 10)
        text[i] = (char)('0' + count % 10);
    text[0] = (char)('0' + count);
    put_bytes(out, text, sizeof text - 1);
}

/* Each of several parallel edges shows their sum. */
static void below_block(const void *context, const CodePlace *place, uint32_t block)
{
    const Layout *layout = context;
    const Graph *graph = layout->program->functions[place->function].graph;
    if (block == NONE || !layout->counts->functions[place->function].has_run)
        return;
    const Branches *branches = &layout->printing[place->worker->index].branches;
    Writer *out = place->out;
    bool has_any = false;
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        const Count count = branches->totals[branches->leaders[edge]];
        if (!count.value && count_is_known(count))
            continue;
        if (!has_any)
            put_string(out, "\t;;; Out-edge counts:");
        put_string(out, " [");
        has_any = true;
        if (count_is_known(count))
            put_exponential(out, count.value);
        else
            put_char(out, '?');
        put_string(out, " -> ");
        put_clean(out, place->block_name(place, graph->edges[edge].to));
        put_char(out, ']');
    }
    if (has_any)
        put_char(out, '\n');
}

static bool put_code(Layout *layout, LlvmProfCode code, Error *error)
{
    Program *program = layout->program;

    put_char(layout->out, '\n');
    put_title(layout->out, "Annotated LLVM code for the module:\n");
    layout->printing = NEW_ARRAY(program->arena, Printing, pool_size(program->pool));
    const Kind kind = layout->counts->kind;
    const CodeAnnotator annotator = {.context = layout,
                                     .above_function = above_function,
                                     .below_label = kind == KIND_FUNCTION ? nullptr : below_label,
                                     .below_block = has_edges(kind) ? below_block : nullptr};
    const IndexList hot = list_hot_functions(layout);
    const CodeRequest request = {.is_whole = code == LLVM_PROF_ALL_CODE || !hot.count,
                                 .functions = hot.items,
                                 .count = hot.count,
                                 .annotator = &annotator};
    return program_write_code(program, &request, layout->out, error);
}

bool llvm_prof_write(Profile *profile, Kind kind, LlvmProfCode code, Writer *out, Notes *notes, Error *error)
{
    Layout layout = {
        .program = profile->program, .counts = profile_count(profile, kind, COUNT_BLOCKS, error), .out = out};
    if (!layout.counts)
        return false;
    put_runs(profile, kind, out);
    put_functions(&layout);
    if (kind != KIND_FUNCTION)
        rank_blocks(&layout);
    if (layout.notes) {
        Writer words = writer_to_memory(profile->arena);
        put_count_notes(&words, layout.notes);
        notes_add(notes,
                  "%s: some counts are not exact (%.*s), which this layout cannot show; 'pathprof blocks' marks them",
                  profile_name(profile).data, TEXT_ARGS(writer_text(&words)));
    }
    return put_blocks(&layout, error) && (code == LLVM_PROF_NO_CODE || put_code(&layout, code, error));
}
