#include "base/clean.h"
#include "report/export/export.h"

#include <inttypes.h>

typedef struct {
    Writer *out;
    const Listing *listing;
    const Text *files, *names;
    bool *is_named; /* by a file's number in the output: its place plus 2, or 1 for none */
    uint32_t file;  /* that of the next cost line */
    Count total;
    size_t unknown_count;
} Costs;

static uint32_t file_number(SourceLine source)
{
    return source.line ? source.file + 2 : 1;
}

/* Names always follow a number, so that one which starts with "(1)" is not taken for a number. */
static void put_file(Costs *costs, const char *key, uint32_t number)
{
    put_format(costs->out, "%s=(%u)", key, number);
    if (!costs->is_named[number]) {
        put_char(costs->out, ' ');
        put_clean(costs->out, number == 1 ? text_of("???") : costs->files[number - 2]);
    }
    costs->is_named[number] = true;
    put_char(costs->out, '\n');
}

static void move_to(Costs *costs, uint32_t file)
{
    if (file != costs->file)
        put_file(costs, "fi", file);
    costs->file = file;
}

static void put_cost(Costs *costs, uint32_t file, uint32_t line, Count cost)
{
    count_add_to(&costs->total, cost);
    if (!cost.value)
        return;
    move_to(costs, file);
    put_format(costs->out, "%u %" PRIu64 "\n", line, cost.value);
}

/* Instructions with no line go to line 0 of the function's file. */
static void put_block_costs(Costs *costs, const Function *function, uint32_t block, Count count)
{
    const BlockDetails *details = &function->details->blocks[block];
    uint32_t unplaced = function->graph->blocks[block].instructions;
    for (const Place *place = details->places; place < details->places + details->place_count; place++) {
        put_cost(costs, file_number(place->source), place->source.line, count_scale(count, place->instructions));
        unplaced -= place->instructions;
    }
    put_cost(costs, file_number(function->details->start), 0, count_scale(count, unplaced));
}

/* Callgrind writes, and KCachegrind reads, "jcnd=taken/executed", though the format's manual has it otherwise. */
static void put_jumps(Costs *costs, const Function *function, const Branches *branches, uint32_t block, Count count)
{
    const Graph *graph = function->graph;
    const BlockDetails *blocks = function->details->blocks;
    if (!blocks[block].place_count)
        return;
    const SourceLine from = blocks[block].places[blocks[block].branch_place].source;
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        const Count taken = branches->totals[edge];
        const BlockDetails *target = &blocks[graph->edges[edge].to];
        const bool is_known = count_is_known(taken) && !(taken.notes & NOTE_MISCOUNTED);
        costs->unknown_count += !is_known;
        if (!is_known || !taken.value || !target->place_count)
            continue;
        const SourceLine to = target->places[0].source;
        move_to(costs, file_number(from));
        if (to.file != from.file)
            put_file(costs, "jfi", file_number(to));
        if (graph_degree(graph, block) > 1)
            put_format(costs->out, "jcnd=%" PRIu64 "/%" PRIu64, taken.value, count.value);
        else
            put_format(costs->out, "jump=%" PRIu64, taken.value);
        put_format(costs->out, " %u\n%u\n", to.line, from.line);
    }
}

static void put_function(Costs *costs, uint32_t index, Arena *scratch)
{
    const Program *program = costs->listing->profile->program;
    const Function *function = &program->functions[index];
    const FunctionCounts *counts = &costs->listing->counts->functions[index];
    const uint32_t home = file_number(function->details->start);
    put_char(costs->out, '\n');
    put_file(costs, "fl", costs->file = home);
    put_format(costs->out, "fn=(%u) ", index + 1);
    put_clean(costs->out, costs->names[index]);
    export_put_mark(costs->out, export_cost_of(costs->listing, index));
    put_char(costs->out, '\n');
    if (costs->listing->counts->kind == KIND_FUNCTION) {
        put_cost(costs, home, function->details->start.line, counts->calls);
        return;
    }
    const Branches branches = branches_join(scratch, function->graph, counts->edges);
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        costs->unknown_count += !count_is_known(counts->blocks[block]);
        put_block_costs(costs, function, block, count_known_part(counts->blocks[block]));
        if (count_is_known(counts->blocks[block]))
            put_jumps(costs, function, &branches, block, counts->blocks[block]);
    }
}

/* Viewers hide a function with no cost, which would say that it never ran. */
static void put_doubtful_functions(const Costs *costs, Writer *out)
{
    const Listing *listing = costs->listing;
    for (const uint32_t *function = listing->functions.items; function < VEC_END(listing->functions); function++) {
        const FunctionCounts *counts = &listing->counts->functions[*function];
        if (counts->has_run || !function_may_have_run(counts))
            continue;
        put_string(out, "desc: May have run: ");
        put_clean(out, costs->names[*function]);
        put_char(out, '\n');
    }
}

/* callgrind_annotate takes "events:" for the end of the header. */
static void put_header(const Costs *costs, Writer *out)
{
    const Profile *profile = costs->listing->profile;
    const Kind kind = costs->listing->counts->kind;
    put_string(out, "# callgrind format\nversion: 1\ncreator: " PACKAGE_STRING "\n");
    const Run *run = profile_first_run(profile, kind);
    if (run_command(profile, run).length) {
        put_string(out, "cmd: ");
        put_clean(out, run_command(profile, run));
        put_char(out, '\n');
    }
    put_format(out, "desc: Profile: %s counters of %" PRIu64 " run%s\n", kind_names[kind], profile->run_counts[kind],
               plural(profile->run_counts[kind]));
    if (count_mark(costs->total)) {
        put_format(out, "desc: Warning: the total is %s (",
                   count_is_approximate(costs->total) ? "approximate" : "at least this");
        put_count_notes(out, costs->total.notes);
        put_string(out, "); in a function whose name is marked, a line with no cost may have run\n");
    }
    if (costs->unknown_count)
        put_string(out, "desc: Warning: some counts are unknown, so costs and jumps are at least what is shown\n");
    put_doubtful_functions(costs, out);
    put_string(out, "positions: line\n");
    put_string(out, kind == KIND_FUNCTION ? "events: Calls\n" : "event: Ir : LLVM instructions\nevents: Ir\n");
}

bool export_write_callgrind(const Export *job, Writer *out, Error *)
{
    const Listing *listing = &job->listing;
    Arena *arena = arena_new(listing->profile->arena), *scratch = arena_new(arena);
    Writer body = writer_to_memory(arena);
    Program *program = listing->profile->program;
    Costs costs = {.out = &body,
                   .listing = listing,
                   .files = export_locate_files(job),
                   .names = export_name_functions(arena, program),
                   .is_named = NEW_ARRAY(arena, bool, program->lines.files.count + 2)};
    for (const uint32_t *function = listing->functions.items; function < VEC_END(listing->functions); function++) {
        if (listing->counts->functions[*function].has_run)
            put_function(&costs, *function, scratch);
        else
            costs.total.notes |= export_cost_of(listing, *function).notes;
        arena_reset(scratch);
    }
    put_header(&costs, out);
    put_text(out, writer_text(&body));
    put_format(out, "\ntotals: %" PRIu64 "\n", costs.total.value);
    export_note_unknown(job, costs.unknown_count, "callgrind");
    arena_free(arena);
    return true;
}
