#include "sim/land/premises.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/land/demand.h"
#include "sim/land/lots.h"
#include "sim/land/reach.h"
#include "sim/land/value.h"
#include "sim/life/households.h"
#include "sim/life/schedule.h"
#include "sim/life/staffing.h"
#include "sim/life/study.h"
#include "sim/people/activity.h"
#include "sim/travel/parking.h"

#define NEIGHBOUR_M 400.0

static double to_another(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    double distance_m = point_distance(building_point(world, row_of(world, building, id)), from);
    return distance_m > 0 ? distance_m : INFINITY;
}

Row building_nearest(const World *world, Point point)
{
    return find_of(world, building,
                   grid_nearest(&world->building_grid, point, NEIGHBOUR_M, to_another, world));
}

void building_register(World *world, Row row)
{
    BuildingTable *building = &world->building;
    Row neighbour = building_nearest(world, building_point(world, row));
    building->land_value[row] = neighbour == NO_ROW ? 60 : building->land_value[neighbour];
    building->near_park[row] = neighbour != NO_ROW && building->near_park[neighbour];
    if (neighbour != NO_ROW && building->link[row] &&
        building->link[neighbour] == building->link[row]) {
        building->region[row] = building->region[neighbour];
        building->stranded[row] = building->stranded[neighbour];
    } else {
        reach_update(world, 0);
    }
}

void building_commission(World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    if (kind == BUILDING_PORT && !world->world.port[0])
        world->world.port[0] = world->building.rows.id[building];
    if (kind == BUILDING_PARK)
        land_appraise(world);
    if (kind == BUILDING_SCHOOL && building_is_open(world, building)) {
        school_open(world, building, schools_level_needed(world));
        town_restaff(world);
    }
    demand_meet(world, building, building_places(world, building));
}

void building_vacate(World *world, Row building)
{
    Id id = world->building.rows.id[building];
    households_rehouse(world, building);
    FOR_ROWS (row, &world->person) {
        if (world->person.errand_place[row] == id)
            errand_drop(world, row);
        if (world->person.place[row] == id)
            schedule_send_home(world, row);
    }
}

static void demolish(World *world, Row building)
{
    Id id = world->building.rows.id[building];
    Row company = find_of(world, company, world->building.company[building]);
    if (company != NO_ROW && company_is_players(world, company))
        company_lose_premises(world, company,
                              (Cause){REASON_NO_PREMISES, world->company.process[company]});
    else if (company != NO_ROW)
        companies_close(
            world, &(Closure){company, {REASON_NO_PREMISES, world->company.process[company]}}, 1);
    building_vacate(world, building);
    if (world->world.port[0] == id)
        world->world.port[0] = 0;
    plots_refresh(world, ring_box(building_footprint(world, building)));
    bool was_park = world->building.kind[building] == BUILDING_PARK;
    Row whole = find_of(world, building, world->building.part_of[building]);
    if (whole != NO_ROW)
        world->building.parts_m2[whole] =
            round_cm(most(world->building.parts_m2[whole] - building_floor_m2(world, building), 0));
    building_remove(world, building);
    if (was_park)
        land_appraise(world);
}

void building_demolish(World *world, Row building)
{
    IdList ids = {0};
    building_with_parts(world, building, &ids);
    while (ids.count)
        demolish(world, row_of(world, building, ids.items[--ids.count]));
    vec_free(&ids);
}

void car_park_demolish(World *world, Row car_park)
{
    Parking parking = {PARKING_CAR_PARK, world->car_park.rows.id[car_park]};
    Row area = find_of(world, area, world->car_park.area[car_park]);
    Box ground = area == NO_ROW ? box_around(car_park_point(world, car_park), 0)
                                : ring_box(area_outline(world, area));
    car_park_remove(world, car_park);
    plots_refresh(world, ground);
    parking_clear(world, parking);
}
