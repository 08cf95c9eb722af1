#include "instrument/ir.h"

#include "base/vec.h"

constexpr LLVMAttributeIndex WHOLE_FUNCTION = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;

bool ir_is_call(LLVMValueRef instruction)
{
    const LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    return opcode == LLVMCall || opcode == LLVMInvoke || opcode == LLVMCallBr;
}

LLVMValueRef ir_function_behind(LLVMValueRef value)
{
    while (LLVMIsAGlobalAlias(value) || (LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) == LLVMBitCast))
        value = LLVMGetOperand(value, 0);
    return LLVMIsAFunction(value);
}

LLVMValueRef ir_caller_of(LLVMUseRef use)
{
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsAInstruction(user) || !ir_is_call(user) ||
        use != LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1))
        return nullptr;
    return LLVMGetBasicBlockParent(LLVMGetInstructionParent(user));
}

bool ir_is_remark(LLVMValueRef instruction)
{
    static const char *const prefixes[] = {"llvm.dbg.", "llvm.lifetime.", "llvm.assume", "llvm.experimental.noalias.",
                                           "llvm.invariant."};
    if (!LLVMIsAIntrinsicInst(instruction))
        return false;
    const Text name = ir_name(LLVMGetCalledValue(instruction));
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(name, prefixes[i]))
            return true;
    return false;
}

static unsigned attribute_kind(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

bool ir_has_attribute(LLVMValueRef function_or_call, const char *name)
{
    const unsigned kind = attribute_kind(name);
    if (!kind)
        return false;
    LLVMValueRef function = function_or_call;
    if (!LLVMIsAFunction(function_or_call)) {
        if (LLVMGetCallSiteEnumAttribute(function_or_call, WHOLE_FUNCTION, kind))
            return true;
        function = ir_function_behind(LLVMGetCalledValue(function_or_call));
    }
    return function && LLVMGetEnumAttributeAtIndex(function, WHOLE_FUNCTION, kind);
}

void ir_add_attribute(LLVMValueRef function, const char *name)
{
    LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(function));
    if (attribute_kind(name))
        LLVMAddAttributeAtIndex(function, WHOLE_FUNCTION, LLVMCreateEnumAttribute(context, attribute_kind(name), 0));
}

void ir_remove_attribute(LLVMValueRef function, const char *name)
{
    if (attribute_kind(name))
        LLVMRemoveEnumAttributeAtIndex(function, WHOLE_FUNCTION, attribute_kind(name));
}

LLVMValueRef ir_block_start(LLVMBasicBlockRef block)
{
    LLVMValueRef instruction = LLVMGetFirstInstruction(block);
    while (LLVMIsAPHINode(instruction) || LLVMIsALandingPadInst(instruction))
        instruction = LLVMGetNextInstruction(instruction);
    return instruction;
}
