/* server/sim/economy/labour.h
 *
 * Shares a new town's workers among the processes, by what its residents want and what the chains
 * behind that take. Food comes first when hands are short.
 */
#pragma once
#include "world/world.h"

/* The care that a clinic uses on an ailment. */
#define TREATMENT_UNITS 2.0

/* A link of a food chain with this many workers has a second company, in case the first fails. */
enum {
    RIVALS_FROM_JOBS = 6,
    /* A trade that needs a level starts once so many have it. */
    SKILLED_FROM = 3,
};

typedef struct {
    uint32_t jobs[RULE_SECTIONS_MAX]; /* By process. */
    bool feeds[RULE_SECTIONS_MAX];    /* It is part of a food chain. */
} LabourPlan;

LabourPlan labour_plan(const World *world, uint32_t population, uint32_t workers);
/* Adds the jobs of the higher tiers, which equip the rest, as far as there are people with the
 * level for each process. */
void labour_plan_tiers(LabourPlan *plan, const Rules *rules, uint32_t population,
                       const uint32_t skilled[RULE_SECTIONS_MAX]);
/* Marks, by process, those that make food or what goes into it. */
void labour_find_food_chains(const Rules *rules, bool feeds[RULE_SECTIONS_MAX]);
