#include "profiles.h"

Input *input_of_writer(const Writer *writer)
{
    return input_from_memory(arena, "memory", (Bytes){(const uint8_t *)writer->data, writer->length});
}

Input *input_of_file(const char *path)
{
    return input_open(arena, text_format(arena, "%s/%s", SOURCE_TREE, path).data, &error);
}

Program *program_of_input(Input *input)
{
    return input ? module_program_open(arena, input, pool_new(arena, 0), &error) : nullptr;
}

Program *program_of_graph(Graph *graph)
{
    Writer out = writer_to_memory(arena);
    put_module(&out, &graph, 1);
    return program_of_input(input_of_writer(&out));
}

Profile *profile_of_input(Program *program, Input *input)
{
    return profile_open(arena, pool_new(arena, 1), program, &(InputList){&input, 1, 1}, &(ProfileOptions){},
                        &(Notes){arena}, &error);
}

Profile *profile_of_words(Program *program, const uint32_t *words, size_t count)
{
    Writer out = writer_to_memory(arena);
    PUT_WORDS(&out, PACKET_ARGUMENTS, 0);
    put_words(&out, words, count);
    return profile_of_input(program, input_of_writer(&out));
}
