#include "packet/reader.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    WORD = 4,
    LONGEST_COMMAND = 16 << 20,
    LONGEST_SOUGHT_COMMAND = RECORDING_LONGEST_COMMAND,
    MOST_DAMAGE_NOTES = 10
};
enum { LOOK_AHEAD = 4 << 20 }; /* while seeking a run after damage */
enum { FIRST_FORK_TYPE = 100, LAST_FORK_TYPE = 103 };

typedef enum {
    FRAME_WHOLE,
    FRAME_TRUNCATED,
    FRAME_UNFINISHED,
    FRAME_UNKNOWN,
    FRAME_TOO_LARGE,
    FRAME_DISORDERED,
    FRAME_INTERRUPTED,
    FRAME_ALTERED,
    FRAME_TOO_NEW,
    FRAME_UNWANTED,
} Framing;

const char *packet_type_name(uint32_t type)
{
    static const char *const names[] = {
        [PACKET_ARGUMENTS] = "arguments",
        [PACKET_FUNCTION] = "function",
        [PACKET_BLOCK] = "block",
        [PACKET_EDGE] = "edge",
        [PACKET_PATH] = "path",
        [PACKET_TRACE] = "block trace",
        [PACKET_OPTIMAL_EDGE] = "optimal edge",
        [PACKET_BLOCK_64] = "64-bit block",
        [PACKET_EDGE_64] = "64-bit edge",
        [PACKET_UNIT] = "unit",
        [PACKET_BUILD] = "build",
        [PACKET_COUNTS] = "counts",
    };
    return type < COUNT_OF(names) ? names[type] : nullptr;
}

/* No type has a low byte of zero, which shows the byte order. */
static uint32_t read_type(const uint8_t *word, bool *big_endian)
{
    *big_endian = !word[0];
    return load32(word, *big_endian);
}

/* Shows `size` bytes, and the next packet's type word if there is one. */
static Framing require(Input *input, uint64_t size, Bytes *window)
{
    if (size > PACKET_SIZE_LIMIT)
        return FRAME_TOO_LARGE;
    if (window->size < size + WORD)
        *window = input_peek(input, (size_t)size + WORD);
    return window->size < size ? FRAME_TRUNCATED : FRAME_WHOLE;
}

/* A path packet states no length, so its functions are walked. */
static Framing measure_paths(Input *input, const Packet *packet, Bytes *window, uint64_t *size)
{
    uint32_t last_id = 0;
    for (size_t i = 0; i < packet->count; i++) {
        const Framing framing = require(input, *size + 8, window);
        if (framing)
            return framing;
        const uint32_t id = load32(window->data + *size, packet->big_endian);
        if (id <= last_id)
            return FRAME_DISORDERED;
        last_id = id;
        *size += 8 + UINT64_C(8) * load32(window->data + *size + WORD, packet->big_endian);
    }
    return FRAME_WHOLE;
}

/* An empty command line looks just like the counters 1 and 0, so there the next packet must also end in its place. */
static bool ends_at_run_start(Bytes bytes, size_t start)
{
    bool big_endian;
    const uint32_t type = read_type(bytes.data + start, &big_endian);
    Cursor cursor = {.bytes = bytes, .offset = start + WORD, .big_endian = big_endian};
    const uint64_t count = type >= PACKET_BLOCK_64 ? cursor_u64(&cursor) : cursor_u32(&cursor);
    if (type != PACKET_PATH)
        cursor_take(&cursor, count, type >= PACKET_BLOCK_64 ? 8 : WORD);
    for (uint64_t i = 0, last_id = 0; type == PACKET_PATH && i < count && !cursor.overrun; i++) {
        const uint32_t id = cursor_u32(&cursor);
        cursor.overrun |= id <= last_id;
        last_id = id;
        cursor_take(&cursor, cursor_u32(&cursor), 8);
    }
    if (!count || cursor.overrun)
        return false;
    return cursor.offset == bytes.size || (cursor_u32(&cursor) == PACKET_ARGUMENTS && !cursor_u32(&cursor));
}

bool packet_starts_run(Bytes bytes)
{
    bool big_endian;
    if (bytes.size < 3 * (size_t)WORD || read_type(bytes.data, &big_endian) != PACKET_ARGUMENTS)
        return false;
    const size_t length = load32(bytes.data + WORD, big_endian), size = 8 + ((length + 3) & ~(size_t)3);
    if (length > LONGEST_SOUGHT_COMMAND || size + WORD > bytes.size || (length && bytes.data[7 + length] != ' '))
        return false;
    for (size_t i = 8; i < size; i++)
        if (!bytes.data[i] != (i >= 8 + length))
            return false;
    const uint32_t next = read_type(bytes.data + size, &big_endian);
    return packet_type_name(next) && (length || (next != PACKET_ARGUMENTS && ends_at_run_start(bytes, size)));
}

bool packet_ends_with_recording(const Input *input)
{
    const uint64_t file_size = input_stored_size(input);
    const int file = file_size > RECORDING_LINKED_SIZE ? open(input_name(input), O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0)
        return false;
    uint8_t words[2 * WORD];
    const uint32_t size = pread(file, words, WORD, (off_t)(file_size - WORD)) == WORD ? load32(words, false) : 0;
    const bool has_head =
        size <= file_size && pread(file, words, sizeof words, (off_t)(file_size - size)) == sizeof words;
    close(file);
    return has_head && load32(words, false) == PACKET_COUNTS && load32(words + WORD, false) == size;
}

bool packet_finds_recording(Input *input)
{
    Cursor cursor = {.bytes = input_peek(input, LONGEST_SOUGHT_COMMAND + 3 * WORD)};
    uint32_t type = cursor_u32(&cursor);
    for (; type == PACKET_ARGUMENTS; type = cursor_u32(&cursor))
        cursor_take(&cursor, (cursor_u32(&cursor) + UINT64_C(3)) / WORD, WORD);
    return packet_type_is_recorded(type) || packet_ends_with_recording(input);
}

static size_t find_run_start(Bytes bytes, size_t from, size_t to)
{
    while (from < to && !packet_starts_run((Bytes){bytes.data + from, bytes.size - from}))
        from++;
    return from;
}

/* Asking for more only when half is gone keeps repeated damage from moving the buffer each time. */
static Bytes look_ahead(Input *input, size_t size)
{
    const Bytes window = input_peek(input, 1);
    return window.size >= size + LOOK_AHEAD ? window : input_peek(input, size + 2 * (size_t)LOOK_AHEAD);
}

/* A packet that was cut short swallows the start of a run appended after it, and is then followed by nonsense. */
static bool is_interrupted(Input *input, size_t size, Bytes *window)
{
    bool big_endian;
    if (window->size < size + WORD || packet_type_name(read_type(window->data + size, &big_endian)))
        return false;
    *window = look_ahead(input, size);
    return find_run_start(*window, 1, size) < size;
}

static Framing frame_recorded(Input *input, Packet *packet, Bytes window)
{
    if (require(input, RECORDING_HEAD_SIZE, &window))
        return FRAME_TRUNCATED;
    const size_t size = packet->size = load32(window.data + WORD, false);
    if (size % WORD || size < RECORDING_HEAD_SIZE + RECORDING_TAIL_SIZE || packet->big_endian)
        return FRAME_ALTERED;
    const Framing framing = require(input, size, &window);
    if (framing)
        return framing;
    const size_t tail = size - RECORDING_TAIL_SIZE;
    if (load32(window.data + size - WORD, false) != size ||
        load64(window.data + tail, false) != recording_checksum(window.data, tail))
        return FRAME_ALTERED;
    /* The next run's first bytes can happen to be those that were missing. */
    if (is_interrupted(input, size, &window))
        return FRAME_INTERRUPTED;
    packet->data = window.data + RECORDING_HEAD_SIZE;
    packet->count = tail - RECORDING_HEAD_SIZE;
    return load32(window.data + 2 * (size_t)WORD, false) == RECORDING_VERSION ? FRAME_WHOLE : FRAME_TOO_NEW;
}

/* Even if it fails, the packet's size is what it claims, where it got as far as that. */
static Framing frame(Input *input, Packet *packet, Bytes window)
{
    if (window.size < WORD)
        return FRAME_TRUNCATED;
    packet->type = (PacketType)read_type(window.data, &packet->big_endian);
    if (!packet_type_name(packet->type))
        return packet->type ? FRAME_UNKNOWN : FRAME_UNFINISHED;
    if (packet_type_is_recorded(packet->type))
        return frame_recorded(input, packet, window);
    const size_t header = packet_is_wide(packet) ? 12 : 8;
    if (require(input, header, &window))
        return FRAME_TRUNCATED;
    const uint64_t count =
        header == 8 ? load32(window.data + WORD, packet->big_endian) : load64(window.data + WORD, packet->big_endian);
    packet->count = (size_t)MIN(count, UINT32_MAX);
    if (count > (packet->type == PACKET_ARGUMENTS ? LONGEST_COMMAND : PACKET_SIZE_LIMIT))
        return FRAME_TOO_LARGE;

    uint64_t size = header;
    Framing framing = FRAME_WHOLE;
    if (packet->type == PACKET_PATH)
        framing = measure_paths(input, packet, &window, &size);
    else if (packet->type == PACKET_ARGUMENTS)
        size += (count + 3) & ~UINT64_C(3);
    else
        size += count * (header == 8 ? 4 : 8);
    packet->size = (size_t)MIN(size, PACKET_SIZE_LIMIT);
    if (framing || (framing = require(input, size, &window)))
        return framing;
    if (is_interrupted(input, (size_t)size, &window))
        return FRAME_INTERRUPTED;
    packet->data = window.data + header;
    return FRAME_WHOLE;
}

static void describe(const Packet *packet, Framing framing, char *cause, size_t room)
{
    const char *name = packet_type_name(packet->type);
    const uint32_t type = packet->type;
    if (framing == FRAME_UNFINISHED)
        snprintf(cause, room, "unfinished path packet: its type word is still 0, so the program died while writing it");
    else if (framing == FRAME_UNKNOWN && type >= FIRST_FORK_TYPE && type <= LAST_FORK_TYPE)
        snprintf(cause, room, "unknown packet type %u, which belongs to the xiehuc/llvm-prof fork", type);
    else if (framing == FRAME_UNKNOWN)
        snprintf(cause, room, "unknown packet type %u, as when two processes write the file at once", type);
    else if (framing == FRAME_TOO_LARGE)
        snprintf(cause, room, "damaged or truncated %s packet: it claims more than the limit of %d MiB", name,
                 (type == PACKET_ARGUMENTS ? LONGEST_COMMAND : PACKET_SIZE_LIMIT) >> 20);
    else if (framing == FRAME_DISORDERED)
        snprintf(cause, room, "damaged or truncated path packet: its function IDs do not rise from 1");
    else if (framing == FRAME_ALTERED)
        snprintf(cause, room, "damaged %s packet: its size or its checksum is wrong", name);
    else if (framing == FRAME_TOO_NEW)
        snprintf(cause, room, "this %s packet is of a later version, which needs a newer pathprof", name);
    else if (framing == FRAME_UNWANTED)
        snprintf(cause, room, "pathprof-cc recorded this run; to read it, name the plain file and no module");
    else if (framing == FRAME_INTERRUPTED)
        snprintf(cause, room, "truncated %s packet: another run starts inside it", name);
    else
        snprintf(cause, room, "truncated %s%spacket: the file ends inside it", name ? name : "", name ? " " : "");
}

/* Passes on to the next run, which may lie at any byte, or to the end. */
static void skip_damage(Input *input)
{
    const size_t stride = LOOK_AHEAD / 2;
    for (size_t from = 1;; from = 0) {
        const Bytes window = look_ahead(input, 0);
        const size_t end = MIN(window.size, stride);
        const size_t start = find_run_start(window, MIN(from, end), end);
        input_skip(input, start);
        if (start < stride)
            return;
    }
}

static bool handle_damage(PacketReader *reader, const Packet *packet, Framing framing, const char *cause, Error *error)
{
    const char *name = input_name(reader->input);
    const bool may_be_torn = reader->recording_notes;
    if (reader->salvage_notes || may_be_torn)
        skip_damage(reader->input);
    const uint64_t dropped = input_offset(reader->input) - packet->offset;
    /* The file ends, or the next run starts, within the packet. */
    if (may_be_torn && dropped && dropped < MAX(packet->size, RECORDING_HEAD_SIZE) && !input_failure(reader->input)) {
        if (reader->damage_count++ < MOST_DAMAGE_NOTES)
            notes_add(reader->recording_notes,
                      "%s: offset %" PRIu64 ": passed over the rest of a run that was not written to its end", name,
                      packet->offset);
        return true;
    }
    /* Such a packet is sound, so running the program again would not help. */
    if (!reader->salvage_notes && (framing == FRAME_UNWANTED || framing == FRAME_TOO_NEW))
        return FAIL(error, STATUS_UNSUPPORTED, "%s: offset %" PRIu64 ": %s", name, packet->offset, cause);
    if (!reader->salvage_notes)
        return FAIL(error, STATUS_DAMAGED, "%s: offset %" PRIu64 ": %s. %" PRIu64 " whole run%s came before it; %s",
                    name, packet->offset, cause, reader->whole_runs, plural(reader->whole_runs),
                    reader->whole_runs ? "--keep-going uses every whole packet"
                                       : "run the program again, or try --keep-going for any later runs");
    if (reader->damage_count++ < MOST_DAMAGE_NOTES)
        notes_add(reader->salvage_notes, "%s: offset %" PRIu64 ": dropped %" PRIu64 " bytes: %s", name, packet->offset,
                  dropped, cause);
    return true;
}

static ReadOutcome finish(PacketReader *reader, Error *error)
{
    const Error *failure = input_failure(reader->input);
    if (failure && !(reader->salvage_notes && failure->status == STATUS_DAMAGED)) {
        error_set(error, failure->status, "%s. %" PRIu64 " whole run%s came before that", failure->message,
                  reader->whole_runs, plural(reader->whole_runs));
        return READ_FAILED;
    }
    if (reader->damage_count > MOST_DAMAGE_NOTES)
        notes_add(reader->salvage_notes ? reader->salvage_notes : reader->recording_notes,
                  "%s: dropped %" PRIu64 " more damaged stretches", input_name(reader->input),
                  reader->damage_count - MOST_DAMAGE_NOTES);
    if (failure) {
        notes_add(reader->salvage_notes, "%s", failure->message);
        reader->damage_count++;
    }
    return READ_END;
}

ReadOutcome packet_read(PacketReader *reader, Packet *packet, Error *error)
{
    Input *input = reader->input;
    input_skip(input, reader->last_size);
    reader->last_size = 0;
    for (;;) {
        const Bytes window = input_peek(input, WORD);
        if (!window.size && (input_offset(input) || input_failure(input) || reader->ended))
            return finish(reader, error);
        *packet = (Packet){.offset = input_offset(input)};
        Framing framing = frame(input, packet, window);
        if (framing == FRAME_WHOLE && packet_type_is_recorded(packet->type) && !reader->recording_notes)
            framing = FRAME_UNWANTED;
        if (framing == FRAME_WHOLE)
            break;
        if (framing == FRAME_TRUNCATED && input_failure(input) && !reader->salvage_notes)
            return finish(reader, error);
        char cause[160] = "the file is empty";
        if (window.size)
            describe(packet, framing, cause, sizeof cause);
        reader->ended = !window.size;
        if (!handle_damage(reader, packet, framing, cause, error))
            return READ_FAILED;
    }
    reader->last_size = packet->size;
    const bool is_data =
        packet->type != PACKET_ARGUMENTS && packet->type != PACKET_UNIT && packet->type != PACKET_BUILD;
    reader->whole_runs += is_data && !reader->run_has_data;
    reader->run_has_data = is_data;
    return READ_PACKET;
}
