/* Reads a stored recording of `./collatz 1000`, whole and harmed. */
#include "packet/recording.h"
#include "profiles.h"

enum { STARTS = 999, ARGUMENTS_SIZE = 24 };

static Bytes stored_run()
{
    Bytes bytes;
    assert_succeeds(input_read_whole(input_of_file("tests/files/recorded/collatz.out"), 1 << 20, &bytes, &error));
    return bytes;
}

/* The most calls of any function. */
static uint64_t most_calls(Profile *profile)
{
    assert_succeeds(profile);
    const ProgramCounts *counts = profile_count(profile, KIND_PATH, COUNT_BLOCKS, &error);
    assert_succeeds(counts);
    uint64_t most = 0;
    for (uint32_t i = 0; i < profile->program->function_count; i++)
        most = MAX(most, counts->functions[i].calls.value);
    return most;
}

START_TEST(a_run_cut_at_any_byte_spoils_no_other)
{
    const Bytes run = stored_run();
    for (size_t cut = 1; cut < run.size; cut++) {
        Writer file = writer_to_memory(arena);
        put_bytes(&file, run.data, run.size);
        put_bytes(&file, run.data, cut);
        ck_assert_uint_eq(most_calls(profile_of_input(nullptr, input_of_writer(&file))), STARTS);
        put_bytes(&file, run.data, run.size);
        ck_assert_uint_eq(most_calls(profile_of_input(nullptr, input_of_writer(&file))), 2 * STARTS);
    }
}
END_TEST

START_TEST(no_altered_byte_goes_unnoticed)
{
    const Bytes run = stored_run();
    for (size_t place = ARGUMENTS_SIZE; place < run.size; place++) {
        Writer file = writer_to_memory(arena);
        put_bytes(&file, run.data, run.size);
        file.data[place] ^= 4;
        ck_assert_msg(!profile_of_input(nullptr, input_of_writer(&file)), "byte %zu", place);
    }
}
END_TEST

START_TEST(a_later_version_is_named)
{
    const Bytes run = stored_run();
    Writer file = writer_to_memory(arena);
    put_bytes(&file, run.data, run.size);
    uint8_t *unit = (uint8_t *)file.data + ARGUMENTS_SIZE;
    const size_t tail = load32(unit + 4, false) - RECORDING_TAIL_SIZE;
    unit[8]++;
    recording_store(unit + tail, recording_checksum(unit, tail), 8);
    assert_fails_with(profile_of_input(nullptr, input_of_writer(&file)), "needs a newer pathprof");
}
END_TEST

/* Files hold this hash of each source, so it can never change. */
START_TEST(the_stored_source_hash_still_matches)
{
    Profile *profile = profile_of_input(nullptr, input_of_file("tests/files/recorded/collatz.out"));
    assert_succeeds(profile && program_load(profile->program, nullptr, 0, LOAD_DETAILS, &error));
    Bytes source;
    assert_succeeds(input_read_whole(input_of_file("samples/collatz/collatz.c"), 1 << 20, &source, &error));
    ck_assert_uint_eq(program_file(profile->program, 0)->content_hash,
                      text_hash((Text){(const char *)source.data, source.size}));
}
END_TEST

void recorded_tests(TCase *tests)
{
    tcase_add_test(tests, a_run_cut_at_any_byte_spoils_no_other);
    tcase_add_test(tests, no_altered_byte_goes_unnoticed);
    tcase_add_test(tests, a_later_version_is_named);
    tcase_add_test(tests, the_stored_source_hash_still_matches);
}
