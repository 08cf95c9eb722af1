#include "profraw/hash_rules.h"

#include "profraw/versions.h"

#define BIT(number) (UINT64_C(1) << (number))

/* Sets of rules. "Logic" is a counter for the right side of each && and ||. */
enum {
    FIRST = BIT(INDEXED_SUMMARY),
    WITHOUT_LOGIC = FIRST | BIT(INDEXED_HASH_2) | BIT(INDEXED_HASH_3),
    WITH_LOGIC = BIT(INDEXED_LOGIC_COUNTERS),
};

/* Up to ten statements, a hash is the list of their kinds, 6 bits each. Past that it is an MD5 digest. */
enum { KIND_BITS = 6, LIST_BITS = 60, LAST_COUNTED_KIND = 16, LAST_KIND = 32 };

/* One whole digest in 16 has its top four bits clear by chance; this many do so once in four billion. */
enum { TELLING_DIGESTS = 8 };

/* Loops, if, try and catch, whose end the later rules mark; && and ||; the kinds that the later rules added. */
#define SCOPE_KINDS (BIT(2) | BIT(3) | BIT(4) | BIT(5) | BIT(6) | BIT(10) | BIT(11) | BIT(12))
#define LOGIC_KINDS (BIT(14) | BIT(15))
#define LATER_KINDS (BIT(LAST_KIND + 1) - BIT(LAST_COUNTED_KIND + 1))

typedef struct {
    uint64_t digests[TELLING_DIGESTS]; /* distinct ones, since functions of one shape are no further evidence */
    size_t digest_count;
    bool has_candidate; /* some hash may be a cut digest, even if it reads as a list of kinds */
    bool whole_digest, later_kind, unmarked_scope, logic_counted, logic_uncounted;
} Evidence;

static void weigh_digest(Evidence *evidence, uint64_t hash)
{
    evidence->whole_digest |= hash >> CUT_DIGEST_BITS != 0;
    if (!(hash >> SHORTEST_DIGEST_BITS) || evidence->digest_count == TELLING_DIGESTS)
        return;
    for (size_t i = 0; i < evidence->digest_count; i++)
        if (evidence->digests[i] == hash)
            return;
    evidence->digests[evidence->digest_count++] = hash;
}

static void weigh(Evidence *evidence, const ProfrawRecord *record)
{
    evidence->has_candidate |= hash_may_be_cut_digest(record->hash);
    uint64_t kinds = 0;
    uint32_t counters = 1;
    for (uint64_t rest = record->hash; rest; rest >>= KIND_BITS) {
        const unsigned kind = rest & (BIT(KIND_BITS) - 1);
        kinds |= BIT(kind);
        counters += kind <= LAST_COUNTED_KIND;
    }
    if (record->hash >> LIST_BITS || kinds & BIT(0) || kinds >> (LAST_KIND + 1)) {
        weigh_digest(evidence, record->hash);
        return;
    }
    evidence->later_kind |= (kinds & LATER_KINDS) != 0;
    evidence->unmarked_scope |= kinds & SCOPE_KINDS && !(kinds & LATER_KINDS) && record->counter_count == counters;
    evidence->logic_counted |= kinds & LOGIC_KINDS && record->counter_count > counters;
    evidence->logic_uncounted |= kinds & LOGIC_KINDS && record->counter_count == counters;
}

unsigned hash_rules_of_version(unsigned indexed_version)
{
    return MAX(MIN(indexed_version, INDEXED_LOGIC_COUNTERS), INDEXED_SUMMARY);
}

static uint32_t rules_of_format(const ProfrawProfile *profile)
{
    if (profile->format == PROFRAW_TEXT)
        return WITHOUT_LOGIC | WITH_LOGIC;
    if (profile->format == PROFRAW_INDEXED)
        return (uint32_t)BIT(hash_rules_of_version(profile->version));
    uint32_t rules = 0;
    /* A version that no release wrote goes with the next one. */
    for (unsigned version = profile->version; !rules; version++)
        for (const LlvmRelease *release = llvm_releases; release->major; release++)
            if (release->raw == version)
                rules |= (uint32_t)BIT(hash_rules_of_version(release->indexed));
    return rules;
}

/* Evidence against everything that is left comes from some other compiler, and is ignored. */
static uint32_t keep_if(bool evident, uint32_t rules, uint32_t kept)
{
    return evident && rules & kept ? rules & kept : rules;
}

/* Whether the format allows a compiler that cuts digests, or one that does not. An indexed file may be written for an
 * older release than its compiler's, and text says nothing. */
static bool may_be_from(const ProfrawProfile *profile, bool release_that_cuts)
{
    if (profile->format == PROFRAW_RAW) {
        const unsigned shared_version = llvm_first_reader(INDEXED_CUT_DIGESTS)->raw;
        return release_that_cuts ? profile->version >= shared_version : profile->version <= shared_version;
    }
    return release_that_cuts || profile->version < INDEXED_CUT_DIGESTS;
}

static void judge_digests(HashRules *rules, const ProfrawProfile *profile, const Evidence *evidence)
{
    if (evidence->whole_digest || !may_be_from(profile, true)) {
        rules->surely_whole |= evidence->digest_count != 0;
        return;
    }
    rules->maybe_cut |= evidence->has_candidate;
    rules->surely_cut |= evidence->digest_count >= (may_be_from(profile, false) ? TELLING_DIGESTS : 1);
}

void hash_rules_keep(HashRules *rules, uint32_t kept)
{
    if (rules->possible & kept) {
        rules->possible &= kept;
        rules->likely = rules->likely & kept ? rules->likely & kept : rules->possible;
    }
}

void hash_rules_narrow(HashRules *rules, const ProfrawProfile *profile)
{
    Evidence evidence = {};
    /* rustc hashes its own way, whatever the version. */
    for (size_t i = 0; i < profile->records.count; i++)
        if (!text_starts_with(profraw_name_of(profile, &profile->records.items[i])->text, "_R"))
            weigh(&evidence, &profile->records.items[i]);

    uint32_t possible = rules_of_format(profile);
    possible = keep_if(evidence.later_kind, possible, ~(uint32_t)FIRST);
    possible = keep_if(evidence.unmarked_scope, possible, FIRST);
    possible = keep_if(evidence.logic_counted, possible, WITH_LOGIC);
    possible = keep_if(evidence.logic_uncounted, possible, WITHOUT_LOGIC);
    possible = keep_if(evidence.digest_count == TELLING_DIGESTS && !evidence.whole_digest, possible, WITH_LOGIC);
    const uint32_t likely = keep_if(profile->format == PROFRAW_TEXT, possible, WITH_LOGIC);

    const unsigned oldest = (unsigned)__builtin_ctz(likely);
    if (!rules->oldest)
        *rules = (HashRules){.possible = possible, .likely = likely, .oldest = oldest};
    rules->possible &= possible;
    rules->likely &= likely;
    rules->oldest = MIN(rules->oldest, oldest);
    rules->digested |= evidence.digest_count != 0;
    judge_digests(rules, profile, &evidence);
}
