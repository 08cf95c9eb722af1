/* Between the pass and LLVM's C++ interface: what calls the pass, and what llvm-c lacks. */
#ifndef PATHPROF_INSTRUMENT_BRIDGE_H
#define PATHPROF_INSTRUMENT_BRIDGE_H

#include <llvm-c/Core.h>

LLVM_C_EXTERN_C_BEGIN

typedef struct {
    const char *const *items;
    size_t count;
} Strings;

typedef struct {
    Strings excluded_functions, excluded_files; /* patterns */
    Strings system_folders;
} PassOptions;

typedef struct Analyses Analyses;

void pass_run(LLVMModuleRef module, const PassOptions *options, Analyses *analyses);

void bridge_report(LLVMModuleRef module, const char *message, bool is_error);

/* Whether the module is compiled to be part of a shared library. */
bool bridge_is_for_library(LLVMModuleRef module);

void bridge_add_constructor(LLVMModuleRef module, LLVMValueRef constructor, LLVMValueRef destructor);

/* Calls `take` with LLVM's estimate of how often each slot of each block's terminator is taken, in their order. */
void bridge_estimate_slots(Analyses *analyses, LLVMValueRef function, void (*take)(void *context, uint64_t frequency),
                           void *context);

/* The value for a switch's slot, which is not 0, as text that LLVMDisposeMessage() frees. */
char *bridge_case_value(LLVMValueRef instruction, unsigned slot);

void bridge_remove_unreachable_blocks(LLVMValueRef function);

/* Replaces a jump with a copy of a `ret`, which gives back `result` if it gives back anything. */
void bridge_return_instead(LLVMValueRef jump, LLVMValueRef ret, LLVMValueRef result);

/* Moves the instruction and all after it to a new block, which the old one then jumps to. */
LLVMBasicBlockRef bridge_split_block(LLVMValueRef instruction);

/* Sends every slot of `from` that leads to `to` through one new block. */
LLVMBasicBlockRef bridge_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to);

/* Moves the instruction to just before another. */
void bridge_move(LLVMValueRef instruction, LLVMValueRef before);

LLVM_C_EXTERN_C_END

#endif
