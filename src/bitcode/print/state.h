/* What the parts of the IR printer share.
 *
 * Threads print into lanes. The numbers of metadata nodes and attribute groups depend on everything printed earlier, so
 * a lane leaves holes for them, which are filled as its text is passed on in order. */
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

typedef struct {
    Writer text;
    VEC(Hole) holes;
} Draft;

/* One thread's state. The first problem sticks, and cuts short whatever could take long. */
struct IrLane {
    Draft draft;
    const IrPrinter *printer;
    const Body *body; /* or NULL outside a function */
    Words locals;     /* its arguments, constants and results, then its blocks */
    size_t next_attachment;
    unsigned depth;
    const char *problem;
    Status problem_status;
    Arena *arena;
    BodyDecoder *decoder;
    BitReader reader;
    bool *is_node;               /* by metadata ID: it has been read, and is a node with a number */
    VEC(uint64_t) node_operands; /* of the nodes being printed, innermost last */
    /* For blockaddress, which may name a block of any function. */
    BodyDecoder *label_decoder;
    Words **labels;
    struct Parcel *oldest, *newest; /* drafts that it has sent on, to be used again */
};

/* Numbers in order of first use. An item is a metadata ID, or a location numbered on from those. */
typedef struct {
    Arena *arena;
    const Metadata *metadata;
    BitReader reader;
    IndexList slot_of_item;
    IndexList item_of_slot;
    VEC(Location) locations;
    Map by_scopes, by_location;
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
    Words type_words;
    IndexList numbered_types;
    VEC(TypeName) type_names; /* in the order printed, for the old table */
    Words value_words;        /* globals and plain constants; empty for other constants */
    Words group_words;        /* attribute groups as they stand in a line, less 3.3's texts for functions */
    Words kind_words;         /* attachment kinds */
    Map kinds_by_id;
    IrLane **lanes; /* one for each worker; outside the pool, the first is used */
    /* These belong to the current call. */
    const IrAnnotator *annotator;
    IrDetail detail;
    /* These belong to the one thread that fills holes. */
    NodeSlots nodes;
    TextSet group_texts; /* 3.3's function attributes, by slot */
    uint32_t *group_slots;
};

/* lane.c */

IrLane *ir_lane_new(const IrPrinter *printer);
/* `problem` must be a literal. */
void ir_damaged(IrLane *lane, const char *problem);
void ir_too_long(IrLane *lane);
/* Enters a nested type, constant or node. After true, the caller lowers `depth` again. */
bool ir_descend(IrLane *lane);
/* Turns the lane's problem into an error that names `what` and the bit position, if that is not 0. */
bool ir_lane_check(const IrLane *lane, Text what, uint64_t position, Error *error);
/* Decodes with the lane's own decoder. */
const Body *ir_decode(IrLane *lane, uint32_t function, unsigned parts, Error *error);

void words_start(Words *words, Arena *arena, size_t count);
/* Moves the end of `source`, from `start` on, into a word. */
void words_take(Words *words, size_t index, Writer *source, size_t start);

static inline bool ir_has_room(IrLane *lane)
{
    if (lane->draft.text.length > lane->printer->limit)
        ir_too_long(lane);
    return !lane->problem;
}

/* Most words are short, and a copy of fixed size needs no call. */
static inline void put_word(IrLane *lane, const Words *words, size_t index)
{
    const Span span = words->spans.items[index];
    const char *word = words->text.data + span.start;
    Writer *out = &lane->draft.text;
    if (span.length <= IR_WORD_PADDING) {
        memcpy(writer_reserve(out, IR_WORD_PADDING), word, IR_WORD_PADDING);
        out->length += span.length;
    } else if (ir_has_room(lane)) {
        put_bytes(out, word, span.length);
    }
}

/* The caller says what goes into it. */
static inline Hole *ir_leave_hole(IrLane *lane, HoleKind kind)
{
    Hole *hole = &VEC_PUSH(lane->arena, lane->draft.holes);
    hole->offset = lane->draft.text.length;
    hole->kind = kind;
    return hole;
}

static inline void ir_put(IrLane *lane, const char *string)
{
    put_string(&lane->draft.text, string);
}

static inline void ir_put_number(IrLane *lane, uint64_t number)
{
    put_number(&lane->draft.text, number);
}

static inline void ir_put_type(IrLane *lane, TypeId type)
{
    put_word(lane, &lane->printer->type_words, type);
}

/* relay.c */

/* Passes drafts on to the output in order. */
typedef struct {
    IrPrinter *printer;
    Writer *out;
    bool numbers_afresh; /* for each item, from `named_slots` on */
    size_t named_slots;
    size_t written;
} Relay;

typedef bool (*PutItem)(const void *context, IrLane *lane, size_t item, Worker *worker, Error *error);

/* Prints items on all threads. A failed write ends the work early, and is left for the writer's owner to report. */
bool relay_items(Relay *relay, size_t count, PutItem put_item, const void *context, Error *error);
/* Passes on what was printed in the first lane, outside the pool and without holes. */
bool relay_draft(Relay *relay, Text what, Error *error);

/* keywords.c */

/* Writes bytes as they stand between quotes. */
void ir_put_escaped(Writer *out, Text text);
void ir_put_characters(IrLane *lane, const uint64_t *characters, size_t count);
void ir_put_quoted(IrLane *lane, Text text);
/* Writes a name without its prefix, in quotes if it needs them. */
void ir_put_name(Writer *out, Text name);
void ir_put_metadata_name(Writer *out, Text name);
/* Writes words[index]. A missing word is damage. */
void ir_put_choice(IrLane *lane, const char *const *words, size_t count, uint64_t index);
void ir_put_binary_operator(IrLane *lane, uint64_t code, uint64_t flags, TypeId type);
void ir_put_cast_operator(IrLane *lane, uint64_t code);
void ir_put_comparison(IrLane *lane, uint64_t predicate);
void ir_put_convention(IrLane *lane, uint32_t convention);
/* Writes the prefix and the alignment, unless `code` is 0. */
void ir_put_alignment(IrLane *lane, const char *prefix, uint8_t code);
/* Pads a line of this width to the column where comments start. */
void ir_pad_to_comment(IrLane *lane, size_t width);

/* type_order.c */

/* Lists the wanted types in the order in which LLVM's printer meets them. */
bool ir_order_types(IrPrinter *printer, const bool *wanted, IndexList *order, Error *error);

/* type_text.c */

bool ir_spell_types(IrPrinter *printer, Error *error);
bool ir_put_type_definitions(IrPrinter *printer, Error *error);
/* Closes a list of parameters, after the dots of a variadic one. */
void ir_end_parameters(IrLane *lane, const Type *signature);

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
void ir_put_constant(IrLane *lane, const Constant *constant);
/* The value is unchecked. */
void ir_put_any_value(IrLane *lane, uint64_t value, bool with_type);

/* attribute_text.c */

void ir_spell_attributes(IrPrinter *printer);
/* Writes the subject's attributes between `before` and `after`, or nothing. */
void ir_put_attributes(IrLane *lane, uint32_t list, uint32_t subject, const char *before, const char *after);
/* Writes a space and the function's attributes, or in 3.3 their group; or nothing. */
void ir_put_function_attributes(IrLane *lane, uint32_t list);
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
void ir_put_metadata(IrLane *lane, uint64_t id);
void ir_put_attachments(IrLane *lane, uint32_t instruction);
void ir_put_named_metadata(IrLane *lane, const NamedMetadata *named);
void ir_put_node_definition(IrLane *lane, uint32_t slot);

/* instruction_text.c */

/* Writes one instruction with its indent and without the end of its line. */
void ir_put_instruction(IrLane *lane, uint32_t block, const Instruction *instruction);

/* function_text.c */

/* Writes a declaration, or the definition of `lane->body`. */
void ir_put_function(IrLane *lane, ValueId function, Worker *worker);
/* Both IDs are unchecked. */
void ir_put_block_of(IrLane *lane, uint64_t function, uint64_t block);

static inline void ir_put_block(IrLane *lane, uint32_t block)
{
    put_word(lane, &lane->locals, body_value_count(lane->body) - lane->body->first_argument + (size_t)block);
}

/* global_text.c */

void ir_spell_globals(IrPrinter *printer);
void ir_put_preamble(IrLane *lane);
/* These end in a space, unless they write nothing. */
void ir_put_linkage(IrLane *lane, const Global *global);
void ir_put_visibility(IrLane *lane, const Global *global);
/* Writes the prefix and an item of the list, which counts from 1, unless `number` is 0. */
void ir_put_listed(IrLane *lane, const char *prefix, const TextList *list, uint32_t number);
/* The same for a comdat. */
void ir_put_comdat(IrLane *lane, const char *prefix, uint32_t number);
void ir_put_comdat_definitions(IrLane *lane);
void ir_put_variable(IrLane *lane, ValueId variable);
void ir_put_alias(IrLane *lane, ValueId alias);

#endif
