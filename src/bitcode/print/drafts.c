/* From drafts to the output. The work goes in rounds: while the other threads print one batch of items, one fills the
 * holes of the batch before and writes it. So text comes out in order, and no thread needs a lock. */
#include "bitcode/print/state.h"

#include <assert.h>
#include <stdatomic.h>

enum { SMALLEST_MODULE_FOR_THREADS = 64 * 1024, ITEMS_PER_WORKER = 3 };

typedef struct {
    Draft *drafts;
    size_t first_item, count;
} Batch;

typedef struct {
    Output *output;
    PutItem put_item;
    const void *context;
    Batch printing, writing;
    atomic_size_t printed; /* bytes, so that text past the limit is refused before it fills the memory */
} Round;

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

static void write_batch(Output *output, const Batch *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        if (output->numbers_afresh) {
            node_slots_truncate(&output->printer->nodes, output->named_slots);
            ir_restart_group_slots(output->printer);
        }
        output->written += batch->drafts[i].text.length;
        ir_empty_draft(output->printer, &batch->drafts[i], output->out);
    }
}

/* Task 0 writes, and each of the others prints an item. */
static bool run_task(void *context, size_t task, Worker *worker, Error *error)
{
    Round *round = context;
    if (!task) {
        write_batch(round->output, &round->writing);
        return true;
    }
    IrThread *thread = round->output->printer->threads[worker->index];
    Draft *place = &round->printing.drafts[task - 1];
    if (!round->put_item(round->context, thread, round->printing.first_item + task - 1, worker, error))
        return false;
    const Draft printed = thread->draft;
    thread->draft = *place;
    *place = printed;
    if (atomic_fetch_add(&round->printed, printed.text.length) + printed.text.length > thread->printer->limit)
        ir_too_long(thread);
    return ir_thread_check(thread, text_of("the module"), 0, error);
}

bool ir_write_items(Output *output, size_t count, PutItem put_item, const void *context, Error *error)
{
    IrPrinter *printer = output->printer;
    const bool uses_threads =
        pool_size(printer->pool) > 1 && printer->module->stream.bytes.size >= SMALLEST_MODULE_FOR_THREADS;
    const size_t batch_size = uses_threads ? (size_t)ITEMS_PER_WORKER * pool_size(printer->pool) : 1;
    while (printer->spare_drafts.count < 2 * batch_size)
        VEC_PUSH(printer->arena, printer->spare_drafts) = ir_draft_new(printer->arena);
    Round round = {.output = output,
                   .put_item = put_item,
                   .context = context,
                   .printing.drafts = printer->spare_drafts.items,
                   .writing.drafts = printer->spare_drafts.items + batch_size,
                   .printed = output->written};
    for (size_t next = 0; (next < count || round.writing.count) && !output->out->failure;) {
        round.printing.first_item = next;
        round.printing.count = MIN(batch_size, count - next);
        next += round.printing.count;
        if (!pool_run(printer->pool, 1 + round.printing.count, uses_threads, run_task, &round, error))
            return false;
        const Batch written = round.writing;
        round.writing = round.printing;
        round.printing = written;
    }
    return bit_reader_check(&printer->nodes.reader, error);
}

bool ir_write_draft(Output *output, Text what, Error *error)
{
    IrThread *thread = output->printer->threads[0];
    if (output->written > output->printer->limit)
        ir_too_long(thread);
    if (!ir_thread_check(thread, what, 0, error))
        return false;
    output->written += thread->draft.text.length;
    ir_empty_draft(output->printer, &thread->draft, output->out);
    return true;
}
