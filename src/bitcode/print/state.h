/* What the parts of the IR printer share.
 *
 * Each thread prints into a draft. The numbers of metadata nodes and attribute groups depend on everything printed
 * earlier, so a draft has holes in their places, which are filled as the drafts are written in order. */
#ifndef PATHPROF_BITCODE_PRINT_STATE_H
#define PATHPROF_BITCODE_PRINT_STATE_H

#include "bitcode/attributes.h"
#include "bitcode/print/printer.h"

enum { IR_DEEPEST = 1000, IR_COMMENT_COLUMN = 50, IR_WORD_PADDING = 48 };

typedef struct {
    uint32_t start, length;
} Span;

/* Texts that are spelled once and used often. IR_WORD_PADDING readable bytes follow the last. */
typedef struct {
    Writer text;
    VEC(Span) spans;
} Words;

typedef enum { HOLE_NODE, HOLE_LOCATION, HOLE_ATTRIBUTES } HoleKind;

typedef struct {
    size_t offset;
    HoleKind kind;
    union {
        uint32_t id; /* of a node or an attribute group */
        Location location;
    };
} Hole;

/* It passes from thread to thread, so it has an arena of its own: that of its text. */
typedef struct Draft {
    Writer text;
    VEC(Hole) holes;
    struct Draft *home; /* where it is kept while no thread prints into it */
    struct Draft *next_spare;
} Draft;

/* One thread's state. The first problem sticks, and cuts short whatever could take long. */
struct IrThread {
    Draft draft;
    const IrPrinter *printer;
    const Body *body; /* or null outside a function */
    Words locals;     /* its arguments, constants and results, then its blocks */
    size_t next_attachment;
    unsigned depth;
    const char *problem;
    Status problem_status;
    Arena *arena;
    BodyDecoder *decoder;
    BitReader reader;
    VEC(uint64_t) node_operands; /* of the nodes being printed, innermost last */
    /* For blockaddress, which may name a block of any function. */
    BodyDecoder *label_decoder;
    Words **labels;
};

/* Numbers in order of first use. An item is a metadata ID, or a location numbered on from those. */
typedef struct {
    Arena *arena;
    const Metadata *metadata;
    BitReader reader;
    IndexList slot_of_item;
    IndexList item_of_slot;
    VEC(Location) locations;
    /* A scope's locations are used close together, so a small map for each stays in the cache. */
    uint32_t *map_of_scope; /* by a Location's scope: a place in `maps` plus 1, or 0 */
    VEC(Map) maps;          /* from the rest of a location to its item */
    IndexList pending;
    Location last_location;
    uint32_t last_slot;
} NodeSlots;

struct IrPrinter {
    Arena *arena;
    Pool *pool;
    const Module *module;
    const Metadata *metadata;
    const Attributes *attributes;
    const Type *types;
    bool is_old;
    size_t limit; /* on the length of the text */
    size_t kept;  /* the length of all that ir_print_pieces() has handed out */
    Words type_words;
    IndexList numbered_types;
    VEC(TypeName) type_names; /* in the order printed, for the old table */
    Words value_words;        /* globals and plain constants; empty for other constants */
    Words group_words;        /* attribute groups as they stand in a line, less 3.3's texts for functions */
    Words kind_words;         /* attachment kinds */
    Map kinds_by_id;
    IrThread **threads;  /* one for each worker; outside the pool, the first is used */
    Draft *spare_drafts; /* a list */
    /* These belong to the current call. */
    const IrAnnotator *annotator;
    IrDetail detail;
    /* These belong to the one thread that fills holes. */
    NodeSlots nodes;
    TextSet group_texts; /* 3.3's function attributes, by slot */
    uint32_t *group_slots;
};

/* thread.c */

Draft ir_draft_new(Arena *parent);
IrThread *ir_thread_new(const IrPrinter *printer);
/* `problem` must be a literal. */
void ir_damaged(IrThread *thread, const char *problem);
void ir_too_long(IrThread *thread);
/* Enters a nested type, constant or node. After true, the caller lowers `depth` again. */
bool ir_descend(IrThread *thread);
/* Turns the thread's problem into an error that names `what` and the bit position, if that is not 0. */
bool ir_thread_check(const IrThread *thread, Text what, uint64_t position, Error *error);
/* Decodes with the thread's own decoder. */
const Body *ir_decode(IrThread *thread, uint32_t function, unsigned parts, Error *error);

void words_start(Words *words, Arena *arena, size_t count);
/* Moves the end of `source`, from `start` on, into a word. */
void words_take(Words *words, size_t index, Writer *source, size_t start);

static inline bool ir_has_room(IrThread *thread)
{
    if (thread->draft.text.length > thread->printer->limit)
        ir_too_long(thread);
    return !thread->problem;
}

/* Most words are short, and a copy of fixed size needs no call. */
static inline void put_word(IrThread *thread, const Words *words, size_t index)
{
    const Span span = words->spans.items[index];
    const char *word = words->text.data + span.start;
    Writer *out = &thread->draft.text;
    if (span.length <= IR_WORD_PADDING) {
        memcpy(writer_reserve(out, IR_WORD_PADDING), word, IR_WORD_PADDING);
        out->length += span.length;
    } else if (ir_has_room(thread)) {
        put_bytes(out, word, span.length);
    }
}

/* The caller says what goes into it. */
static inline Hole *ir_leave_hole(IrThread *thread, HoleKind kind)
{
    Hole *hole = &VEC_PUSH(thread->draft.text.arena, thread->draft.holes);
    hole->offset = thread->draft.text.length;
    hole->kind = kind;
    return hole;
}

static inline void ir_put(IrThread *thread, const char *string)
{
    put_string(&thread->draft.text, string);
}

static inline void ir_put_number(IrThread *thread, uint64_t number)
{
    put_number(&thread->draft.text, number);
}

static inline void ir_put_type(IrThread *thread, TypeId type)
{
    put_word(thread, &thread->printer->type_words, type);
}

/* drafts.c */

/* Where one call of the printer writes. */
typedef struct {
    IrPrinter *printer;
    Writer *out;
    bool numbers_afresh; /* for each item, from `named_slots` on */
    size_t named_slots;
    size_t printed; /* bytes, not counting holes */
} Output;

/* Moves a draft's text to `out`, with its holes filled. For one thread at a time, in the order of the output. */
void ir_empty_draft(IrPrinter *printer, Draft *draft, Writer *out);

typedef bool (*PutItem)(const void *context, IrThread *thread, size_t item, Worker *worker, Error *error);

/* Prints items on all threads. A failed write ends the work early, and is left for the writer's owner to report. */
bool ir_write_items(Output *output, size_t count, PutItem put_item, const void *context, Error *error);
/* Writes what the first thread printed outside the pool. */
bool ir_write_draft(Output *output, Text what, Error *error);

/* keywords.c */

/* Writes bytes as they stand between quotes. */
void ir_put_escaped(Writer *out, Text text);
void ir_put_characters(IrThread *thread, const uint64_t *characters, size_t count);
void ir_put_quoted(IrThread *thread, Text text);
/* Writes a name without its prefix, in quotes if it needs them. */
void ir_put_name(Writer *out, Text name);
void ir_put_metadata_name(Writer *out, Text name);
/* Writes words[index]. A missing word is damage. */
void ir_put_choice(IrThread *thread, const char *const *words, size_t count, uint64_t index);
void ir_put_binary_operator(IrThread *thread, uint64_t code, uint64_t flags, TypeId type);
void ir_put_cast_operator(IrThread *thread, uint64_t code);
void ir_put_comparison(IrThread *thread, uint64_t predicate);
void ir_put_convention(IrThread *thread, uint32_t convention);
/* Writes the prefix and the alignment, unless `code` is 0. */
void ir_put_alignment(IrThread *thread, const char *prefix, uint8_t code);
/* Pads a line of this width to the column where comments start. */
void ir_pad_to_comment(IrThread *thread, size_t width);

/* type_order.c */

/* Lists the wanted types in the order in which LLVM's printer meets them. */
bool ir_order_types(IrPrinter *printer, const bool *wanted, IndexList *order, Error *error);

/* type_text.c */

bool ir_spell_types(IrPrinter *printer, Error *error);
bool ir_put_type_definitions(IrPrinter *printer, Error *error);
/* Closes a list of parameters, after the dots of a variadic one. */
void ir_end_parameters(IrThread *thread, const Type *signature);

/* number.c */

void ir_put_integer(Writer *out, uint64_t bits, uint64_t width);
void ir_put_wide_integer(Writer *out, const uint64_t *words, size_t count, uint64_t width);
/* `words` has two items, in the order of the file. */
void ir_put_float(Writer *out, TypeKind kind, const uint64_t *words);

/* constant.c */

/* Where the values lie among a constant's operands. */
typedef struct {
    size_t first, stride, count;
} ValueRange;

ValueRange ir_values_of(const Constant *constant);
void ir_put_constant(IrThread *thread, const Constant *constant);
/* The value is unchecked. */
void ir_put_any_value(IrThread *thread, uint64_t value, bool with_type);

/* attribute_text.c */

void ir_spell_attributes(IrPrinter *printer);
/* Writes the subject's attributes between `before` and `after`, or nothing. */
void ir_put_attributes(IrThread *thread, uint32_t list, uint32_t subject, const char *before, const char *after);
/* Writes a space and the function's attributes, or in 3.3 their group; or nothing. */
void ir_put_function_attributes(IrThread *thread, uint32_t list);
/* Numbers the groups that functions carry, and forgets any others. */
void ir_restart_group_slots(IrPrinter *printer);
uint32_t ir_group_slot(IrPrinter *printer, uint32_t group);

/* node_slots.c */

/* Takes slots that are zeroed but for the arena, and numbers what the named lists refer to. */
void node_slots_start(NodeSlots *slots, const Metadata *metadata);
/* These number a node and all that it refers to, unless that was done before. */
uint32_t node_slot(NodeSlots *slots, uint32_t id);
uint32_t location_slot(NodeSlots *slots, Location location);
/* Keeps only the first `count` numbers. */
void node_slots_truncate(NodeSlots *slots, size_t count);

/* metadata_text.c */

void ir_spell_attachment_kinds(IrPrinter *printer);
/* The ID is unchecked. */
void ir_put_metadata(IrThread *thread, uint64_t id);
void ir_put_attachments(IrThread *thread, uint32_t instruction);
void ir_put_named_metadata(IrThread *thread, const NamedMetadata *named);
void ir_put_node_definition(IrThread *thread, uint32_t slot);

/* instruction_text.c */

/* Writes one instruction with its indent and without the end of its line. */
void ir_put_instruction(IrThread *thread, uint32_t block, const Instruction *instruction);

/* function_text.c */

/* Writes a declaration, or the definition of `thread->body`. */
void ir_put_function(IrThread *thread, ValueId function, Worker *worker);
/* Spells the labels and local values of `thread->body`, which its instructions need. */
void ir_spell_locals(IrThread *thread);
/* Both IDs are unchecked. */
void ir_put_block_of(IrThread *thread, uint64_t function, uint64_t block);

static inline void ir_put_block(IrThread *thread, uint32_t block)
{
    put_word(thread, &thread->locals, body_value_count(thread->body) - thread->body->first_argument + (size_t)block);
}

/* global_text.c */

void ir_spell_globals(IrPrinter *printer);
void ir_put_preamble(IrThread *thread);
/* These end in a space, unless they write nothing. */
void ir_put_linkage(IrThread *thread, const Global *global);
void ir_put_visibility(IrThread *thread, const Global *global);
/* Writes the prefix and an item of the list, which counts from 1, unless `number` is 0. */
void ir_put_listed(IrThread *thread, const char *prefix, const TextList *list, uint32_t number);
/* The same for a comdat. */
void ir_put_comdat(IrThread *thread, const char *prefix, uint32_t number);
void ir_put_comdat_definitions(IrThread *thread);
void ir_put_variable(IrThread *thread, ValueId variable);
void ir_put_alias(IrThread *thread, ValueId alias);

#endif
