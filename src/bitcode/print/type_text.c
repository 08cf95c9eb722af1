/* Each type is spelled once. */
#include "bitcode/print/state.h"

#include <stdlib.h>

typedef struct {
    IrPrinter *printer;
    IrThread *thread;
    uint32_t *level;     /* of each type being spelled, from 1; otherwise 0 */
    uint32_t reached_up; /* the outermost level that the text so far refers to */
} Speller;

static void put_structure(Speller *speller, TypeId id);

static void put_part(Speller *speller, TypeId id)
{
    IrThread *thread = speller->thread;
    if (speller->level[id] && !speller->printer->type_words.spans.items[id].length) {
        /* Only the old table allows a cycle without a name. It is closed by counting levels upward. */
        if (!speller->printer->is_old)
            ir_damaged(thread, "a type contains itself");
        ir_put(thread, "\\");
        ir_put_number(thread, thread->depth + 1 - speller->level[id]);
        speller->reached_up = MIN(speller->reached_up, speller->level[id]);
        return;
    }
    Words *words = &speller->printer->type_words;
    if (!words->spans.items[id].length) {
        const size_t start = thread->draft.text.length;
        const uint32_t outer = speller->reached_up;
        speller->reached_up = NONE;
        put_structure(speller, id);
        const bool stands_alone = speller->reached_up == NONE || !thread->depth;
        speller->reached_up = MIN(speller->reached_up, outer);
        if (!stands_alone)
            return;
        words_take(words, id, &thread->draft.text, start);
        if (words->text.length > speller->printer->limit)
            ir_too_long(thread);
    }
    ir_put_type(thread, id);
}

static void put_members(Speller *speller, const Type *type)
{
    for (uint32_t i = 0; i < type->member_count; i++) {
        ir_put(speller->thread, i ? ", " : "");
        put_part(speller, type->members[i]);
    }
}

void ir_end_parameters(IrThread *thread, const Type *signature)
{
    if (signature->is_variadic)
        ir_put(thread, signature->member_count ? ", ..." : "...");
    ir_put(thread, ")");
}

static void put_derived(Speller *speller, const Type *type)
{
    IrThread *thread = speller->thread;
    if (type->kind == TYPE_STRUCT || type->kind == TYPE_UNION) {
        ir_put(thread, type->kind == TYPE_UNION ? "union " : "");
        ir_put(thread, type->is_packed ? "<{" : "{");
        ir_put(thread, type->member_count ? " " : "");
        put_members(speller, type);
        ir_put(thread, type->member_count ? " " : "");
        ir_put(thread, type->is_packed ? "}>" : "}");
    } else if (type->kind == TYPE_FUNCTION) {
        put_part(speller, type->element);
        ir_put(thread, " (");
        put_members(speller, type);
        ir_end_parameters(thread, type);
    } else if (type->kind == TYPE_POINTER) {
        put_part(speller, type->element);
        if (type->size) {
            ir_put(thread, " addrspace(");
            ir_put_number(thread, type->size);
            ir_put(thread, ")");
        }
        ir_put(thread, "*");
    } else {
        ir_put(thread, type->kind == TYPE_ARRAY ? "[" : "<");
        ir_put_number(thread, type->size);
        ir_put(thread, " x ");
        put_part(speller, type->element);
        ir_put(thread, type->kind == TYPE_ARRAY ? "]" : ">");
    }
}

/* Spells a type's outermost level, even if it has a name. */
static void put_structure(Speller *speller, TypeId id)
{
    static const char *const words[] = {
        [TYPE_INVALID] = "<invalid>", [TYPE_VOID] = "void",           [TYPE_HALF] = "half",
        [TYPE_FLOAT] = "float",       [TYPE_DOUBLE] = "double",       [TYPE_X86_FP80] = "x86_fp80",
        [TYPE_FP128] = "fp128",       [TYPE_PPC_FP128] = "ppc_fp128", [TYPE_LABEL] = "label",
        [TYPE_METADATA] = "metadata", [TYPE_X86_MMX] = "x86_mmx",     [TYPE_OPAQUE] = "opaque",
    };
    IrThread *thread = speller->thread;
    const Type *type = &speller->printer->types[id];
    if (type->kind < COUNT_OF(words)) {
        ir_put(thread, words[type->kind]);
    } else if (type->kind == TYPE_INTEGER) {
        ir_put(thread, "i");
        ir_put_number(thread, type->size);
    } else if (ir_descend(thread)) {
        speller->level[id] = thread->depth;
        put_derived(speller, type);
        speller->level[id] = 0;
        thread->depth--;
    }
}

static Speller start_speller(IrPrinter *printer)
{
    return (Speller){.printer = printer,
                     .thread = printer->threads[0],
                     .level = NEW_ARRAY(printer->arena, uint32_t, printer->module->types.count + 1)};
}

static bool is_simple(const Type *type)
{
    return type->kind <= TYPE_INTEGER && type->kind != TYPE_OPAQUE;
}

/* The old table lets any type have names, but those of simple types and pointers to them are not used. */
static bool goes_by_name(const IrPrinter *printer, TypeName name)
{
    const Type *type = &printer->types[name.type];
    if (!printer->is_old)
        return type->is_identified && name.name.length;
    return !is_simple(type->kind == TYPE_POINTER ? &printer->types[type->element] : type);
}

static int compare_names(const void *a, const void *b)
{
    const TypeName *left = a, *right = b;
    const int order = text_compare(left->name, right->name);
    return order ? order : (left->type > right->type) - (left->type < right->type);
}

static void spell_names(IrPrinter *printer)
{
    const TypeTable *table = &printer->module->types;
    Writer *out = &printer->threads[0]->draft.text;
    printer->type_names.items = COPY_ARRAY(printer->arena, table->names.items, table->names.count);
    printer->type_names.count = table->names.count;
    if (printer->is_old)
        qsort(printer->type_names.items, table->names.count, sizeof(TypeName), compare_names);
    for (size_t i = 0; i < table->names.count; i++) {
        const TypeName name = printer->type_names.items[i];
        if (goes_by_name(printer, name) && !printer->type_words.spans.items[name.type].length) {
            put_char(out, '%');
            ir_put_name(out, name.name);
            words_take(&printer->type_words, name.type, out, 0);
        }
    }
}

static bool spell_numbers(IrPrinter *printer, Error *error)
{
    const uint32_t count = printer->module->types.count;
    bool *wanted = NEW_ARRAY(printer->arena, bool, count + 1);
    for (TypeId id = 0; id < count; id++) {
        const Type *type = &printer->types[id];
        const bool needs_identity = printer->is_old
                                        ? type->kind == TYPE_OPAQUE || (type->kind == TYPE_STRUCT && type->member_count)
                                        : type->is_identified;
        wanted[id] = needs_identity && !printer->type_words.spans.items[id].length;
    }
    if (!ir_order_types(printer, wanted, &printer->numbered_types, error))
        return false;
    Writer *out = &printer->threads[0]->draft.text;
    for (size_t i = 0; i < printer->numbered_types.count; i++) {
        put_char(out, '%');
        put_number(out, i);
        words_take(&printer->type_words, printer->numbered_types.items[i], out, 0);
    }
    return true;
}

bool ir_spell_types(IrPrinter *printer, Error *error)
{
    const uint32_t count = printer->module->types.count;
    words_start(&printer->type_words, printer->arena, (size_t)count + 1);
    spell_names(printer);
    if (!spell_numbers(printer, error))
        return false;
    Speller speller = start_speller(printer);
    for (TypeId id = 0; id <= count && !speller.thread->problem; id++) {
        put_part(&speller, id);
        speller.thread->draft.text.length = 0;
    }
    return ir_thread_check(speller.thread, text_of("the types"), 0, error);
}

static void put_definition(Speller *speller, TypeId id)
{
    ir_put(speller->thread, " = type ");
    put_structure(speller, id);
    ir_put(speller->thread, "\n");
}

static void put_definitions(Speller *speller, const IndexList *types)
{
    for (size_t i = 0; i < types->count; i++) {
        ir_put_type(speller->thread, types->items[i]);
        put_definition(speller, types->items[i]);
    }
}

bool ir_put_type_definitions(IrPrinter *printer, Error *error)
{
    Speller speller = start_speller(printer);
    IrThread *thread = speller.thread;
    IndexList named = {};
    if (!printer->is_old) {
        bool *wanted = NEW_ARRAY(printer->arena, bool, printer->module->types.count + 1);
        for (size_t i = 0; i < printer->type_names.count; i++)
            wanted[printer->type_names.items[i].type] |= goes_by_name(printer, printer->type_names.items[i]);
        if (!ir_order_types(printer, wanted, &named, error))
            return false;
    }
    ir_put(thread, printer->numbered_types.count || printer->type_names.count ? "\n" : "");
    put_definitions(&speller, &printer->numbered_types);
    put_definitions(&speller, &named);
    for (size_t i = 0; printer->is_old && i < printer->type_names.count; i++) {
        ir_put(thread, "%");
        ir_put_name(&thread->draft.text, printer->type_names.items[i].name);
        put_definition(&speller, printer->type_names.items[i].type);
    }
    return ir_thread_check(thread, text_of("the types"), 0, error);
}
