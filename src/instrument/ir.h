/* Small questions about LLVM's IR. */
#ifndef PATHPROF_INSTRUMENT_IR_H
#define PATHPROF_INSTRUMENT_IR_H

#include "base/text.h"
#include "instrument/bridge.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): a declared name cannot be parenthesized */
#define EACH_FUNCTION(function, module) \
    for (LLVMValueRef function = LLVMGetFirstFunction(module); function; function = LLVMGetNextFunction(function))
#define EACH_BLOCK(block, function) \
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block; block = LLVMGetNextBasicBlock(block))
#define EACH_INSTRUCTION(instruction, block) \
    for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction; \
         instruction = LLVMGetNextInstruction(instruction))
/* NOLINTEND(bugprone-macro-parentheses) */

static inline Text ir_name(LLVMValueRef value)
{
    Text name;
    name.data = LLVMGetValueName2(value, &name.length);
    return name;
}

static inline bool ir_is_local(LLVMValueRef global)
{
    return LLVMGetLinkage(global) == LLVMInternalLinkage || LLVMGetLinkage(global) == LLVMPrivateLinkage;
}

/* Of any kind: a call, an invoke or an asm goto. */
bool ir_is_call(LLVMValueRef instruction);

/* The function behind any casts and aliases, or null. */
LLVMValueRef ir_function_behind(LLVMValueRef value);

/* The function in which this use of a function calls it, or null if it is some other use. */
LLVMValueRef ir_caller_of(LLVMUseRef use);

/* Whether it only tells the optimizer or the debugger something, and makes no code. */
bool ir_is_remark(LLVMValueRef instruction);

/* Attributes go by name, because releases differ in which they have. For a call, the callee's count too. */
bool ir_has_attribute(LLVMValueRef function_or_call, const char *name);
void ir_add_attribute(LLVMValueRef function, const char *name);
void ir_remove_attribute(LLVMValueRef function, const char *name);

/* The first instruction before which others may be put. */
LLVMValueRef ir_block_start(LLVMBasicBlockRef block);

#endif
