#include "sim/land/pollution.h"
#include "sim/economy/laws.h"
#include "world/roads.h"

/* How far a building's noise moves towards each count of the traffic. */
#define NOISE_MEMORY 0.15
#define MOST_POINTS 1e6

enum {
    COUNTED_HOURS = 1 << 8 | 1 << 12 | 1 << 17,
    VEHICLES_COUNTED = 2000, /* In a city, so many stand for the rest. */
};

/* Spreads a vehicle evenly along its route, in cars for each 100 m of each chain. */
static void count_vehicle(const World *world, Row vehicle, double weight, double *cars)
{
    static const double loudness[VEHICLE_KINDS] = {
        [VEHICLE_CAR] = 1, [VEHICLE_LORRY] = 4, [VEHICLE_BUS] = 4, [VEHICLE_TRAM] = 4};
    const Road *roads = world->network.roads.items;
    Route route = vehicle_route(world, vehicle);
    double length_m = 100;
    FOR_EACH (leg, &route) {
        uint32_t road = network_road(world, *leg);
        length_m += road == NO_INDEX ? 0 : roads[road].length_m;
    }
    FOR_EACH (leg, &route) {
        uint32_t road = network_road(world, *leg);
        if (road != NO_INDEX)
            cars[roads[road].chain] +=
                weight * loudness[world->vehicle.kind[vehicle]] * 100 / length_m;
    }
}

void pollution_listen(World *world)
{
    if (!world_hour_begins(world) || !(COUNTED_HOURS >> world_minute(world) / 60 & 1) ||
        !world->person.rows.count)
        return;
    const Network *network = &world->network;
    double *cars = memory_new(network->chains.count + 1, sizeof *cars);
    uint32_t stride = world->vehicle.rows.count / VEHICLES_COUNTED + 1;
    FOR_ROWS (row, &world->vehicle) {
        if (world->vehicle.rows.id[row] % stride == 0)
            count_vehicle(world, row, stride, cars);
    }
    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        Row link = find_of(world, link, building->link[row]);
        uint32_t step = link == NO_ROW ? NO_INDEX : world->link.step[link];
        /* Worn roads are louder. */
        double points = step == NO_INDEX
                            ? 0
                            : world->rules->pollution.per_vehicle *
                                  cars[network->steps.items[step].chain] *
                                  (1 + world->district.wear[building_district(world, row)]);
        building->noise[row] += NOISE_MEMORY * (least(points, MOST_POINTS) - building->noise[row]);
    }
    free(cars);
}

static void spread_dirt(World *world)
{
    const PollutionRules *rules = &world->rules->pollution;
    BuildingTable *building = &world->building;
    double *greatest = memory_new(building->rows.end, sizeof *greatest);
    IdList near = {0};
    FOR_ROWS (company, &world->company) {
        double points =
            rules->per_shift * company_dirt(world, company) * world->company.custom[company];
        if (points <= 0)
            continue;
        Point at = building_point(world, company_building(world, company));
        grid_find(&world->building_grid, box_around(at, rules->reach_m), &near);
        FOR_EACH (id, &near) {
            Row row = row_of(world, building, *id);
            double nearness =
                most(1 - point_distance(at, building_point(world, row)) / rules->reach_m, 0);
            double own = points * nearness * nearness;
            building->dirt[row] = least(building->dirt[row] + own, MOST_POINTS);
            if (own > greatest[row]) {
                greatest[row] = own;
                building->polluter[row] = world->company.rows.id[company];
            }
        }
    }
    vec_free(&near);
    free(greatest);
}

void pollution_survey(World *world, PointTree *parks)
{
    const PollutionRules *rules = &world->rules->pollution;
    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        building->dirt[row] = 0;
        building->polluter[row] = 0;
    }
    spread_dirt(world);
    FOR_ROWS (row, building) {
        double points = building->dirt[row] + building->noise[row];
        if (points >= 1 &&
            point_tree_has_within(parks, building_point(world, row), rules->park_screen_m))
            points *= 1 - rules->park_screen;
        /* Each further point adds less. */
        building->pollution[row] = (uint8_t)(100 * points / (points + 100));
    }
}
