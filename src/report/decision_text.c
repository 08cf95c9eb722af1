#include "report/decision_text.h"

#include "base/sort.h"
#include "report/conditions.h"

enum { MOST_PLAIN_BLOCKS = 8, MOST_CASES_NAMED = 6 };

/* What is known of one branch. */
typedef struct {
    uint32_t ordinal; /* among those of its line, from 1; 0 if it is alone there */
    bool has_own_column;
    Spot spot;    /* once its text is not empty */
    bool is_read; /* the next two have been looked for */
    Text condition;
    uint32_t true_edge; /* or NONE */
    Outcome *outcomes;  /* by slot, or null so far */
} BranchWords;

typedef struct {
    BranchWords *branches; /* by block */
    VEC(Keyed) tests;      /* the blocks of its located branches but calls, by file and line, then block */
} FunctionWords;

struct Wording {
    Arena *arena, *scratch;
    const Program *program;
    SourceSearch sources; /* zeroed if there are none */
    FunctionWords **functions;
    Map files; /* their places in `texts` */
    VEC(const SourceText *) texts;
};

Wording *wording_new(Arena *arena, const Program *program, const SourceSearch *sources)
{
    Wording *wording = NEW(arena, Wording);
    *wording = (Wording){.arena = arena,
                         .scratch = arena_new(arena),
                         .program = program,
                         .functions = NEW_ARRAY(arena, FunctionWords *, program->function_count)};
    if (sources) {
        wording->sources = *sources;
        wording->sources.is_incidental = true;
    }
    return wording;
}

static const Place *place_of_branch(const Details *details, uint32_t block)
{
    return details->blocks[block].place_count ? &details->blocks[block].places[details->blocks[block].branch_place]
                                              : nullptr;
}

static uint64_t key_of_line(SourceLine source)
{
    return (uint64_t)source.file << 32 | source.line;
}

static void tell_apart(Arena *arena, const Details *details, const Keyed *sorted, size_t count, BranchWords *branches)
{
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].key == sorted[first].key)
            end++;
        if (end - first == 1)
            continue;
        Map columns = {};
        for (size_t i = first; i < end; i++)
            map_get_or_put(arena, &columns, details->blocks[sorted[i].index].branch_column, 0);
        for (size_t i = first; i < end; i++) {
            branches[sorted[i].index].ordinal = (uint32_t)(i - first + 1);
            branches[sorted[i].index].has_own_column = columns.count == end - first && map_get(&columns, 0) == NONE;
        }
    }
}

/* Calls that can throw are told apart among themselves, so that they do not complicate the names of the tests. */
static FunctionWords *words_of(Wording *wording, uint32_t index)
{
    if (wording->functions[index])
        return wording->functions[index];
    const Function *function = &wording->program->functions[index];
    const Graph *graph = function->graph;
    FunctionWords *words = wording->functions[index] = NEW(wording->arena, FunctionWords);
    words->branches = NEW_ARRAY(wording->arena, BranchWords, graph->block_count);
    VEC(Keyed) calls = {};
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const Place *place = graph_degree(graph, block) > 1 ? place_of_branch(function->details, block) : nullptr;
        const Keyed item = {.key = place ? key_of_line(place->source) : 0, .index = block};
        if (place && graph->blocks[block].flags & BLOCK_INVOKES)
            VEC_PUSH(wording->arena, calls) = item;
        else if (place)
            VEC_PUSH(wording->arena, words->tests) = item;
    }
    sort_keyed(wording->arena, words->tests.items, words->tests.count);
    sort_keyed(wording->arena, calls.items, calls.count);
    tell_apart(wording->arena, function->details, words->tests.items, words->tests.count, words->branches);
    tell_apart(wording->arena, function->details, calls.items, calls.count, words->branches);
    return words;
}

static Spot spot_of_block(Wording *wording, const Details *details, uint32_t block)
{
    const Text name = details->blocks[block].name;
    if (name.length)
        return (Spot){.text = name, .file = NONE, .branch = NONE};
    return (Spot){.text = text_format(wording->arena, "%u", block), .file = SPOT_IS_NUMBERED, .branch = NONE};
}

Spot wording_branch(Wording *wording, uint32_t function, uint32_t block)
{
    const Details *details = wording->program->functions[function].details;
    BranchWords *branch = &words_of(wording, function)->branches[block];
    const Place *place = place_of_branch(details, block);
    if (branch->spot.text.length)
        return branch->spot;
    if (!place)
        branch->spot = spot_of_block(wording, details, block);
    else if (!branch->ordinal)
        branch->spot.text = text_format(wording->arena, "%u", place->source.line);
    else if (branch->has_own_column)
        branch->spot.text =
            text_format(wording->arena, "%u:%u", place->source.line, details->blocks[block].branch_column);
    else
        branch->spot.text = text_format(wording->arena, "%u#%u", place->source.line, branch->ordinal);
    if (place)
        branch->spot.file = place->source.file;
    branch->spot.branch = block;
    return branch->spot;
}

/* Inlined lines read the same wherever they are called, so the function's own say the most, and then its file's. */
static int closeness(const Details *details, const Place *place)
{
    return !place->inlined_at + (place->source.file == details->start.file);
}

static const Place *closest_place(const Details *details, uint32_t block, const Place *best)
{
    const BlockDetails *own = &details->blocks[block];
    for (uint32_t i = 0; i < own->place_count; i++)
        if (!best || (best->inlined_at && closeness(details, &own->places[i]) > closeness(details, best)))
            best = &own->places[i];
    return best;
}

/* Follows blocks that decide nothing. Returns the one where that ends; `*first` is the best line on the way, or null.
 */
static uint32_t pass_plain_blocks(const Function *function, uint32_t block, const Place **first)
{
    const Graph *graph = function->graph;
    *first = nullptr;
    for (unsigned passed = 0; function->details->start.line && passed < MOST_PLAIN_BLOCKS; passed++) {
        *first = closest_place(function->details, block, *first);
        /* Not round a loop, though: that is the start of another path. */
        if (graph_degree(graph, block) != 1 || (*first && graph_successor(graph, block, 0) <= block))
            break;
        block = graph_successor(graph, block, 0);
    }
    return block;
}

static bool ends_in_test(const Graph *graph, uint32_t block)
{
    return graph_degree(graph, block) > 1 && !(graph->blocks[block].flags & BLOCK_INVOKES);
}

/* Where the first line that it reaches leads straight to a test on that line, the test names the place better. */
Spot wording_arrival(Wording *wording, uint32_t function, uint32_t block)
{
    const Details *details = wording->program->functions[function].details;
    const Place *first;
    const uint32_t at = pass_plain_blocks(&wording->program->functions[function], block, &first);
    const Place *last = place_of_branch(details, at);
    if (ends_in_test(wording->program->functions[function].graph, at) &&
        (first ? last && last->line_id == first->line_id : at == block))
        return wording_branch(wording, function, at);
    if (!first)
        return spot_of_block(wording, details, block);
    return (Spot){
        .text = text_format(wording->arena, "%u", first->source.line), .file = first->source.file, .branch = NONE};
}

static const TextList *lines_of(Wording *wording, SourceLine source)
{
    const SourceFile *file = program_file(wording->program, source.file);
    if (!wording->sources.notes || text_is(file->name, "?"))
        return nullptr;
    const uint32_t place = map_get_or_put(wording->arena, &wording->files, source.file, (uint32_t)wording->texts.count);
    if (place == wording->texts.count)
        VEC_PUSH(wording->arena, wording->texts) =
            source_text_load(wording->arena, &wording->sources, *file, source.line);
    const SourceText *text = wording->texts.items[place];
    return text && !text->has_changed ? &text->lines : nullptr;
}

static bool holds(Text text, const char *position)
{
    return position >= text.data && position < text.data + text.length;
}

/* The place of the block among the function's tests that lie in the condition, and how many those are. */
static size_t place_in_condition(const FunctionWords *words, const Details *details, const TextList *lines,
                                 const Condition *condition, uint32_t block, size_t *count)
{
    const uint32_t file = place_of_branch(details, block)->source.file;
    const uint64_t lowest = key_of_line((SourceLine){.file = file, .line = condition->first_line});
    const Keyed *test = words->tests.items;
    for (size_t left = words->tests.count; left > 1; left -= left / 2)
        test += test[left / 2 - 1].key < lowest ? left / 2 : 0;
    size_t before = 0;
    for (*count = 0;
         test < VEC_END(words->tests) && test->key <= lowest + (condition->last_line - condition->first_line) &&
         *count <= condition->parts.count;
         test++) {
        const uint32_t column = details->blocks[test->index].branch_column;
        if (test->key >= lowest &&
            (!column || holds(condition->statement, source_position(lines, (uint32_t)test->key, column)))) {
            ++*count;
            before += test->index < block;
        }
    }
    return before;
}

/* A front end lays out what it goes on to right after each test, whichever way round it has turned the test. A loop's
 * last test is of its whole condition, and is never turned. */
static void match_part(const Graph *graph, uint32_t block, const Condition *condition, size_t place,
                       BranchWords *branch)
{
    const uint32_t first = graph->blocks[block].first_edge;
    const bool first_goes_on = graph->edges[first].to == block + 1,
               second_goes_on = graph->edges[first + 1].to == block + 1;
    const ConditionPart *part = &condition->parts.items[place];
    if (condition->kind == CONDITION_OF_LOOP && place + 1 == condition->parts.count) {
        branch->true_edge = first;
    } else if (first_goes_on != second_goes_on) {
        branch->condition = part->text;
        branch->true_edge = first + (first_goes_on != part->goes_on_if_true);
    }
}

static const BranchWords *read_branch(Wording *wording, uint32_t index, uint32_t block)
{
    const Function *function = &wording->program->functions[index];
    const FunctionWords *words = words_of(wording, index);
    BranchWords *branch = &words->branches[block];
    if (branch->is_read)
        return branch;
    branch->is_read = true;
    branch->true_edge = NONE;
    const uint32_t flags = function->graph->blocks[block].flags,
                   column = function->details->blocks[block].branch_column;
    const Place *place =
        flags & (BLOCK_INVOKES | BLOCK_JUMPS_INDIRECTLY) ? nullptr : place_of_branch(function->details, block);
    const TextList *lines = place ? lines_of(wording, place->source) : nullptr;
    Condition condition;
    if (!lines || !condition_find(wording->arena, lines, place->source.line, column, &condition))
        return branch;

    size_t count;
    const size_t ordinal = place_in_condition(words, function->details, lines, &condition, block, &count);
    const bool is_test = !(flags & BLOCK_SWITCHES) && condition.kind != CONDITION_OF_SWITCH;
    const char *position = source_position(lines, place->source.line, column);
    branch->condition = condition.whole;
    if (is_test && function->details->is_unoptimized && count == condition.parts.count && ordinal < count) {
        match_part(function->graph, block, &condition, ordinal, branch);
    } else if (!column && count > condition.parts.count) {
        /* It may belong to another statement on the line. */
        branch->condition = (Text){};
    } else {
        for (const ConditionPart *part = condition.parts.items; position && part < VEC_END(condition.parts); part++)
            if (holds(part->text, position) && position != part->text.data)
                branch->condition = part->text;
    }
    branch->condition =
        branch->condition.length ? condition_tidy(wording->arena, branch->condition) : branch->condition;
    return branch;
}

Text wording_condition(Wording *wording, uint32_t function, uint32_t block)
{
    return read_branch(wording, function, block)->condition;
}

static uint64_t hash_of_spot(const Program *program, Spot spot)
{
    const bool has_file = spot.file != NONE && spot.file != SPOT_IS_NUMBERED;
    return text_hash(spot.text) + (has_file ? text_hash(text_base_name(program_file(program, spot.file)->name)) : 0);
}

/* Gives the word "way N" to outcomes whose destinations read the same. Returns whether any do. */
static bool number_the_alike(const Wording *wording, Outcome *outcomes, uint32_t count)
{
    Arena *arena = wording->arena;
    Map slots = {};
    for (uint32_t slot = 0; slot < count; slot++) {
        const uint32_t same =
            map_get_or_put(wording->scratch, &slots, hash_of_spot(wording->program, outcomes[slot].destination), slot);
        if (same != slot) {
            outcomes[same].word = text_format(arena, "way %u", same + 1);
            outcomes[slot].word = text_format(arena, "way %u", slot + 1);
        }
    }
    arena_reset(wording->scratch);
    return slots.count < count;
}

static Outcome *list_destinations(Wording *wording, uint32_t function, uint32_t block)
{
    const Graph *graph = wording->program->functions[function].graph;
    const uint32_t degree = graph_degree(graph, block);
    Outcome *outcomes = NEW_ARRAY(wording->arena, Outcome, degree);
    for (uint32_t slot = 0; slot < degree; slot++)
        outcomes[slot].destination = wording_arrival(wording, function, graph_successor(graph, block, slot));
    if (!number_the_alike(wording, outcomes, degree))
        return outcomes;
    /* Blocks that start alike may still end differently. */
    for (uint32_t slot = 0; slot < degree; slot++) {
        const uint32_t target = graph_successor(graph, block, slot);
        if (outcomes[slot].word.length && ends_in_test(graph, target))
            outcomes[slot].destination = wording_branch(wording, function, target);
        outcomes[slot].word = (Text){};
    }
    number_the_alike(wording, outcomes, degree);
    return outcomes;
}

Outcome wording_outcome(Wording *wording, uint32_t function, uint32_t edge)
{
    const Graph *graph = wording->program->functions[function].graph;
    const Text *cases = wording->program->functions[function].details->cases;
    const uint32_t block = graph->edges[edge].from, slot = graph_slot(graph, edge);
    if (graph->blocks[block].flags & BLOCK_INVOKES)
        return (Outcome){.word = text_of(slot ? "throws" : "returns")};
    if (graph->blocks[block].flags & BLOCK_SWITCHES && cases && !slot)
        return (Outcome){.word = text_of("default")};
    if (graph->blocks[block].flags & BLOCK_SWITCHES && cases)
        return (Outcome){.word = text_format(wording->arena, "case %.*s", (int)cases[edge].length,
                                             cases[edge].length ? cases[edge].data : "")};
    const uint32_t true_edge = read_branch(wording, function, block)->true_edge;
    if (true_edge != NONE)
        return (Outcome){.word = text_of(edge == true_edge ? "true" : "false")};
    BranchWords *branch = &words_of(wording, function)->branches[block];
    if (!branch->outcomes)
        branch->outcomes = list_destinations(wording, function, block);
    return branch->outcomes[slot];
}

void put_spot(Writer *out, const Program *program, Spot spot, uint32_t *file)
{
    if (spot.file == SPOT_IS_NUMBERED && spot.file != *file) {
        put_string(out, "block ");
    } else if (spot.file != NONE && spot.file != *file) {
        put_text(out, text_base_name(program_file(program, spot.file)->name));
        put_char(out, ':');
    }
    *file = spot.file == NONE ? *file : spot.file;
    put_text(out, spot.text);
}

void put_way(Wording *wording, Writer *out, uint32_t function, uint32_t edge)
{
    const Graph *graph = wording->program->functions[function].graph;
    const Text *cases = wording->program->functions[function].details->cases;
    const Edge way = graph->edges[edge];
    const Outcome outcome = wording_outcome(wording, function, edge);
    put_text(out, outcome.word);
    if (!outcome.word.length) {
        uint32_t file = wording_branch(wording, function, way.from).file;
        put_string(out, "to ");
        put_spot(out, wording->program, outcome.destination, &file);
    }
    const bool has_cases = cases && graph->blocks[way.from].flags & BLOCK_SWITCHES && graph_slot(graph, edge);
    for (uint32_t other = edge + 1, named = 1;
         has_cases && other < graph->blocks[way.from + 1].first_edge && named <= MOST_CASES_NAMED; other++) {
        if (graph->edges[other].to == way.to) {
            put_string(out, ", ");
            put_text(out, named++ < MOST_CASES_NAMED ? cases[other] : text_of("..."));
        }
    }
}
