/* What is known of the library functions that modules call. */
#ifndef PATHPROF_LEGACY_LIBRARY_CALLS_H
#define PATHPROF_LEGACY_LIBRARY_CALLS_H

#include "base/text.h"
#include "model/call_sites.h"

/* Whether it always comes back, unless something that it calls back does not. */
bool library_call_returns(Text name);

bool library_call_ends_thread(Text name);

/* Fills in `escapes`, `is_indirect` and `handles_signals`. */
void library_call_describe(Text name, CallSite *site);

#endif
