/* LLVM numbers unnamed structs, and 3.3 lists named ones, in the order in which a walk over the module meets them.
 * Bodies are decoded for this only while two or more wanted types are still missing. */
#include "bitcode/print/state.h"

enum { FIRST_BATCH = 16 };

/* One thread's walk over values. It notes each type once, and a thread takes functions in rising order, so the first
 * function to use a type always has it in its list. */
typedef struct {
    Arena *arena;
    bool *type_seen, *constant_seen;
    IndexList noted, pending;
} Finder;

typedef struct {
    unsigned finder;
    size_t start, end;
} Findings;

typedef struct {
    IrPrinter *printer;
    Arena *arena;
    const bool *wanted;
    size_t missing;
    bool *met, *was_pushed;
    IndexList *order;
    IndexList pending;
    Finder *finders;    /* one for each worker, then one for the module's own values */
    Findings *findings; /* of each definition */
    size_t batch_start, batch_end;
} Walk;

/* Up to 3.3 the walk is depth first. From 3.4 a type keeps the place where it was first put on the stack. */
static void push_type(Walk *walk, TypeId id)
{
    if (walk->met[id] || walk->was_pushed[id])
        return;
    walk->was_pushed[id] = walk->printer->module->release >= RELEASE_3_4;
    VEC_PUSH(walk->arena, walk->pending) = id;
}

static void meet_type(Walk *walk, TypeId first)
{
    push_type(walk, first);
    while (walk->pending.count) {
        const TypeId id = walk->pending.items[--walk->pending.count];
        if (walk->met[id])
            continue;
        walk->met[id] = true;
        if (walk->wanted[id]) {
            VEC_PUSH(walk->printer->arena, *walk->order) = id;
            walk->missing--;
        }
        const Type *type = &walk->printer->types[id];
        for (uint32_t i = type->member_count; i--;)
            push_type(walk, type->members[i]);
        push_type(walk, type->element);
    }
}

static Finder *prepare_finder(Finder *finder, const Module *module)
{
    if (!finder->type_seen) {
        finder->type_seen = NEW_ARRAY(finder->arena, bool, module->types.count + 1);
        finder->constant_seen = NEW_ARRAY(finder->arena, bool, module_value_count(module));
    }
    return finder;
}

static void note_type(Finder *finder, TypeId type)
{
    if (!finder->type_seen[type])
        VEC_PUSH(finder->arena, finder->noted) = type;
    finder->type_seen[type] = true;
}

/* `body` and `local_seen`, which is for its constants, may be null together. */
static void note_value(Finder *finder, const Module *module, const Body *body, bool *local_seen, ValueId first)
{
    VEC_PUSH(finder->arena, finder->pending) = first;
    while (finder->pending.count) {
        const ValueId id = finder->pending.items[--finder->pending.count];
        const Constant *constant = body ? body_constant(body, id) : module_constant(module, id);
        if (!constant || constant->kind == CONSTANT_INLINE_ASM)
            continue;
        bool *seen =
            body && id >= body->first_constant ? &local_seen[id - body->first_constant] : &finder->constant_seen[id];
        if (*seen)
            continue;
        *seen = true;
        note_type(finder, constant->type);
        const ValueRange range = ir_values_of(constant);
        for (size_t i = range.count; i--;)
            VEC_PUSH(finder->arena, finder->pending) = (ValueId)constant->operands[range.first + i * range.stride];
    }
}

static void note_body(Finder *finder, const Body *body, Arena *scratch)
{
    bool *seen = NEW_ARRAY(scratch, bool, body->constants.count);
    for (size_t i = 0; i < body->instructions.count; i++) {
        const Instruction *instruction = &body->instructions.items[i];
        if (instruction->result != NONE)
            note_type(finder, body->types.items[instruction->result]);
        /* LLVM keeps the callee after the arguments. */
        const uint32_t count = instruction->operand_count;
        const uint32_t turn = instruction->opcode == OP_CALL || instruction->opcode == OP_INVOKE;
        for (uint32_t k = turn; k < count + turn; k++) {
            const Operand operand = body_operands(body, instruction)[k == count ? 0 : k];
            if (operand.kind == OPERAND_VALUE && operand.id < body->first_result)
                note_value(finder, body->module, body, seen, operand.id);
        }
    }
}

static bool survey_function(void *context, size_t item, Worker *worker, Error *error)
{
    Walk *walk = context;
    const uint32_t function = (uint32_t)(walk->batch_start + item);
    const Body *body = ir_decode(walk->printer->threads[worker->index], function, BODY_INSTRUCTIONS, error);
    if (!body)
        return false;
    Finder *finder = prepare_finder(&walk->finders[worker->index], body->module);
    const size_t start = finder->noted.count;
    note_body(finder, body, worker->scratch);
    walk->findings[function] = (Findings){.finder = worker->index, .start = start, .end = finder->noted.count};
    return true;
}

static bool meet_body(Walk *walk, uint32_t function, Error *error)
{
    if (function >= walk->batch_end) {
        walk->batch_start = function;
        walk->batch_end = MIN(2 * (size_t)function + FIRST_BATCH, walk->printer->module->definitions.count);
        if (!pool_run(walk->printer->pool, walk->batch_end - function, function > 0, survey_function, walk, error))
            return false;
    }
    const Findings findings = walk->findings[function];
    for (size_t i = findings.start; i < findings.end; i++)
        meet_type(walk, walk->finders[findings.finder].noted.items[i]);
    return true;
}

static bool meet_globals(Walk *walk, GlobalKind kind, Error *error)
{
    const Module *module = walk->printer->module;
    Finder *finder = prepare_finder(&walk->finders[pool_size(walk->printer->pool)], module);
    for (size_t i = 0; i < module->globals.count && walk->missing > 1; i++) {
        const Global *global = &module->globals.items[i];
        if (global->kind != kind)
            continue;
        finder->noted.count = 0;
        note_type(finder, global->type);
        note_value(finder, module, nullptr, nullptr, global->value);
        for (size_t k = 0; k < finder->noted.count; k++)
            meet_type(walk, finder->noted.items[k]);
        if (global->defines != NONE && walk->missing > 1 && !meet_body(walk, global->defines, error))
            return false;
    }
    return true;
}

bool ir_order_types(IrPrinter *printer, const bool *wanted, IndexList *order, Error *error)
{
    const Module *module = printer->module;
    Arena *arena = arena_new(printer->arena);
    Walk walk = {.printer = printer,
                 .arena = arena,
                 .wanted = wanted,
                 .met = NEW_ARRAY(arena, bool, module->types.count + 1),
                 .was_pushed = NEW_ARRAY(arena, bool, module->types.count + 1),
                 .order = order};
    for (TypeId id = 0; id < module->types.count; id++)
        walk.missing += wanted[id];
    walk.findings = NEW_RAW_ARRAY(arena, Findings, module->definitions.count);
    walk.finders = NEW_ARRAY(arena, Finder, pool_size(printer->pool) + 1);
    for (unsigned i = 0; i <= pool_size(printer->pool); i++)
        walk.finders[i].arena = arena_new(arena);
    for (size_t i = 0; printer->is_old && i < printer->type_names.count; i++)
        meet_type(&walk, printer->type_names.items[i].type);
    const bool done = meet_globals(&walk, GLOBAL_VARIABLE, error) && meet_globals(&walk, GLOBAL_ALIAS, error) &&
                      meet_globals(&walk, GLOBAL_FUNCTION, error);
    /* This leaves the last one, and those that only metadata uses. */
    for (TypeId id = 0; id < module->types.count; id++)
        if (wanted[id])
            meet_type(&walk, id);
    arena_free(arena);
    return done;
}
