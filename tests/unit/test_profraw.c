/* What no compiler at hand writes: old and unreleased raw versions, big-endian files, and hostile ones. */
#include "suites.h"

#include "profraw/plan.h"
#include "profraw/read.h"
#include "profraw/write.h"

/* The layouts are spelt out here a second time, a letter for each word or field, so that a slip in the reader's
 * tables shows. Header: Data, Counters, Names sizes; counters and names bases; last value Kind; a gap; 0 for the rest.
 * Record: name Reference, Size and Pointer; Hash; Counters pointer; Number of counters; p another pointer; then
 * zeros of 2 and 4 bytes. */
static const struct {
    const char *header, *record;
    unsigned last_kind;
} layouts[] = {
    [1] = {"DCNcn", "SNHPC"},
    [2] = {"DCNcnK00", "SNHPCpp2"},
    [3] = {"DCNcnK00", "RHCppN2"},
    [4] = {"DCNcnK", "RHCppN22", 1},
    [5] = {"DgCgNcnK", "RHCppN22", 1},
    [6] = {"DgCgNcnK0", "RHCppN22", 1},
    [7] = {"0DgCgNcnK", "RHCppN22", 1},
    [8] = {"0DgCgNcnK", "RHCppN22", 1},
    [9] = {"0DgCg00Nc0nK", "RHCpppN224", 1},
    [10] = {"0DgCg00Nc0n00K", "RHCpppN22224", 2},
    [11] = {"0DgCg00000Nc0n00K", "RHCppppN22224", 2},
};

enum { COUNTERS_BASE = 0x4000, NAMES_BASE = 0x9000 };

/* Functions called "foo" and "bar" in turn, each with hash 1000 + i and `counter_count` counters. */
typedef struct {
    unsigned version, pointer_size;
    bool big_endian;
    uint32_t function_count, counter_count;
    bool share_counters;
    unsigned counters_skew; /* bytes before the first counter */
    unsigned gap;           /* bytes on either side of the counters */
    bool is_relative;       /* even before version 8 */
    Writer out;
} Maker;

static void put_integer(Maker *maker, uint64_t number, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        put_char(&maker->out, (char)(number >> 8 * (maker->big_endian ? size - 1 - i : i)));
}

static void pad(Maker *maker)
{
    put_repeated(&maker->out, 0, profraw_padding(maker->out.length));
}

static uint64_t pick(char letter, const char *letters, const uint64_t *values)
{
    return strchr(letters, letter) ? values[strchr(letters, letter) - letters] : 0;
}

static void put_raw_record(Maker *maker, uint32_t index, size_t records_start)
{
    /* The low 64 bits of the MD5 of "foo" and "bar". */
    const uint64_t reference = index % 2 ? 0xe413754a191db537 : 0x5cf8c24cdb18bdac;
    const uint64_t counters = COUNTERS_BASE + maker->counters_skew +
                              (maker->share_counters ? 0 : 8 * index * maker->counter_count) -
                              (maker->version >= 8 || maker->is_relative ? maker->out.length - records_start : 0);
    const uint64_t values[] = {reference, 3, NAMES_BASE + index % 2 * 3, 1000 + index, counters, maker->counter_count};
    const uint64_t sizes[] = {8, 8, 4, 4, 4, 2};
    for (const char *field = layouts[maker->version].record; *field; field++) {
        const unsigned size = (unsigned)pick(*field, "RHSN42", sizes);
        put_integer(maker, pick(*field, "RSPHCN", values), size ? size : maker->pointer_size);
    }
    pad(maker);
}

static Bytes make_raw(Maker maker)
{
    maker.out = writer_to_memory(arena);
    const Text names = maker.version < 3 ? text_of("foobar") : (Text){"\7\0foo\1bar", 9};
    const uint64_t counters = (maker.share_counters ? 1 : maker.function_count) * maker.counter_count;
    const uint64_t words[] = {maker.function_count, counters + (maker.counters_skew != 0), names.length, COUNTERS_BASE,
                              NAMES_BASE,           layouts[maker.version].last_kind,      maker.gap};
    put_integer(&maker, maker.pointer_size == 8 ? RAW_MAGIC_64 : RAW_MAGIC_32, 8);
    put_integer(&maker, maker.version, 8);
    for (const char *word = layouts[maker.version].header; *word; word++)
        put_integer(&maker, pick(*word, "DCNcnKg", words), 8);
    const size_t records_start = maker.out.length;
    for (uint32_t i = 0; i < maker.function_count; i++)
        put_raw_record(&maker, i, records_start);
    put_repeated(&maker.out, 0, maker.gap + maker.counters_skew);
    for (uint64_t i = 0; i < counters; i++)
        put_integer(&maker, 0x100000000 + i, 8);
    pad(&maker);
    put_repeated(&maker.out, 0, maker.gap);
    put_text(&maker.out, names);
    pad(&maker);
    return (Bytes){(const uint8_t *)maker.out.data, maker.out.length};
}

static ProfrawNames *new_names()
{
    ProfrawNames *names = NEW(arena, ProfrawNames);
    *names = (ProfrawNames){arena, pool_new(arena, 1)};
    return names;
}

static bool read_bytes(Bytes bytes, ProfrawProfile *profile)
{
    return profraw_read(arena, new_names(), input_from_memory(arena, "test", bytes), profile, nullptr, &error);
}

static Bytes bytes_of(Text text)
{
    return (Bytes){(const uint8_t *)text.data, text.length};
}

static Bytes read_fixture(const char *name)
{
    Input *input = input_open(arena, text_format(arena, SOURCE_TREE "/tests/files/profraw/%s", name).data, &error);
    Bytes bytes = {};
    assert_succeeds(input && input_read_whole(input, SIZE_MAX - 1, &bytes, &error));
    return bytes;
}

static void assert_foo_and_bar(Bytes bytes)
{
    ProfrawProfile profile;
    assert_succeeds(read_bytes(bytes, &profile));
    ck_assert_uint_eq(profile.records.count, 2);
    for (size_t i = 0; i < 2; i++) {
        const ProfrawRecord *record = &profile.records.items[i];
        assert_text(profraw_name_of(&profile, record)->text, i ? "bar" : "foo");
        ck_assert_uint_eq(record->hash, 1000 + i);
        ck_assert_uint_eq(record->counter_count, 3);
        for (size_t j = 0; j < 3; j++)
            ck_assert_uint_eq(record->counts[j], 0x100000000 + 3 * i + j);
    }
}

START_TEST(each_raw_version_is_read_in_each_width_and_byte_order)
{
    for (unsigned version = 1; version <= NEWEST_RAW_VERSION; version++)
        for (unsigned form = 0; form < 4; form++)
            assert_foo_and_bar(make_raw((Maker){version, form & 1 ? 4 : 8, form & 2, 2, 3}));
}
END_TEST

START_TEST(counters_may_be_out_of_line_as_on_windows)
{
    assert_foo_and_bar(make_raw((Maker){8, 8, false, 2, 3, .counters_skew = 7}));
}
END_TEST

/* With many counters to a function, pointers that are read the wrong way still lie in their section. */
START_TEST(version_7_may_have_either_kind_of_pointer)
{
    for (unsigned form = 0; form < 4; form++) {
        for (uint32_t counter_count = 1; counter_count < 20; counter_count++) {
            ProfrawProfile profile;
            assert_succeeds(read_bytes(
                make_raw((Maker){7, form & 1 ? 4 : 8, false, 3, counter_count, .is_relative = form & 2}), &profile));
            ck_assert_uint_eq(profile.records.items[2].counts[0], 0x100000000 + 2 * counter_count);
        }
    }
}
END_TEST

START_TEST(continuous_mode_pads_the_counters_to_pages)
{
    for (unsigned version = 5; version <= NEWEST_RAW_VERSION; version++)
        assert_foo_and_bar(make_raw((Maker){version, 8, false, 2, 3, .gap = 4000}));
}
END_TEST

START_TEST(names_that_start_alike_hash_as_they_do_alone)
{
    static const size_t lengths[] = {127, 64, 126, 127, 63, 100};
    Writer section = writer_to_memory(arena);
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        put_bytes(&section, (char[]){(char)lengths[i], 0}, 2);
        put_repeated(&section, i == 3 ? 'b' : 'a', lengths[i]);
    }
    ProfrawNames *together = new_names(), *alone = new_names();
    size_t fault;
    assert_succeeds(
        profraw_names_add_section(together, bytes_of(writer_text(&section)), arena, nullptr, &fault, &error));
    ck_assert_uint_eq(together->list.count, COUNT_OF(lengths));
    for (size_t i = 0; i < together->list.count; i++) {
        profraw_names_add(alone, together->list.items[i].text);
        ck_assert_uint_eq(together->list.items[i].reference, alone->list.items[i].reference);
    }
}
END_TEST

START_TEST(a_small_file_cannot_ask_for_vast_work)
{
    ProfrawProfile profile;
    assert_succeeds(read_bytes(make_raw((Maker){8, 8, false, 8, 2000, true}), &profile));
    assert_fails_with(read_bytes(make_raw((Maker){8, 8, false, 2000, 2000, true}), &profile), "share their counters");

    static const uint8_t bomb[] = {0xff, 0xff, 0xff, 0xff, 0x7f, 2, 0x78, 0x9c};
    size_t fault;
    assert_fails_with(
        profraw_names_add_section(new_names(), (Bytes){bomb, sizeof bomb}, arena, nullptr, &fault, &error),
        "past the limit");
}
END_TEST

static const char *const binary_fixtures[] = {
    "llvm-19-vtables.profraw",  "llvm-19-mcdc-32-bit.profraw",     "llvm-23-mcdc.profraw",   "llvm-9-ir.profraw",
    "llvm-19-vtables.profdata", "llvm-19-temporal-bytes.profdata", "llvm-14-front.profdata",
};

START_TEST(every_truncation_is_refused)
{
    const Bytes whole = read_fixture(binary_fixtures[_i]);
    ProfrawProfile profile;
    assert_succeeds(read_bytes(whole, &profile));
    /* The last 7 bytes of an indexed profile may be mere padding. */
    for (size_t size = 0; size + (profile.format == PROFRAW_INDEXED ? 7 : 0) < whole.size; size++)
        assert_fails_with(read_bytes((Bytes){whole.data, size}, &(ProfrawProfile){}), "test: offset ");
}
END_TEST

START_TEST(a_changed_byte_is_refused_or_survives_a_round_trip)
{
    const Bytes whole = read_fixture(binary_fixtures[_i]);
    for (size_t place = 0; place < whole.size; place++) {
        uint8_t *changed = COPY_ARRAY(arena, whole.data, whole.size);
        changed[place] ^= 0x81;
        ProfrawSum *sum = profraw_sum_new(arena, new_names());
        if (!profraw_sum_add_file(sum, input_from_memory(arena, "test", (Bytes){changed, whole.size}), 1, &error)) {
            assert_fails_with(false, "test: offset ");
            continue;
        }
        Notes notes = {arena};
        Writer out = writer_to_memory(arena);
        ProfrawPlan plan;
        ProfrawProfile again;
        profraw_sum_finish(sum, &notes);
        assert_succeeds(profraw_plan(sum, (ProfrawAudience){}, &plan, &notes, &error));
        assert_succeeds(profraw_write_indexed(arena, &sum->total, plan, &out, &notes, &error));
        assert_succeeds(read_bytes(bytes_of(writer_text(&out)), &again));
        ck_assert_uint_eq(again.records.count, sum->total.records.count);
    }
}
END_TEST

/* The layout is that which LLVM 23's library wrote for one function with a bitmap of three bytes. */
START_TEST(indexed_version_14_packs_its_bitmaps)
{
    Maker maker = {.out = writer_to_memory(arena)};
    const uint64_t header[] = {INDEXED_MAGIC, 14, 0, 0, 176, 0, 200, 0, 208, 0, 0};
    const uint64_t entry[] = {0x5cf8c24cdb18bdac, 3, 56}, record[] = {0x1234, 1, 17, 3, 0xccbbaa, 0, 8};
    const uint64_t tail[] = {1, 1, 88, 0, 0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        put_integer(&maker, header[i], 8);
    put_integer(&maker, 1, 2);
    for (size_t i = 0; i < COUNT_OF(entry); i++)
        put_integer(&maker, entry[i], 8);
    put_string(&maker.out, "foo");
    for (size_t i = 0; i < COUNT_OF(record); i++)
        put_integer(&maker, record[i], 8);
    pad(&maker);
    for (size_t i = 0; i < COUNT_OF(tail); i++)
        put_integer(&maker, tail[i], 8);
    ProfrawProfile profile;
    assert_succeeds(read_bytes(bytes_of(writer_text(&maker.out)), &profile));
    ck_assert_uint_eq(profile.records.items[0].counts[0], 17);
    ck_assert_uint_eq(profile.records.items[0].extras->bitmap.size, 3);
    ck_assert_mem_eq(profile.records.items[0].extras->bitmap.data, "\xaa\xbb\xcc", 3);
}
END_TEST

/* Each row is one function of tally.c as that clang hashed it. The last stands for a function of rustc's. */
static const struct {
    uint64_t raw;
    const char *name;
    uint64_t hash;
    uint32_t counter_count;
    unsigned indexed;
    bool in_doubt, widens;
} verdicts[] = {
    {2, "main", 0x34428f, 5, 2, false},                  /* 3.8 */
    {4, "main", 0x34428f, 5, 4, false},                  /* 3.9 to 5 */
    {4, "between", 0x60e79d, 2, 5, false},               /* 6 to 9 */
    {5, "main", 0xa9889bcc1f5801d2, 5, 5, true},         /* 11, which looks like 10 */
    {5, "between", 0x60e79d, 3, 7, false},               /* 12 */
    {10, "main", 0xa9889bcc1f5801d2, 6, 7, false},       /* 19 to 21 */
    {10, "main", 0x09889bcc1f5801d2, 6, 7, false, true}, /* 22, or by chance 19 to 21 */
    {11, "main", 0x09889bcc1f5801d2, 6, 13, false},
    {11, "between", 0x60e79d, 3, 7, false},
    {10, "_RNvCs_6parity4main", 0x09889bcc1f5801d2, 2, 7, false},
};

START_TEST(the_hashes_choose_the_indexed_version)
{
    ProfrawSum *sum = profraw_sum_new(arena, new_names());
    ProfrawProfile profile = {"test", PROFRAW_RAW, (unsigned)verdicts[_i].raw, .names = sum->names};
    const uint32_t name = profraw_names_add(sum->names, text_of(verdicts[_i].name)), count = verdicts[_i].counter_count;
    VEC_PUSH(arena, profile.records) =
        (ProfrawRecord){verdicts[_i].hash, NEW_ARRAY(arena, uint64_t, count), nullptr, name, count};
    Notes notes = {arena};
    ProfrawPlan plan;
    assert_succeeds(profraw_sum_add(sum, &profile, 1, &error) &&
                    profraw_plan(sum, (ProfrawAudience){}, &plan, &notes, &error));
    ck_assert_uint_eq(plan.version, verdicts[_i].indexed);
    ck_assert_uint_eq(plan.widens_digests, verdicts[_i].widens);
    ck_assert_uint_eq(notes.lines.count, verdicts[_i].in_doubt);
}
END_TEST

void profraw_tests(TCase *tests)
{
    tcase_add_test(tests, each_raw_version_is_read_in_each_width_and_byte_order);
    tcase_add_test(tests, counters_may_be_out_of_line_as_on_windows);
    tcase_add_test(tests, version_7_may_have_either_kind_of_pointer);
    tcase_add_test(tests, continuous_mode_pads_the_counters_to_pages);
    tcase_add_test(tests, names_that_start_alike_hash_as_they_do_alone);
    tcase_add_test(tests, a_small_file_cannot_ask_for_vast_work);
    tcase_add_loop_test(tests, every_truncation_is_refused, 0, COUNT_OF(binary_fixtures));
    tcase_add_loop_test(tests, a_changed_byte_is_refused_or_survives_a_round_trip, 0, COUNT_OF(binary_fixtures));
    tcase_add_test(tests, indexed_version_14_packs_its_bitmaps);
    tcase_add_loop_test(tests, the_hashes_choose_the_indexed_version, 0, COUNT_OF(verdicts));
}
