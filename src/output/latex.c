#include "output/latex.h"

#include "base/vec.h"

#include <ctype.h>

enum { WIDEST_WORD_IN_PROSE = 800, WIDTH_OF_CODE = 540 };

/* Brackets and stars are braced because \\ and \midrule would take them as their own. */
static const char *const escapes[128] = {
    ['\\'] = "\\textbackslash{}",
    ['{'] = "\\{",
    ['}'] = "\\}",
    ['$'] = "\\$",
    ['&'] = "\\&",
    ['#'] = "\\#",
    ['%'] = "\\%",
    ['_'] = "\\_",
    ['^'] = "\\textasciicircum{}",
    ['~'] = "\\textasciitilde{}",
    ['<'] = "\\textless{}",
    ['>'] = "\\textgreater{}",
    ['|'] = "\\textbar{}",
    ['"'] = "\\texttt{\"}",
    ['`'] = "\\textasciigrave{}",
    ['-'] = "-{}",
    ['['] = "{[}",
    ['*'] = "{*}",
};

/* From U+0391 and from U+03B1, as mathematics: the standard text fonts have no small Greek letters. */
enum { CAPITAL_ALPHA = 0x391, SMALL_ALPHA = 0x3b1, GREEK_LETTERS = 25 };
static const char *const greek_capitals[GREEK_LETTERS] = {
    "\\mathrm{A}", "\\mathrm{B}", "\\Gamma",     "\\Delta",  "\\mathrm{E}", "\\mathrm{Z}", "\\mathrm{H}",
    "\\Theta",     "\\mathrm{I}", "\\mathrm{K}", "\\Lambda", "\\mathrm{M}", "\\mathrm{N}", "\\Xi",
    "\\mathrm{O}", "\\Pi",        "\\mathrm{P}", nullptr,    "\\Sigma",     "\\mathrm{T}", "\\Upsilon",
    "\\Phi",       "\\mathrm{X}", "\\Psi",       "\\Omega"};
static const char *const greek_smalls[GREEK_LETTERS] = {
    "\\alpha", "\\beta",   "\\gamma",   "\\delta",  "\\varepsilon", "\\zeta", "\\eta",  "\\theta", "\\iota",
    "\\kappa", "\\lambda", "\\mu",      "\\nu",     "\\xi",         "o",      "\\pi",   "\\rho",   "\\varsigma",
    "\\sigma", "\\tau",    "\\upsilon", "\\varphi", "\\chi",        "\\psi",  "\\omega"};

static const char *greek_letter(uint32_t code)
{
    if (code - CAPITAL_ALPHA < GREEK_LETTERS)
        return greek_capitals[code - CAPITAL_ALPHA];
    return code - SMALL_ALPHA < GREEK_LETTERS ? greek_smalls[code - SMALL_ALPHA] : nullptr;
}

/* The letters that LaTeX builds from an accent and a plain one. The rest need fonts of another encoding. */
static bool is_latin_letter(uint32_t code)
{
    static const uint16_t missing[] = {0xd0,  0xd7,  0xde,  0xf0,  0xf7,  0xfe,  0x104, 0x105, 0x110,
                                       0x111, 0x118, 0x119, 0x126, 0x127, 0x12e, 0x12f, 0x138, 0x13f,
                                       0x140, 0x149, 0x14a, 0x14b, 0x166, 0x167, 0x172, 0x173};
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        if (code == missing[i])
            return false;
    return code >= 0xc0 && code <= 0x17e;
}

typedef struct {
    uint32_t code;
    Text bytes;
} Character;

/* Clean text is valid UTF-8. */
static Character take_character(Text *text)
{
    const uint8_t lead = (uint8_t)text->data[0];
    size_t length = 1;
    uint32_t code = 0;
    for (; length < text->length && (text->data[length] & 0xc0) == 0x80; length++)
        code = code << 6 | (text->data[length] & 0x3f);
    code |= length == 1 ? lead : (uint32_t)(lead & 0x7f >> length) << 6 * (length - 1);
    const Character character = {.code = code, .bytes = {.data = text->data, .length = length}};
    *text = (Text){.data = text->data + length, .length = text->length - length};
    return character;
}

static size_t width_of(uint32_t code)
{
    if (code >= COUNT_OF(escapes))
        return greek_letter(code) || is_latin_letter(code) ? 105 : WIDTH_OF_CODE;
    if (strchr(".,:;!'|[]il", (int)code))
        return 29;
    if (strchr(" -_()fjrstI", (int)code))
        return 40;
    if (strchr("MW", (int)code))
        return 103;
    if (isupper((int)code) || strchr("mw%#&@+=<>", (int)code))
        return 84;
    return isdigit((int)code) || strchr("acegoz/", (int)code) ? 50 : 56;
}

static void put_character(Writer *out, Character character)
{
    const uint32_t code = character.code;
    if (code < COUNT_OF(escapes) && escapes[code])
        put_string(out, escapes[code]);
    else if (code < COUNT_OF(escapes) || is_latin_letter(code))
        put_text(out, character.bytes);
    else if (greek_letter(code))
        put_format(out, "\\ensuremath{%s}", greek_letter(code));
    else /* XeTeX and LuaTeX, which have \Umathchar, can set anything that the document's font has. */
        put_format(out, "{\\ifdefined\\Umathchar %.*s\\else\\texttt{<U+%04X>}\\fi}", (int)character.bytes.length,
                   character.bytes.data, code);
}

static size_t measure_word(Text text)
{
    size_t width = 0;
    while (text.length && text.data[0] != ' ')
        width += width_of(take_character(&text).code);
    return width;
}

void put_latex_within(Writer *out, Text clean, size_t widest_word)
{
    bool starts_word = true, is_too_wide = false, follows_punctuation = false;
    size_t unbroken = 0;
    while (clean.length) {
        if (starts_word) {
            is_too_wide = measure_word(clean) > widest_word;
            unbroken = 0;
        }
        const Character character = take_character(&clean);
        const size_t width = width_of(character.code);
        starts_word = character.code == ' ';
        /* After punctuation if it can be, and otherwise before the line is full. */
        if (is_too_wide && !starts_word && unbroken && (follows_punctuation || unbroken + width > widest_word)) {
            put_string(out, "\\allowbreak{}");
            unbroken = 0;
        }
        put_character(out, character);
        unbroken += width;
        follows_punctuation = character.bytes.length == 1 && strchr("/_:.,(<-", (int)character.code) && clean.length &&
                              clean.data[0] != ':';
    }
}

void put_latex(Writer *out, Text clean)
{
    put_latex_within(out, clean, WIDEST_WORD_IN_PROSE);
}

LatexWidth latex_measure(Text clean)
{
    LatexWidth result = {};
    for (size_t word = 0; clean.length;) {
        const uint32_t code = take_character(&clean).code;
        result.whole += width_of(code);
        word = code == ' ' ? 0 : word + width_of(code);
        result.widest_word = MAX(result.widest_word, word);
    }
    return result;
}
