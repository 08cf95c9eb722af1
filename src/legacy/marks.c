#include "legacy/marks.h"

enum { PATH_COUNTER_SELECT = 3 };

typedef struct {
    Marks marks;
    const Roles *roles;
    Arena *arena;
    ptrdiff_t
        addresses; /* constant ones into the counters of the other passes, less those that have been accounted for */
    IndexList numbers; /* values that are used as path numbers, and have still to be traced */
} Search;

ValueId marks_counter(const Body *body, const Instruction *load, uint64_t *index)
{
    const Constant *address = body_constant(body, body_operands(body, load)[0].id);
    *index = UINT64_MAX;
    if (!constant_is_gep(address) || !module_global(body->module, address->operands[1]))
        return NONE;
    if (address->count == 6)
        constant_integer(body_constant(body, address->operands[5]), index);
    return (ValueId)address->operands[1];
}

static bool has_sequence(const Body *body, size_t first, const Opcode *opcodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (first + i >= body->instructions.count || body->instructions.items[first + i].opcode != opcodes[i])
            return false;
    return true;
}

static void mark_sequence(Marks *marks, size_t first, size_t count, Mark mark)
{
    memset(marks->of_instruction + first, MARK_SUPPORT, count);
    marks->of_instruction[first] = mark;
}

static void mark_counter(Search *search, uint32_t index)
{
    static const Opcode plain[] = {OP_LOAD, OP_BINARY, OP_STORE};
    /* The xiehuc fork's predicted blocks add any number, which may need widening. */
    static const Opcode widening[] = {OP_LOAD, OP_CAST, OP_BINARY, OP_STORE};
    const Body *body = search->marks.body;
    const bool is_plain = has_sequence(body, index, plain, COUNT_OF(plain));
    if (!is_plain && !has_sequence(body, index, widening, COUNT_OF(widening)))
        return;
    const Instruction *load = body_expand(body, index);
    uint64_t unused;
    if (load && role_of(search->roles, marks_counter(body, load, &unused)) == ROLE_COUNTERS) {
        mark_sequence(&search->marks, index, is_plain ? COUNT_OF(plain) : COUNT_OF(widening), MARK_COUNTER);
        search->addresses--;
    }
}

/* The last operand is the number of the path. */
static void mark_path_count(Search *search, uint32_t index, bool is_decrement)
{
    const Body *body = search->marks.body;
    const Instruction *instruction = &body->instructions.items[index];
    search->marks.of_instruction[index] = is_decrement ? MARK_DECREMENT : MARK_INCREMENT;
    search->marks.is_early |= is_decrement;
    const Operand number = body_operands(body, instruction)[instruction->operand_count - 1];
    if (number.kind == OPERAND_VALUE)
        VEC_PUSH(search->arena, search->numbers) = number.id;
}

/* A path's counter in an array saturates: its select gives 1 or -1 to add, or else 0. */
static void mark_array_count(Search *search, uint32_t index)
{
    static const Opcode opcodes[] = {OP_GEP, OP_LOAD, OP_COMPARE, OP_SELECT, OP_BINARY, OP_STORE};
    const Body *body = search->marks.body;
    const Instruction *address = body_expand(body, index);
    if (!address ||
        role_of(search->roles, body_global_behind(body, body_operands(body, address)[0].id)) != ROLE_PATH_COUNTERS)
        return;
    if (!has_sequence(body, index, opcodes, COUNT_OF(opcodes))) {
        search->marks.is_altered = true;
        return;
    }
    mark_sequence(&search->marks, index, COUNT_OF(opcodes), MARK_SUPPORT);
    const Instruction *select = body_expand(body, index + PATH_COUNTER_SELECT);
    uint64_t step = 0;
    if (select)
        constant_integer(body_constant(body, body_operands(body, select)[1].id), &step);
    search->marks.is_altered |= step != 1 && step != UINT64_MAX;
    mark_path_count(search, index, step == UINT64_MAX);
}

static bool is_expanded_cast(const Body *body, uint32_t index)
{
    return body->instructions.items[index].opcode == OP_CAST && body_expand(body, index);
}

/* Where main's parameters are not an int and a char **, casts stand around the call. */
static void mark_start_casts(Marks *marks, uint32_t call)
{
    const Body *body = marks->body;
    const Instruction *instructions = body->instructions.items;
    if (instructions[call].operand_count < 3)
        return;
    const ValueId count = body_operands(body, &instructions[call])[1].id;
    const ValueId vector = body_operands(body, &instructions[call])[2].id;
    bool casts_count = false;
    for (size_t i = call; i-- && instructions[i].opcode == OP_CAST;) {
        if (instructions[i].result != count && instructions[i].result != vector)
            break;
        casts_count |= instructions[i].result == count;
        marks->of_instruction[i] = MARK_SUPPORT;
    }
    if (casts_count && is_expanded_cast(body, call + 1) &&
        body_operands(body, &instructions[call + 1])[0].id == instructions[call].result)
        marks->of_instruction[call + 1] = MARK_SUPPORT;
}

static void mark_runtime_call(Search *search, uint32_t index)
{
    const Body *body = search->marks.body;
    const Instruction *call = &body->instructions.items[index];
    const Role role = role_of_callee(search->roles, body, call);
    if (role < ROLE_INCREMENT || call->opcode != OP_CALL || !body_expand(body, index))
        return;
    search->marks.of_instruction[index] = MARK_SUPPORT;
    if (role == ROLE_INCREMENT || role == ROLE_DECREMENT)
        mark_path_count(search, index, role == ROLE_DECREMENT);
    if (role > ROLE_START) {
        mark_start_casts(&search->marks, index);
        search->addresses--;
    }
}

/* The pass makes a path number only for a counter further on, out of phis, additions and constants. So going back from
 * the counters finds them all. */
static void trace_path_numbers(Search *search)
{
    Marks *marks = &search->marks;
    const Body *body = marks->body;
    while (search->numbers.count) {
        const ValueId number = search->numbers.items[--search->numbers.count];
        if (number < body->first_result)
            continue;
        const uint32_t index = body->definitions.items[number - body->first_result];
        if (marks->of_instruction[index] == MARK_PATH_NUMBER)
            continue;
        const Opcode opcode = body->instructions.items[index].opcode;
        const Instruction *instruction = opcode == OP_PHI || opcode == OP_BINARY ? body_expand(body, index) : nullptr;
        if (!instruction || (opcode == OP_BINARY && instruction->variant != BINARY_ADD) ||
            marks->of_instruction[index]) {
            marks->is_altered = true;
            return;
        }
        marks->of_instruction[index] = MARK_PATH_NUMBER;
        const Operand *operands = body_operands(body, instruction);
        for (uint32_t i = 0; i < instruction->operand_count; i++)
            if (operands[i].kind == OPERAND_VALUE && operands[i].id >= body->first_result)
                VEC_PUSH(search->arena, search->numbers) = operands[i].id;
    }
}

/* Optimizing shows in the constant addresses. The path pass uses none, but any optimizer folds some. The other passes
 * use one for each counter, which is left over when the counter is rewritten. */
static void count_addresses(Search *search)
{
    const Body *body = search->marks.body;
    for (const Constant *constant = body->constants.items; constant < VEC_END(body->constants); constant++) {
        if (!constant_is_gep(constant) || !module_global(body->module, constant->operands[1]))
            continue;
        const Role role = role_of(search->roles, (ValueId)constant->operands[1]);
        search->marks.is_altered |= role == ROLE_PATH_COUNTERS;
        search->addresses += role == ROLE_COUNTERS;
    }
}

Marks marks_find(Arena *arena, const Body *body, const Roles *roles)
{
    Search search = {.marks = {.body = body, .of_instruction = NEW_ARRAY(arena, uint8_t, body->instructions.count)},
                     .roles = roles,
                     .arena = arena};
    count_addresses(&search);
    search.marks.has_other_counters = search.addresses;
    const Instruction *instructions = body->instructions.items;
    const uint32_t count = (uint32_t)body->instructions.count;
    /* Compilers give nearly all of their own addresses `inbounds`, and the pass does not. */
    for (uint32_t i = 0; roles->path_counts && i < count; i++)
        if ((instructions[i].opcode | instructions[i].flags << 8) == OP_GEP)
            mark_array_count(&search, i);
    for (uint32_t i = 0; search.addresses && i < count; i++)
        if (instructions[i].opcode == OP_LOAD && !search.marks.of_instruction[i])
            mark_counter(&search, i);
    for (size_t i = 0; i < body->calls.count; i++)
        mark_runtime_call(&search, body->calls.items[i]);
    trace_path_numbers(&search);
    search.marks.is_altered |= search.addresses > 0;
    return search.marks;
}
