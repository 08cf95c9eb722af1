/* The start of a module, its variables and its aliases. */
#include "bitcode/print/state.h"

enum { LINKAGE_EXTERNAL = 0, LINKAGE_HIDDEN_IF_POSSIBLE = 15 };

static void spell_names(IrPrinter *printer, GlobalKind kind, uint32_t *next_slot)
{
    Writer *out = &printer->threads[0]->draft.text;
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
    IrThread *thread = printer->threads[0];
    uint32_t next_slot = 0;
    words_start(&printer->value_words, printer->arena, module_value_count(module));
    for (GlobalKind kind = GLOBAL_VARIABLE; kind <= GLOBAL_ALIAS; kind++)
        spell_names(printer, kind, &next_slot);
    for (size_t i = 0; i < module->constants.count; i++) {
        if (module->constants.items[i].kind <= CONSTANT_INTEGER) {
            ir_put_constant(thread, &module->constants.items[i]);
            words_take(&printer->value_words, module->globals.count + i, &thread->draft.text, 0);
        }
    }
}

static void put_setting(IrThread *thread, const char *prefix, Text value)
{
    ir_put(thread, prefix);
    ir_put_quoted(thread, value);
    ir_put(thread, "\n");
}

void ir_put_preamble(IrThread *thread)
{
    const Module *module = thread->printer->module;
    ir_put(thread, "; ModuleID = '");
    ir_put_escaped(&thread->draft.text, text_of(module->stream.name));
    ir_put(thread, "'\n");
    if (module->data_layout.length)
        put_setting(thread, "target datalayout = ", module->data_layout);
    if (module->triple.length)
        put_setting(thread, "target triple = ", module->triple);
    const Text assembly = module->inline_assembly;
    ir_put(thread, assembly.length ? "\n" : "");
    for (size_t start = 0; start < assembly.length;) {
        const char *line = assembly.data + start, *end = memchr(line, '\n', assembly.length - start);
        const size_t length = end ? (size_t)(end - line) : assembly.length - start;
        put_setting(thread, "module asm ", (Text){.data = line, .length = length});
        start += length + 1;
    }
    for (size_t i = 0; i < module->libraries.count; i++) {
        ir_put(thread, i ? ", " : "\ndeplibs = [ ");
        ir_put_quoted(thread, module->libraries.items[i]);
    }
    ir_put(thread, module->libraries.count ? " ]" : "");
}

/* Like LLVM, these take an unknown number for the default. */
void ir_put_linkage(IrThread *thread, const Global *global)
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
        ir_put(thread, words[global->linkage]);
    else if (global->linkage == LINKAGE_HIDDEN_IF_POSSIBLE)
        ir_put(thread, thread->printer->is_old ? "linker_private_weak_def_auto " : "linkonce_odr_auto_hide ");
}

void ir_put_visibility(IrThread *thread, const Global *global)
{
    static const char *const words[] = {"", "hidden ", "protected "};
    static const char *const storage[] = {"", "dllimport ", "dllexport "};
    ir_put(thread, words[global->visibility < COUNT_OF(words) ? global->visibility : 0]);
    ir_put(thread, storage[global->dll_storage < COUNT_OF(storage) ? global->dll_storage : 0]);
}

static void put_thread_mode(IrThread *thread, const Global *global)
{
    static const char *const words[] = {"", "thread_local ", "thread_local(localdynamic) ",
                                        "thread_local(initialexec) ", "thread_local(localexec) "};
    ir_put(thread, words[global->thread_local_mode < COUNT_OF(words) ? global->thread_local_mode : 1]);
}

void ir_put_comdat(IrThread *thread, const char *prefix, uint32_t number)
{
    const Module *module = thread->printer->module;
    if (number > module->comdats.count) {
        ir_damaged(thread, "it names a comdat that does not exist");
    } else if (number && ir_has_room(thread)) {
        ir_put(thread, prefix);
        ir_put(thread, "$");
        ir_put_name(&thread->draft.text, module->comdats.items[number - 1].name);
    }
}

/* Those that are used, the functions' first. */
void ir_put_comdat_definitions(IrThread *thread)
{
    static const char *const selections[] = {nullptr, "any", "exactmatch", "largest", "noduplicates", "samesize"};
    const Module *module = thread->printer->module;
    bool *is_defined = NEW_ARRAY(thread->arena, bool, module->comdats.count + 1);
    for (GlobalKind kind = GLOBAL_FUNCTION; kind >= GLOBAL_VARIABLE; kind--) {
        for (const Global *global = module->globals.items; global < VEC_END(module->globals); global++) {
            if (global->kind != kind || global->comdat - 1 >= module->comdats.count || is_defined[global->comdat])
                continue;
            is_defined[global->comdat] = true;
            ir_put_comdat(thread, "\n", global->comdat);
            ir_put(thread, " = comdat ");
            ir_put_choice(thread, selections, COUNT_OF(selections),
                          module->comdats.items[global->comdat - 1].selection);
            ir_put(thread, "\n");
        }
    }
}

void ir_put_listed(IrThread *thread, const char *prefix, const TextList *list, uint32_t number)
{
    if (number > list->count) {
        ir_damaged(thread, "it names a section or collector that does not exist");
    } else if (number && ir_has_room(thread)) {
        ir_put(thread, prefix);
        ir_put_quoted(thread, list->items[number - 1]);
    }
}

void ir_put_variable(IrThread *thread, ValueId variable)
{
    const Global *global = &thread->printer->module->globals.items[variable];
    const Type *pointer = &thread->printer->types[global->type];
    ir_put_any_value(thread, variable, false);
    ir_put(thread, global->value == NONE && global->linkage == LINKAGE_EXTERNAL ? " = external " : " = ");
    ir_put_linkage(thread, global);
    ir_put_visibility(thread, global);
    put_thread_mode(thread, global);
    const char *unnamed = global->has_unnamed_address ? "unnamed_addr " : "";
    const bool is_unnamed_first = thread->printer->module->release >= RELEASE_3_5;
    ir_put(thread, is_unnamed_first ? unnamed : "");
    if (pointer->size) {
        ir_put(thread, "addrspace(");
        ir_put_number(thread, pointer->size);
        ir_put(thread, ") ");
    }
    ir_put(thread, is_unnamed_first ? "" : unnamed);
    ir_put(thread, global->is_externally_initialized ? "externally_initialized " : "");
    ir_put(thread, global->is_constant ? "constant " : "global ");
    ir_put_type(thread, pointer->element);
    if (global->value != NONE) {
        ir_put(thread, " ");
        ir_put_any_value(thread, global->value, false);
    }
    ir_put_listed(thread, ", section ", &thread->printer->module->sections, global->section);
    ir_put_comdat(thread, ", comdat ", global->comdat);
    ir_put_alignment(thread, ", align ", global->alignment);
    ir_put(thread, "\n");
}

void ir_put_alias(IrThread *thread, ValueId alias)
{
    const Module *module = thread->printer->module;
    const Global *global = &module->globals.items[alias];
    ir_put_any_value(thread, alias, false);
    ir_put(thread, " = ");
    ir_put_visibility(thread, global);
    put_thread_mode(thread, global);
    ir_put(thread, global->has_unnamed_address ? "unnamed_addr alias " : "alias ");
    ir_put_linkage(thread, global);
    ir_put_any_value(thread, global->value, global->value < module->globals.count);
    ir_put(thread, "\n");
}
