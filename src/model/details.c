#include "model/details.h"

static uint32_t identify_file(LineTable *table, uint32_t key)
{
    const uint32_t known = map_get(&table->files_by_key, key);
    if (known != NONE)
        return known;
    const SourceFile file = table->find_file(table->source, key);
    /* Most keys are scopes in the file of the one before. */
    const SourceFile *recent = table->files.count ? &table->files.items[table->recent_file] : nullptr;
    if (recent && text_equal(recent->name, file.name) && text_equal(recent->directory, file.directory))
        return map_get_or_put(table->arena, &table->files_by_key, key, table->recent_file);
    const char *directory = file.directory.length && file.name.data[0] != '/' ? file.directory.data : "";
    const uint32_t index =
        text_set_add(table->arena, &table->paths, text_format(table->arena, "%s/%s", directory, file.name.data));
    if (index == table->files.count)
        VEC_PUSH(table->arena, table->files) = file;
    table->recent_file = index;
    return map_get_or_put(table->arena, &table->files_by_key, key, index);
}

static void identify_line(Place *place, LineTable *table)
{
    place->source.file = identify_file(table, place->source.file);
    const uint64_t key = (uint64_t)place->source.file << 32 | place->source.line;
    place->line_id = map_get_or_put(table->arena, &table->lines_by_place, key, (uint32_t)table->lines.count);
    if (place->line_id == table->lines.count) {
        VEC_PUSH(table->arena, table->lines) = place->source;
        VEC_PUSH(table->arena, table->last_places) = 0;
    }
}

void details_resolve(Details *details, uint32_t block_count, LineTable *table)
{
    Place *unresolved = details->places;
    for (BlockDetails *block = details->blocks; block < details->blocks + block_count; block++) {
        Place *const places = unresolved;
        const uint32_t gathered = block->place_count;
        block->places = places;
        block->place_count = 0;
        block->branch_place = NONE;
        for (; unresolved < places + gathered; unresolved++) {
            identify_line(unresolved, table);
            /* What an earlier block left here is harmless: it points past the end, or at another line. */
            uint32_t *known = &table->last_places.items[unresolved->line_id];
            if (*known < block->place_count && places[*known].line_id == unresolved->line_id) {
                places[*known].instructions += unresolved->instructions;
            } else {
                *known = block->place_count++;
                places[*known] = *unresolved;
            }
            block->branch_place = *known;
        }
        if (!details->start.line && block->place_count)
            details->start = places[0].source;
    }
}

uint32_t *line_table_last_lines(Arena *arena, const LineTable *table)
{
    uint32_t *last_lines = NEW_ARRAY(arena, uint32_t, table->files.count);
    for (const SourceLine *line = table->lines.items; line < VEC_END(table->lines); line++)
        last_lines[line->file] = MAX(last_lines[line->file], line->line);
    return last_lines;
}
