#include "sim/land/demand.h"
#include "sim/land/lots.h"
#include "world/crises.h"

static void allow_homes(World *world, Row building, double places)
{
    if (building_is_home(world, building) &&
        !district_has_steward(world, building_district(world, building)))
        world->world.homes_allowed[0] = clamp(world->world.homes_allowed[0] + places, -1e6, 1e6);
}

void demand_lose(World *world, Row building)
{
    allow_homes(world, building, building_places(world, building));
}

void demand_meet(World *world, Row building, uint32_t places)
{
    BuildingKind kind = world->building.kind[building];
    allow_homes(world, building, -(double)places);
    uint32_t *wanted = &world->demand.wanted[kind == BUILDING_APARTMENTS ? BUILDING_HOUSE : kind],
             met = zone_for(kind) == ZONE_HOMES ? places : 1;
    *wanted -= met < *wanted ? met : *wanted;
}

void land_want_homes(World *world)
{
    const BuildingTable *building = &world->building;
    double places = 0, residents = world->person.rows.count;
    FOR_ROWS (row, building) {
        if (building_is_home(world, row) && !building->region[row] &&
            (building_is_open(world, row) || building->state[row] == STATE_SITE))
            places += building_places(world, row);
    }
    /* Builders count on a year's newcomers too, and on an influx that is forecast. */
    double expected = residents + influx_due(world, INFINITY) +
                      (residents > 0 ? world->rules->migration.arrivals_per_year : 0);
    world->demand.wanted[BUILDING_HOUSE] =
        (uint32_t)clamp(expected / (1 - world->rules->land.spare_homes) - places, 0, INT32_MAX);
}
