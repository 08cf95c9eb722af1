#include "analysis/matching.h"

#include <assert.h>

/* The symbols that either build has more than once. */
static TextSet find_repeated_symbols(Arena *arena, Program *const programs[SIDE_COUNT])
{
    TextSet repeated = {};
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        TextSet seen = {};
        for (uint32_t function = 0; function < programs[side]->function_count; function++) {
            const Text symbol = program_symbol(programs[side], function);
            const size_t known = seen.texts.count;
            if (symbol.length && text_set_add(arena, &seen, symbol) < known)
                text_set_add(arena, &repeated, symbol);
        }
    }
    return repeated;
}

/* What a function is matched by; empty if it has no symbol. */
static bool find_key(Arena *arena, Program *program, uint32_t function, const TextSet *repeated, Text *key,
                     Error *error)
{
    *key = program_symbol(program, function);
    if (text_set_find(repeated, *key) == NONE)
        return true;
    if (!program_load(program, &function, 1, LOAD_DETAILS, error))
        return false;
    const SourceLine start = program->functions[function].details->start;
    if (start.line)
        *key = text_format(arena, "%s/%s", key->data, text_base_name(program_file(program, start.file)->name).data);
    return true;
}

static bool match(Arena *arena, Program *const programs[SIDE_COUNT], FunctionPairs *pairs, Arena *scratch, Error *error)
{
    Program *old = programs[SIDE_OLD], *new = programs[SIDE_NEW];
    const TextSet repeated = find_repeated_symbols(scratch, programs);
    /* For each key, a list of the old functions that are still unpaired. */
    TextSet keys = {};
    uint32_t *heads = NEW_RAW_ARRAY(scratch, uint32_t, old->function_count);
    uint32_t *next = NEW_RAW_ARRAY(scratch, uint32_t, old->function_count);
    for (uint32_t function = 0; function < old->function_count; function++) {
        VEC_PUSH(arena, *pairs) = (FunctionPair){.functions = {[SIDE_OLD] = function, [SIDE_NEW] = NONE}};
        heads[function] = NONE;
    }
    Text key;
    for (uint32_t function = old->function_count; function--;) {
        if (!find_key(scratch, old, function, &repeated, &key, error))
            return false;
        const uint32_t list = text_set_add(scratch, &keys, key);
        next[function] = heads[list];
        heads[list] = function;
    }
    for (uint32_t function = 0; function < new->function_count; function++) {
        if (!find_key(scratch, new, function, &repeated, &key, error))
            return false;
        const uint32_t list = text_set_find(&keys, key);
        uint32_t partner = NONE;
        if (!key.length) {
            if (old->function_count == new->function_count && !program_symbol(old, function).length)
                partner = function;
        } else if (list != NONE && heads[list] != NONE) {
            partner = heads[list];
            heads[list] = next[partner];
        }
        assert(partner == NONE || (pairs->items && partner < pairs->count));
        if (partner == NONE)
            VEC_PUSH(arena, *pairs) = (FunctionPair){.functions = {[SIDE_OLD] = NONE, [SIDE_NEW] = function}};
        else
            pairs->items[partner].functions[SIDE_NEW] = function;
    }
    return true;
}

bool functions_match(Arena *arena, Program *const programs[SIDE_COUNT], FunctionPairs *pairs, Error *error)
{
    *pairs = (FunctionPairs){};
    Arena *scratch = arena_new(arena);
    const bool done = match(arena, programs, pairs, scratch, error);
    arena_free(scratch);
    return done;
}

static bool load_pair(FunctionPair pair, Program *const programs[SIDE_COUNT], LoadDepth depth, Error *error)
{
    return program_load(programs[SIDE_OLD], &pair.functions[SIDE_OLD], 1, depth, error) &&
           program_load(programs[SIDE_NEW], &pair.functions[SIDE_NEW], 1, depth, error);
}

bool pair_has_one_graph(FunctionPair pair, Program *const programs[SIDE_COUNT], bool *has_one_graph, Error *error)
{
    *has_one_graph = false;
    if (pair.functions[SIDE_OLD] == NONE || pair.functions[SIDE_NEW] == NONE)
        return true;
    if (!load_pair(pair, programs, LOAD_GRAPHS, error))
        return false;
    const Function *old = &programs[SIDE_OLD]->functions[pair.functions[SIDE_OLD]];
    const Function *new = &programs[SIDE_NEW]->functions[pair.functions[SIDE_NEW]];
    const uint32_t edge_count = old->graph->edge_count;
    *has_one_graph = old->graph->block_count == new->graph->block_count && edge_count == new->graph->edge_count &&
                     (!edge_count || !memcmp(old->graph->edges, new->graph->edges, edge_count * sizeof(Edge)));
    if (!*has_one_graph || !(graph_flags(old->graph) & BLOCK_SWITCHES))
        return true;
    if (!load_pair(pair, programs, LOAD_DETAILS, error))
        return false;
    for (uint32_t edge = 0; old->details->cases && new->details->cases && edge < edge_count; edge++)
        *has_one_graph &= text_equal(old->details->cases[edge], new->details->cases[edge]);
    return true;
}

bool numberings_agree(const Numbering *a, const Numbering *b)
{
    assert(a->graph->block_count == b->graph->block_count);
    if (a->arc_count != b->arc_count || a->period != b->period || a->has_escaped != b->has_escaped)
        return false;
    for (uint32_t block = 0; block < a->graph->block_count; block++) {
        if (a->nodes[block].arc_count != b->nodes[block].arc_count)
            return false;
        for (const Arc *one = node_arcs(a, block), *other = node_arcs(b, block); one < node_arcs_end(a, block);
             one++, other++)
            if (one->first != other->first || one->target != other->target || one->edge != other->edge ||
                one->kind != other->kind)
                return false;
    }
    return true;
}
