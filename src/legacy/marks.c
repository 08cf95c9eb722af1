#include "legacy/marks.h"

enum { PREDICATE_UNSIGNED_LESS = 36, PATH_COUNTER_SELECT = 3 };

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

/* Marks the instructions from `first` on, if their opcodes are these. */
static bool mark_sequence(Marks *marks, size_t first, const Opcode *opcodes, size_t count, Mark mark)
{
    const Body *body = marks->body;
    for (size_t i = 0; i < count; i++) {
        if (first + i >= body->instructions.count || body->instructions.items[first + i].opcode != opcodes[i]) {
            marks->is_altered = true;
            return false;
        }
    }
    memset(marks->of_instruction + first, MARK_SUPPORT, count);
    marks->of_instruction[first] = (uint8_t)mark;
    return true;
}

static void mark_path_counter(Marks *marks, size_t first)
{
    static const Opcode opcodes[] = {OP_GEP, OP_LOAD, OP_COMPARE, OP_SELECT, OP_BINARY, OP_STORE};
    if (!mark_sequence(marks, first, opcodes, COUNT_OF(opcodes), MARK_INCREMENT))
        return;
    const Body *body = marks->body;
    const Instruction *select = &body->instructions.items[first + PATH_COUNTER_SELECT];
    uint64_t step = 0;
    constant_integer(body_constant(body, body_operands(body, select)[1].id), &step);
    marks->is_altered |= select[-1].variant != PREDICATE_UNSIGNED_LESS || (step != 1 && step != UINT64_MAX);
    if (step == UINT64_MAX)
        marks->of_instruction[first] = MARK_DECREMENT;
}

/* Where main's parameters are not an int and a char **, casts stand around the call. */
static void mark_start_casts(Marks *marks, size_t call)
{
    const Body *body = marks->body;
    const Instruction *instructions = body->instructions.items;
    const Operand *operands = body_operands(body, &instructions[call]);
    if (instructions[call].operand_count < 3)
        return;
    bool casts_count = false;
    for (size_t i = call; i-- && instructions[i].opcode == OP_CAST;) {
        if (instructions[i].result != operands[1].id && instructions[i].result != operands[2].id)
            break;
        casts_count |= instructions[i].result == operands[1].id;
        marks->of_instruction[i] = MARK_SUPPORT;
    }
    const Instruction *next = &instructions[call + 1];
    if (casts_count && next->opcode == OP_CAST && body_operands(body, next)[0].id == instructions[call].result)
        marks->of_instruction[call + 1] = MARK_SUPPORT;
}

static void mark_counters(Marks *marks, const Roles *roles, size_t index)
{
    static const Opcode counter[] = {OP_LOAD, OP_BINARY, OP_STORE};
    const Body *body = marks->body;
    const Instruction *instruction = &body->instructions.items[index];
    uint64_t unused;
    if (instruction->opcode == OP_LOAD) {
        const Role role = role_of(roles, marks_counter(body, instruction, &unused));
        marks->is_altered |= role == ROLE_PATH_COUNTERS;
        if (role == ROLE_COUNTERS)
            mark_sequence(marks, index, counter, COUNT_OF(counter), MARK_COUNTER);
    } else if (instruction->opcode == OP_GEP || instruction->opcode == OP_CALL) {
        const Role role = role_of(roles, body_global_behind(body, body_operands(body, instruction)[0].id));
        if (role == ROLE_PATH_COUNTERS)
            mark_path_counter(marks, index);
        else if (role >= ROLE_INCREMENT && instruction->opcode == OP_CALL)
            marks->of_instruction[index] = role == ROLE_INCREMENT   ? MARK_INCREMENT
                                           : role == ROLE_DECREMENT ? MARK_DECREMENT
                                                                    : MARK_SUPPORT;
        if (role > ROLE_START && instruction->opcode == OP_CALL)
            mark_start_casts(marks, index);
    }
    marks->is_early |= marks->of_instruction[index] == MARK_DECREMENT;
}

static bool may_carry_path_number(const Marks *marks, const Instruction *instruction)
{
    static const char stem[] = "pathNumber";
    const Body *body = marks->body;
    if (instruction->opcode != OP_PHI && !(instruction->opcode == OP_BINARY && instruction->variant == BINARY_ADD))
        return false;
    const Type *type = &body->module->types.items[body->types.items[instruction->result]];
    const Text name = body->value_names[instruction->result - body->first_argument];
    return type->kind == TYPE_INTEGER && type->size == 32 &&
           (marks->is_stripped || (text_starts_with(name, stem) &&
                                   !name.data[strlen(stem) + strspn(name.data + strlen(stem), "0123456789")]));
}

/* Of the instructions that look the part, those whose results reach the program's own code are its own. */
static void mark_path_numbers(Marks *marks, Arena *arena)
{
    const Body *body = marks->body;
    uint32_t *definitions = NEW_RAW_ARRAY(arena, uint32_t, body_value_count(body) - body->first_result);
    uint32_t *stack = NEW_RAW_ARRAY(arena, uint32_t, body->instructions.count);
    size_t depth = 0;
    for (uint32_t i = 0; i < body->instructions.count; i++) {
        const Instruction *instruction = &body->instructions.items[i];
        if (instruction->result != NONE)
            definitions[instruction->result - body->first_result] = i;
        if (!marks->of_instruction[i] && may_carry_path_number(marks, instruction))
            marks->of_instruction[i] = MARK_PATH_NUMBER;
        else if (!marks->of_instruction[i])
            stack[depth++] = i;
    }
    while (depth) {
        const Instruction *user = &body->instructions.items[stack[--depth]];
        for (const Operand *operand = body_operands(body, user), *end = operand + user->operand_count; operand < end;
             operand++) {
            if (operand->kind != OPERAND_VALUE || operand->id < body->first_result)
                continue;
            const uint32_t definition = definitions[operand->id - body->first_result];
            if (marks->of_instruction[definition] == MARK_PATH_NUMBER) {
                marks->of_instruction[definition] = MARK_NONE;
                stack[depth++] = definition;
            }
        }
    }
}

Marks marks_find(Arena *arena, const Body *body, const Roles *roles)
{
    Marks marks = {body, NEW_ARRAY(arena, uint8_t, body->instructions.count), .is_stripped = true};
    for (size_t i = 0; marks.is_stripped && i < body_value_count(body) - body->first_argument; i++)
        marks.is_stripped = !body->value_names[i].length;
    for (uint32_t block = 0; marks.is_stripped && block < body->block_count; block++)
        marks.is_stripped = !body->block_names[block].length;
    for (size_t i = 0; i < body->instructions.count; i++)
        if (!marks.of_instruction[i])
            mark_counters(&marks, roles, i);
    if (roles->path_counts)
        mark_path_numbers(&marks, arena);
    return marks;
}
