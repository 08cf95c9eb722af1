/* Reads any bytes as source, and looks for a condition at every place in it. */
#include "base/lines.h"
#include "report/conditions.h"

enum { MOST_COLUMNS = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena *arena = arena_new(nullptr);
    TextList lines = {};
    for (Text rest = {(const char *)data, size}; rest.length;)
        VEC_PUSH(arena, lines) = text_take_line(&rest);
    for (uint32_t line = 0; line <= MIN(lines.count + 1, MOST_COLUMNS); line++) {
        for (uint32_t column = 0; column < MOST_COLUMNS; column++) {
            Condition condition;
            if (!condition_find(arena, &lines, line, column, &condition))
                continue;
            condition_tidy(arena, condition.whole);
            for (size_t i = 0; i < condition.parts.count; i++)
                condition_tidy(arena, condition.parts.items[i].text);
        }
    }
    arena_free(arena);
    return 0;
}
