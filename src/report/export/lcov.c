/* lcov's tracefile has no way to mark a count, and calls every zero uncovered. So a zero that may be more gets no
 * record, and any other mark becomes a comment above its record.
 *
 * genhtml 2.2 and later also refuses a file unless:
 * - a line with branches has a count, which is above zero exactly if one of the branches was taken;
 * - a function was called exactly if a line ran between its start and the next function's. Functions that start on
 *   one line are taken together.
 * True counts can break both, as when a function ran only where it was inlined. Such records are left out. */
#include "analysis/line_counts.h"
#include "base/clean.h"
#include "report/export/export.h"

#include <assert.h>
#include <inttypes.h>

typedef struct {
    uint32_t function, line_id;
    Count calls;
} CallRecord;

typedef struct {
    SourceLine source;
    uint32_t line_id, block, number;
    bool was_reached;
    Count taken;
} BranchRecord;

/* What the records say of one source line. */
typedef struct {
    bool has_count, has_run;
    bool has_taken_branch;
    bool starts_function, starts_called_function, keeps_functions;
} LineFacts;

/* The records of one source file. */
typedef struct {
    VEC(CallRecord) functions;
    VEC(BranchRecord) branches;
    VEC(const LineCount *) lines; /* rising */
    uint32_t branching_blocks; /* lcov adds up branches with the same line and block, so no two get the same number */
} Section;

typedef struct {
    Arena *arena;
    const Listing *listing;
    Section *sections; /* of each source file */
    LineFacts *facts;  /* by line ID */
    Writer name, cleaned;
    size_t unknown_count, refused_count;
} Trace;

/* Whether a record can hold the count without calling something uncovered that may have run. */
static bool admit(Trace *trace, Count count)
{
    const bool is_telling = count_is_known(count) && (count.value || !count_may_be_positive(count));
    trace->unknown_count += !is_telling;
    return is_telling;
}

/* The function's first line that is not inlined from another or, failing that, its very first. Null if it has none. */
static const Place *find_start(const Function *function)
{
    const Place *first = nullptr;
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        for (uint32_t i = 0; i < details->place_count; i++) {
            if (!details->places[i].inlined_at)
                return &details->places[i];
            if (!first)
                first = &details->places[i];
        }
    }
    return first;
}

static void add_calls(Trace *trace, uint32_t function, const Place *start)
{
    const Count calls = trace->listing->counts->functions[function].calls;
    if (!admit(trace, calls))
        return;
    VEC_PUSH(trace->arena, trace->sections[start->source.file].functions) =
        (CallRecord){.function = function, .line_id = start->line_id, .calls = calls};
    trace->facts[start->line_id].starts_function = true;
    trace->facts[start->line_id].starts_called_function |= calls.value > 0;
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
    if (!details->place_count || count_targets(graph, branches, block) < 2)
        return;
    const Place *place = &details->places[details->branch_place];
    Section *section = &trace->sections[place->source.file];
    /* The numbers are used up even by what is left out, so that they are the same in every profile of the module. */
    BranchRecord record = {.source = place->source,
                           .line_id = place->line_id,
                           .block = section->branching_blocks++,
                           .was_reached =
                               count_may_be_positive(trace->listing->counts->functions[index].blocks[block])};
    if (!count_is_known(branches_leaving(branches, graph, block))) {
        trace->unknown_count++;
        return;
    }
    for (uint32_t edge = graph->blocks[block].first_edge; edge < graph->blocks[block + 1].first_edge; edge++) {
        if (branches->leaders[edge] != edge)
            continue;
        record.taken = branches->totals[edge];
        if (admit(trace, record.taken)) {
            VEC_PUSH(trace->arena, section->branches) = record;
            trace->facts[place->line_id].has_taken_branch |= record.taken.value > 0;
        }
        record.number++;
    }
}

/* In the module's order, so that two profiles of one module number their branches alike and lcov can add them. */
static void add_functions(Trace *trace)
{
    const Listing *listing = trace->listing;
    const Program *program = listing->profile->program;
    bool *is_listed = NEW_ARRAY(trace->arena, bool, program->function_count);
    for (size_t i = 0; i < listing->functions.count; i++)
        is_listed[listing->functions.items[i]] = true;
    Arena *scratch = arena_new(trace->arena);
    for (uint32_t index = 0; index < program->function_count; index++) {
        const Function *function = &program->functions[index];
        const Place *start = is_listed[index] ? find_start(function) : nullptr;
        if (!start)
            continue;
        add_calls(trace, index, start);
        const Branches branches = branches_join(scratch, function->graph, listing->counts->functions[index].edges);
        for (uint32_t block = 0; block < function->graph->block_count; block++)
            add_branch(trace, index, &branches, block);
        arena_reset(scratch);
    }
}

static void add_line(Trace *trace, const LineCount *line)
{
    if (!admit(trace, line->count))
        return;
    Section *section = &trace->sections[line->source.file];
    assert(!section->lines.count || VEC_LAST(section->lines)->source.line < line->source.line);
    VEC_PUSH(trace->arena, section->lines) = line;
    trace->facts[line->line_id].has_count = true;
    trace->facts[line->line_id].has_run = line->count.value > 0;
}

/* From the end, because the lines of a function that is left out fall to the one before it. */
static void choose_functions(const Trace *trace, const Section *section)
{
    bool has_run = false;
    for (size_t i = section->lines.count; i--;) {
        LineFacts *facts = &trace->facts[section->lines.items[i]->line_id];
        has_run |= facts->has_run;
        facts->keeps_functions = facts->starts_function && facts->starts_called_function == has_run;
        if (facts->keeps_functions)
            has_run = false;
    }
}

static void put_mark_comment(Writer *out, Count count)
{
    if (!count_mark(count))
        return;
    put_format(out, "# %s: ", export_mark_words(count));
    put_count_notes(out, count.notes);
    put_char(out, '\n');
}

/* By its symbol, as gcov's functions are. Two in one file must differ, and a comma would end the name. */
static Text record_name(Trace *trace, uint32_t function, TextSet *taken)
{
    Program *program = trace->listing->profile->program;
    const Text symbol = program_symbol(program, function);
    Writer *name = &trace->name;
    name->length = 0;
    const Text clean = text_clean(symbol.length ? symbol : program_name(program, function), &trace->cleaned);
    for (size_t i = 0; i < clean.length; i++) {
        if (clean.data[i] == ',')
            put_string(name, "\\x2c");
        else
            put_char(name, clean.data[i]);
    }
    if (text_set_find(taken, writer_text(name)) != NONE)
        put_format(name, " #%u", function + 1);
    const uint32_t place = text_set_add(trace->arena, taken, writer_text(name));
    return taken->texts.items[place];
}

static void put_totals(Writer *out, const char *prefix, size_t found, size_t hit)
{
    put_format(out, "%sF:%zu\n%sH:%zu\n", prefix, found, prefix, hit);
}

static void put_functions(Trace *trace, const Section *section, Writer *out)
{
    const LineTable *table = &trace->listing->profile->program->lines;
    Writer counts = writer_to_memory(trace->arena);
    TextSet names = {};
    size_t found = 0, hit = 0;
    choose_functions(trace, section);
    for (const CallRecord *record = section->functions.items; record < VEC_END(section->functions); record++) {
        if (!trace->facts[record->line_id].keeps_functions) {
            trace->refused_count++;
            continue;
        }
        const Text name = record_name(trace, record->function, &names);
        put_format(out, "FN:%u,%s\n", table->lines.items[record->line_id].line, name.data);
        put_mark_comment(&counts, record->calls);
        put_format(&counts, "FNDA:%" PRIu64 ",%s\n", record->calls.value, name.data);
        found++;
        hit += record->calls.value > 0;
    }
    put_text(out, writer_text(&counts));
    put_totals(out, "FN", found, hit);
}

static void put_branches(Trace *trace, const Section *section, Writer *out)
{
    size_t found = 0, hit = 0;
    for (const BranchRecord *record = section->branches.items; record < VEC_END(section->branches); record++) {
        const LineFacts *facts = &trace->facts[record->line_id];
        if (!facts->has_count || facts->has_run != facts->has_taken_branch) {
            trace->refused_count++;
            continue;
        }
        put_mark_comment(out, record->taken);
        put_format(out, "BRDA:%u,%u,%u,", record->source.line, record->block, record->number);
        if (record->was_reached || record->taken.value)
            put_format(out, "%" PRIu64 "\n", record->taken.value);
        else
            put_string(out, "-\n");
        found++;
        hit += record->taken.value > 0;
    }
    put_totals(out, "BR", found, hit);
}

static void put_section(Trace *trace, const Section *section, Text path, Writer *out)
{
    put_string(out, "TN:\nSF:");
    put_clean(out, path);
    put_char(out, '\n');
    put_functions(trace, section, out);
    put_branches(trace, section, out);
    size_t hit = 0;
    for (size_t i = 0; i < section->lines.count; i++) {
        const LineCount *line = section->lines.items[i];
        put_mark_comment(out, line->count);
        put_format(out, "DA:%u,%" PRIu64 "\n", line->source.line, line->count.value);
        hit += line->count.value > 0;
    }
    put_totals(out, "L", section->lines.count, hit);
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
    const size_t file_count = program->lines.files.count;
    Trace trace = {.arena = arena,
                   .listing = listing,
                   .sections = NEW_ARRAY(arena, Section, file_count),
                   .facts = NEW_ARRAY(arena, LineFacts, program->lines.lines.count),
                   .name = writer_to_memory(arena),
                   .cleaned = writer_to_memory(arena)};
    add_functions(&trace);
    for (size_t i = 0; i < lines.count; i++)
        add_line(&trace, &lines.items[i]);
    const Text *paths = export_locate_files(job);
    for (size_t file = 0; file < file_count; file++)
        if (trace.sections[file].lines.count)
            put_section(&trace, &trace.sections[file], paths[file], out);
    export_note_unknown(job, trace.unknown_count, "lcov");
    if (trace.refused_count)
        notes_add(job->notes,
                  "%s: left out %zu function or branch record%s that genhtml would refuse beside the counts of their "
                  "lines, as when a function ran only inlined",
                  profile_name(listing->profile).data, trace.refused_count, plural(trace.refused_count));
    arena_free(arena);
    return true;
}
