#include "legacy/body_details.h"

#include "legacy/body_branches.h"

Details *details_of_body(Arena *arena, const Body *body, const Graph *graph, const Roles *roles, const Marks *marks,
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
                is_debug_call(roles, body, &body->instructions.items[i]))
                continue;
            if (!block->place_count || places[count - 1].source.line != location->line ||
                places[count - 1].source.file != location->scope) {
                places[count++] = (Place){.source = {.file = location->scope, .line = location->line},
                                          .inlined_at = location->inlined_at};
                block->place_count++;
            }
            places[count - 1].instructions++;
            block->branch_column = location->column;
        }
    }
    details->places = COPY_ARRAY(arena, places, count);
    details_add_branches(arena, details, body, graph, marks);
    return details;
}
