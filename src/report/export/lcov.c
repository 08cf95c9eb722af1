#include "analysis/line_counts.h"
#include "base/clean.h"
#include "report/export/export.h"

#include <inttypes.h>

/* The records of one sort in one file. */
typedef struct {
    Writer text;
    size_t found, hit;
} Records;

typedef struct {
    Writer starts;
    Records functions, branches, lines;
    uint32_t branching_blocks; /* lcov adds up branches with the same line and block, so no two get the same number */
} Section;

typedef struct {
    const Listing *listing;
    Section *sections; /* of each source file */
    Writer cleaned;
    size_t unknown_count;
} Trace;

static void tally(Records *records, uint64_t count)
{
    records->found++;
    records->hit += count > 0;
}

/* A comma would end the name. */
static void put_name(Writer *out, Text clean)
{
    for (size_t i = 0; i < clean.length; i++) {
        if (clean.data[i] == ',')
            put_string(out, "\\x2c");
        else
            put_char(out, clean.data[i]);
    }
    put_char(out, '\n');
}

/* By its symbol, as gcov's functions are, since overloads and constructors can share a demangled name. */
static void add_calls(Trace *trace, uint32_t function)
{
    Program *program = trace->listing->profile->program;
    const SourceLine start = program->functions[function].details->start;
    const Count calls = trace->listing->counts->functions[function].calls;
    if (!count_is_known(calls)) {
        trace->unknown_count++;
        return;
    }
    const Text symbol = program_symbol(program, function);
    const Text name = text_clean(symbol.length ? symbol : program_name(program, function), &trace->cleaned);
    Section *section = &trace->sections[start.file];
    put_format(&section->starts, "FN:%u,", start.line);
    put_name(&section->starts, name);
    put_format(&section->functions.text, "FNDA:%" PRIu64 ",", calls.value);
    put_name(&section->functions.text, name);
    tally(&section->functions, calls.value);
}

static uint32_t count_targets(const Graph *graph, const Branches *branches, uint32_t block)
{
    uint32_t targets = 0;
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++)
        targets += branches->leaders[edge] == edge;
    return targets;
}

static void add_branch(Trace *trace, uint32_t index, const Branches *branches, uint32_t block)
{
    const Function *function = &trace->listing->profile->program->functions[index];
    const Graph *graph = function->graph;
    const BlockDetails *details = &function->details->blocks[block];
    const Count reached = trace->listing->counts->functions[index].blocks[block];
    if (!details->place_count || count_targets(graph, branches, block) < 2)
        return;
    if (!count_is_known(branches_leaving(branches, graph, block))) {
        trace->unknown_count++;
        return;
    }
    const SourceLine source = details->places[details->branch_place].source;
    Section *section = &trace->sections[source.file];
    uint32_t number = 0;
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        if (branches->leaders[edge] != edge)
            continue;
        put_format(&section->branches.text, "BRDA:%u,%u,%u,", source.line, section->branching_blocks, number++);
        if (reached.value || branches->totals[edge].value)
            put_format(&section->branches.text, "%" PRIu64 "\n", branches->totals[edge].value);
        else
            put_string(&section->branches.text, "-\n");
        tally(&section->branches, branches->totals[edge].value);
    }
    section->branching_blocks++;
}

/* In the module's order, so that two profiles of one module number their branches alike and lcov can add them. */
static void add_functions(Trace *trace, Arena *arena)
{
    const Listing *listing = trace->listing;
    const Program *program = listing->profile->program;
    bool *is_listed = NEW_ARRAY(arena, bool, program->function_count);
    for (size_t i = 0; i < listing->functions.count; i++)
        is_listed[listing->functions.items[i]] = true;
    Arena *scratch = arena_new(arena);
    for (uint32_t index = 0; index < program->function_count; index++) {
        const Function *function = &program->functions[index];
        if (!is_listed[index] || !function->details->start.line)
            continue;
        add_calls(trace, index);
        const Branches branches = branches_join(scratch, function->graph, listing->counts->functions[index].edges);
        for (uint32_t block = 0; block < function->graph->block_count; block++)
            add_branch(trace, index, &branches, block);
        arena_reset(scratch);
    }
}

static void add_line(Trace *trace, const LineCount *line)
{
    Records *records = &trace->sections[line->source.file].lines;
    if (!count_is_known(line->count)) {
        trace->unknown_count++;
        return;
    }
    put_format(&records->text, "DA:%u,%" PRIu64 "\n", line->source.line, line->count.value);
    tally(records, line->count.value);
}

static void put_records(Writer *out, const Records *records, const char *prefix)
{
    put_text(out, writer_text(&records->text));
    put_format(out, "%sF:%zu\n%sH:%zu\n", prefix, records->found, prefix, records->hit);
}

static void put_section(Writer *out, const Section *section, Text path)
{
    put_string(out, "TN:\nSF:");
    put_clean(out, path);
    put_char(out, '\n');
    put_text(out, writer_text(&section->starts));
    put_records(out, &section->functions, "FN");
    put_records(out, &section->branches, "BR");
    put_records(out, &section->lines, "L");
    put_string(out, "end_of_record\n");
}

bool export_write_lcov(const Export *job, Writer *out, Error *error)
{
    const Listing *listing = &job->listing;
    const Program *program = listing->profile->program;
    LineCountList lines;
    if (!listing_has_lines(listing))
        return FAIL(error, STATUS_UNSUPPORTED, "%s: there are no source lines, which lcov needs; compile with -g",
                    program->name);
    if (!line_counts_gather(listing->profile, listing->counts, job->filter, true, &lines, error))
        return false;
    Arena *arena = arena_new(listing->profile->arena);
    const Writer empty = writer_to_memory(arena);
    const size_t file_count = program->lines.files.count;
    Trace trace = {listing, NEW_RAW_ARRAY(arena, Section, file_count), empty};
    for (size_t file = 0; file < file_count; file++)
        trace.sections[file] = (Section){empty, {empty}, {empty}, {empty}};
    add_functions(&trace, arena);
    for (size_t i = 0; i < lines.count; i++)
        add_line(&trace, &lines.items[i]);
    const Text *paths = export_locate_files(job);
    for (size_t file = 0; file < file_count; file++)
        if (trace.sections[file].lines.found || trace.sections[file].functions.found)
            put_section(out, &trace.sections[file], paths[file]);
    export_note_unknown(job, trace.unknown_count, "lcov");
    arena_free(arena);
    return true;
}
