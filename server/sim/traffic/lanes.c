#include "sim/systems.h"
#include "world/roads.h"

/* The extra room for which a driver changes lane, and the room beyond which they do not care. */
#define TEMPTING_M 6.0
#define AMPLE_M 25.0

uint8_t lanes_choose(const Lanes *lanes, const World *world, Row link, Leg leg, uint8_t own)
{
    uint8_t count = leg_lanes(world, link, leg);
    if (count == 1)
        return 0;
    uint32_t first = lane_number(world, link, leg, 0);
    uint8_t best = own < count ? own : count - 1;
    double best_m = least(lanes_get(lanes, first + best).clear_m, AMPLE_M) + TEMPTING_M;
    for (uint8_t lane = 0; lane < count; lane++) {
        double clear_m = least(lanes_get(lanes, first + lane).clear_m, AMPLE_M);
        if (clear_m > best_m) {
            best = lane;
            best_m = clear_m;
        }
    }
    return best;
}

static Car car_of(const World *world, Row vehicle)
{
    Leg leg = vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]];
    Row link = table_row(&world->link.rows, leg_link(leg));
    return (Car){
        .vehicle = vehicle,
        .link = link,
        .lane = lane_number(world, link, leg, world->vehicle.lane[vehicle]),
        .offset_m = world->vehicle.offset_m[vehicle],
        .speed_m_per_s = world->vehicle.speed_m_per_s[vehicle],
    };
}

/* Sets the car's `ahead`, and returns the one behind it. */
static uint32_t find_place(const Lanes *lanes, Car *car)
{
    uint32_t behind = NO_CAR;
    car->ahead = lanes_get(lanes, car->lane).last;
    while (car->ahead != NO_CAR && lanes->cars.items[car->ahead].offset_m < car->offset_m) {
        behind = car->ahead;
        car->ahead = lanes->cars.items[behind].ahead;
    }
    return behind;
}

static void line_up(Lanes *lanes, Car car, uint32_t behind)
{
    uint32_t index = (uint32_t)lanes->cars.count;
    vec_push(&lanes->cars, car);
    if (behind == NO_CAR)
        lanes->lanes.items[car.lane] = (Lane){index, car.offset_m, lanes->fill};
    else
        lanes->cars.items[behind].ahead = index;
}

static bool has_gap(const Lanes *lanes, const TrafficRules *rules, const Car *car, uint32_t behind)
{
    double space_m = rules->car_length_m + rules->gap_m;
    if (car->ahead != NO_CAR && lanes->cars.items[car->ahead].offset_m - car->offset_m < space_m)
        return false;
    if (behind == NO_CAR)
        return true;
    const Car *follower = &lanes->cars.items[behind];
    return car->offset_m - follower->offset_m >=
           space_m + 2 * follower->speed_m_per_s * rules->headway_s;
}

void lanes_fill(Sim *sim, World *world)
{
    Lanes *lanes = &sim->lanes;
    VehicleTable *vehicle = &world->vehicle;
    lanes->fill++;
    lanes->cars.count = 0;
    while (lanes->lanes.count < world->graph.lane_count)
        vec_push(&lanes->lanes, (Lane){0});

    FOR_ROWS (row, vehicle) {
        if (vehicle->parked[row])
            continue;
        Car car = car_of(world, row);
        uint32_t behind = find_place(lanes, &car);
        line_up(lanes, car, behind);
    }
    FOR_ROWS (row, vehicle) {
        if (!vehicle->parked[row])
            continue;
        Car car = car_of(world, row);
        uint32_t behind = find_place(lanes, &car);
        if (has_gap(lanes, &world->rules->traffic, &car, behind)) {
            line_up(lanes, car, behind);
            vehicle->parked[row] = false;
            vehicle->entered_tick[row] = world_tick(world) - 1;
        }
    }
}

void lanes_free(Lanes *lanes)
{
    vec_free(&lanes->cars);
    vec_free(&lanes->lanes);
}
