/* From drafts to the output, in order. A thread that has printed an item hands in its draft and goes on to the next.
 * First, unless another thread is at it, it writes all the drafts whose turn has come. So no thread waits for a slower
 * one, and a draft is mostly written while it is still in the cache. */
#include "bitcode/print/state.h"

#include <assert.h>
#include <pthread.h>

enum { SMALLEST_MODULE_FOR_THREADS = 64 * 1024 };

typedef struct {
    Output *output;
    PutItem put_item;
    const void *context;
    /* Guards the rest, and the printer's spare drafts. Nothing allocates while it is held, since that may not return.
     */
    pthread_mutex_t lock;
    Draft **finished; /* by item, with a last one that stays null */
    size_t next_item; /* to be written */
    bool is_writing, has_write_failed;
} Queue;

static uint32_t fill_hole(IrPrinter *printer, const Hole *hole)
{
    if (hole->kind == HOLE_LOCATION)
        return location_slot(&printer->nodes, hole->location);
    return hole->kind == HOLE_NODE ? node_slot(&printer->nodes, hole->id) : ir_group_slot(printer, hole->id);
}

void ir_empty_draft(IrPrinter *printer, Draft *draft, Writer *out)
{
    size_t offset = 0;
    for (size_t i = 0; i < draft->holes.count; i++) {
        const Hole *hole = &draft->holes.items[i];
        assert(offset <= hole->offset && hole->offset <= draft->text.length);
        put_bytes(out, draft->text.data + offset, hole->offset - offset);
        put_number(out, fill_hole(printer, hole));
        offset = hole->offset;
    }
    if (offset < draft->text.length)
        put_bytes(out, draft->text.data + offset, draft->text.length - offset);
    draft->text.length = draft->holes.count = 0;
}

static void write_item(Output *output, Draft *draft)
{
    if (output->numbers_afresh) {
        node_slots_truncate(&output->printer->nodes, output->named_slots);
        ir_restart_group_slots(output->printer);
    }
    ir_empty_draft(output->printer, draft, output->out);
}

/* Called with the lock held, which it gives up while it writes. */
static void write_finished_items(Queue *queue)
{
    IrPrinter *printer = queue->output->printer;
    queue->is_writing = true;
    for (Draft *draft; (draft = queue->finished[queue->next_item]); queue->next_item++) {
        pthread_mutex_unlock(&queue->lock);
        write_item(queue->output, draft);
        pthread_mutex_lock(&queue->lock);
        draft->next_spare = printer->spare_drafts;
        printer->spare_drafts = draft;
    }
    queue->has_write_failed = queue->output->out->failure;
    queue->is_writing = false;
}

/* Gives the thread an empty draft in return. False if the text is too long or cannot be written. */
static bool hand_in(Queue *queue, IrThread *thread, size_t item)
{
    IrPrinter *printer = queue->output->printer;
    Draft *draft = thread->draft.home;
    *draft = thread->draft;
    pthread_mutex_lock(&queue->lock);
    queue->finished[item] = draft;
    queue->output->printed += draft->text.length;
    if (queue->output->printed > printer->limit)
        ir_too_long(thread);
    if (!queue->is_writing)
        write_finished_items(queue);
    const Draft *spare = printer->spare_drafts;
    if (spare)
        printer->spare_drafts = spare->next_spare;
    const bool has_write_failed = queue->has_write_failed;
    pthread_mutex_unlock(&queue->lock);
    thread->draft = spare ? *spare : ir_draft_new(thread->arena);
    return !has_write_failed && !thread->problem;
}

static bool print_item(void *context, size_t item, Worker *worker, Error *error)
{
    Queue *queue = context;
    IrThread *thread = queue->output->printer->threads[worker->index];
    if (!queue->put_item(queue->context, thread, item, worker, error))
        return false;
    if (!hand_in(queue, thread, item))
        return ir_thread_check(thread, text_of("the module"), 0, error) && FAIL(error, STATUS_SYSTEM, "cannot write");
    return true;
}

bool ir_write_items(Output *output, size_t count, PutItem put_item, const void *context, Error *error)
{
    IrPrinter *printer = output->printer;
    Queue queue = {.output = output,
                   .put_item = put_item,
                   .context = context,
                   .lock = PTHREAD_MUTEX_INITIALIZER,
                   .finished = NEW_ARRAY(printer->nodes.arena, Draft *, count + 1)};
    const bool is_large = printer->module->stream.bytes.size >= SMALLEST_MODULE_FOR_THREADS;
    const bool is_printed = pool_run(printer->pool, count, is_large, print_item, &queue, error);
    pthread_mutex_destroy(&queue.lock);
    return queue.has_write_failed || (is_printed && bit_reader_check(&printer->nodes.reader, error));
}

bool ir_write_draft(Output *output, Text what, Error *error)
{
    IrThread *thread = output->printer->threads[0];
    if (output->printed > output->printer->limit)
        ir_too_long(thread);
    if (!ir_thread_check(thread, what, 0, error))
        return false;
    output->printed += thread->draft.text.length;
    ir_empty_draft(output->printer, &thread->draft, output->out);
    return true;
}
