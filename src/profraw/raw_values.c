/* Raw profiles: value profiles, whose targets are addresses in the process that ran. */
#include "profraw/raw_part.h"

#include "base/sort.h"

/* Addresses in rising order, each with the index of its record or virtual table. */
typedef VEC(Keyed) Addresses;

typedef struct {
    const RawPart *part;
    Addresses functions, vtables;
    bool sorted;
} Targets;

static uint64_t function_reference(const RawPart *part, uint32_t index)
{
    const ProfrawProfile *profile = part->decoder->profile;
    return profraw_name_of(profile, &profile->records.items[part->first_record + index])->reference;
}

static void sort_addresses(Targets *targets)
{
    const RawPart *part = targets->part;
    Arena *arena = part->decoder->arena;
    /* Where the linker folded functions into one, LLVM names the one with the least reference, so that sorts last. */
    for (uint32_t i = 0; i < part->header[HEADER_RECORDS]; i++)
        VEC_PUSH(arena, targets->functions) = (Keyed){.key = ~function_reference(part, i), .index = i};
    sort_keyed(arena, targets->functions.items, targets->functions.count);
    for (size_t i = 0; i < targets->functions.count; i++) {
        Keyed *function = &targets->functions.items[i];
        function->key = raw_pointer(part, part->records.data + function->index * part->layout.size +
                                              part->layout.offsets[FIELD_FUNCTION_POINTER]);
    }
    sort_keyed(arena, targets->functions.items, targets->functions.count);
    for (uint32_t i = 0; i < part->header[HEADER_VTABLES]; i++)
        VEC_PUSH(arena, targets->vtables) = (Keyed){
            .key = raw_pointer(part, part->vtables.data + i * raw_vtable_size(part) + sizeof(uint64_t)), .index = i};
    sort_keyed(arena, targets->vtables.items, targets->vtables.count);
    targets->sorted = true;
}

/* The last entry at or below the address, or null. An entry at 0 is one whose address was not recorded. */
static const Keyed *find_below(const Addresses *addresses, uint64_t address)
{
    size_t low = 0, high = addresses->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (addresses->items[middle].key <= address)
            low = middle + 1;
        else
            high = middle;
    }
    return low && addresses->items[low - 1].key ? &addresses->items[low - 1] : nullptr;
}

static uint64_t function_at(const Targets *targets, uint64_t address)
{
    const Keyed *found = find_below(&targets->functions, address);
    return found && found->key == address ? function_reference(targets->part, found->index) : 0;
}

/* An object points into the middle of its table. */
static uint64_t vtable_at(const Targets *targets, uint64_t address)
{
    const RawPart *part = targets->part;
    const Keyed *found = find_below(&targets->vtables, address);
    if (!found)
        return 0;
    const uint8_t *vtable = part->vtables.data + found->index * raw_vtable_size(part);
    const uint32_t size = load32(vtable + sizeof(uint64_t) + part->pointer_size, part->big_endian);
    return address - found->key < size ? load64(vtable, part->big_endian) : 0;
}

static void name_targets(Targets *targets, ProfrawExtras *extras)
{
    if (!targets->sorted)
        sort_addresses(targets);
    for (size_t i = 0; i < extras->values.count; i++) {
        ProfrawValue *value = &extras->values.items[i];
        if (value->kind == VALUE_CALL_TARGET)
            value->value = function_at(targets, value->value);
        else if (value->kind == VALUE_VTABLE)
            value->value = vtable_at(targets, value->value);
    }
}

static bool has_sites(const RawPart *part, size_t index)
{
    const uint8_t *counts = part->records.data + index * part->layout.size + part->layout.offsets[FIELD_SITE_COUNTS];
    unsigned any = 0;
    for (size_t i = 0; i < part->value_kinds; i++)
        any |= counts[2 * i] | counts[2 * i + 1];
    return any;
}

bool raw_read_values(const RawPart *part)
{
    Decoder *decoder = part->decoder;
    Targets targets = {.part = part};
    const size_t start = part->cursor->offset;
    for (size_t i = 0; part->layout.has[FIELD_SITE_COUNTS] && i < part->header[HEADER_RECORDS]; i++) {
        if (!has_sites(part, i))
            continue;
        ProfrawRecord *record = &decoder->profile->records.items[part->first_record + i];
        if (!decoder_values(decoder, part->cursor, record))
            return false;
        if (record->extras && record->extras->values.count)
            name_targets(&targets, record->extras);
    }
    decoder_outline(
        decoder, (ProfrawPiece){
                     .offset = start, .size = part->cursor->offset - start, .what = "value profiles", .record = NONE});
    return true;
}
