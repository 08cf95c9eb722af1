/* The start of a module, its variables and its aliases. */
#include "bitcode/print/state.h"

enum { LINKAGE_EXTERNAL = 0, LINKAGE_HIDDEN_IF_POSSIBLE = 15 };

static void spell_names(IrPrinter *printer, GlobalKind kind, uint32_t *next_slot)
{
    Writer *out = &printer->lanes[0]->draft.text;
    for (size_t i = 0; i < printer->module->globals.count; i++) {
        const Global *global = &printer->module->globals.items[i];
        if (global->kind != kind)
            continue;
        put_char(out, '@');
        if (global->name.length)
            ir_put_name(out, global->name);
        else
            put_number(out, (*next_slot)++);
        words_take(&printer->value_words, i, out, 0);
    }
}

void ir_spell_globals(IrPrinter *printer)
{
    const Module *module = printer->module;
    IrLane *lane = printer->lanes[0];
    uint32_t next_slot = 0;
    words_start(&printer->value_words, printer->arena, module_value_count(module));
    for (GlobalKind kind = GLOBAL_VARIABLE; kind <= GLOBAL_ALIAS; kind++)
        spell_names(printer, kind, &next_slot);
    for (size_t i = 0; i < module->constants.count; i++) {
        if (module->constants.items[i].kind <= CONSTANT_INTEGER) {
            ir_put_constant(lane, &module->constants.items[i]);
            words_take(&printer->value_words, module->globals.count + i, &lane->draft.text, 0);
        }
    }
}

static void put_setting(IrLane *lane, const char *prefix, Text value)
{
    ir_put(lane, prefix);
    ir_put_quoted(lane, value);
    ir_put(lane, "\n");
}

void ir_put_preamble(IrLane *lane)
{
    const Module *module = lane->printer->module;
    ir_put(lane, "; ModuleID = '");
    ir_put_escaped(&lane->draft.text, text_of(module->stream.name));
    ir_put(lane, "'\n");
    if (module->data_layout.length)
        put_setting(lane, "target datalayout = ", module->data_layout);
    if (module->triple.length)
        put_setting(lane, "target triple = ", module->triple);
    const Text assembly = module->inline_assembly;
    ir_put(lane, assembly.length ? "\n" : "");
    for (size_t start = 0; start < assembly.length;) {
        const char *line = assembly.data + start, *end = memchr(line, '\n', assembly.length - start);
        const size_t length = end ? (size_t)(end - line) : assembly.length - start;
        put_setting(lane, "module asm ", (Text){line, length});
        start += length + 1;
    }
    for (size_t i = 0; i < module->libraries.count; i++) {
        ir_put(lane, i ? ", " : "\ndeplibs = [ ");
        ir_put_quoted(lane, module->libraries.items[i]);
    }
    ir_put(lane, module->libraries.count ? " ]" : "");
}

/* Like LLVM, these take an unknown number for the default. */
void ir_put_linkage(IrLane *lane, const Global *global)
{
    static const char *const words[] = {"",
                                        "weak ",
                                        "appending ",
                                        "internal ",
                                        "linkonce ",
                                        "dllimport ",
                                        "dllexport ",
                                        "extern_weak ",
                                        "common ",
                                        "private ",
                                        "weak_odr ",
                                        "linkonce_odr ",
                                        "available_externally ",
                                        "linker_private ",
                                        "linker_private_weak "};
    if (global->linkage < COUNT_OF(words))
        ir_put(lane, words[global->linkage]);
    else if (global->linkage == LINKAGE_HIDDEN_IF_POSSIBLE)
        ir_put(lane, lane->printer->is_old ? "linker_private_weak_def_auto " : "linkonce_odr_auto_hide ");
}

void ir_put_visibility(IrLane *lane, const Global *global)
{
    static const char *const words[] = {"", "hidden ", "protected "};
    static const char *const storage[] = {"", "dllimport ", "dllexport "};
    ir_put(lane, words[global->visibility < COUNT_OF(words) ? global->visibility : 0]);
    ir_put(lane, storage[global->dll_storage < COUNT_OF(storage) ? global->dll_storage : 0]);
}

static void put_thread_mode(IrLane *lane, const Global *global)
{
    static const char *const words[] = {"", "thread_local ", "thread_local(localdynamic) ",
                                        "thread_local(initialexec) ", "thread_local(localexec) "};
    ir_put(lane, words[global->thread_local_mode < COUNT_OF(words) ? global->thread_local_mode : 1]);
}

void ir_put_comdat(IrLane *lane, const char *prefix, uint32_t number)
{
    const Module *module = lane->printer->module;
    if (number > module->comdats.count) {
        ir_damaged(lane, "it names a comdat that does not exist");
    } else if (number && ir_has_room(lane)) {
        ir_put(lane, prefix);
        ir_put(lane, "$");
        ir_put_name(&lane->draft.text, module->comdats.items[number - 1].name);
    }
}

/* Those that are used, the functions' first. */
void ir_put_comdat_definitions(IrLane *lane)
{
    static const char *const selections[] = {NULL, "any", "exactmatch", "largest", "noduplicates", "samesize"};
    const Module *module = lane->printer->module;
    bool *is_defined = NEW_ARRAY(lane->arena, bool, module->comdats.count + 1);
    for (GlobalKind kind = GLOBAL_FUNCTION; kind >= GLOBAL_VARIABLE; kind--) {
        for (const Global *global = module->globals.items; global < VEC_END(module->globals); global++) {
            if (global->kind != kind || global->comdat - 1 >= module->comdats.count || is_defined[global->comdat])
                continue;
            is_defined[global->comdat] = true;
            ir_put_comdat(lane, "\n", global->comdat);
            ir_put(lane, " = comdat ");
            ir_put_choice(lane, selections, COUNT_OF(selections), module->comdats.items[global->comdat - 1].selection);
            ir_put(lane, "\n");
        }
    }
}

void ir_put_listed(IrLane *lane, const char *prefix, const TextList *list, uint32_t number)
{
    if (number > list->count) {
        ir_damaged(lane, "it names a section or collector that does not exist");
    } else if (number && ir_has_room(lane)) {
        ir_put(lane, prefix);
        ir_put_quoted(lane, list->items[number - 1]);
    }
}

void ir_put_variable(IrLane *lane, ValueId variable)
{
    const Global *global = &lane->printer->module->globals.items[variable];
    const Type *pointer = &lane->printer->types[global->type];
    ir_put_any_value(lane, variable, false);
    ir_put(lane, global->value == NONE && global->linkage == LINKAGE_EXTERNAL ? " = external " : " = ");
    ir_put_linkage(lane, global);
    ir_put_visibility(lane, global);
    put_thread_mode(lane, global);
    const char *unnamed = global->has_unnamed_address ? "unnamed_addr " : "";
    const bool is_unnamed_first = lane->printer->module->release >= RELEASE_3_5;
    ir_put(lane, is_unnamed_first ? unnamed : "");
    if (pointer->size) {
        ir_put(lane, "addrspace(");
        ir_put_number(lane, pointer->size);
        ir_put(lane, ") ");
    }
    ir_put(lane, is_unnamed_first ? "" : unnamed);
    ir_put(lane, global->is_externally_initialized ? "externally_initialized " : "");
    ir_put(lane, global->is_constant ? "constant " : "global ");
    ir_put_type(lane, pointer->element);
    if (global->value != NONE) {
        ir_put(lane, " ");
        ir_put_any_value(lane, global->value, false);
    }
    ir_put_listed(lane, ", section ", &lane->printer->module->sections, global->section);
    ir_put_comdat(lane, ", comdat ", global->comdat);
    ir_put_alignment(lane, ", align ", global->alignment);
    ir_put(lane, "\n");
}

void ir_put_alias(IrLane *lane, ValueId alias)
{
    const Module *module = lane->printer->module;
    const Global *global = &module->globals.items[alias];
    ir_put_any_value(lane, alias, false);
    ir_put(lane, " = ");
    ir_put_visibility(lane, global);
    put_thread_mode(lane, global);
    ir_put(lane, global->has_unnamed_address ? "unnamed_addr alias " : "alias ");
    ir_put_linkage(lane, global);
    ir_put_any_value(lane, global->value, global->value < module->globals.count);
    ir_put(lane, "\n");
}
