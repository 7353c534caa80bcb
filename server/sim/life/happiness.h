/* server/sim/life/happiness.h
 *
 * Happiness is the sum of named concerns, each read from what the person has lived through.
 */
#pragma once
#include "sim/people/person.h"

enum {
    CONTENT_HAPPINESS = 150, /* With no concerns at all. */
    HIGH_TAX_PERCENT = 35,
    POLLUTED_POINTS = 25,
};

typedef struct {
    int points[CONCERNS];
    uint16_t grievances; /* A concern_flag for each that they would petition about. */
} Feelings;

/* 0 for one that residents do not petition about. */
static inline uint16_t concern_flag(Concern concern)
{
    if (concern >= CONCERN_POLLUTION && concern <= CONCERN_SERVICES)
        return (uint16_t)(2 << (CONCERN_NO_PARK + concern - CONCERN_POLLUTION));
    return concern > CONCERN_NONE && concern <= CONCERN_NO_PARK ? (uint16_t)(1 << concern) : 0;
}

Feelings feelings_of(const World *world, Row person);
void happiness_update(World *world, Slice slice);
/* Sums up each district's residents, as they last felt. */
void districts_count(World *world);

/* As they feel now; person.grievances may be some hours old. */
static inline bool is_aggrieved(const World *world, Row person, Concern concern)
{
    return feelings_of(world, person).grievances & concern_flag(concern);
}

static inline bool home_is_crowded(const World *world, Row home)
{
    return world->building.residents[home] > building_places(world, home) + 1;
}
