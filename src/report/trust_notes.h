#ifndef PATHPROF_REPORT_TRUST_NOTES_H
#define PATHPROF_REPORT_TRUST_NOTES_H

#include "base/notes.h"
#include "model/profile.h"

/* Adds a note for each sort of finding about these kinds, and one if early termination was detected. */
bool trust_notes_add(Profile *profile, KindSet kinds, Notes *notes, Error *error);

#endif
