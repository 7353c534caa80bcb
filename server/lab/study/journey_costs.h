/* server/lab/study/journey_costs.h
 *
 * What residents' journeys cost them, in minutes: time, and money as the time that drivers would
 * give for it. Two runs are compared only on the journeys that both have, by the same person and
 * mode between the same places. Otherwise whoever is put off a journey would seem to gain its cost.
 */
#pragma once
#include "lab/study/groups.h"

typedef struct {
    uint64_t key;
    Id person;
    uint32_t times;
    double minutes; /* Of all those times. */
} JourneyCost;

/* Empty when zeroed. */
typedef struct {
    VEC(JourneyCost) kinds;
    Map positions; /* By key, plus one. */
} JourneyCosts;

/* Adds the world's journeys. Money counts at the wage of `town`, where the run began. */
void journey_costs_add(JourneyCosts *costs, const World *world, const World *town);
void journey_costs_free(JourneyCosts *costs);
/* Adds to `minutes` what each group's shared journeys cost on each side. */
void journey_costs_match(const JourneyCosts *const sides[2], const Groups *groups,
                         double minutes[2][GROUPS]);
