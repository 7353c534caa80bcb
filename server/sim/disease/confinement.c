#include "sim/disease/confinement.h"
#include "sim/people/activity.h"
#include "world/plans.h"

void confinement_recall(World *world, Row person)
{
    if (is_indoors(world, person) && world->person.activity[person] != ACTIVITY_AT_HOME &&
        is_kept_from(world, person, world->person.place[person]))
        activity_end_at(world, person, 0);
}

void shutdowns_order(World *world, const Rows *buildings, uint32_t last_day, Id deed)
{
    ShutdownTable *shutdown = &world->shutdown;
    FOR_EACH (building, buildings) {
        Id id = world->building.rows.id[*building];
        Row row = shutdown_of(world, id);
        if (row == NO_ROW) {
            row = table_add(&shutdown->rows);
            shutdown->building[row] = id;
            map_set(&world->shutdown_ids, id, shutdown->rows.id[row]);
        }
        if (last_day >= shutdown->last_day[row]) {
            shutdown->last_day[row] = last_day;
            shutdown->deed[row] = deed;
        }
    }
    FOR_ROWS (person, &world->person)
        confinement_recall(world, person);
}

void shutdown_lift(World *world, Row row)
{
    map_set(&world->shutdown_ids, (Id)world->shutdown.building[row], 0);
    table_remove(&world->shutdown.rows, row);
}

void shutdowns_expire(World *world)
{
    FOR_ROWS (row, &world->shutdown) {
        if (world->shutdown.last_day[row] < world_day(world) ||
            find_of(world, building, world->shutdown.building[row]) == NO_ROW)
            shutdown_lift(world, row);
    }
}
