#include "sim/traffic/counts.h"
#include "world/beyond.h"
#include "world/course.h"
#include "world/roads.h"
#include "world/travellers.h"

enum {
    INNER_NODES_MAX = 64 /* That are tried, for the way through a merged junction. */
};

/* A vehicle's time and distance on one road. */
typedef struct {
    float metres, seconds;
} Passage;

typedef struct {
    World *world;
    VEC(Leg) legs;
    Row last; /* Of link_traffic. */
} Counter;

static Row traffic_row(Counter *counter, Leg leg)
{
    World *world = counter->world;
    LinkTrafficTable *traffic = &world->link_traffic;
    /* The links of a road were first driven one after another. */
    Row row = counter->last + 1;
    if (row < traffic->rows.end && traffic->rows.id[row] && link_traffic_leg(world, row) == leg)
        return row;
    row = link_traffic_of(world, leg);
    if (row != NO_ROW)
        return row;
    row = table_add(&traffic->rows);
    traffic->link[row] = leg_link(leg);
    traffic->direction[row] = leg > 0 ? DIRECTION_FORWARD : DIRECTION_BACK;
    traffic->hours[row] = table_store_zeros(&traffic->rows, DAY_HOURS * sizeof(int32_t));
    map_set(&world->link_traffic_ids, (uint32_t)leg, traffic->rows.id[row]);
    return row;
}

static void count_leg(Counter *counter, Leg leg, Passage passage)
{
    LinkTrafficTable *traffic = &counter->world->link_traffic;
    Row row = counter->last = traffic_row(counter, leg);
    traffic->vehicles[row] += traffic->vehicles[row] < INT32_MAX;
    traffic->driven_m[row] += passage.metres;
    traffic->driven_s[row] += passage.seconds;
    vec_push(&counter->legs, leg);
}

/* The links whose middles lie after one distance from the road's first node, and up to another. */
static void count_road(Counter *counter, const Road *road, float after_m, float until_m,
                       Passage passage)
{
    const Network *network = &counter->world->network;
    const Chain *chain = &network->chains.items[road->chain];
    const Step *steps = &network->steps.items[chain->first_step];
    for (uint32_t i = 0; i < chain->step_count; i++) {
        uint32_t index = road->backward ? chain->step_count - 1 - i : i;
        double end_m = index + 1 < chain->step_count ? steps[index + 1].start_m : chain->length_m;
        double middle_m = (steps[index].start_m + end_m) / 2;
        float along_m = (float)(road->backward ? chain->length_m - middle_m : middle_m);
        if (along_m > after_m && along_m <= until_m)
            count_leg(counter, road->backward ? -steps[index].leg : steps[index].leg, passage);
    }
}

static bool is_inner(const World *world, const Arm *arm)
{
    const Network *network = &world->network;
    uint32_t step = world->link.step[arm->link];
    return step != NO_INDEX && network->chains.items[network->steps.items[step].chain].inner;
}

/* The fewest links that lead through a merged junction. The search runs back from the far node, so
 * that they come out in order. */
static void count_junction(Counter *counter, Row from, Row to, VehicleKind kind, Passage passage)
{
    struct {
        Row node;
        Leg onward;
        size_t next;
    } found[INNER_NODES_MAX];
    found[0].node = to;
    for (size_t i = 0, count = 1; i < count; i++) {
        Arms arms = graph_arms(&counter->world->graph, found[i].node);
        FOR_EACH (arm, &arms) {
            bool fresh = count < INNER_NODES_MAX && arm->access_back.may >> kind & 1;
            for (size_t k = 0; fresh && k < count; k++)
                fresh = found[k].node != arm->far_node;
            if (!fresh || !is_inner(counter->world, arm))
                continue;
            found[count].node = arm->far_node;
            found[count].onward = -arm->leg;
            found[count++].next = i;
            if (arm->far_node != from)
                continue;
            for (size_t k = count - 1; k > 0; k = found[k].next)
                count_leg(counter, found[k].onward, passage);
            return;
        }
    }
}

static void name_errand(World *world, Row drive_row, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    DriveTable *drive = &world->drive;
    Row person = table_find(&world->person.rows, vehicle->person[row]);
    Row traveller = person == NO_ROW ? NO_ROW : traveller_of(world, person);
    Row load = table_find(&world->shipment.rows, vehicle->shipment[row]);
    Row outsider = find_of(world, outsider, vehicle->outsider[row]);
    drive->person[drive_row] = vehicle->person[row];
    drive->purpose[drive_row] = vehicle->shipment[row] ? PURPOSE_FREIGHT : PURPOSE_OTHER;
    if (traveller != NO_ROW) {
        drive->purpose[drive_row] = world->traveller.purpose[traveller];
        drive->origin[drive_row] = world->traveller.origin[traveller];
        drive->destination[drive_row] = world->person.place[person];
    } else if (outsider != NO_ROW) {
        drive->purpose[drive_row] = world->outsider.purpose[outsider];
        drive->origin[drive_row] = outsider_origin(world, outsider);
        drive->destination[drive_row] = outsider_destination(world, outsider);
    } else if (load != NO_ROW) {
        drive->origin[drive_row] = (Id)world->shipment.from_building[load];
        drive->destination[drive_row] = (Id)world->shipment.to_building[load];
    }
}

static void add_drive(const Counter *counter, Row vehicle, Hour hour)
{
    World *world = counter->world;
    DriveTable *drive = &world->drive;
    Row row = table_add(&drive->rows);
    drive->vehicle[row] = world->vehicle.rows.id[vehicle];
    drive->kind[row] = world->vehicle.kind[vehicle];
    drive->day[row] = hour.day;
    drive->hour[row] = hour.hour;
    drive->route[row] =
        table_store(&drive->rows, counter->legs.items, counter->legs.count * sizeof(Leg));
    name_errand(world, row, vehicle);
}

static void count_road_left(Counter *counter, Row row, const Road *road, const Turn *turn,
                            int32_t ticks)
{
    const VehicleTable *vehicle = &counter->world->vehicle;
    const Network *network = &counter->world->network;
    Passage passage = {(float)most(road->length_m + turn->length_m - vehicle->joined_m[row], 0),
                       (float)(most(ticks, 1) * TICK_S)};
    count_road(counter, road, vehicle->counted_m[row], INFINITY, passage);
    Row from = road_node(network, road, 1);
    Row to = road_node(network, &network->roads.items[turn->to], 0);
    if (from != to)
        count_junction(counter, from, to, vehicle->kind[row], passage);
}

static void count_roads_left(Counter *counter, Row row)
{
    World *world = counter->world;
    VehicleTable *vehicle = &world->vehicle;
    const Network *network = &world->network;
    Route route = vehicle_route(world, row);
    const int32_t *ticks = table_numbers(&vehicle->rows, vehicle->road_ticks[row]);
    uint32_t road = NO_INDEX;
    for (uint32_t leg = vehicle->counted_leg[row]; leg < vehicle->leg[row]; leg++) {
        /* A road behind it may be gone from a save that was edited by hand. */
        road = road == NO_INDEX ? network_road(world, route.items[leg]) : road;
        uint32_t turn = road == NO_INDEX ? road : network_turn(network, road, route.items[leg + 1]);
        if (turn != NO_INDEX)
            count_road_left(counter, row, &network->roads.items[road], &network->turns.items[turn],
                            ticks[leg]);
        road = turn == NO_INDEX ? turn : network->turns.items[turn].to;
        vehicle->counted_m[row] = -1;
        vehicle->joined_m[row] = 0;
    }
    vehicle->counted_leg[row] = vehicle->leg[row];
}

static void count_present_road(Counter *counter, Row row)
{
    World *world = counter->world;
    VehicleTable *vehicle = &world->vehicle;
    /* It came onto the road in the course of a tick. */
    double ticks = (double)(world_tick(world) - vehicle->road_tick[row]) + 0.5;
    Passage passage = {vehicle->offset_m[row] - vehicle->joined_m[row], (float)(ticks * TICK_S)};
    if (passage.metres <= 0)
        return;
    const Road *road = vehicle_road(world, row);
    float along_m = (float)road_along_m(world, road, vehicle->offset_m[row]);
    count_road(counter, road, vehicle->counted_m[row], along_m, passage);
    vehicle->counted_m[row] = (float)most(vehicle->counted_m[row], along_m);
}

static bool is_counted(const VehicleTable *vehicle, Row row)
{
    return vehicle->route[row].size && vehicle->road_ticks[row].size >= vehicle->route[row].size;
}

void counts_take(World *world, Row row, Hour hour)
{
    if (!is_counted(&world->vehicle, row))
        return;
    Counter counter = {world, .last = NO_ROW};
    vec_reserve(&counter.legs, 128);
    count_roads_left(&counter, row);
    count_present_road(&counter, row);
    if (counter.legs.count)
        add_drive(&counter, row, hour);
    vec_free(&counter.legs);
}

void counts_take_all(World *world, Hour hour)
{
    FOR_ROWS (row, &world->vehicle)
        counts_take(world, row, hour);
}

void counts_begin_route(World *world, Row row, bool same_road)
{
    VehicleTable *vehicle = &world->vehicle;
    if (vehicle->kind[row] == VEHICLE_BICYCLE)
        return;
    if (!same_road || !vehicle->road_ticks[row].size)
        vehicle->counted_m[row] =
            (float)road_along_m(world, vehicle_road(world, row), vehicle->offset_m[row]);
    if (vehicle->motion[row] == MOTION_PARKED)
        vehicle->joined_m[row] = vehicle->offset_m[row];
    vehicle->counted_leg[row] = 0;
    vehicle->road_ticks[row] = table_store_zeros(&vehicle->rows, vehicle->route[row].size);
}

static void add_count(World *world, Row from, Hour hour)
{
    LinkTrafficTable *traffic = &world->link_traffic;
    LinkCountTable *count = &world->link_count;
    Row row = table_add(&count->rows);
    count->link[row] = traffic->link[from];
    count->day[row] = hour.day;
    count->hour[row] = hour.hour;
    count->direction[row] = traffic->direction[from];
    count->vehicles[row] = traffic->vehicles[from];
    count->mean_speed_kmh[row] = least(
        round(36.0 * traffic->driven_m[from] / most(traffic->driven_s[from], 0.25)) / 10, 1e4);
    traffic->vehicles[from] = 0;
    traffic->driven_m[from] = traffic->driven_s[from] = 0;
}

void counts_close_hour(World *world, Hour hour)
{
    LinkTrafficTable *traffic = &world->link_traffic;
    counts_take_all(world, hour);
    FOR_ROWS (row, traffic) {
        int32_t *count = table_numbers(&traffic->rows, traffic->hours[row]) + hour.hour;
        bool falls_quiet = *count && !traffic->vehicles[row];
        *count = (int32_t)traffic->vehicles[row];
        if (*count) {
            add_count(world, row, hour);
        } else if (falls_quiet && !leg_volume(world, link_traffic_leg(world, row))) {
            map_set(&world->link_traffic_ids, (uint32_t)link_traffic_leg(world, row), 0);
            table_remove(&traffic->rows, row);
        }
    }
}
