#include "sim/life/outings.h"
#include "sim/people/person.h"
#include "world/week.h"

#define OUTINGS_KEPT 0.75
/* On a true day, in a town that has somewhere to go. */
#define USUAL_OUTINGS_PER_DAY 0.45

enum {
    OUTING_JOY = 22,
    RECALLED_DAYS = 12,
};

/* One on a short day stands for those that the day has no room for. */
void outing_enjoy(World *world, Row person)
{
    world->person.outings[person] = (uint8_t)least(
        world->person.outings[person] + OUTING_JOY / world_optional_share(world), UINT8_MAX);
}

static void fade(World *world, Row person)
{
    world->person.outings[person] = (uint8_t)(world->person.outings[person] * OUTINGS_KEPT);
}

void outings_fade(World *world, Slice slice)
{
    FOR_SLICE (row, &world->person, slice)
        fade(world, row);
}

void outings_begin(World *world)
{
    FOR_ROWS (row, &world->person) {
        Luck luck = person_luck(world, row, "past outings");
        for (int day = 0; day < RECALLED_DAYS; day++) {
            fade(world, row);
            if (luck_chance(&luck, USUAL_OUTINGS_PER_DAY * world_optional_share(world)))
                outing_enjoy(world, row);
        }
    }
}
