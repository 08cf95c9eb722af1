#include "cli/loading.h"

#include "legacy/module_program.h"

const Option profile_options[] = {
    {"run", 0, "N[-M],...", "use only these runs, as 'pathprof runs' numbers them"},
    {"program", 0, "N", "use only the runs of this program, likewise"},
    {"kind", 0, "KIND", "use only path, edge, optedge, block, trace or function counters"},
    {"keep-going", 'k', nullptr, "use every whole packet of a damaged file"},
    {"force", 0, nullptr, "use runs even if their counts do not balance in this module"},
    {"early-termination", 0, nullptr, "paths are numbered for -path-profile-early-termination"},
    {"no-early-termination", 0, nullptr, "they are not (default: detect)"},
    {},
};

const Option source_options[] = {
    {"source-dir", 0, "DIR", "look for source files here first; may be repeated"},
    {},
};

bool options_read_sources(Invocation *call, const Program *program, SourceSearch *search)
{
    *search = (SourceSearch){
        .module_path = program->name, .inputs = &call->inputs, .arena = call->arena, .notes = &call->notes};
    for (size_t i = 0; i < call->given.count; i++) {
        const GivenOption given = call->given.items[i];
        struct stat status;
        if (strcmp(given.option->name, "source-dir") != 0)
            continue;
        if (stat(given.value, &status) || !S_ISDIR(status.st_mode))
            return FAIL_USAGE(call, "--source-dir takes a folder, and '%s' is none", given.value);
        VEC_PUSH(call->arena, search->folders) = given.value;
    }
    return true;
}

bool parse_run_ranges(Invocation *call, const char *list, ProfileOptions *options)
{
    VEC(RunRange) ranges = {};
    for (const char *rest = list;; rest++) {
        RunRange range = {};
        bool is_valid = parse_number(&rest, &range.first);
        range.last = range.first;
        if (is_valid && *rest == '-') {
            range.last = UINT64_MAX;
            is_valid = !*++rest || *rest == ',' || parse_number(&rest, &range.last);
        }
        if (!is_valid || !range.first || range.last < range.first || (*rest && *rest != ','))
            return FAIL_USAGE(call, "--run takes run numbers from 1, such as 2, 1-3 or 1,4-, not '%s'", list);
        VEC_RESERVE(call->arena, ranges, 1);
        size_t place = ranges.count++;
        for (; place && ranges.items[place - 1].first > range.first; place--)
            ranges.items[place] = ranges.items[place - 1];
        ranges.items[place] = range;
        if (!*rest)
            break;
    }
    options->ranges = ranges.items;
    options->range_count = ranges.count;
    return true;
}

bool options_read_profile(Invocation *call, ProfileOptions *options)
{
    const bool is_early = option_given(call, "early-termination"),
               is_plain = option_given(call, "no-early-termination");
    if (is_early && is_plain)
        return FAIL_USAGE(call, "--early-termination and --no-early-termination contradict each other");
    *options = (ProfileOptions){.early_termination = early_termination_of(is_early, is_plain),
                                .keep_going = option_given(call, "keep-going"),
                                .force = option_given(call, "force")};
    unsigned kind = KIND_COUNT;
    if (!option_choice(call, "kind", kind_names, &kind) || !option_number(call, "program", &options->program))
        return false;
    options->kinds = (KindSet)(kind < KIND_COUNT ? KIND_BIT(kind) : 0);
    return !option_given(call, "run") || parse_run_ranges(call, option_value(call, "run"), options);
}

bool invocation_lacks_module(Invocation *call)
{
    return FAIL_USAGE(call, "%s needs the program's bitcode here: give its .bc file beside the profile",
                      call->verb->name);
}

bool invocation_open_module(Invocation *call, Program **module)
{
    *module = call->module ? module_program_open(call->arena, call->module, call->pool, call->error) : nullptr;
    return *module || !call->module;
}

Profile *invocation_open_profile(Invocation *call, ModuleNeed need, const ProfileOptions *options)
{
    ProfileOptions given;
    Program *module;
    if ((!options && !options_read_profile(call, &given)) || !invocation_require_profile(call) ||
        !invocation_open_module(call, &module))
        return nullptr;
    Profile *profile = profile_open(call->arena, call->pool, module, &call->profiles, options ? options : &given,
                                    &call->notes, call->error);
    /* Only the profile itself can tell whether it describes its program. */
    if (profile && !profile->program && need == MODULE_REQUIRED && !invocation_lacks_module(call))
        return nullptr;
    return profile;
}

void invocation_note_kind(Invocation *call, const Profile *profile, Kind kind)
{
    if (profile->kinds != KIND_BIT(kind))
        notes_add(&call->notes,
                  "%s: using the %s counters of %zu run%s, not adding the other kinds to them; --kind chooses",
                  profile_name(profile).data, kind_names[kind], (size_t)profile->run_counts[kind],
                  plural(profile->run_counts[kind]));
}

Kind invocation_choose_kind(Invocation *call, const Profile *profile, Purpose purpose)
{
    const Kind kind = kind_best_for(purpose, profile->kinds);
    invocation_note_kind(call, profile, kind);
    return kind;
}

bool invocation_matches_nothing(Invocation *call, const Profile *profile)
{
    if (profile && !profile->program)
        return FAIL(
            call->error, STATUS_MISFIT,
            "%s: --function and --exclude leave no function; without the module, functions go only by IDs such as #12",
            profile_name(profile).data);
    return FAIL(call->error, STATUS_MISFIT,
                "%s: --function and --exclude leave no function; 'pathprof functions' lists them",
                profile ? profile->program->name : input_name(call->module));
}
