/* server/world/riders.h
 *
 * Finding riders: by person, by the stop that they are to get on at, and by the run that they are
 * aboard.
 */
#pragma once
#include "world/transit.h"

static inline Row rider_of(const World *world, Row person)
{
    return find_of(world, rider, map_get(&world->transit.rider_ids, world->person.rows.id[person]));
}

/* The stop from which they would cycle to a building, or 0. */
static inline Id bicycle_awaits(const World *world, Row person, Id building)
{
    return building == world->person.home[person] ? world->person.bicycle_stop[person] : 0;
}

/* Builds the indexes of loaded tables. */
void riders_open(World *world);
/* Enters a row in the indexes, and takes it out of them before its run or its stop changes. */
void rider_index(World *world, Row row);
void rider_unindex(World *world, Row row);

/* Each replaces the list, with rows in order. */
void riders_for_stop(const World *world, Id stop, Rows *riders);
void riders_aboard(const World *world, Id run, Rows *riders);
/* How many stand at a stop, for any line. */
uint32_t riders_waiting(const World *world, Id stop);
