#include "sim/traffic/lanes.h"
#include "base/luck.h"
#include "sim/traffic/idm.h"
#include "sim/traffic/traffic.h"
#include "world/beyond.h"
#include "world/roads.h"

#define CREEP_M_PER_S 3.0f
/* How much the vehicle ahead must cost a driver before they look at other lanes. */
#define RESTLESS 0.3f
/* Drivers' speeds lie within this share of the limit, either way. */
#define TEMPER 0.1f

enum {
    /* How much emptier a lane must be, to be worth each lane of swerve. */
    SWERVE_DM = 80,
    /* So many standing vehicles with a gap before them are all moving within ten seconds. */
    STARTING_SOON = 6,
};

uint32_t lanes_allowed(const World *world, const Road *road, VehicleKind kind)
{
    if (!road->has_reserved_lane)
        return (1u << road->lane_count) - 1;
    uint32_t allowed = 0;
    for (int lane = 0; lane < road->lane_count; lane++)
        allowed |=
            (uint32_t)lane_admits(world->network.lanes.items[road->first_lane + lane].kind, kind)
            << lane;
    return allowed;
}

uint32_t lanes_suited(const World *world, const Road *road, VehicleKind kind, uint32_t turn)
{
    uint32_t allowed = lanes_allowed(world, road, kind);
    if (road->has_reserved_lane) {
        uint32_t for_buses = lanes_allowed(world, road, VEHICLE_BUS);
        uint32_t reserved = allowed & ~lanes_allowed(world, road, VEHICLE_CAR);
        if (reserved)
            return reserved & ~for_buses ? reserved & ~for_buses : reserved;
    }
    if (turn != NO_INDEX)
        allowed &= world->network.turns.items[turn].lanes;
    /* A bicycle keeps as near the kerb as it can. */
    return kind == VEHICLE_BICYCLE ? allowed & -allowed : allowed;
}

bool lane_has_room_at_start(const World *world, const Lane *lane, int32_t needed_dm)
{
    const VehicleTable *vehicle = &world->vehicle;
    if (lane->tail == NO_ROW)
        return true;
    for (Row row = lane->first_cleared; row != NO_ROW; row = vehicle->behind_next[row])
        needed_dm += room_needed_dm(world, row);
    /* Whoever has a gap ahead will close it, but each who stands takes a moment to start. */
    int standing = 0;
    for (Row row = lane->tail; row != NO_ROW; row = vehicle->ahead[row]) {
        if ((vehicle->offset_m[row] - vehicle->length_m[row]) * 10 >= (float)needed_dm)
            return true;
        standing += vehicle->speed_m_per_s[row] < STANDING_M_PER_S;
        if (standing > STARTING_SOON)
            return false;
        needed_dm += room_needed_dm(world, row);
    }
    return true;
}

int lanes_pick(const World *world, const Road *road, uint32_t lanes, int natural, int32_t needed_dm)
{
    int best = -1;
    int32_t best_dm = INT32_MAX;
    for (; lanes; lanes &= lanes - 1) {
        int index = __builtin_ctz(lanes);
        const Lane *lane = &world->network.lanes.items[road->first_lane + (uint32_t)index];
        int32_t cost_dm = lane->used_dm + SWERVE_DM * abs(index - natural);
        if (cost_dm < best_dm && lane_has_room(world, road, lane, needed_dm)) {
            best = index;
            best_dm = cost_dm;
        }
    }
    return best;
}

/* Nobody parks where a trip from a file ends, or where the map does. */
static bool ends_at_speed(const World *world, Row row)
{
    const Road *road = vehicle_road(world, row);
    return world->vehicle.to_node[row] ||
           (world->vehicle.end_m[row] >= road->length_m && !world->vehicle.bus_stop[row] &&
            junction_is_gateway(world, road->to, world->gateway.out_node));
}

void lanes_route(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    Route route = vehicle_route(world, row);
    uint32_t next = vehicle->leg[row] + 1;
    if (next < route.count) {
        vehicle->turn[row] = network_turn(&world->network, vehicle->road[row], route.items[next]);
        const Turn *turn = &world->network.turns.items[vehicle->turn[row]];
        vehicle->exit_m[row] = road->length_m + turn->length_m;
        vehicle->slow_m[row] = road->length_m;
        vehicle->slow_m_per_s[row] = turn->speed_m_per_s;
    } else {
        vehicle->turn[row] = NO_INDEX;
        bool waits = vehicle_awaits_route(vehicle, row);
        vehicle->slow_m[row] = waits ? road->length_m : vehicle->end_m[row];
        vehicle->slow_m_per_s[row] =
            !waits && ends_at_speed(world, row) ? road->limit_m_per_s : CREEP_M_PER_S;
    }
    lanes_aim(world, row);
}

static float cruising_speed(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    /* A person always drives alike, whichever trip this is. */
    Id driver = vehicle->person[row] ? vehicle->person[row] : vehicle->rows.id[row];
    float temper = 1 + TEMPER * ((float)(luck_mix(driver) & 0xFF) / 127.5f - 1);
    return lesser(vehicle_road(world, row)->limit_m_per_s,
                  (float)world->rules->vehicle[vehicle->kind[row]].top_kmh / 3.6f) *
           temper;
}

void lanes_aim(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    Motion motion = vehicle->motion[row];
    vehicle->urge[row] = vehicle->goal_m[row] = vehicle->line_m[row] = OPEN_ROAD_M;
    if (motion == MOTION_PARKED) {
        vehicle->cruise_m_per_s[row] = 0;
        vehicle->line_m[row] = vehicle->offset_m[row];
        return;
    }
    vehicle->cruise_m_per_s[row] =
        motion == MOTION_SQUEEZING ? CREEP_M_PER_S : cruising_speed(world, row);
    if (motion == MOTION_CLEARED || motion == MOTION_SQUEEZING) {
        /* Not before its rear has left the lane. */
        vehicle->goal_m[row] =
            greater(vehicle->exit_m[row], road->length_m + vehicle->length_m[row]);
        return;
    }
    if (vehicle->turn[row] == NO_INDEX && !vehicle_awaits_route(vehicle, row))
        vehicle->goal_m[row] = vehicle->end_m[row];
    else
        vehicle->line_m[row] = road->length_m;
    if (road->lane_count > 1) {
        uint32_t suited = lanes_suited(world, road, vehicle->kind[row], vehicle->turn[row]);
        bool has_choice = suited & (suited - 1) || road->length_m > FREE_CHOICE_M;
        vehicle->urge[row] =
            !(suited >> vehicle->lane[row] & 1) ? -1 : (has_choice ? RESTLESS : OPEN_ROAD_M);
    }
}

Neighbours lane_neighbours(const World *world, const Lane *lane, float front_m, float length_m)
{
    const VehicleTable *vehicle = &world->vehicle;
    Neighbours near = {lane->tail, NO_ROW, lane->first_cleared, OPEN_ROAD_M, OPEN_ROAD_M};
    for (; near.ahead != NO_ROW && vehicle->offset_m[near.ahead] < front_m;
         near.ahead = vehicle->ahead[near.ahead])
        near.follower = near.behind = near.ahead;
    if (near.ahead != NO_ROW)
        near.gap_ahead_m = vehicle->offset_m[near.ahead] - vehicle->length_m[near.ahead] - front_m;
    if (near.follower != NO_ROW)
        near.gap_behind_m = front_m - length_m - vehicle->offset_m[near.follower] +
                            (near.behind == NO_ROW ? vehicle->exit_m[near.follower] : 0);
    return near;
}

void lane_insert(World *world, Row row, Row ahead, Row behind)
{
    VehicleTable *vehicle = &world->vehicle;
    Lane *lane = vehicle_lane(world, row);
    vehicle->ahead[row] = ahead;
    vehicle->behind[row] = behind;
    *(ahead == NO_ROW ? &lane->head : &vehicle->behind[ahead]) = row;
    *(behind == NO_ROW ? &lane->tail : &vehicle->ahead[behind]) = row;
}

void lane_unlink(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Lane *lane = vehicle_lane(world, row);
    Row ahead = vehicle->ahead[row], behind = vehicle->behind[row];
    *(ahead == NO_ROW ? &lane->head : &vehicle->behind[ahead]) = behind;
    *(behind == NO_ROW ? &lane->tail : &vehicle->ahead[behind]) = ahead;
    vehicle->ahead[row] = vehicle->behind[row] = NO_ROW;
}

void lane_queue(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Lane *lane = vehicle_next_lane(world, row);
    Row ahead = vehicle->ahead_next[row] = lane->last_cleared;
    vehicle->behind_next[row] = NO_ROW;
    *(ahead == NO_ROW ? &lane->first_cleared : &vehicle->behind_next[ahead]) = row;
    lane->last_cleared = row;
}

void lane_unqueue(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Lane *lane = vehicle_next_lane(world, row);
    Row ahead = vehicle->ahead_next[row], behind = vehicle->behind_next[row];
    *(ahead == NO_ROW ? &lane->first_cleared : &vehicle->behind_next[ahead]) = behind;
    *(behind == NO_ROW ? &lane->last_cleared : &vehicle->ahead_next[behind]) = ahead;
}

void lanes_leave(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    Motion motion = vehicle->motion[row];
    if (motion == MOTION_PARKED)
        return;
    if (motion == MOTION_CLEARED) {
        lane_unqueue(world, row);
        vehicle_next_lane(world, row)->used_dm -= room_needed_dm(world, row);
    } else if (motion != MOTION_SQUEEZING) {
        vehicle_lane(world, row)->used_dm -= room_needed_dm(world, row);
    }
    lane_unlink(world, row);
    vehicle->motion[row] = MOTION_PARKED;
    vehicle_road(world, row)->parked++;
}

void kerb_leave(World *world, Row row)
{
    /* A new vehicle, or one that road works left with no road, has no route and is at no kerb. */
    if (world->vehicle.route[row].size)
        vehicle_road(world, row)->parked--;
}

/* Orders the vehicles of every lane at once: the furthest along come out first. */
static uint64_t furthest_first(float offset_m)
{
    return (uint64_t)((2e8 - offset_m) * 1000);
}

void lanes_occupy(World *world)
{
    VehicleTable *vehicle = &world->vehicle;
    Network *network = &world->network;
    if (network->occupied)
        return;
    FOR_EACH (lane, &network->lanes) {
        lane->head = lane->tail = lane->first_cleared = lane->last_cleared = NO_ROW;
        lane->used_dm = 0;
    }
    FOR_EACH (road, &network->roads)
        road->parked = 0;

    Heap on_road = {0}, cleared = {0};
    FOR_ROWS (row, vehicle) {
        /* During road works, one that has lost its road has no route yet. */
        if (vehicle->route[row].size == 0)
            continue;
        lanes_know(world, row);
        if (vehicle->motion[row] != MOTION_PARKED)
            heap_push(&on_road, furthest_first(vehicle->offset_m[row]), row);
        if (vehicle->motion[row] == MOTION_CLEARED)
            heap_push(&cleared, furthest_first(vehicle->offset_m[row] - vehicle->exit_m[row]), row);
    }
    while (on_road.count) {
        Row row = heap_pop(&on_road).value;
        Lane *lane = vehicle_lane(world, row);
        lane_insert(world, row, lane->tail, NO_ROW);
        if (!vehicle_is_turning(vehicle, row))
            lane->used_dm += room_needed_dm(world, row);
    }
    while (cleared.count) {
        Row row = heap_pop(&cleared).value;
        const Road *next = &network->roads.items[network->turns.items[vehicle->turn[row]].to];
        vehicle->target[row] = next->first_lane + vehicle->next_lane[row];
        lane_queue(world, row);
        vehicle_next_lane(world, row)->used_dm += room_needed_dm(world, row);
    }
    vec_free(&on_road);
    vec_free(&cleared);
    network->occupied = true;
}

void lanes_know(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    const VehicleRules *rules = &world->rules->vehicle[vehicle->kind[row]];
    vehicle->length_m[row] = (float)rules->length_m;
    vehicle->acceleration[row] = (float)rules->acceleration_m_per_s2;
    vehicle->ahead[row] = vehicle->behind[row] = NO_ROW;
    vehicle->road[row] = network_road(world, vehicle_route(world, row).items[vehicle->leg[row]]);
    vehicle_road(world, row)->parked += vehicle->motion[row] == MOTION_PARKED;
    lanes_route(world, row);
}
