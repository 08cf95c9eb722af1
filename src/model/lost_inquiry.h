/* What the search for lost calls knows of the whole program: who calls whom, and how each call can end. */
#ifndef PATHPROF_MODEL_LOST_INQUIRY_H
#define PATHPROF_MODEL_LOST_INQUIRY_H

#include "model/lost_calls.h"
#include "model/lost_paths.h"

/* Calls through pointers go by way of one more node after the functions, which calls all whose address is taken. */
typedef struct {
    uint8_t escapes;      /* how a call of it can end, by what it calls */
    bool is_suspect;      /* going by the worst case for each caller */
    bool is_reached;      /* by a lost path of a caller that has been settled, or by evidence */
    bool has_jumps;       /* setjmp may have returned a second time */
    bool may_not_return;  /* some call of it may not have, in these runs */
    uint64_t least, most; /* its calls from the callers that have been settled */
} CallNode;

typedef struct {
    const Profile *profile;
    Program *program;
    FunctionCounts *counts;
    const FunctionCalls *calls;
    Arena *arena, *scratch; /* the second is emptied after each function */
    CallNode *nodes;
    uint32_t pointer_node;
    uint8_t escapes; /* those that these runs may have taken */
    bool stops_anywhere;
    IndexList pending; /* suspects whose callees have not been looked at */
} Inquiry;

uint32_t inquiry_callee(const Inquiry *inquiry, const CallSite *site);

/* The calls among all nodes, or among the suspects. Block 0 of the graph leads to each, and node n is its block n + 1.
 */
Graph inquiry_call_graph(const Inquiry *inquiry, bool only_suspects);

/* A function can end in every way that its callees can. Each node comes up again only when it gains a way. */
void inquiry_find_escapes(const Inquiry *inquiry);

unsigned site_escapes(const Inquiry *inquiry, const CallSite *site);

/* Whether the caller can have been left while it was in this call. */
bool site_can_stop(const Inquiry *inquiry, const CallSite *site);

LostFlow inquiry_follow_paths(const Inquiry *inquiry, uint32_t function, Count at_entry, Count *total);

#endif
