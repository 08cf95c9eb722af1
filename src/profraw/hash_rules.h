/* Which rules clang followed when it hashed a profile's functions and placed their counters.
 *
 * With -fprofile-use, clang picks the rules by the profile's indexed version, and drops each function that then looks
 * changed. A raw version may span several rules, but the hashes often tell them apart. A set of rules has bit n for the
 * rules that came with indexed version n; the first rules have the bit of INDEXED_SUMMARY, the last version to mean
 * them.
 *
 * A long function's hash is a digest. Clang 22 follows the rules of clang 12, but cuts digests to 60 bits. That is kept
 * apart from the rules, because one file can serve both: see `widens_digests` in profraw/write.h. */
#ifndef PATHPROF_PROFRAW_HASH_RULES_H
#define PATHPROF_PROFRAW_HASH_RULES_H

#include "profraw/model.h"

/* A digest is hardly ever shorter than SHORTEST_DIGEST_BITS, but a hash that someone typed is. */
enum { CUT_DIGEST_BITS = 60, SHORTEST_DIGEST_BITS = 40 };

typedef struct {
    uint32_t possible; /* the rules that every profile may have followed */
    uint32_t likely;   /* those of them that the evidence favours */
    unsigned oldest;   /* the oldest likely rules of any one profile; 0 until there is one */
    bool digested;     /* some hash is a digest, so that the possible rules would each give another */
    /* What is known of the digests of some profile. With several profiles, all three may hold. */
    bool maybe_cut, surely_cut, surely_whole;
} HashRules;

/* The rules that clang follows when it is given this indexed version. */
unsigned hash_rules_of_version(unsigned indexed_version);

/* Narrows `rules`, which starts zeroed, by a front-end profile. */
void hash_rules_narrow(HashRules *rules, const ProfrawProfile *profile);

/* Whether it matters which of the possible rules are chosen. */
static inline bool hash_rules_in_doubt(const HashRules *rules)
{
    return rules->digested && __builtin_popcount(rules->possible) > 1;
}

/* Narrows the rules to a set that other evidence points to, unless that would leave none. */
void hash_rules_keep(HashRules *rules, uint32_t kept);

static inline bool hash_may_be_cut_digest(uint64_t hash)
{
    return hash >> SHORTEST_DIGEST_BITS && !(hash >> CUT_DIGEST_BITS);
}

#endif
