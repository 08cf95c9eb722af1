/* The options that say how to read llvmprof.out files, and opening a verb's files with them. */
#ifndef PATHPROF_CLI_LOADING_H
#define PATHPROF_CLI_LOADING_H

#include "cli/invocation.h"
#include "files/open.h"
#include "report/source_text.h"

extern const Option profile_options[]; /* --run, --program, --kind, --keep-going and the like */

extern const Option source_options[]; /* --source-dir */

/* Fails if a given folder is not one. */
bool options_read_sources(Invocation *call, const Program *program, SourceSearch *search);

bool options_read_profile(Invocation *call, ProfileOptions *options);

/* Reads a list such as "1,3-5" or "2-" into the options. */
bool parse_run_ranges(Invocation *call, const char *list, ProfileOptions *options);

typedef enum { MODULE_OPTIONAL, MODULE_REQUIRED } ModuleNeed;

/* Fails because the verb cannot do without a module. */
bool invocation_lacks_module(Invocation *call);

/* Opens the module, if one was given. Otherwise `*module` is null. */
bool invocation_open_module(Invocation *call, Program **module);

/* Opens the module and the profiles. With null options, reads them from the command line. */
Profile *invocation_open_profile(Invocation *call, ModuleNeed need, const ProfileOptions *options);

/* Fails because --function and --exclude leave none of the functions of the profile or, if that is null, the module. */
bool invocation_matches_nothing(Invocation *call, const Profile *profile);

/* Adds a note that says which kind is used, if the profile has several. */
void invocation_note_kind(Invocation *call, const Profile *profile, Kind kind);

/* The most exact kind for the purpose, with that note. */
Kind invocation_choose_kind(Invocation *call, const Profile *profile, Purpose purpose);

#endif
