/* The IR that reaches the runtime: a module's variables, and the instructions that count. runtime/abi.h is the other
 * side. */
#ifndef PATHPROF_INSTRUMENT_COUNTERS_H
#define PATHPROF_INSTRUMENT_COUNTERS_H

#include "base/vec.h"
#include "instrument/ir.h"
#include "runtime/abi.h"

typedef struct {
    LLVMModuleRef module;
    LLVMContextRef context;
    LLVMBuilderRef builder;
    LLVMTypeRef byte, half, word, words, nothing, unit_type;
    LLVMValueRef unit, spare;
    LLVMValueRef block, is_attached;   /* thread-local, in an executable */
    LLVMValueRef blocks;               /* the runtime's, in a library */
    LLVMValueRef attach, probe, count; /* the slow ways */
} Counters;

static inline uint64_t layout_end(FunctionLayout layout)
{
    const uint64_t path_words = layout.path_count ? layout.path_count : sizeof(TableHead) / sizeof(uint64_t);
    return path_words + layout.first_word + layout.fixed_count;
}

/* Adds the module's variables, for blocks of `word_count` words. */
Counters counters_new(Arena *arena, LLVMModuleRef module, uint32_t word_count);

/* Defines the unit, and has it loaded. */
void counters_finish(const Counters *counters, Bytes packet, uint64_t id, const FunctionLayout *layouts, size_t count,
                     Arena *scratch);

/* The counting within one function. */
typedef struct {
    Counters *counters;
    FunctionLayout layout;
    LLVMValueRef block; /* the thread's, if it is loaded once and for all */
    bool is_atomic;
} Counting;

/* Makes sure that the thread has a block before the instruction, which is in the entry. That is needless if every
 * caller `has_attached`. */
Counting counting_begin(Counters *counters, LLVMValueRef function, FunctionLayout layout, LLVMValueRef before,
                        bool has_attached);

/* Counts in the function's word with this index. */
void counting_add_fixed(const Counting *counting, LLVMValueRef before, uint64_t index);

/* The path's number is `variable`, which may be null, plus `constant`. This may split the instruction's block. */
void counting_add_path(const Counting *counting, LLVMValueRef before, LLVMValueRef variable, uint64_t constant,
                       bool is_hot);

/* Returns the place that is reached if the variable has the value, and moves `before` to the one that is otherwise. */
LLVMValueRef counting_test(const Counting *counting, LLVMValueRef *before, LLVMValueRef variable, uint64_t value);

#endif
