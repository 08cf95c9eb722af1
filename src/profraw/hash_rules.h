/* Which rules clang followed when it hashed a profile's functions and placed their counters.
 *
 * With -fprofile-use, clang picks the rules by the profile's indexed version, and drops each function that then looks
 * changed. A raw version may span several rules, but the hashes often tell them apart. A set of rules has bit n for the
 * rules that came with indexed version n; the first rules have the bit of INDEXED_SUMMARY, the last version to mean
 * them. */
#ifndef PATHPROF_PROFRAW_HASH_RULES_H
#define PATHPROF_PROFRAW_HASH_RULES_H

#include "profraw/model.h"

typedef struct {
    uint32_t possible; /* the rules that every profile may have followed */
    uint32_t likely;   /* those of them that the evidence favours */
    unsigned oldest;   /* the oldest likely rules of any one profile; 0 until there is one */
    bool digested;     /* some hash is a digest, so that the possible rules would each give another */
} HashRules;

/* The rules that clang follows when it is given this indexed version. */
unsigned hash_rules_of_version(unsigned indexed_version);

/* Narrows `rules`, which starts zeroed, by a front-end profile. */
void hash_rules_narrow(HashRules *rules, const InstrProfile *profile);

#endif
