#include "files/dump_recorded.h"

#include "base/clean.h"
#include "recorded/bodies.h"
#include "recorded/unit.h"

#include <inttypes.h>

enum { OFFSET_WIDTH = 8 };

typedef struct {
    Writer *out;
    const Packet *packet;
    Arena *scratch;
} Dumper;

void dump_put_offset(Writer *out, uint64_t offset, size_t indent)
{
    size_t digits = 1;
    for (uint64_t rest = offset; rest >= 10; rest /= 10)
        digits++;
    put_repeated(out, ' ', OFFSET_WIDTH - MIN(digits, OFFSET_WIDTH));
    put_number(out, offset);
    put_repeated(out, ' ', 2 + 2 * indent);
}

/* Starts a line about a place in the packet's body. */
static Writer *line_at(const Dumper *dumper, const void *place, size_t indent)
{
    const size_t distance = (size_t)((const uint8_t *)place - dumper->packet->data);
    dump_put_offset(dumper->out, dumper->packet->offset + RECORDING_HEAD_SIZE + distance, indent);
    return dumper->out;
}

static Writer *next_line(const Dumper *dumper, size_t indent)
{
    put_repeated(dumper->out, ' ', OFFSET_WIDTH + 2 + 2 * indent);
    return dumper->out;
}

static void put_name_line(Writer *out, Text name)
{
    put_clean(out, name);
    put_char(out, '\n');
}

static void dump_entries(const Dumper *dumper, const UnitFunction *function, const EntryRules *rules)
{
    Writer *out = line_at(dumper, function->entries.data, 2);
    put_string(out, "fixed counters for entries into blocks");
    for (uint32_t i = 0; i < rules->block_count; i++)
        put_format(out, " %u", rules->blocks[i]);
    for (uint32_t i = 0; i < rules->path_count; i++)
        put_format(out, "%s %" PRIu64, i ? "" : ", and for paths", rules->paths[i]);
    for (const NumberRange *range = rules->implying; range < rules->implying + rules->implying_count; range++)
        put_format(out, "%s %" PRIu64 "-%" PRIu64, range == rules->implying ? "; calls are implied by paths" : ",",
                   range->first, range->first + range->count - 1);
    put_char(out, '\n');
}

static void dump_shape(const Dumper *dumper, const UnitFunction *function, const Numbering *numbering)
{
    static const char *const joints[] = {[ARC_LOOP] = "loop", [ARC_CUT] = "cut"};
    const Graph *graph = numbering->graph;
    Writer *out = line_at(dumper, function->shape.data, 2);
    put_format(out, "shape: %u block%s and %u edge%s, with their increments\n", graph->block_count,
               plural(graph->block_count), graph->edge_count, plural(graph->edge_count));
    for (const Arc *arc = numbering->arcs; arc < numbering->arcs + numbering->arc_count; arc++) {
        if (arc_starts_at_joint(arc))
            put_format(next_line(dumper, 3), "start at %u after a %s: +%" PRIu64 "\n", arc->target, joints[arc->kind],
                       arc->first);
        else if (arc->edge != NONE)
            put_format(next_line(dumper, 3), "%u -> %u: +%" PRIu64 "%s\n", graph->edges[arc->edge].from,
                       graph->edges[arc->edge].to, arc->first, arc->joint ? ", which ends the path" : "");
    }
}

static void dump_contents(const Dumper *dumper, const UnitFunction *function, const Graph *graph)
{
    put_string(line_at(dumper, function->contents.data, 2), "contents\n");
    const Call *call = graph->calls;
    for (uint32_t index = 0; index < graph->block_count; index++) {
        const Block block = graph->blocks[index];
        Writer *out = next_line(dumper, 3);
        put_format(out, "block %u: flags %#x, %u instruction%s", index, block.flags & RECORDED_BLOCK_FLAGS,
                   block.instructions, plural(block.instructions));
        for (const char *lead = ", calls"; call < graph->calls + graph->call_count && call->block == index; lead = "")
            put_format(out, "%s %u", lead, call++->callee);
        put_char(out, '\n');
    }
}

static void dump_details(const Dumper *dumper, const UnitFunction *function, const Graph *graph, const Details *details)
{
    put_string(line_at(dumper, function->details.data, 2), "details: file:line, and its instructions\n");
    const Place *place = details->places;
    for (uint32_t index = 0; index < graph->block_count; index++) {
        const BlockDetails *block = &details->blocks[index];
        Writer *out = next_line(dumper, 3);
        put_format(out, "block %u%s", index, block->name.length ? " " : "");
        put_clean(out, block->name);
        put_char(out, ':');
        for (const Place *end = place + block->place_count; place < end; place++)
            put_format(out, " %u:%u (%u)", place->source.file, place->source.line, place->instructions);
        put_format(out, " last column %u", block->branch_column);
        for (uint32_t edge = graph->blocks[index].first_edge; edge < graph->blocks[index + 1].first_edge; edge++)
            if (details->cases && details->cases[edge].length) {
                put_format(out, "; to %u on ", graph->edges[edge].to);
                put_clean(out, details->cases[edge]);
            }
        put_char(out, '\n');
    }
}

static bool dump_function(const Dumper *dumper, const RecordedUnit *unit, uint32_t index)
{
    const UnitFunction *function = &unit->functions[index];
    Writer *out = line_at(dumper, function->symbol.data, 1);
    put_format(out, "function %u (", index);
    put_clean(out, function->symbol);
    put_format(out, "): flags %#x, defined at %u:%u, %" PRIu64 " path%s\n", function->flags, function->file,
               function->line, function->possible, plural(function->possible));
    Arena *arena = arena_new(dumper->scratch);
    Graph *graph;
    EntryRules rules;
    const Numbering *numbering = unit_decode_graph(arena, unit, function, &graph, arena);
    const Details *details = numbering ? unit_decode_details(arena, unit, function, graph, 1) : nullptr;
    if (!details || !unit_decode_entries(arena, function, &rules))
        return false;
    dump_entries(dumper, function, &rules);
    dump_shape(dumper, function, numbering);
    dump_contents(dumper, function, graph);
    dump_details(dumper, function, graph, details);
    arena_free(arena);
    return true;
}

static bool dump_unit(const Dumper *dumper, Bytes body)
{
    RecordedUnit unit;
    if (!unit_open(dumper->scratch, body, &unit))
        return false;
    Writer *out = line_at(dumper, body.data, 1);
    put_string(out, "compiled from ");
    put_name_line(out, unit.name);
    for (uint32_t i = 0; i < unit.file_count; i++) {
        put_format(next_line(dumper, 1), "file %u: hash %016" PRIx64 ", ", i + 1, unit.files[i].content_hash);
        put_clean(out, unit.files[i].name);
        put_string(out, unit.files[i].directory.length ? " in " : "");
        put_name_line(out, unit.files[i].directory);
    }
    for (uint32_t i = 0; i < unit.import_count; i++) {
        put_format(line_at(dumper, unit.imports[i].data, 1), "import %" PRIu64 ": ", (uint64_t)unit.function_count + i);
        put_name_line(out, unit.imports[i]);
    }
    for (uint32_t i = 0; i < unit.function_count; i++)
        if (!dump_function(dumper, &unit, i))
            return false;
    return true;
}

static void dump_link(const Dumper *dumper, uint64_t link, uint64_t build)
{
    Writer *out = line_at(dumper, dumper->packet->data, 1);
    if (link)
        put_format(out, "the latest build packet is %" PRIu64 " bytes back\n", link);
    else
        put_string(out, "no build packet before this is known\n");
    put_format(line_at(dumper, dumper->packet->data + sizeof link, 1), "build %016" PRIx64 "\n", build);
}

static bool dump_build(const Dumper *dumper, Bytes body)
{
    BuildBody build;
    if (!build_body_read(body, &build))
        return false;
    dump_link(dumper, build.link, build.id);
    put_format(line_at(dumper, body.data + 2 * sizeof(uint64_t), 1), "executable %016" PRIx64 ", with %u unit%s\n",
               build.executable, build.unit_count, plural(build.unit_count));
    for (uint32_t i = 0; i < build.unit_count; i++)
        put_format(line_at(dumper, build.unit_ids + sizeof(uint64_t) * i, 2), "unit %u: %016" PRIx64 "\n", i + 1,
                   build_unit_id(&build, i));
    put_string(line_at(dumper, build.name.data, 1), "name ");
    put_name_line(dumper->out, build.name);
    return true;
}

static bool dump_counts(const Dumper *dumper, Bytes body)
{
    static const char *const lists[TALLY_LIST_COUNT] = {"fixed counter", "path"};
    CountsBody counts;
    if (!counts_body_read(body, &counts))
        return false;
    dump_link(dumper, counts.link, counts.build);
    put_format(line_at(dumper, body.data + 2 * sizeof(uint64_t), 1), "flags %#x, the sum of %u run%s\n", counts.flags,
               counts.run_count, plural(counts.run_count));
    Cursor *records = &counts.records;
    CountsRecord record;
    Tally tally;
    for (size_t at = records->offset; counts_next_record(records, &record); at = records->offset) {
        put_format(line_at(dumper, body.data + at, 1), "unit %u, function %u\n", record.unit + 1, record.function);
        for (size_t list = 0; list < TALLY_LIST_COUNT; list++)
            for (at = records->offset; counts_next_tally(records, &tally); at = records->offset)
                put_format(line_at(dumper, body.data + at, 2), "%s %" PRIu64 ": count %" PRIu64 "\n", lists[list],
                           tally.index, tally.count);
    }
    return !records->overrun;
}

bool dump_recorded(Writer *out, const Packet *packet, Arena *scratch)
{
    static bool (*const dumpers[])(const Dumper *, Bytes) = {dump_unit, dump_build, dump_counts};
    const Dumper dumper = {.out = out, .packet = packet, .scratch = scratch};
    dump_put_offset(out, packet->offset + 4, 1);
    put_format(out, "size %zu, version %d\n", packet->size, RECORDING_VERSION);
    if (!dumpers[packet->type - PACKET_UNIT](&dumper, (Bytes){packet->data, packet->count}))
        return false;
    const uint8_t *tail = packet->data + packet->count;
    put_format(line_at(&dumper, tail, 1), "checksum %016" PRIx64 ", and the size again\n", load64(tail, false));
    return true;
}
