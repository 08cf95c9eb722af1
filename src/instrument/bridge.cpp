#include "instrument/bridge.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>
#if LLVM_VERSION_MAJOR >= 22
#include <llvm/Plugins/PassPlugin.h>
#else
#include <llvm/Passes/PassPlugin.h>
#endif

using namespace llvm;

struct Analyses {
    FunctionAnalysisManager &manager;
};

namespace
{

cl::list<std::string> excluded_functions("pathprof-exclude", cl::desc("Leave out the functions that match"));
cl::list<std::string> excluded_files("pathprof-exclude-file", cl::desc("Leave out the source files that match"));
cl::list<std::string> system_folders("pathprof-system-folder", cl::desc("Another folder of system headers"));

std::vector<const char *> pointers_to(const cl::list<std::string> &strings)
{
    std::vector<const char *> pointers;
    for (const std::string &string : strings)
        pointers.push_back(string.c_str());
    return pointers;
}

struct InsertPathProfiling : PassInfoMixin<InsertPathProfiling> {
    static PreservedAnalyses run(Module &module, ModuleAnalysisManager &manager)
    {
        const auto functions = pointers_to(excluded_functions), files = pointers_to(excluded_files),
                   folders = pointers_to(system_folders);
        const PassOptions options = {
            {functions.data(), functions.size()}, {files.data(), files.size()}, {folders.data(), folders.size()}};
        Analyses analyses = {manager.getResult<FunctionAnalysisManagerModuleProxy>(module).getManager()};
        pass_run(wrap(&module), &options, &analyses);
        return PreservedAnalyses::none();
    }

    static bool isRequired()
    {
        return true;
    }
};

void register_pass(PassBuilder &builder)
{
    builder.registerOptimizerLastEPCallback(
        [](ModulePassManager &passes, auto...) { passes.addPass(InsertPathProfiling()); });
    builder.registerPipelineParsingCallback(
        [](StringRef name, ModulePassManager &passes, ArrayRef<PassBuilder::PipelineElement>) {
            if (name == "insert-path-profiling")
                passes.addPass(InsertPathProfiling());
            return name == "insert-path-profiling";
        });
}

} // namespace

extern "C" __attribute__((visibility("default"))) PassPluginLibraryInfo llvmGetPassPluginInfo()
{
    PassPluginLibraryInfo info = {};
    info.APIVersion = LLVM_PLUGIN_API_VERSION;
    info.PluginName = PACKAGE_NAME;
    info.PluginVersion = PACKAGE_VERSION;
    info.RegisterPassBuilderCallbacks = register_pass;
    return info;
}

void bridge_report(LLVMModuleRef module, const char *message, bool is_error)
{
    unwrap(module)->getContext().diagnose(DiagnosticInfoInlineAsm(0, message, is_error ? DS_Error : DS_Warning));
}

bool bridge_is_for_library(LLVMModuleRef module)
{
    return unwrap(module)->getPICLevel() != PICLevel::NotPIC && unwrap(module)->getPIELevel() == PIELevel::Default;
}

void bridge_add_constructor(LLVMModuleRef module, LLVMValueRef constructor, LLVMValueRef destructor)
{
    appendToGlobalCtors(*unwrap(module), unwrap<Function>(constructor), 0);
    appendToGlobalDtors(*unwrap(module), unwrap<Function>(destructor), 0);
}

void bridge_estimate_slots(Analyses *analyses, LLVMValueRef function, void (*take)(void *context, uint64_t frequency),
                           void *context)
{
    Function &code = *unwrap<Function>(function);
    analyses->manager.invalidate(code, PreservedAnalyses::none());
    const auto &frequencies = analyses->manager.getResult<BlockFrequencyAnalysis>(code);
    const auto &probabilities = analyses->manager.getResult<BranchProbabilityAnalysis>(code);
    for (const BasicBlock &block : code)
        for (unsigned slot = 0; slot < block.getTerminator()->getNumSuccessors(); slot++)
            take(context,
                 (frequencies.getBlockFreq(&block) * probabilities.getEdgeProbability(&block, slot)).getFrequency());
    analyses->manager.invalidate(code, PreservedAnalyses::none());
}

char *bridge_case_value(LLVMValueRef instruction, unsigned slot)
{
    const APInt &value = (unwrap<SwitchInst>(instruction)->case_begin() + (slot - 1))->getCaseValue()->getValue();
    // The IR has no signs. Values narrower than an int are mostly characters.
    return LLVMCreateMessage(toString(value, 10, value.getBitWidth() >= 32).c_str());
}

void bridge_remove_unreachable_blocks(LLVMValueRef function)
{
    EliminateUnreachableBlocks(*unwrap<Function>(function));
}

void bridge_return_instead(LLVMValueRef jump, LLVMValueRef ret, LLVMValueRef result)
{
    Instruction *old = unwrap<Instruction>(jump), *copy = unwrap<Instruction>(ret)->clone();
    if (copy->getNumOperands())
        copy->setOperand(0, unwrap(result));
    old->getSuccessor(0)->removePredecessor(old->getParent(), true);
    ReplaceInstWithInst(old, copy);
}

LLVMBasicBlockRef bridge_split_block(LLVMValueRef instruction)
{
    Instruction *first = unwrap<Instruction>(instruction);
    return wrap(first->getParent()->splitBasicBlock(first));
}

LLVMBasicBlockRef bridge_split_edge(LLVMBasicBlockRef from, LLVMBasicBlockRef to)
{
    BasicBlock *source = unwrap(from), *target = unwrap(to);
    BasicBlock *middle = BasicBlock::Create(source->getContext(), "", source->getParent(), source->getNextNode());
    BranchInst::Create(target, middle)->setDebugLoc(source->getTerminator()->getDebugLoc());
    source->getTerminator()->replaceSuccessorWith(target, middle);
    for (PHINode &phi : target->phis()) {
        phi.setIncomingBlock(static_cast<unsigned>(phi.getBasicBlockIndex(source)), middle);
        while (phi.getBasicBlockIndex(source) >= 0)
            phi.removeIncomingValue(source, false);
    }
    return wrap(middle);
}

void bridge_move(LLVMValueRef instruction, LLVMValueRef before)
{
    Instruction *next = unwrap<Instruction>(before);
    unwrap<Instruction>(instruction)->moveBefore(*next->getParent(), next->getIterator());
}
