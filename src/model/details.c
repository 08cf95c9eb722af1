#include "model/details.h"

static bool is_debug_call(const Body *body, const Roles *roles, const Instruction *instruction)
{
    return instruction->opcode == OP_CALL &&
           role_of(roles, body_global_behind(body, body_operands(body, instruction)[0].id)) == ROLE_DEBUG;
}

Details *details_gather(Arena *arena, const Body *body, const Graph *graph, const Roles *roles, const Marks *marks,
                        Arena *scratch)
{
    Details *details = NEW(arena, Details);
    details->blocks = NEW_ARRAY(arena, BlockDetails, graph->block_count);
    Place *places = NEW_RAW_ARRAY(scratch, Place, body->instructions.count);
    size_t count = 0;
    for (uint32_t index = 0; index < graph->block_count; index++) {
        const uint32_t stored = graph_stored_block(graph, index);
        BlockDetails *block = &details->blocks[index];
        if (body->block_names[stored].length) {
            block->name = text_copy(arena, body->block_names[stored]);
            details->has_names = true;
        }
        for (uint32_t i = body->blocks.items[stored].first_instruction;
             i < body->blocks.items[stored + 1].first_instruction; i++) {
            const Location *location = &body->locations.items[i];
            if (!location->line || (marks && marks->of_instruction[i]) ||
                is_debug_call(body, roles, &body->instructions.items[i]))
                continue;
            if (!block->place_count || places[count - 1].source.line != location->line ||
                places[count - 1].source.file != location->scope) {
                places[count++] = (Place){{location->scope, location->line}, .inlined_at = location->inlined_at};
                block->place_count++;
            }
            places[count - 1].instructions++;
        }
    }
    details->places = COPY_ARRAY(arena, places, count);
    return details;
}

static void identify_line(Place *place, LineTable *table)
{
    Arena *arena = table->files.arena;
    place->source.file = source_files_find(&table->files, place->source.file);
    place->line_id = map_get_or_put(arena, &table->by_line, (uint64_t)place->source.file << 32 | place->source.line,
                                    (uint32_t)table->lines.count);
    if (place->line_id == table->lines.count) {
        VEC_PUSH(arena, table->lines) = place->source;
        VEC_PUSH(arena, table->last_places) = 0;
    }
}

void details_resolve(Details *details, uint32_t block_count, LineTable *table)
{
    Place *unresolved = details->places;
    for (BlockDetails *block = details->blocks; block < details->blocks + block_count; block++) {
        Place *const places = unresolved;
        const uint32_t gathered = block->place_count;
        *block = (BlockDetails){block->name, places, 0, NONE};
        for (; unresolved < places + gathered; unresolved++) {
            identify_line(unresolved, table);
            /* What an earlier block left here is harmless: it points past the end, or at another line. */
            uint32_t *known = &table->last_places.items[unresolved->line_id];
            if (*known < block->place_count && places[*known].line_id == unresolved->line_id)
                places[*known].instructions += unresolved->instructions;
            else
                places[ *known = block->place_count++] = *unresolved;
            block->branch_place = *known;
        }
        if (!details->start.line && block->place_count)
            details->start = places[0].source;
    }
}
