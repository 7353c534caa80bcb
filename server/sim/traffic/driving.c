/* Car following by the Intelligent Driver Model. Every driver plans from the same picture of the
 * roads, in parallel; then the cars move in turn, which settles who enters a lane first. */
#include "base/luck.h"
#include "sim/systems.h"
#include "sim/traffic/travel.h"
#include "world/roads.h"

#define STANDING_M_PER_S 0.1
#define CREEP_M_PER_S 2.0
#define STOP_LINE_M 3.0 /* Before a signal's node. */
#define TOP_SPEED_M_PER_S 80.0

typedef struct {
    Lanes *lanes;
    const World *world;
} Planning;

/* What a driver sees. */
typedef struct {
    double gap_m; /* To the nearest thing to keep clear of. */
    double its_speed_m_per_s;
    uint32_t blocker;
    double wanted_m_per_s;
} Outlook;

/* All signals keep one rhythm, so that the several nodes of one real junction agree. */
static bool is_red(const World *world, Row link, Leg leg)
{
    if (!world->node.signals[table_row(&world->node.rows, leg_end_node(world, link, leg))])
        return false;
    const TrafficRules *rules = &world->rules->traffic;
    Segment segment = link_segment(world, link);
    bool east_west = fabs(segment.b.x - segment.a.x) > fabs(segment.b.y - segment.a.y);
    int64_t half_s = rules->green_s + rules->all_red_s;
    int64_t now_s = (int64_t)((double)world_tick(world) * TICK_S);
    return (now_s + (east_west ? half_s : 0)) % (2 * half_s) >= rules->green_s;
}

static double limit_of(const World *world, Row vehicle, Row link)
{
    double temper = 0.9 + 0.2 * (double)(luck_mix(world->vehicle.person[vehicle]) & 0xFF) / 255;
    return least(world->link.speed_limit_kmh[link] / 3.6 * temper, TOP_SPEED_M_PER_S);
}

static void slow_for(Outlook *outlook, const TrafficRules *rules, double speed, double distance_m)
{
    double allowed = sqrt(speed * speed + rules->braking_m_per_s2 * most(distance_m, 0));
    outlook->wanted_m_per_s = least(outlook->wanted_m_per_s, allowed);
}

static void keep_clear(Outlook *outlook, double gap_m, const Lanes *lanes, uint32_t car)
{
    if (gap_m < outlook->gap_m) {
        outlook->gap_m = gap_m;
        outlook->blocker = car;
        outlook->its_speed_m_per_s = car == NO_CAR ? 0 : lanes->cars.items[car].speed_m_per_s;
    }
}

static Outlook look_ahead(const Lanes *lanes, const World *world, const Car *car)
{
    const TrafficRules *rules = &world->rules->traffic;
    const VehicleTable *vehicle = &world->vehicle;
    Row row = car->vehicle, link = car->link;
    double speed = car->speed_m_per_s;
    double braking_m = speed * speed / (2 * rules->braking_m_per_s2);
    double sight_m = braking_m + speed * rules->headway_s + rules->car_length_m + rules->gap_m + 10;

    Outlook outlook = {INFINITY, 0, NO_CAR, limit_of(world, row, link)};
    if (car->ahead != NO_CAR)
        keep_clear(&outlook,
                   lanes->cars.items[car->ahead].offset_m - car->offset_m - rules->car_length_m,
                   lanes, car->ahead);
    if (vehicle->squeezing[row])
        outlook.wanted_m_per_s = CREEP_M_PER_S;

    Route route = vehicle_route(world, row);
    uint8_t lane = vehicle->lane[row];
    double reached_m = -car->offset_m; /* From the car to the start of the leg. */
    for (size_t leg = vehicle->leg[row];;) {
        if (leg + 1 == route.count) {
            slow_for(&outlook, rules, CREEP_M_PER_S, reached_m + vehicle->end_m[row]);
            break;
        }
        reached_m += world->link.length_m[link];
        if (reached_m > sight_m || reached_m > outlook.gap_m + rules->car_length_m)
            break;
        /* Too near to stop even by braking twice as hard as they like, a driver goes on. */
        if (reached_m >= braking_m / 2 && is_red(world, link, route.items[leg]))
            keep_clear(&outlook, reached_m - STOP_LINE_M, lanes, NO_CAR);

        Leg next = route.items[++leg];
        link = table_row(&world->link.rows, leg_link(next));
        slow_for(&outlook, rules, limit_of(world, row, link), reached_m);
        lane = lanes_choose(lanes, world, link, next, lane);
        Lane entered = lanes_get(lanes, lane_number(world, link, next, lane));
        if (entered.last != NO_CAR && car->ahead == NO_CAR && !vehicle->squeezing[row])
            keep_clear(&outlook, reached_m + entered.clear_m - rules->car_length_m, lanes,
                       entered.last);
    }
    return outlook;
}

static void plan_car(const Lanes *lanes, const World *world, Car *car)
{
    const TrafficRules *rules = &world->rules->traffic;
    Outlook outlook = look_ahead(lanes, world, car);
    double speed = car->speed_m_per_s, a = rules->acceleration_m_per_s2;

    double closing = speed * (speed - outlook.its_speed_m_per_s);
    double wanted_gap_m =
        rules->gap_m +
        most(0, speed * rules->headway_s + closing / (2 * sqrt(a * rules->braking_m_per_s2)));
    double haste = speed / outlook.wanted_m_per_s,
           crowding = wanted_gap_m / most(outlook.gap_m, 0.01);
    double free_road = most(a * (1 - haste * haste * haste * haste), -2 * rules->braking_m_per_s2);
    double acceleration = free_road - a * crowding * crowding;

    double new_speed = least(speed + acceleration * TICK_S, most(speed, outlook.wanted_m_per_s));
    double advance_m =
        new_speed < 0 ? -speed * speed / (2 * acceleration) : (speed + new_speed) / 2 * TICK_S;
    car->advance_m = clamp(advance_m, 0, most(outlook.gap_m, 0));
    car->new_speed_m_per_s = most(new_speed, 0);
    car->blocker = outlook.blocker;
}

static void plan_cars(void *context, size_t begin, size_t end, int worker)
{
    (void)worker;
    const Planning *planning = context;
    for (size_t i = begin; i < end; i++)
        plan_car(planning->lanes, planning->world, &planning->lanes->cars.items[i]);
}

void driving_plan(Sim *sim, World *world)
{
    pool_run(sim->pool, sim->lanes.cars.count, 2048, plan_cars, &(Planning){&sim->lanes, world});
}

/* Takes the vehicle to the start of its next leg and returns how far into it it may go, or
 * returns a negative number if another got there first. */
static double enter_next_leg(Lanes *lanes, World *world, Row row, double wanted_m)
{
    VehicleTable *vehicle = &world->vehicle;
    Leg next = vehicle_route(world, row).items[vehicle->leg[row] + 1];
    Row link = table_row(&world->link.rows, leg_link(next));
    uint8_t lane = lanes_choose(lanes, world, link, next, vehicle->lane[row]);
    uint32_t number = lane_number(world, link, next, lane);
    Lane entered = lanes_get(lanes, number);

    double room_m = entered.clear_m - world->rules->traffic.car_length_m;
    if (room_m < 0 && !vehicle->squeezing[row])
        return room_m;
    double into_m = clamp(room_m, 0, wanted_m);
    entered.clear_m = into_m;
    lanes->lanes.items[number] = entered;

    vehicle->leg[row]++;
    vehicle->link[row] = leg_link(next);
    vehicle->lane[row] = lane;
    vehicle->offset_m[row] = 0;
    vehicle->squeezing[row] = false;
    return into_m;
}

/* Returns whether it has arrived. */
static bool move_car(Lanes *lanes, World *world, const Car *car)
{
    VehicleTable *vehicle = &world->vehicle;
    Row row = car->vehicle;
    size_t last_leg = vehicle_route(world, row).count - 1;
    double speed = car->new_speed_m_per_s;
    for (double left_m = car->advance_m;;) {
        bool last = vehicle->leg[row] == last_leg;
        double end_m = last
                           ? vehicle->end_m[row]
                           : world->link.length_m[table_row(&world->link.rows, vehicle->link[row])];
        double step_m = clamp(end_m - vehicle->offset_m[row], 0, left_m);
        bool at_end = left_m >= end_m - vehicle->offset_m[row];
        vehicle->offset_m[row] = least(vehicle->offset_m[row] + step_m, end_m);
        vehicle->driven_m[row] += step_m;
        left_m -= step_m;
        if (at_end && last)
            return true;
        if (!at_end || left_m <= 0)
            break;

        double into_m = enter_next_leg(lanes, world, row, left_m);
        if (into_m < left_m)
            speed = 0;
        if (into_m < 0)
            break;
        left_m = into_m;
    }
    vehicle->speed_m_per_s[row] = speed;
    vehicle->stopped_ticks[row] = speed < STANDING_M_PER_S ? vehicle->stopped_ticks[row] + 1 : 0;
    return false;
}

void driving_move(Sim *sim, World *world)
{
    sim->tally.vehicle_steps += sim->lanes.cars.count;
    FOR_EACH (car, &sim->lanes.cars) {
        if (!move_car(&sim->lanes, world, car))
            continue;
        int64_t ticks = world_tick(world) - world->vehicle.entered_tick[car->vehicle];
        world->world.arrived[0]++;
        world->world.travel_ticks[0] += ticks;
        sim->tally.arrived++;
        sim->tally.travel_ticks += (uint64_t)ticks;
        sim->tally.route_m += world->vehicle.driven_m[car->vehicle];
        travel_alight(world, car->vehicle);
    }
}
