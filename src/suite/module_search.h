/* Finding the nearest module that each of some runs fits. doc/suites.md gives the rules. */
#ifndef PATHPROF_SUITE_MODULE_SEARCH_H
#define PATHPROF_SUITE_MODULE_SEARCH_H

#include "suite/module_shelf.h"
#include "suite/survey.h"

/* What was found for one run. */
typedef struct {
    uint32_t module; /* or NONE */
    uint32_t rival;  /* another program's module that is no worse, or NONE */
} RunMatch;

/* Set the first five fields. */
typedef struct {
    Arena *arena; /* for the results */
    ModuleShelf *shelf;
    const SuiteFileList *modules;
    Survey *survey;
    RunMatch *matches; /* by the survey's runs; only those of the runs in question are written */
    /* The best reason why a module did not fit, if some did not. */
    const char *failure;
    uint32_t failed_module;
    bool has_met_damage;
    /* The sums of the first trial that fitted any run, which are nearly always the ones wanted. Its module is pinned.
     * Whoever sets `keeps_trial` frees the profile's arena. */
    bool keeps_trial;
    Profile *trial;
    uint32_t trial_module;
} ModuleSearch;

/* `runs` rise, and their programs' names must rank the modules alike. */
void module_search_run(ModuleSearch *search, IndexList runs);

#endif
