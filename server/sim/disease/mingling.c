#include "sim/disease/mingling.h"
#include "sim/disease/confinement.h"
#include "sim/people/activity.h"
#include "world/plans.h"

#define ROAMING_M 800.0
/* A crowd this far off is half as tempting. */
#define HALVING_M 200.0

enum {
    FROM_HOUR = 9,
    UNTIL_HOUR = 21,
};

static bool is_restless(const World *world, Row illness, Row person)
{
    return illness_is_sociable(world, illness) && world->illness.stage[illness] == ILLNESS_ILL &&
           world->person.activity[person] == ACTIVITY_AT_HOME &&
           !world->person.until_tick[person] && !is_confined(world, person) &&
           !is_young_child(world, person);
}

/* By row of building: the healthy who are at work there, or visiting. */
static uint32_t *count_healthy(const World *world)
{
    uint32_t *healthy = memory_new(world->building.rows.end, sizeof *healthy);
    FOR_ROWS (person, &world->person) {
        Activity activity = world->person.activity[person];
        if ((activity == ACTIVITY_AT_WORK || activity == ACTIVITY_VISITING) &&
            illness_of(world, person) == NO_ROW)
            healthy[row_of(world, building, world->person.place[person])]++;
    }
    return healthy;
}

/* A building's id, or 0. */
static Id best_crowd(const World *world, const uint32_t *healthy, Row person, IdList *near)
{
    Row home = person_home(world, person);
    Point from = building_point(world, home);
    grid_find(&world->building_grid, box_around(from, ROAMING_M), near);
    Id best = 0;
    double best_pull = 0;
    FOR_EACH (id, near) {
        Row row = row_of(world, building, *id);
        if (!healthy[row] || row == home || world->building.kind[row] == BUILDING_GATEWAY ||
            shutdown_of(world, *id) != NO_ROW ||
            world->building.region[row] != world->building.region[home])
            continue;
        double distance_m = point_distance(from, building_point(world, row));
        double pull = healthy[row] / (1 + distance_m / HALVING_M);
        if (distance_m <= ROAMING_M && pull > best_pull) {
            best = *id;
            best_pull = pull;
        }
    }
    return best;
}

void mingling_send_out(World *world)
{
    uint32_t hour = world_minute(world) / 60, *healthy = NULL;
    if (hour < FROM_HOUR || hour >= UNTIL_HOUR)
        return;
    IdList near = {0};
    FOR_ROWS (illness, &world->illness) {
        Row person = illness_person(world, illness);
        if (!is_restless(world, illness, person))
            continue;
        healthy = healthy ? healthy : count_healthy(world);
        Id place = best_crowd(world, healthy, person, &near);
        if (!place)
            continue;
        world->person.errand[person] = ERRAND_MINGLING;
        world->person.errand_place[person] = place;
        activity_end_at(world, person, 0);
    }
    vec_free(&near);
    free(healthy);
}
