#include "recorded/unit.h"

#include "packet/recording.h"
#include "recorded/fields.h"

static_assert(BLOCK_HAS_CALL == 1 && BLOCK_MAY_ABANDON == 2 && BLOCK_CALLS_POINTER == 4 && BLOCK_RETURNS == 8 &&
                  BLOCK_LEAVES == 16 && BLOCK_IS_PAD == 32 && BLOCK_JUMPS_INDIRECTLY == 64 && BLOCK_INVOKES == 128 &&
                  BLOCK_SWITCHES == 512,
              "files hold these values");

/* A route's instructions are summed in 32 bits. */
enum { MOST_INSTRUCTIONS = INT32_MAX, SMALLEST_FILE = 3, SMALLEST_FUNCTION = 9 };

Text unit_name(Bytes body)
{
    return field_text(&(Cursor){.bytes = body});
}

static void read_function(Cursor *cursor, const RecordedUnit *unit, UnitFunction *function)
{
    function->symbol = field_text(cursor);
    function->flags = field_u32(cursor);
    function->file = field_at_most(cursor, unit->file_count);
    function->line = field_u32(cursor);
    function->possible = field_number(cursor);
    function->entries = field_bytes(cursor);
    function->shape = field_bytes(cursor);
    function->contents = field_bytes(cursor);
    function->details = field_bytes(cursor);
}

bool unit_open(Arena *arena, Bytes body, RecordedUnit *unit)
{
    Cursor cursor = {.bytes = body};
    unit->name = field_text(&cursor);
    unit->file_count = field_count(&cursor, SMALLEST_FILE);
    unit->files = NEW_ARRAY(arena, SourceFile, unit->file_count);
    for (SourceFile *file = unit->files; file < unit->files + unit->file_count; file++) {
        file->directory = text_copy(arena, field_text(&cursor));
        file->name = text_copy(arena, field_text(&cursor));
        file->content_hash = field_number(&cursor);
    }
    unit->import_count = field_count(&cursor, 1);
    unit->imports = NEW_RAW_ARRAY(arena, Text, unit->import_count);
    for (uint32_t i = 0; i < unit->import_count; i++)
        unit->imports[i] = field_text(&cursor);
    unit->function_count = field_count(&cursor, SMALLEST_FUNCTION);
    unit->functions = NEW_RAW_ARRAY(arena, UnitFunction, unit->function_count);
    for (uint32_t i = 0; i < unit->function_count; i++)
        read_function(&cursor, unit, &unit->functions[i]);
    return !cursor.overrun;
}

/* Reads up to the arcs that start at joints. */
static bool read_edges(Arena *arena, Cursor *shape, Graph *graph, uint64_t **increments, Arena *scratch)
{
    graph->block_count = field_count(shape, 1);
    graph->edge_count = field_count(shape, 2);
    graph->blocks = NEW_ARRAY(arena, Block, (size_t)graph->block_count + 1);
    graph->edges = NEW_RAW_ARRAY(arena, Edge, graph->edge_count);
    *increments = NEW_RAW_ARRAY(scratch, uint64_t, graph->edge_count);
    uint32_t edge = 0;
    for (uint32_t block = 0; block < graph->block_count; block++) {
        const uint32_t code = field_at_most(shape, 2 * (uint64_t)(graph->edge_count - edge) + 1);
        graph->blocks[block] = (Block){.first_edge = edge, .flags = code & 1 ? BLOCK_ENDS_PATH : 0};
        for (const uint32_t end = edge + code / 2; edge < end; edge++) {
            graph->edges[edge] = (Edge){.from = block, .to = field_at_most(shape, graph->block_count - 1)};
            shape->overrun |= !graph->edges[edge].to;
            (*increments)[edge] = field_number(shape);
        }
    }
    graph->blocks[graph->block_count].first_edge = edge;
    return !shape->overrun && graph->block_count && edge == graph->edge_count;
}

static bool flags_suit_degree(uint32_t flags, uint32_t degree)
{
    return !degree == !!(flags & (BLOCK_RETURNS | BLOCK_LEAVES)) && (degree == 2 || !(flags & BLOCK_INVOKES)) &&
           (degree || !(flags & (BLOCK_SWITCHES | BLOCK_ENDS_PATH)));
}

static bool read_contents(Arena *arena, const RecordedUnit *unit, Bytes contents, Graph *graph)
{
    Cursor cursor = {.bytes = contents};
    VEC(Call) calls = {};
    uint32_t instructions = 0;
    for (uint32_t index = 0; index < graph->block_count && !cursor.overrun; index++) {
        Block *block = &graph->blocks[index];
        block->flags |= field_u32(&cursor) & RECORDED_BLOCK_FLAGS;
        block->instructions = field_at_most(&cursor, MOST_INSTRUCTIONS - instructions);
        instructions += block->instructions;
        cursor.overrun |= !flags_suit_degree(block->flags, graph_degree(graph, index));
        for (uint32_t callee; (callee = field_at_most(&cursor, (uint64_t)unit->function_count + unit->import_count));)
            VEC_PUSH(arena, calls) = (Call){.block = index, .callee = callee - 1};
    }
    VEC_RESERVE(arena, calls, 1);
    graph->calls = calls.items;
    graph->call_count = (uint32_t)calls.count;
    return !cursor.overrun;
}

static bool increments_agree(const Numbering *numbering, const uint64_t *increments, Cursor *starts)
{
    bool agree = field_number(starts) == numbering->joint_count;
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->arc_count; arc++) {
        if (arc->edge != NONE)
            agree &= arc->first == increments[arc->edge];
        else if (arc_starts_at_joint(arc))
            agree &= field_number(starts) == 2 * (uint64_t)arc->target + (arc->kind == ARC_CUT) &&
                     field_number(starts) == arc->first;
    }
    return agree && !starts->overrun;
}

Numbering *unit_decode_graph(Arena *arena, const RecordedUnit *unit, const UnitFunction *function, Graph **graph,
                             Arena *scratch)
{
    Cursor shape = {.bytes = function->shape};
    uint64_t *increments;
    *graph = NEW(arena, Graph);
    if (!read_edges(arena, &shape, *graph, &increments, scratch) ||
        !read_contents(arena, unit, function->contents, *graph))
        return nullptr;
    Numbering *numbering = numbering_new(arena, *graph, scratch);
    numbering->is_hashed = function->flags & RECORDED_FUNCTION_IS_HASHED;
    const bool is_sound = numbering->reachable_count == (*graph)->block_count &&
                          numbering->possible == function->possible && increments_agree(numbering, increments, &shape);
    return is_sound ? numbering : nullptr;
}

Details *unit_decode_details(Arena *arena, const RecordedUnit *unit, const UnitFunction *function, const Graph *graph,
                             uint32_t first_key)
{
    Cursor cursor = {.bytes = function->details};
    Details *details = NEW(arena, Details);
    details->blocks = NEW_ARRAY(arena, BlockDetails, graph->block_count);
    Text *cases = graph_flags(graph) & BLOCK_SWITCHES ? NEW_ARRAY(arena, Text, graph->edge_count) : nullptr;
    Place *next = details->places = NEW_RAW_ARRAY(arena, Place, function->details.size / 4 + 1);
    for (uint32_t index = 0; index < graph->block_count; index++) {
        BlockDetails *block = &details->blocks[index];
        block->name = field_text(&cursor);
        details->has_names |= block->name.length > 0;
        uint32_t instructions = 0;
        for (uint32_t file; (file = field_at_most(&cursor, unit->file_count)); block->place_count++, next++) {
            *next = (Place){.source = {.file = first_key + file - 1, .line = field_u32(&cursor)}};
            next->inlined_at = field_u32(&cursor);
            next->instructions = field_at_most(&cursor, graph->blocks[index].instructions - instructions);
            instructions += next->instructions;
            cursor.overrun |= !next->source.line;
        }
        block->branch_column = field_u32(&cursor);
        for (uint32_t slot = 1;
             cases && graph->blocks[index].flags & BLOCK_SWITCHES && slot < graph_degree(graph, index); slot++)
            cases[graph->blocks[index].first_edge + slot] = field_text(&cursor);
    }
    details->cases = cases;
    details->is_unoptimized = function->flags & RECORDED_FUNCTION_IS_UNOPTIMIZED;
    return cursor.overrun ? nullptr : details;
}

bool unit_decode_entries(Arena *arena, const UnitFunction *function, EntryRules *rules)
{
    const uint32_t graph_size = field_u32(&(Cursor){.bytes = function->shape});
    Cursor cursor = {.bytes = function->entries};
    rules->block_count = field_count(&cursor, 1);
    rules->blocks = NEW_RAW_ARRAY(arena, uint32_t, rules->block_count);
    for (uint32_t i = 0; i < rules->block_count; i++)
        rules->blocks[i] = field_at_most(&cursor, graph_size - 1);
    rules->path_count = field_count(&cursor, 1);
    rules->paths = NEW_RAW_ARRAY(arena, uint64_t, rules->path_count);
    for (uint32_t i = 0; i < rules->path_count; i++) {
        rules->paths[i] = field_number(&cursor);
        cursor.overrun |= rules->paths[i] >= function->possible;
    }
    rules->implying_count = field_count(&cursor, 2);
    rules->implying = NEW_RAW_ARRAY(arena, NumberRange, rules->implying_count);
    for (uint32_t i = 0; i < rules->implying_count; i++) {
        rules->implying[i].first = field_number(&cursor);
        rules->implying[i].count = field_number(&cursor);
    }
    return graph_size && !cursor.overrun;
}

bool entry_rules_imply_call(const EntryRules *rules, uint64_t number)
{
    if (!rules->implying_count)
        return false;
    const NumberRange *range = rules->implying;
    for (uint32_t count = rules->implying_count; count > 1; count -= count / 2)
        range += range[count / 2].first <= number ? count / 2 : 0;
    return number >= range->first && number - range->first < range->count;
}
