/* Branches and their outcomes in words. The details of any function that is asked about must be loaded.
 *
 * A branch is said to be true or false only where that is certain of the source's condition. Optimizers turn tests
 * round freely, so otherwise an outcome goes by where it leads. */
#ifndef PATHPROF_REPORT_DECISION_TEXT_H
#define PATHPROF_REPORT_DECISION_TEXT_H

#include "model/program.h"
#include "report/source_text.h"

/* In place of a file: the text is the number of a block. */
constexpr uint32_t SPOT_IS_NUMBERED = NONE - 1;

/* A place in a function: a line, with ":column" or "#2" where it has several branches; or a block. */
typedef struct {
    Text text;
    uint32_t file;   /* NONE for a block that has a name */
    uint32_t branch; /* the block whose branch it names, or NONE */
} Spot;

typedef struct {
    Text word;        /* "true", "case 3", "default", "throws" or "way 2"; or empty, and then: */
    Spot destination; /* which no other outcome of the branch shares */
} Outcome;

/* For one thread. It keeps what it has worked out. */
typedef struct Wording Wording;

/* Without `sources` there are no conditions. */
Wording *wording_new(Arena *arena, const Program *program, const SourceSearch *sources);

/* No two branches of a function have the same. */
Spot wording_branch(Wording *wording, uint32_t function, uint32_t block);

/* What control comes to first when it enters the block. */
Spot wording_arrival(Wording *wording, uint32_t function, uint32_t block);

/* The source's text of what the branch tests or is part of, on one line and not yet clean. It may be empty. */
Text wording_condition(Wording *wording, uint32_t function, uint32_t block);

Outcome wording_outcome(Wording *wording, uint32_t function, uint32_t edge);

/* Names the file by its last part, or says "block", unless that is `*file`, and then makes it that. */
void put_spot(Writer *out, const Program *program, Spot spot, uint32_t *file);

/* Writes "true", "case 0, 3" or "to 59" for an edge together with those parallel to it, as seen from its branch. */
void put_way(Wording *wording, Writer *out, uint32_t function, uint32_t edge);

#endif
