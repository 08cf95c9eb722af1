#include "report/conditions.h"

#include "base/lines.h"

#include <ctype.h>

/* How far a statement's head may reach from a branch in it, in lines and in bytes, and how deep its brackets are split.
 */
enum { LINES_BEFORE = 8, LINES_AFTER = 24, BYTES_AROUND = 4096, DEEPEST = 16 };

static bool is_word_character(char character)
{
    return isalnum((unsigned char)character) || character == '_';
}

static Text text_between(const char *start, const char *end)
{
    return (Text){.data = start, .length = (size_t)(end - start)};
}

static bool is_comment(const char *at, const char *end)
{
    return end - at > 1 && at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* Passes one character, or a whole word, comment or literal. A literal ends with its line at the latest, since the
 * search may have started inside a comment, at an apostrophe. */
static const char *pass_token(const char *at, const char *end)
{
    const char *next = at + 1;
    if (is_comment(at, end) && at[1] == '*') {
        next = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
        return next ? next + 2 : end;
    }
    if (is_comment(at, end) || *at == '"' || *at == '\'') {
        for (; next < end && *next != '\n' && *next != '\r'; next += *next == '\\' && end - next > 1 ? 2 : 1)
            if (*at != '/' && *next == *at)
                return next + 1;
        return next;
    }
    while (is_word_character(*at) && next < end && is_word_character(*next))
        next++;
    return next;
}

/* The same, but a bracket takes all up to its partner with it. Null if that does not come. */
static const char *pass_group(const char *at, const char *end)
{
    size_t depth = 0;
    do {
        if (at == end)
            return nullptr;
        depth += *at == '(' || *at == '[' || *at == '{';
        depth -= depth && (*at == ')' || *at == ']' || *at == '}');
        at = pass_token(at, end);
    } while (depth);
    return at;
}

static bool is_logical(const char *at, const char *end)
{
    return end - at > 1 && (at[0] == '&' || at[0] == '|') && at[1] == at[0];
}

/* Whether && or || is its outermost operator, as it is not beside ?:, a comma or an assignment. */
static bool is_compound(Text code)
{
    const char *end = code.data + code.length;
    bool has_logical = false;
    for (const char *at = code.data; at && at < end; at = pass_group(at, end)) {
        const bool assigns =
            *at == '=' && (at + 1 == end || at[1] != '=') && (at == code.data || !strchr("=!<>", at[-1]));
        if (*at == '?' || *at == ',' || *at == ';' || assigns)
            return false;
        has_logical |= is_logical(at, end);
    }
    return has_logical;
}

static void split(Arena *arena, Text code, bool goes_on_if_true, unsigned depth, Condition *condition);

static void add_operand(Arena *arena, Text operand, bool goes_on_if_true, unsigned depth, Condition *condition)
{
    Text inner = operand = text_trim(operand);
    bool is_negated = false;
    while (inner.length > 1) {
        const char *end = inner.data + inner.length;
        const bool negates = *inner.data == '!';
        if (!negates && (*inner.data != '(' || pass_group(inner.data, end) != end))
            break;
        is_negated ^= negates;
        inner = text_trim(text_between(inner.data + 1, end - !negates));
        if (!negates && depth < DEEPEST && is_compound(inner)) {
            split(arena, inner, goes_on_if_true != is_negated, depth + 1, condition);
            return;
        }
    }
    VEC_PUSH(arena, condition->parts) = (ConditionPart){.text = operand, .goes_on_if_true = goes_on_if_true};
}

static void split(Arena *arena, Text code, bool goes_on_if_true, unsigned depth, Condition *condition)
{
    const char *start = code.data, *end = code.data + code.length;
    for (const char *at = is_compound(code) ? start : end; at && at < end;) {
        if (!is_logical(at, end)) {
            at = pass_group(at, end);
            continue;
        }
        add_operand(arena, text_between(start, at), *at == '&', depth, condition);
        start = at += 2;
    }
    add_operand(arena, text_between(start, end), goes_on_if_true, depth, condition);
}

/* What lies between the two semicolons of a for; the whole of a loop over a range. */
static Text middle_clause(Text head)
{
    const char *end = head.data + head.length, *first = nullptr;
    for (const char *at = head.data; at && at < end; at = pass_group(at, end)) {
        if (*at == ';' && first)
            return text_between(first + 1, at);
        first = *at == ';' ? at : first;
    }
    return head;
}

/* Reads the head of a statement, if one starts at this word. */
static bool read_head(const char *word, const char *start, const char *end, Condition *condition)
{
    const char *open = pass_token(word, end);
    const Text keyword = text_between(word, open);
    const bool is_for = text_is(keyword, "for"), is_while = text_is(keyword, "while");
    if (!is_for && !is_while && !text_is(keyword, "if") && !text_is(keyword, "switch"))
        return false;
    while (open < end && isspace((unsigned char)*open))
        open++;
    const char *close = open < end && *open == '(' ? pass_group(open, end) : nullptr;
    if (!close)
        return false;
    /* The test of a do loop is placed at the end of its body. */
    const char *before = word;
    while (is_while && before > start && before[-1] == ' ')
        before--;
    const Text inside = text_between(open + 1, close - 1);
    *condition = (Condition){
        .kind = *word == 'i' ? CONDITION_OF_IF : CONDITION_OF_SWITCH,
        .statement = text_between(is_while && before > start && before[-1] == '}' ? before - 1 : word, close),
        .whole = text_trim(is_for ? middle_clause(inside) : inside)};
    if (is_for || is_while)
        condition->kind = CONDITION_OF_LOOP;
    return condition->whole.length;
}

const char *source_position(const TextList *lines, uint32_t line, uint32_t column)
{
    return line && line <= lines->count && column && column <= lines->items[line - 1].length
               ? lines->items[line - 1].data + column - 1
               : nullptr;
}

static void find_lines(const TextList *lines, uint32_t line, Condition *condition)
{
    const Text statement = condition->statement;
    for (condition->first_line = line; lines->items[condition->first_line - 1].data > statement.data;)
        condition->first_line--;
    for (condition->last_line = line; condition->last_line < lines->count &&
                                      lines->items[condition->last_line].data < statement.data + statement.length;)
        condition->last_line++;
}

bool condition_find(Arena *arena, const TextList *lines, uint32_t line, uint32_t column, Condition *condition)
{
    const char *from = source_position(lines, line, MAX(column, 1));
    if (!from)
        return false;
    const char *to = column ? from + 1 : from + MIN(lines->items[line - 1].length, BYTES_AROUND);
    const Text last = lines->items[MIN(lines->count, (size_t)line + LINES_AFTER) - 1];
    const char *start = from - MIN(from - lines->items[line - MIN(line, LINES_BEFORE + 1)].data, BYTES_AROUND);
    const char *end = to + MIN(last.data + last.length - to, BYTES_AROUND);
    size_t found = 0;
    for (const char *at = start; at < to; at = pass_token(at, end)) {
        Condition head;
        /* A brace may stand just before its while. */
        const char *word = *at == '}' && at >= from ? at + 1 : at;
        while (word != at && word < end - 1 && *word == ' ')
            word++;
        if (word < end && (word == at || word >= to) && read_head(word, start, end, &head) &&
            head.statement.data < to && head.statement.data + head.statement.length > from) {
            *condition = head;
            found++;
        }
    }
    if (!found || (found > 1 && !column))
        return false;
    find_lines(lines, line, condition);
    split(arena, condition->whole, true, 0, condition);
    return true;
}

Text condition_tidy(Arena *arena, Text code)
{
    const char *end = code.data + code.length;
    char *tidy = NEW_ARRAY(arena, char, code.length + 1);
    size_t length = 0;
    for (const char *at = code.data, *next; at < end; at = next) {
        next = pass_token(at, end);
        if (!is_comment(at, end) && !isspace((unsigned char)*at) && *at != '\\') {
            memcpy(tidy + length, at, (size_t)(next - at));
            length += (size_t)(next - at);
        } else if (length && tidy[length - 1] != ' ') {
            tidy[length++] = ' ';
        }
    }
    return text_trim((Text){.data = tidy, .length = length});
}
