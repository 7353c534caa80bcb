/* tests/unit/walkers.h
 *
 * People to send on walks, on land that is otherwise bare.
 */
#pragma once
#include "sim/life/households.h"
#include "sim/life/person_add.h"
#include "sim/people/activity.h"
#include "sim/travel/walking.h"
#include "tests/unit/fixtures.h"
#include "world/carriageways.h"
#include "world/check.h"

/* They live out of the way, and have nothing else to do. */
static inline World *land_with_people(int count)
{
    World *world = bare_land();
    world->world.day_ticks[0] = 172800;
    Luck luck = {1};
    Row household = household_add(world, mapped_house(world, 0, 900), 1);
    while (count-- > 0)
        person_add_stranger(world, &luck, SEX_FEMALE, NULL, household);
    world_settle(world);
    return world;
}

static inline Row link_at(const World *world, double x, double y)
{
    return table_row(&world->link.rows,
                     grid_nearest(&world->link_grid, (Point){x, y}, 20, link_distance, world));
}

static inline void send_walking(World *world, Row person, Point from, Point to)
{
    Router router = {0};
    WalkPlan plan = {0};
    cr_assert(walking_find_onward(&router, world, from, to, &plan));
    walking_begin(world, person, world->person.home[person], &plan);
    vec_free(&plan.route.legs);
    router_free(&router);
}

static inline void assert_travel_sound(const World *world)
{
    Error error;
    cr_assert(world_check_travel(world, &error), "%s", error.text);
}
