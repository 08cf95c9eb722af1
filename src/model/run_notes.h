/* Saying which runs were left out, and why. */
#ifndef PATHPROF_MODEL_RUN_NOTES_H
#define PATHPROF_MODEL_RUN_NOTES_H

#include "base/notes.h"
#include "model/profile.h"

/* Adds a note for each program whose runs were left out, and one if the runs in use name different programs. */
void runs_explain(const Profile *profile, Notes *notes);

/* Only the second of those. */
void runs_name_suspects(const Profile *profile, Notes *notes);

/* Fails with the reason why no run can be used. */
bool runs_fail_as_unusable(const Profile *profile, const ProfileOptions *options, Error *error);

#endif
