/* server/sim/economy/recruiting.h
 *
 * A player's offer of a job to one person. They take it if it is better than what they have, by the
 * same measure as when they look for themselves.
 */
#pragma once
#include "sim/economy/investing.h"

typedef enum {
    WILLING,
    UNWILLING_AGE,
    UNWILLING_STUDYING,
    UNWILLING_UNQUALIFIED,
    UNWILLING_CUT_OFF,
    UNWILLING_WORKS_THERE,
    UNWILLING_OWNER,
    UNWILLING_NEEDED, /* Their employer would be left too short, and matches any offer. */
    UNWILLING_PAY,    /* Twice the rate would not do. */
} Willingness;

typedef struct {
    Willingness willingness;
    int raise_percent; /* Above the company's rate. */
    double pay_cents;  /* For a day, with that raise. */
} JobTerms;

JobTerms job_terms(const World *world, Row person, Row company);
void recruit(World *world, Row person, Row company, JobTerms terms);
/* What a worker is owed on being let go by name. */
double severance_cents(const World *world, Row worker);
