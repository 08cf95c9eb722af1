/* A path told by its decisions. The details of its function must be loaded. */
#ifndef PATHPROF_REPORT_ROUTE_WORDS_H
#define PATHPROF_REPORT_ROUTE_WORDS_H

#include "model/route.h"
#include "report/decision_text.h"

/* For one thread. */
typedef struct RouteTeller RouteTeller;

/* `sources` may be null. */
RouteTeller *route_teller_new(Arena *arena, const Program *program, const SourceSearch *sources);

/* Names a route that will be shown, before any is told. Those are then shortened to fit a table, but keep the
 * decisions that set each apart from the others of its function. */
void route_teller_expect(RouteTeller *teller, uint32_t function, const Route *route);

/* "loop at squeeze.c:56 (at > end) false -> 58 -> 60 -> repeats". Routes through different blocks never read the same.
 */
void put_route(RouteTeller *teller, Writer *out, uint32_t function, const Route *route);

#endif
