/* server/sim/life/house_hunting.h
 *
 * How people choose a home: by its surroundings, the way to work, and its rent against their
 * income. So the well-off gather where the land is dear.
 */
#pragma once
#include "sim/life/households.h"

typedef struct {
    uint32_t party;
    double income_cents; /* In a day. */
    bool has_anchor;
    Point anchor; /* Their work, or somewhere else that they want to be near. */
} Seeker;

/* Of these persons, near the work of the one who has furthest to go. */
Seeker seeker_of(const World *world, Members members);
/* The best of a few homes with room for them all: the nearest to their anchor, and some anywhere.
 * NULL if there is none. */
Vacancy *homes_view(const World *world, Vacancies *homes, const Seeker *seeker, Luck *luck);
/* Whether it would give up a home that it does not own for this one, and fits in. */
bool household_would_take(const World *world, Row household, Row home);
/* Some of a slice of the households look for a better home, and those in need more often. */
void households_seek_homes(World *world, Slice slice);
