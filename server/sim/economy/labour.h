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

/* What a process has to work with. Work is in shifts a day at full efficiency. */
typedef struct {
    double staff, shifts; /* Those who have been hired so far, and their work. */
    double next_shifts;   /* That of each further worker. */
    double most_jobs;     /* 0 if it does not run. */
} Workforce;

typedef struct {
    uint32_t jobs[RULE_SECTIONS_MAX]; /* By process, as are the next two. */
    double shifts[RULE_SECTIONS_MAX];
    bool feeds[RULE_SECTIONS_MAX]; /* It is part of a food chain. */
    double comfort;                /* What residents get beside food; 1 is their usual wants. */
    double surplus_cents;          /* A day's exports less its imports. */
} LabourPlan;

/* Before anyone is hired. `skilled` counts, by process, those with the level for it; with NULL, the
 * higher tiers do not run. */
void labour_expect(const Rules *rules, const uint32_t *skilled,
                   Workforce trades[RULE_SECTIONS_MAX]);
/* The jobs with which each trade makes what is asked of it, and few of the workers have none. */
LabourPlan labour_balance(const World *world, uint32_t population, uint32_t workers,
                          const Workforce trades[RULE_SECTIONS_MAX]);
/* The same for a town that has no people yet. */
LabourPlan labour_plan(const World *world, uint32_t population, uint32_t workers);
/* Marks, by process, those that make food or what goes into it. */
void labour_find_food_chains(const Rules *rules, bool feeds[RULE_SECTIONS_MAX]);
