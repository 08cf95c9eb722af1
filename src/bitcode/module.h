/* A module of LLVM 2.0 to 3.5. An open one never changes, so threads share it. */
#ifndef PATHPROF_BITCODE_MODULE_H
#define PATHPROF_BITCODE_MODULE_H

#include "base/input.h"
#include "bitcode/constants.h"

/* The releases whose assembly differs. A module counts as the first one whose syntax can show all that it holds. */
typedef enum { RELEASE_2_9, RELEASE_3_3, RELEASE_3_4, RELEASE_3_5 } Release;

typedef enum : uint8_t { GLOBAL_VARIABLE = 7, GLOBAL_FUNCTION, GLOBAL_ALIAS } GlobalKind;

/* Linkage, visibility and the like keep the numbers that bitcode gives them. */
typedef struct {
    Text name;
    TypeId type;      /* a pointer; for a function, to a function type */
    uint32_t defines; /* a function's place among those with bodies, from 0; otherwise NONE */
    ValueId value;    /* the initializer, aliasee or prefix data, or NONE; unchecked */
    uint32_t convention;
    uint32_t attributes, section, collector, comdat; /* these count from 1, with 0 for none; unchecked */
    GlobalKind kind;
    uint8_t linkage, visibility, dll_storage, thread_local_mode;
    uint8_t alignment; /* 1 + its logarithm, or 0 */
    bool is_constant, has_unnamed_address, is_externally_initialized;
} Global;

typedef struct {
    ValueId global;
    BlockPlace body;
} Definition;

/* A group of sections that a linker keeps or drops together, from 3.5. */
typedef struct {
    Text name;
    uint32_t selection; /* unchecked */
} Comdat;

typedef struct {
    Bitstream stream;
    Release release;
    bool relative_operands;
    TypeTable types;
    VEC(Global) globals;
    ConstantList constants;
    ValueId first_purged; /* up to 2.5, bodies number their own values from here, over the last constants; or NONE */
    VEC(Definition) definitions; /* a function's ID is its place here plus 1 */
    Text triple, data_layout, inline_assembly;
    TextList sections, collectors, libraries;
    VEC(Comdat) comdats;
    BlockPlace attributes, attribute_groups;
    VEC(BlockPlace) constant_blocks;
    VEC(BlockPlace) metadata;
    BlockPlace symbols;
    ValueId stop_point; /* llvm.dbg.stoppoint, or NONE */
} Module;

enum { MODULE_SIZE_LIMIT = 1 << 30 };

/* Reads types, globals, constants and names, and notes where the rest lies. */
Module *module_open(Arena *arena, Input *input, Error *error);

/* The same in steps, for threads. This one is enough for metadata_index(). */
Module *module_begin(Arena *arena, Input *input, Error *error);

/* Everything else needs both of these parts too. Different threads may read them at the same time. */
typedef enum { MODULE_CONSTANTS, MODULE_SYMBOLS, MODULE_PART_COUNT } ModulePart;

bool module_read_part(Arena *arena, Module *module, ModulePart part, Error *error);

static inline ValueId module_value_count(const Module *module)
{
    return (ValueId)(module->globals.count + module->constants.count);
}

/* How many of them a body can refer to. */
static inline ValueId module_shared_value_count(const Module *module)
{
    return MIN(module_value_count(module), module->first_purged);
}

/* These return null for any other value. */
static inline const Global *module_global(const Module *module, uint64_t value)
{
    return value < module->globals.count ? &module->globals.items[value] : nullptr;
}

static inline const Constant *module_constant(const Module *module, uint64_t value)
{
    const uint64_t index = value - module->globals.count;
    return index < module->constants.count ? &module->constants.items[index] : nullptr;
}

#endif
