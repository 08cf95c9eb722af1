#include "packet/reader.h"
#include "profiles.h"

/* "./a " */
#define ARGUMENTS PACKET_ARGUMENTS, 4, load32("./a ", HOST_IS_BIG_ENDIAN)

/* Each packet as "type/count@offset", then the error if there is one. */
static const char *describe(const Writer *file, Notes *salvage)
{
    PacketReader reader = {input_of_writer(file), salvage};
    Writer out = writer_to_memory(arena);
    Packet packet;
    ReadOutcome outcome;
    while ((outcome = packet_read(&reader, &packet, &error)) == READ_PACKET)
        put_format(&out, "%u/%zu@%u ", packet.type, packet.count, (unsigned)packet.offset);
    put_string(&out, outcome == READ_FAILED ? error.message : "end");
    return text_copy(arena, writer_text(&out)).data;
}

START_TEST(every_type_is_framed)
{
    Writer file = writer_to_memory(arena);
    PUT_WORDS(&file, ARGUMENTS, PACKET_FUNCTION, 1, 9, PACKET_BLOCK, 0, PACKET_PATH, 2, 1, 1, 5, 6, 3, 0, PACKET_TRACE,
              1, 0);
    PUT_WORDS(&file, PACKET_OPTIMAL_EDGE, 1, COUNTER_UNMEASURED, PACKET_EDGE_64);
    put_bytes(&file, (uint64_t[]){1, UINT64_C(1) << 40}, 16);
    ck_assert_str_eq(describe(&file, nullptr), "1/4@0 2/1@12 3/0@24 5/2@32 6/1@64 7/1@76 105/1@88 end");
}
END_TEST

START_TEST(the_byte_order_may_change_between_packets)
{
    Writer file = writer_to_memory(arena);
    put_bytes(&file, "\4\0\0\0\1\0\0\0\7\0\0\0\0\0\0\4\0\0\0\1\0\0\0\7", 24);
    PacketReader reader = {input_of_writer(&file)};
    for (int i = 0; i < 2; i++) {
        Packet packet;
        ck_assert_int_eq(packet_read(&reader, &packet, &error), READ_PACKET);
        ck_assert_int_eq(packet.big_endian, i);
        ck_assert_uint_eq(packet_counter(&packet, 0), 7);
    }
}
END_TEST

static const struct {
    uint32_t words[6];
    size_t count;
    const char *message;
} damages[] = {
    {{PACKET_EDGE, 3, 1}, 3, "offset 24: truncated edge packet"},
    {{0, 0, 1, 1, 0, 1}, 6, "offset 24: unfinished path packet"},
    {{42, 0}, 2, "offset 24: unknown packet type 42"},
    {{101, 0}, 2, "xiehuc"},
    {{PACKET_EDGE, UINT32_MAX}, 2, "limit of 256 MiB"},
    {{PACKET_PATH, 1, 1, UINT32_MAX}, 4, "limit of 256 MiB"},
    {{PACKET_PATH, 2, 2, 0, 2, 0}, 6, "do not rise"},
};

START_TEST(damage_is_named_with_its_offset)
{
    Writer file = writer_to_memory(arena);
    PUT_WORDS(&file, ARGUMENTS, PACKET_EDGE, 1, 5);
    put_words(&file, damages[_i].words, damages[_i].count);
    const char *result = describe(&file, nullptr);
    ck_assert_msg(strstr(result, damages[_i].message) && strstr(result, "1 whole run came"), "%s", result);
}
END_TEST

/* The first packet claims so much that it swallows the start of the second run, at any alignment. */
START_TEST(a_run_after_a_cut_packet_is_found_again)
{
    Writer file = writer_to_memory(arena);
    PUT_WORDS(&file, ARGUMENTS, PACKET_EDGE, 4, 9, 9);
    file.length -= (size_t)_i;
    PUT_WORDS(&file, ARGUMENTS, PACKET_EDGE, 4, 9, 9, 9, 9);
    ck_assert_ptr_nonnull(
        strstr(describe(&file, nullptr), "offset 12: truncated edge packet: another run starts inside"));
    Notes notes = {arena};
    ck_assert_str_eq(describe(&file, &notes), text_format(arena, "1/4@0 1/4@%d 4/4@%d end", 28 - _i, 40 - _i).data);
    ck_assert_uint_eq(notes.lines.count, 1);
}
END_TEST

void packet_tests(TCase *tests)
{
    tcase_add_test(tests, every_type_is_framed);
    tcase_add_test(tests, the_byte_order_may_change_between_packets);
    tcase_add_loop_test(tests, damage_is_named_with_its_offset, 0, COUNT_OF(damages));
    tcase_add_loop_test(tests, a_run_after_a_cut_packet_is_found_again, 0, 4);
}
