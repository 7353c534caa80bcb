/* server/world/travellers.h
 *
 * Finding those who are between two doors, and who goes with them.
 */
#pragma once
#include "world/world.h"

/* NO_ROW unless they are on a journey. */
static inline Row traveller_of(const World *world, Row person)
{
    return table_find(&world->traveller.rows,
                      map_get(&world->traveller_ids, world->person.rows.id[person]));
}

/* The first row after `after` of someone who goes with this driver, or NO_ROW. */
static inline Row passenger_after(const World *world, Row after, Id driver)
{
    const TravellerTable *traveller = &world->traveller;
    Row row = table_next(&traveller->rows, after + 1);
    return row < traveller->rows.end && traveller->driver[row] == driver ? row : NO_ROW;
}

/* Visits the traveller rows of those who go with the one in this row. */
#define FOR_PASSENGERS(row, world, driver_row)                                                     \
    for (Row row = passenger_after(world, driver_row, (world)->traveller.person[driver_row]);      \
         row != NO_ROW; row = passenger_after(world, row, (world)->traveller.person[driver_row]))

/* The person whom a passenger goes with, or else themselves. */
static inline Row person_leader(const World *world, Row person)
{
    Row row =
        world->person.activity[person] == ACTIVITY_PASSENGER ? traveller_of(world, person) : NO_ROW;
    Id driver = row == NO_ROW ? 0 : world->traveller.driver[row];
    return driver ? table_row(&world->person.rows, driver) : person;
}

/* Adds a leg's length and price to their journey, if they are on one. */
static inline void traveller_add_leg(World *world, Row person, double metres, uint32_t cents)
{
    Row row = traveller_of(world, person);
    if (row == NO_ROW)
        return;
    world->traveller.travelled_m[row] =
        (float)clamp(world->traveller.travelled_m[row] + metres, 0, 1e9);
    world->traveller.cents[row] =
        (uint32_t)least((double)world->traveller.cents[row] + cents, INT32_MAX);
}

static inline void traveller_add_walk(World *world, Row person, double metres)
{
    Row row = traveller_of(world, person);
    if (row != NO_ROW)
        world->traveller.walked_m[row] =
            (float)clamp(world->traveller.walked_m[row] + metres, 0, 1e9);
    traveller_add_leg(world, person, metres, 0);
}
