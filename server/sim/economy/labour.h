/* server/sim/economy/labour.h
 *
 * Shares a town's workers among the processes, by what its residents want and what the chains
 * behind that take. Food comes first when hands are short.
 */
#pragma once
#include "schema/rules.h"

typedef struct {
    uint32_t jobs[RULE_SECTIONS_MAX]; /* By process. */
    bool feeds[RULE_SECTIONS_MAX];    /* It is part of a food chain. */
} LabourPlan;

LabourPlan labour_plan(const Rules *rules, uint32_t population, uint32_t workers);
