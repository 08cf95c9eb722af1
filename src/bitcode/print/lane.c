#include "bitcode/print/state.h"

#include <inttypes.h>

IrLane *ir_lane_new(const IrPrinter *printer)
{
    Arena *arena = arena_new(printer->arena);
    IrLane *lane = NEW(arena, IrLane);
    lane->printer = printer;
    lane->arena = arena;
    lane->draft.text = writer_to_memory(arena);
    lane->reader = (BitReader){.stream = &printer->module->stream, .arena = arena};
    lane->is_node = NEW_ARRAY(arena, bool, metadata_count(printer->metadata));
    return lane;
}

static void set_problem(IrLane *lane, Status status, const char *problem)
{
    if (!lane->problem) {
        lane->problem = problem;
        lane->problem_status = status;
    }
}

void ir_damaged(IrLane *lane, const char *problem)
{
    set_problem(lane, STATUS_DAMAGED, problem);
}

void ir_too_long(IrLane *lane)
{
    set_problem(lane, STATUS_UNSUPPORTED, "the text is past the limit of 16 MiB plus 1,024 times the module's size");
}

bool ir_descend(IrLane *lane)
{
    if (lane->depth == IR_DEEPEST)
        set_problem(lane, STATUS_UNSUPPORTED,
                    "a type, constant or node contains itself, or is nested past the limit of 1,000 levels");
    if (!ir_has_room(lane))
        return false;
    lane->depth++;
    return true;
}

bool ir_lane_check(const IrLane *lane, Text what, uint64_t position, Error *error)
{
    if (!lane->problem)
        return bit_reader_check(&lane->reader, error);
    const Bitstream *stream = &lane->printer->module->stream;
    const char *offset =
        position ? text_format(lane->arena, "offset %" PRIu64 ": ", stream->file_offset + position / 8).data : "";
    return FAIL(error, lane->problem_status, "%s: %scannot print %.*s: %s; %s", stream->name, offset, TEXT_ARGS(what),
                lane->problem,
                lane->problem_status == STATUS_DAMAGED ? "the file is damaged, so copy or build it again"
                                                       : "the tables and annotated source do not need this text");
}

const Body *ir_decode(IrLane *lane, uint32_t function, unsigned parts, Error *error)
{
    if (!lane->decoder)
        lane->decoder = body_decoder_new(lane->arena, lane->printer->module);
    return body_decode(lane->decoder, function, parts, lane->printer->metadata, error);
}

void words_start(Words *words, Arena *arena, size_t count)
{
    if (!words->text.arena)
        words->text = writer_to_memory(arena);
    words->text.length = words->spans.count = 0;
    writer_reserve(&words->text, IR_WORD_PADDING);
    VEC_RESERVE(arena, words->spans, count + 1);
    memset(words->spans.items, 0, count * sizeof(Span));
    words->spans.count = count;
}

void words_take(Words *words, size_t index, Writer *source, size_t start)
{
    const size_t length = source->length - start;
    if (length > UINT32_MAX - words->text.length)
        arena_exhausted();
    words->spans.items[index] = (Span){(uint32_t)words->text.length, (uint32_t)length};
    if (length)
        memcpy(writer_reserve(&words->text, length + IR_WORD_PADDING), source->data + start, length);
    words->text.length += length;
    source->length = start;
}
