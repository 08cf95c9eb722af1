/* No thread waits for another. Each leaves its finished draft as a parcel, and then, unless some other thread is at it,
 * writes out all the parcels that are next in order. */
#include "bitcode/print/state.h"

#include <stdatomic.h>

enum { SMALLEST_MODULE_FOR_THREADS = 64 * 1024 };

typedef struct Parcel {
    Draft draft;
    struct Parcel *next; /* from the same lane */
    atomic_bool is_written;
} Parcel;

typedef struct {
    Relay *relay;
    PutItem put_item;
    const void *context;
    _Atomic(Parcel *) *parcels; /* of each item, and a last one that stays NULL */
    atomic_size_t next_item, printed;
    atomic_bool is_writing, output_failed;
} Race;

static uint32_t fill_hole(IrPrinter *printer, const Hole *hole)
{
    if (hole->kind == HOLE_LOCATION)
        return location_slot(&printer->nodes, hole->location);
    return hole->kind == HOLE_NODE ? node_slot(&printer->nodes, hole->id) : ir_group_slot(printer, hole->id);
}

static void write_draft(Relay *relay, const Draft *draft)
{
    if (!draft->text.length)
        return;
    size_t offset = 0;
    for (size_t i = 0; i < draft->holes.count; i++) {
        const Hole *hole = &draft->holes.items[i];
        put_bytes(relay->out, draft->text.data + offset, hole->offset - offset);
        put_number(relay->out, fill_hole(relay->printer, hole));
        offset = hole->offset;
    }
    if (draft->text.length)
        put_bytes(relay->out, draft->text.data + offset, draft->text.length - offset);
    relay->written += draft->text.length;
}

static void write_parcels(Race *race)
{
    Relay *relay = race->relay;
    /* Looking again afterwards finds a parcel whose sender saw this thread still writing. */
    while (race->parcels[atomic_load(&race->next_item)] && !atomic_exchange(&race->is_writing, true)) {
        for (Parcel *parcel; (parcel = race->parcels[atomic_load(&race->next_item)]); race->next_item++) {
            if (relay->numbers_afresh) {
                node_slots_truncate(&relay->printer->nodes, relay->named_slots);
                ir_restart_group_slots(relay->printer);
            }
            write_draft(relay, &parcel->draft);
            parcel->is_written = true;
        }
        race->output_failed = relay->out->failure;
        race->is_writing = false;
    }
}

/* Takes the lane's draft, and leaves it an empty one: if possible the oldest that it sent. */
static Parcel *wrap_draft(IrLane *lane)
{
    Parcel *parcel = lane->oldest;
    if (parcel && parcel->is_written) {
        lane->oldest = parcel->next;
    } else {
        parcel = NEW(lane->arena, Parcel);
        parcel->draft.text = writer_to_memory(lane->arena);
    }
    const Draft spare = parcel->draft;
    parcel->draft = lane->draft;
    parcel->next = NULL;
    parcel->is_written = false;
    *(lane->oldest ? &lane->newest->next : &lane->oldest) = parcel;
    lane->newest = parcel;
    lane->draft = spare;
    lane->draft.text.length = lane->draft.holes.count = 0;
    return parcel;
}

static bool run_item(void *context, size_t item, Worker *worker, Error *error)
{
    Race *race = context;
    IrLane *lane = race->relay->printer->lanes[worker->index];
    if (race->output_failed)
        return true;
    if (!race->put_item(race->context, lane, item, worker, error))
        return false;
    if (atomic_fetch_add(&race->printed, lane->draft.text.length) + lane->draft.text.length > lane->printer->limit) {
        ir_too_long(lane);
        return ir_lane_check(lane, text_of("the module"), 0, error);
    }
    race->parcels[item] = wrap_draft(lane);
    write_parcels(race);
    return true;
}

bool relay_items(Relay *relay, size_t count, PutItem put_item, const void *context, Error *error)
{
    IrPrinter *printer = relay->printer;
    Race race = {relay, put_item, context, arena_alloc(printer->nodes.arena, count + 1, sizeof *race.parcels)};
    race.printed = relay->written;
    const bool is_large = printer->module->stream.bytes.size >= SMALLEST_MODULE_FOR_THREADS;
    return pool_run(printer->pool, count, is_large, run_item, &race, error) &&
           bit_reader_check(&printer->nodes.reader, error);
}

bool relay_draft(Relay *relay, Text what, Error *error)
{
    IrLane *lane = relay->printer->lanes[0];
    if (relay->written > relay->printer->limit)
        ir_too_long(lane);
    if (!ir_lane_check(lane, what, 0, error))
        return false;
    write_draft(relay, &lane->draft);
    lane->draft.text.length = 0;
    return true;
}
