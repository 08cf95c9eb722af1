/* Names, strings, and the words that instructions and constants share. */
#include "bitcode/print/state.h"

enum { FIRST_INTEGER_PREDICATE = 32, LARGEST_ALIGNMENT_CODE = 32 };

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static bool is_name_character(char character)
{
    /* A bit for each of - . 0-9, and then of A-Z _ a-z. */
    static const uint64_t allowed[4] = {0x03ff600000000000, 0x07fffffe87fffffe};
    return allowed[(uint8_t)character >> 6] >> (character & 63) & 1;
}

static void put_escape(Writer *out, char character)
{
    static const char digits[] = "0123456789ABCDEF";
    put_bytes(out, (char[]){'\\', digits[(uint8_t)character >> 4], digits[character & 15]}, 3);
}

static inline void put_character(Writer *out, char character)
{
    if (character >= ' ' && character <= '~' && character != '\\' && character != '"')
        put_char(out, character);
    else
        put_escape(out, character);
}

void ir_put_escaped(Writer *out, Text text)
{
    for (size_t i = 0; i < text.length; i++)
        put_character(out, text.data[i]);
}

void ir_put_characters(IrThread *thread, const uint64_t *characters, size_t count)
{
    for (size_t i = 0; i < count; i++)
        put_character(&thread->draft.text, (char)characters[i]);
}

void ir_put_quoted(IrThread *thread, Text text)
{
    ir_put(thread, "\"");
    ir_put_escaped(&thread->draft.text, text);
    ir_put(thread, "\"");
}

void ir_put_name(Writer *out, Text name)
{
    bool is_plain = name.length && !is_digit(name.data[0]);
    for (size_t i = 0; i < name.length; i++)
        is_plain &= is_name_character(name.data[i]);
    if (is_plain) {
        put_text(out, name);
        return;
    }
    put_char(out, '"');
    ir_put_escaped(out, name);
    put_char(out, '"');
}

void ir_put_metadata_name(Writer *out, Text name)
{
    put_char(out, '!');
    for (size_t i = 0; i < name.length; i++) {
        const char character = name.data[i];
        if ((is_name_character(character) || character == '$') && (i || !is_digit(character)))
            put_char(out, character);
        else
            put_escape(out, character);
    }
}

void ir_put_choice(IrThread *thread, const char *const *words, size_t count, uint64_t index)
{
    if (index < count && words[index])
        ir_put(thread, words[index]);
    else
        ir_damaged(thread, "an operator, predicate or ordering does not exist");
}

static void put_fast_math_flags(IrThread *thread, uint64_t flags)
{
    static const char *const words[] = {" fast", " nnan", " ninf", " nsz", " arcp"};
    const size_t count = flags & 1 ? 1 : COUNT_OF(words); /* the first implies the rest */
    for (size_t i = 0; i < count; i++)
        if (flags >> i & 1)
            ir_put(thread, words[i]);
}

void ir_put_binary_operator(IrThread *thread, uint64_t code, uint64_t flags, TypeId type)
{
    static const char *const integer[] = {"add", "sub",  "mul",  "udiv", "sdiv", "urem", "srem",
                                          "shl", "lshr", "ashr", "and",  "or",   "xor"};
    static const char *const floating[] = {"fadd", "fsub", "fmul", [4] = "fdiv", [6] = "frem"};
    static const char *const wrapping[] = {"", " nuw", " nsw", " nuw nsw"};
    enum { MAY_WRAP = 1 << 0 | 1 << 1 | 1 << 2 | 1 << 7, MAY_BE_EXACT = 1 << 3 | 1 << 4 | 1 << 8 | 1 << 9 };
    const Type *types = thread->printer->types;
    if (type_is_floating(&types[types[type].kind == TYPE_VECTOR ? types[type].element : type])) {
        ir_put_choice(thread, floating, COUNT_OF(floating), code);
        put_fast_math_flags(thread, flags);
        return;
    }
    ir_put_choice(thread, integer, COUNT_OF(integer), code);
    if (!flags || code >= COUNT_OF(integer))
        return;
    if (MAY_WRAP >> code & 1)
        ir_put(thread, wrapping[flags & 3]);
    else if (MAY_BE_EXACT >> code & flags & 1)
        ir_put(thread, " exact");
}

void ir_put_cast_operator(IrThread *thread, uint64_t code)
{
    static const char *const words[] = {"trunc",   "zext",  "sext",     "fptoui",   "fptosi",  "uitofp",       "sitofp",
                                        "fptrunc", "fpext", "ptrtoint", "inttoptr", "bitcast", "addrspacecast"};
    ir_put_choice(thread, words, COUNT_OF(words), code);
}

void ir_put_comparison(IrThread *thread, uint64_t predicate)
{
    static const char *const floating[] = {"false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
                                           "uno",   "ueq", "ugt", "uge", "ult", "ule", "une", "true"};
    static const char *const integer[] = {"eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"};
    if (predicate < FIRST_INTEGER_PREDICATE) {
        ir_put(thread, "fcmp ");
        ir_put_choice(thread, floating, COUNT_OF(floating), predicate);
    } else {
        ir_put(thread, "icmp ");
        ir_put_choice(thread, integer, COUNT_OF(integer), predicate - FIRST_INTEGER_PREDICATE);
    }
}

void ir_put_convention(IrThread *thread, uint32_t convention)
{
    /* Each with the first release that prints its name. */
    static const struct {
        const char *word;
        Release since;
    } names[] = {
        [8] = {"fastcc", RELEASE_2_9},           [9] = {"coldcc", RELEASE_2_9},
        [12] = {"webkit_jscc", RELEASE_3_4},     [13] = {"anyregcc", RELEASE_3_4},
        [14] = {"preserve_mostcc", RELEASE_3_5}, [15] = {"preserve_allcc", RELEASE_3_5},
        [64] = {"x86_stdcallcc", RELEASE_2_9},   [65] = {"x86_fastcallcc", RELEASE_2_9},
        [66] = {"arm_apcscc", RELEASE_2_9},      [67] = {"arm_aapcscc", RELEASE_2_9},
        [68] = {"arm_aapcs_vfpcc", RELEASE_2_9}, [69] = {"msp430_intrcc", RELEASE_2_9},
        [70] = {"x86_thiscallcc", RELEASE_2_9},  [71] = {"ptx_kernel", RELEASE_2_9},
        [72] = {"ptx_device", RELEASE_2_9},      [75] = {"spir_func", RELEASE_3_5},
        [76] = {"spir_kernel", RELEASE_3_5},     [77] = {"intel_ocl_bicc", RELEASE_3_3},
        [78] = {"x86_64_sysvcc", RELEASE_3_4},   [79] = {"x86_64_win64cc", RELEASE_3_4},
    };
    if (convention < COUNT_OF(names) && names[convention].word &&
        names[convention].since <= thread->printer->module->release) {
        ir_put(thread, names[convention].word);
    } else {
        ir_put(thread, "cc");
        ir_put_number(thread, convention);
    }
}

void ir_put_alignment(IrThread *thread, const char *prefix, uint8_t code)
{
    if (code > LARGEST_ALIGNMENT_CODE) {
        ir_damaged(thread, "an alignment is out of range");
    } else if (code) {
        ir_put(thread, prefix);
        ir_put_number(thread, UINT64_C(1) << (code - 1));
    }
}

void ir_pad_to_comment(IrThread *thread, size_t width)
{
    put_repeated(&thread->draft.text, ' ', width < IR_COMMENT_COLUMN ? IR_COMMENT_COLUMN - width : 1);
}
