/* A printing thread: its problems, its decoder, and the words that it spells once. */
#include "bitcode/print/state.h"

#include <inttypes.h>

Draft ir_draft_new(Arena *parent)
{
    Arena *arena = arena_new(parent);
    return (Draft){.text = writer_to_memory(arena), .home = NEW(arena, Draft)};
}

IrThread *ir_thread_new(const IrPrinter *printer)
{
    Arena *arena = arena_new(printer->arena);
    IrThread *thread = NEW(arena, IrThread);
    thread->printer = printer;
    thread->arena = arena;
    thread->draft = ir_draft_new(arena);
    thread->reader = (BitReader){.stream = &printer->module->stream, .arena = arena};
    return thread;
}

static void set_problem(IrThread *thread, Status status, const char *problem)
{
    if (!thread->problem) {
        thread->problem = problem;
        thread->problem_status = status;
    }
}

void ir_damaged(IrThread *thread, const char *problem)
{
    set_problem(thread, STATUS_DAMAGED, problem);
}

void ir_too_long(IrThread *thread)
{
    set_problem(thread, STATUS_UNSUPPORTED, "the text is past the limit of 16 MiB plus 1,024 times the module's size");
}

bool ir_descend(IrThread *thread)
{
    if (thread->depth == IR_DEEPEST)
        set_problem(thread, STATUS_UNSUPPORTED,
                    "a type, constant or node contains itself, or is nested past the limit of 1,000 levels");
    if (!ir_has_room(thread))
        return false;
    thread->depth++;
    return true;
}

bool ir_thread_check(const IrThread *thread, Text what, uint64_t position, Error *error)
{
    if (!thread->problem)
        return bit_reader_check(&thread->reader, error);
    const Bitstream *stream = &thread->printer->module->stream;
    const char *offset =
        position ? text_format(thread->arena, "offset %" PRIu64 ": ", stream->file_offset + position / 8).data : "";
    return FAIL(error, thread->problem_status, "%s: %scannot print %.*s: %s; %s", stream->name, offset, TEXT_ARGS(what),
                thread->problem,
                thread->problem_status == STATUS_DAMAGED ? "the file is damaged, so copy or build it again"
                                                         : "the tables and annotated source do not need this text");
}

const Body *ir_decode(IrThread *thread, uint32_t function, unsigned parts, Error *error)
{
    if (!thread->decoder)
        thread->decoder = body_decoder_new(thread->arena, thread->printer->module);
    return body_decode(thread->decoder, function, parts, thread->printer->metadata, error);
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
    words->spans.items[index] = (Span){.start = (uint32_t)words->text.length, .length = (uint32_t)length};
    if (length)
        memcpy(writer_reserve(&words->text, length + IR_WORD_PADDING), source->data + start, length);
    words->text.length += length;
    source->length = start;
}
