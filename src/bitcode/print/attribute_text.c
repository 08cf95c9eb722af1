#include "bitcode/print/state.h"

#include <inttypes.h>

static const char *const names[ATTRIBUTE_KIND_COUNT] = {
    [ATTRIBUTE_ALWAYS_INLINE] = "alwaysinline",
    [ATTRIBUTE_BY_VALUE] = "byval",
    [ATTRIBUTE_INLINE_HINT] = "inlinehint",
    [ATTRIBUTE_IN_REGISTER] = "inreg",
    [ATTRIBUTE_MINIMAL_SIZE] = "minsize",
    [ATTRIBUTE_NAKED] = "naked",
    [ATTRIBUTE_NEST] = "nest",
    [ATTRIBUTE_NO_ALIAS] = "noalias",
    [ATTRIBUTE_NO_BUILTIN] = "nobuiltin",
    [ATTRIBUTE_NO_CAPTURE] = "nocapture",
    [ATTRIBUTE_NO_DUPLICATE] = "noduplicate",
    [ATTRIBUTE_NO_IMPLICIT_FLOAT] = "noimplicitfloat",
    [ATTRIBUTE_NO_INLINE] = "noinline",
    [ATTRIBUTE_NO_LAZY_BINDING] = "nonlazybind",
    [ATTRIBUTE_NO_RED_ZONE] = "noredzone",
    [ATTRIBUTE_NO_RETURN] = "noreturn",
    [ATTRIBUTE_NO_UNWIND] = "nounwind",
    [ATTRIBUTE_SMALL_SIZE] = "optsize",
    [ATTRIBUTE_READ_NONE] = "readnone",
    [ATTRIBUTE_READ_ONLY] = "readonly",
    [ATTRIBUTE_RETURNED] = "returned",
    [ATTRIBUTE_RETURNS_TWICE] = "returns_twice",
    [ATTRIBUTE_SIGN_EXTEND] = "signext",
    [ATTRIBUTE_PROTECT_STACK] = "ssp",
    [ATTRIBUTE_PROTECT_STACK_ALWAYS] = "sspreq",
    [ATTRIBUTE_PROTECT_STACK_STRONGLY] = "sspstrong",
    [ATTRIBUTE_STRUCT_RETURN] = "sret",
    [ATTRIBUTE_SANITIZE_ADDRESS] = "sanitize_address",
    [ATTRIBUTE_SANITIZE_THREAD] = "sanitize_thread",
    [ATTRIBUTE_SANITIZE_MEMORY] = "sanitize_memory",
    [ATTRIBUTE_UNWIND_TABLE] = "uwtable",
    [ATTRIBUTE_ZERO_EXTEND] = "zeroext",
    [ATTRIBUTE_BUILTIN] = "builtin",
    [ATTRIBUTE_COLD] = "cold",
    [ATTRIBUTE_NO_OPTIMIZING] = "optnone",
    [ATTRIBUTE_IN_ALLOCA] = "inalloca",
    [ATTRIBUTE_NOT_NULL] = "nonnull",
    [ATTRIBUTE_JUMP_TABLE] = "jumptable",
    [ATTRIBUTE_HOT_PATCH] = "hotpatch",
};

/* The order in which 2.9 prints the kinds. */
static const uint8_t old_order[] = {
    ATTRIBUTE_ZERO_EXTEND,   ATTRIBUTE_SIGN_EXTEND,       ATTRIBUTE_NO_RETURN,
    ATTRIBUTE_NO_UNWIND,     ATTRIBUTE_IN_REGISTER,       ATTRIBUTE_NO_ALIAS,
    ATTRIBUTE_NO_CAPTURE,    ATTRIBUTE_STRUCT_RETURN,     ATTRIBUTE_BY_VALUE,
    ATTRIBUTE_NEST,          ATTRIBUTE_READ_NONE,         ATTRIBUTE_READ_ONLY,
    ATTRIBUTE_SMALL_SIZE,    ATTRIBUTE_NO_INLINE,         ATTRIBUTE_INLINE_HINT,
    ATTRIBUTE_ALWAYS_INLINE, ATTRIBUTE_PROTECT_STACK,     ATTRIBUTE_PROTECT_STACK_ALWAYS,
    ATTRIBUTE_NO_RED_ZONE,   ATTRIBUTE_NO_IMPLICIT_FLOAT, ATTRIBUTE_NAKED,
    ATTRIBUTE_HOT_PATCH,
};

/* 3.x goes by the kinds' numbers, but puts each of those that came after 3.3 behind an older one. */
static const uint8_t printed_after[ATTRIBUTE_KIND_COUNT] = {
    [ATTRIBUTE_ALWAYS_INLINE] = ATTRIBUTE_BUILTIN,    [ATTRIBUTE_BY_VALUE] = ATTRIBUTE_IN_ALLOCA,
    [ATTRIBUTE_IN_ALLOCA] = ATTRIBUTE_COLD,           [ATTRIBUTE_IN_REGISTER] = ATTRIBUTE_JUMP_TABLE,
    [ATTRIBUTE_NO_LAZY_BINDING] = ATTRIBUTE_NOT_NULL, [ATTRIBUTE_SMALL_SIZE] = ATTRIBUTE_NO_OPTIMIZING,
};

/* Each of these writes a space after every attribute. */

/* Returns the kinds that are left. */
static uint64_t put_kind(Writer *out, uint64_t kinds, unsigned kind)
{
    if (names[kind] && kinds >> kind & 1) {
        put_string(out, names[kind]);
        put_char(out, ' ');
    }
    return kinds & ~(UINT64_C(1) << kind);
}

static void put_kinds(Writer *out, uint64_t kinds, bool is_old)
{
    for (size_t i = 0; is_old && i < COUNT_OF(old_order); i++)
        kinds = put_kind(out, kinds, old_order[i]);
    for (unsigned first = 1; kinds && first < ATTRIBUTE_KIND_COUNT; first++)
        for (unsigned kind = first; kind; kind = printed_after[kind])
            kinds = put_kind(out, kinds, kind);
}

static void put_amount(Writer *out, const char *before, uint64_t amount, const char *after)
{
    if (amount)
        put_format(out, "%s%" PRIu64 "%s", before, amount, after);
}

static void put_texts(Writer *out, const AttributeGroup *group)
{
    for (size_t i = 0; i < group->texts.count; i++) {
        const TextAttribute attribute = group->texts.items[i];
        put_char(out, '"');
        ir_put_escaped(out, attribute.key);
        put_string(out, attribute.value.length ? "\"=\"" : "");
        ir_put_escaped(out, attribute.value);
        put_string(out, "\" ");
    }
}

void ir_spell_attributes(IrPrinter *printer)
{
    Writer *out = &printer->threads[0]->draft.text;
    const size_t count = printer->attributes->groups.count;
    words_start(&printer->group_words, printer->arena, count);
    for (size_t i = 0; i < count; i++) {
        const AttributeGroup *group = &printer->attributes->groups.items[i];
        put_kinds(out, group->kinds, printer->is_old);
        put_amount(out, "alignstack(", group->stack_alignment, ") ");
        /* 3.5 goes by the amounts. */
        const bool aligns_first = group->alignment <= group->dereferenceable;
        put_amount(out, "align ", aligns_first ? group->alignment : 0, " ");
        put_amount(out, "dereferenceable(", group->dereferenceable, ") ");
        put_amount(out, "align ", aligns_first ? 0 : group->alignment, " ");
        if (group->subject != ATTRIBUTES_OF_FUNCTION)
            put_texts(out, group);
        out->length -= out->length > 0;
        words_take(&printer->group_words, i, out, 0);
    }
    printer->group_slots = NEW_RAW_ARRAY(printer->arena, uint32_t, count);
}

void ir_put_attributes(IrThread *thread, uint32_t list, uint32_t subject, const char *before, const char *after)
{
    const IrPrinter *printer = thread->printer;
    const uint32_t group = attributes_find(printer->attributes, list, subject);
    if (group != NONE && printer->group_words.spans.items[group].length) {
        ir_put(thread, before);
        put_word(thread, &printer->group_words, group);
        ir_put(thread, after);
    }
}

void ir_put_function_attributes(IrThread *thread, uint32_t list)
{
    const IrPrinter *printer = thread->printer;
    if (list > printer->attributes->list_count)
        ir_damaged(thread, "it uses attributes that do not exist");
    if (printer->is_old) {
        ir_put_attributes(thread, list, ATTRIBUTES_OF_FUNCTION, " ", "");
        return;
    }
    const uint32_t group = attributes_find(printer->attributes, list, ATTRIBUTES_OF_FUNCTION);
    if (group != NONE) {
        ir_put(thread, " #");
        ir_leave_hole(thread, HOLE_ATTRIBUTES)->id = group;
    }
}

/* Groups that read the same share a slot, since the masks of 3.0 to 3.2 repeat them in each list. */
uint32_t ir_group_slot(IrPrinter *printer, uint32_t group)
{
    if (printer->group_slots[group] == NONE) {
        const AttributeGroup *attributes = &printer->attributes->groups.items[group];
        Arena *arena = printer->nodes.arena;
        Writer text = writer_to_memory(arena);
        put_kinds(&text, attributes->kinds, false);
        put_amount(&text, "alignstack=", attributes->stack_alignment, " ");
        put_amount(&text, "align=", attributes->alignment, " ");
        put_texts(&text, attributes);
        printer->group_slots[group] = text_set_add(arena, &printer->group_texts, writer_text(&text));
    }
    return printer->group_slots[group];
}

void ir_restart_group_slots(IrPrinter *printer)
{
    printer->group_texts = (TextSet){};
    for (size_t i = 0; i < printer->attributes->groups.count; i++)
        printer->group_slots[i] = NONE;
    for (size_t i = 0; !printer->is_old && i < printer->module->globals.count; i++) {
        const uint32_t list = printer->module->globals.items[i].attributes;
        const uint32_t group = attributes_find(printer->attributes, list, ATTRIBUTES_OF_FUNCTION);
        if (group != NONE)
            ir_group_slot(printer, group);
    }
}
