/* server/game/business/candidates.h
 *
 * Who could be hired for a company.
 */
#pragma once
#include "sim/economy/recruiting.h"

enum {
    CANDIDATES_MAX = 12 /* Of the jobless, and of those who have a job. */
};

typedef struct {
    Row person;
    double level;
    JobTerms terms;
} Candidate;

typedef VEC(Candidate) Candidates;

/* The most skilled who would come: the jobless, and then those who would have to be won over. The
 * caller frees them. */
Candidates candidates_list(const World *world, Row company);
