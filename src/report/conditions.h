/* Finding a branch's condition in C or C++ source. This goes by brackets and keywords alone, so macros can hide what
 * the compiler saw: callers must check the parts against the branches that there are. */
#ifndef PATHPROF_REPORT_CONDITIONS_H
#define PATHPROF_REPORT_CONDITIONS_H

#include "base/vec.h"

/* An operand of && or || that is not itself made of those. */
typedef struct {
    Text text;
    bool goes_on_if_true; /* the next test, or after the last one the statement's body, runs if it is true; else if
                             false */
} ConditionPart;

typedef enum { CONDITION_OF_IF, CONDITION_OF_LOOP, CONDITION_OF_SWITCH } ConditionKind;

/* All of its texts lie in the source. */
typedef struct {
    ConditionKind kind;
    Text statement; /* from the keyword to the closing bracket */
    uint32_t first_line, last_line;
    Text whole;
    VEC(ConditionPart) parts;
} Condition;

/* The place in the source of a line and column, both from 1; null if the line has no such column. */
const char *source_position(const TextList *lines, uint32_t line, uint32_t column);

/* Finds the if, while, for or switch whose head holds this place. With a column of 0, the line must have just one.
 * `lines` are the slices of one text, in order. */
bool condition_find(Arena *arena, const TextList *lines, uint32_t line, uint32_t column, Condition *condition);

/* A copy on one line, with single spaces and no comments. */
Text condition_tidy(Arena *arena, Text code);

#endif
