#include "analysis/weight.h"
#include "base/clean.h"
#include "model/routes.h"
#include "output/gzip.h"
#include "report/export/export.h"
#include "report/route_text.h"

#include <inttypes.h>

#include <profile.pb-c.h>

enum { MAPPING_ID = 1 };

typedef struct {
    Arena *arena;
    const Listing *listing;
    const Text *files, *names;
    Writer name, cleaned;
    TextSet strings;
    VEC(Pprof__Sample *) samples;
    VEC(Pprof__Location *) locations;
    VEC(Pprof__Function *) functions;
    VEC(int64_t) comments;
    size_t unknown_count;
} Builder;

static int64_t add_string(Builder *builder, Text text)
{
    return text_set_add(builder->arena, &builder->strings, text_clean(text, &builder->cleaned));
}

static void add_comment(Builder *builder, Text text)
{
    const int64_t string = add_string(builder, text);
    VEC_PUSH(builder->arena, builder->comments) = string;
}

/* A frame is a function and a location that share an ID, which is returned. */
static uint64_t add_frame(Builder *builder, Text name, Text symbol, SourceLine source)
{
    Arena *arena = builder->arena;
    Pprof__Function *function = NEW(arena, Pprof__Function);
    pprof__function__init(function);
    function->id = builder->functions.count + 1;
    function->name = add_string(builder, name);
    function->system_name = add_string(builder, symbol);
    function->filename = source.line ? add_string(builder, builder->files[source.file]) : 0;
    function->start_line = source.line;
    VEC_PUSH(arena, builder->functions) = function;

    Pprof__Line *line = NEW(arena, Pprof__Line);
    pprof__line__init(line);
    line->function_id = function->id;
    line->line = source.line;

    Pprof__Location *location = NEW(arena, Pprof__Location);
    pprof__location__init(location);
    location->id = function->id;
    location->mapping_id = MAPPING_ID;
    location->line = COPY_ARRAY(arena, &line, 1);
    location->n_line = 1;
    VEC_PUSH(arena, builder->locations) = location;
    return function->id;
}

static void add_sample(Builder *builder, const uint64_t *frames, size_t depth, const Count *counts, size_t count)
{
    Pprof__Sample *sample = NEW(builder->arena, Pprof__Sample);
    pprof__sample__init(sample);
    sample->location_id = COPY_ARRAY(builder->arena, frames, depth);
    sample->n_location_id = depth;
    sample->value = NEW_ARRAY(builder->arena, int64_t, count);
    sample->n_value = count;
    for (size_t i = 0; i < count; i++)
        sample->value[i] = count_is_known(counts[i]) ? (int64_t)MIN(counts[i].value, (uint64_t)INT64_MAX) : 0;
    VEC_PUSH(builder->arena, builder->samples) = sample;
}

/* A path or a block. */
typedef struct {
    const char *noun;
    uint64_t number;
    SourceLine source;
    Count executions, instructions;
} Leaf;

/* The function's name comes last, because pprof shortens a name that starts like a C++ method. */
static void add_leaf(Builder *builder, uint32_t function, uint64_t parent, const Leaf *leaf)
{
    Writer *name = &builder->name;
    builder->unknown_count += !count_is_known(leaf->instructions);
    if (!count_is_known(leaf->executions) || !leaf->executions.value)
        return;
    name->length = 0;
    put_format(name, "%s %" PRIu64 " of ", leaf->noun, leaf->number);
    put_text(name, builder->names[function]);
    /* pprof's values are signed. */
    const uint32_t overflow = leaf->instructions.value > INT64_MAX ? NOTE_SATURATED : 0;
    export_put_mark(name, (Count){.notes = leaf->executions.notes | overflow});
    if (!count_is_known(leaf->instructions))
        put_string(name, " [instructions unknown]");
    const uint64_t frames[] = {add_frame(builder, writer_text(name), (Text){}, leaf->source), parent};
    add_sample(builder, frames, COUNT_OF(frames), (Count[]){leaf->executions, leaf->instructions}, 2);
}

static void add_paths(Builder *builder, uint32_t function, uint64_t parent)
{
    const Profile *profile = builder->listing->profile;
    size_t count;
    Count rest = builder->listing->counts->functions[function].instructions;
    for (const Path *path = profile_routes_of(profile, function, &count), *end = path + count; path < end; path++) {
        const Route *route = path_route(path);
        LineWalk walk = route ? line_walk(profile->program->functions[function].details, route) : (LineWalk){};
        const Place *first = route ? line_walk_next(&walk) : nullptr;
        add_leaf(builder, function, parent,
                 &(Leaf){.noun = "path",
                         .number = path->number,
                         .source = first ? first->source : (SourceLine){},
                         .executions = path_count(path),
                         .instructions = path_flow(path, WEIGHT_INSTRUCTIONS)});
        rest.value -= MIN(rest.value, path_flow(path, WEIGHT_INSTRUCTIONS).value);
    }
    if (!rest.value || !count_may_be_positive(builder->listing->counts->functions[function].unfinished))
        return;
    Writer *name = &builder->name;
    name->length = 0;
    put_format(name, "unfinished paths of %s", builder->names[function].data);
    export_put_mark(name, rest);
    const uint64_t frames[] = {add_frame(builder, writer_text(name), (Text){}, (SourceLine){}), parent};
    add_sample(builder, frames, COUNT_OF(frames), (Count[]){{}, rest}, 2);
}

static void add_blocks(Builder *builder, uint32_t index, uint64_t parent)
{
    const Function *function = &builder->listing->profile->program->functions[index];
    for (uint32_t block = 0; block < function->graph->block_count; block++) {
        const BlockDetails *details = &function->details->blocks[block];
        const Count count = builder->listing->counts->functions[index].blocks[block];
        add_leaf(builder, index, parent,
                 &(Leaf){.noun = "block",
                         .number = block,
                         .source = details->place_count ? details->places[0].source : (SourceLine){},
                         .executions = count,
                         .instructions = count_scale(count, function->graph->blocks[block].instructions)});
    }
}

static void add_function(Builder *builder, uint32_t function)
{
    Program *program = builder->listing->profile->program;
    const ProgramCounts *counts = builder->listing->counts;
    if (!counts->functions[function].has_run) {
        /* pprof hides a frame with no cost, which would say that it never ran. */
        if (function_may_have_run(&counts->functions[function]))
            add_comment(builder, text_format(builder->arena, "May have run: %s", builder->names[function].data));
        return;
    }
    builder->name.length = 0;
    put_text(&builder->name, builder->names[function]);
    export_put_mark(&builder->name, export_cost_of(builder->listing, function));
    const uint64_t frame = add_frame(builder, writer_text(&builder->name), program_symbol(program, function),
                                     program->functions[function].details->start);
    if (counts->kind == KIND_FUNCTION)
        add_sample(builder, &frame, 1, &counts->functions[function].calls, 1);
    else if (counts->kind == KIND_PATH)
        add_paths(builder, function, frame);
    else
        add_blocks(builder, function, frame);
}

static Pprof__ValueType *new_value_type(Builder *builder, const char *name)
{
    Pprof__ValueType *type = NEW(builder->arena, Pprof__ValueType);
    pprof__value_type__init(type);
    type->type = add_string(builder, text_of(name));
    type->unit = add_string(builder, text_of("count"));
    return type;
}

/* pprof shows the last sample type by default, and looks for no binary if the mapping has its functions. */
static void describe(Builder *builder, Pprof__Profile *message)
{
    Arena *arena = builder->arena;
    const Listing *listing = builder->listing;
    const bool has_only_calls = listing->counts->kind == KIND_FUNCTION;
    message->sample_type = NEW_ARRAY(arena, Pprof__ValueType *, 2);
    message->sample_type[message->n_sample_type++] = new_value_type(builder, has_only_calls ? "calls" : "executions");
    if (!has_only_calls)
        message->sample_type[message->n_sample_type++] = new_value_type(builder, "instructions");

    Pprof__Mapping *mapping = NEW(arena, Pprof__Mapping);
    pprof__mapping__init(mapping);
    mapping->id = MAPPING_ID;
    mapping->filename = add_string(builder, text_base_name(text_of(listing->profile->program->name)));
    mapping->has_functions = true;
    message->mapping = COPY_ARRAY(arena, &mapping, 1);
    message->n_mapping = 1;

    message->comment = builder->comments.items;
    message->n_comment = builder->comments.count;
}

static Text pack(Builder *builder)
{
    Pprof__Profile message = PPROF__PROFILE__INIT;
    describe(builder, &message);
    message.sample = builder->samples.items;
    message.n_sample = builder->samples.count;
    message.location = builder->locations.items;
    message.n_location = builder->locations.count;
    message.function = builder->functions.items;
    message.n_function = builder->functions.count;
    message.n_string_table = builder->strings.texts.count;
    message.string_table = NEW_RAW_ARRAY(builder->arena, char *, message.n_string_table);
    for (size_t i = 0; i < message.n_string_table; i++)
        message.string_table[i] = (char *)builder->strings.texts.items[i].data;
    uint8_t *packed = NEW_RAW_ARRAY(builder->arena, uint8_t, pprof__profile__get_packed_size(&message));
    return (Text){(const char *)packed, pprof__profile__pack(&message, packed)};
}

bool export_write_pprof(const Export *job, Writer *out, Error *)
{
    const Listing *listing = &job->listing;
    Arena *arena = arena_new(listing->profile->arena);
    Builder builder = {.arena = arena,
                       .listing = listing,
                       .files = export_locate_files(job),
                       .names = export_name_functions(arena, listing->profile->program),
                       .name = writer_to_memory(arena),
                       .cleaned = writer_to_memory(arena)};
    profile_routes(listing->profile);
    add_string(&builder, text_of("")); /* the format wants it first */
    add_comment(&builder, text_format(arena, "From %s counters", kind_names[listing->counts->kind]));
    for (size_t i = 0; i < listing->functions.count; i++)
        add_function(&builder, listing->functions.items[i]);
    const Bytes packed = gzip_compress(builder.arena, pack(&builder));
    put_bytes(out, packed.data, packed.size);
    export_note_unknown(job, builder.unknown_count, "pprof");
    if (listing->counts->kind != KIND_PATH && listing->counts->kind != KIND_FUNCTION)
        notes_add(job->notes, "%s: no paths were counted, so the frames under each function are its blocks",
                  profile_name(listing->profile).data);
    arena_free(arena);
    return true;
}
