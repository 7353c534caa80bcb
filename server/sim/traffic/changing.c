/* Everything that moves a vehicle into or out of a lane of the road that it is on. Lane changes
 * follow MOBIL: a driver moves over if that gains them more than it costs those behind, weighed by
 * politeness, and makes nobody brake hard. */
#include "sim/traffic/idm.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/traffic.h"
#include "sim/traffic/vehicles.h"
#include "world/level_crossings.h"
#include "world/roads.h"

#define SAFE_BRAKING 4.0f
#define PULL_OUT_BRAKING 1.5f
#define WORTHWHILE 0.2f
#define LEAST_GAP_M 0.5f

enum {
    PULL_OUT_RETRY_TICKS = 4
};

/* How much acceleration a vehicle loses to something at this gap and speed. */
static float hindrance(const World *world, Row row, float gap_m, float its_speed)
{
    if (row == NO_ROW)
        return 0;
    Manner manner = manner_of(world->rules);
    float a = world->vehicle.acceleration[row];
    return a * idm_crowding(manner, idm_caution(manner, a), world->vehicle.speed_m_per_s[row],
                            gap_m, its_speed);
}

static float speed_of(const World *world, Row row)
{
    return row == NO_ROW ? 0 : world->vehicle.speed_m_per_s[row];
}

/* What it costs a driver, and those behind as far as they care, for them to be between these
 * neighbours. INFINITY if it would make anyone brake harder than `safe`. */
static float cost_between(const World *world, Row row, Neighbours near, float safe)
{
    const VehicleTable *vehicle = &world->vehicle;
    if (near.gap_ahead_m < LEAST_GAP_M || near.gap_behind_m < LEAST_GAP_M)
        return INFINITY;
    float own = hindrance(world, row, near.gap_ahead_m, speed_of(world, near.ahead));
    float follower = hindrance(world, near.follower, near.gap_behind_m, speed_of(world, row));
    if (own > safe || follower > safe)
        return INFINITY;
    float anyway = hindrance(world, near.follower,
                             near.gap_behind_m + vehicle->length_m[row] + near.gap_ahead_m,
                             speed_of(world, near.ahead));
    return own + (float)world->rules->traffic.politeness * (follower - anyway);
}

static float cost_of_staying(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    Row ahead = vehicle->ahead[row], behind = vehicle->behind[row];
    Neighbours near = {ahead, behind, behind, OPEN_ROAD_M, OPEN_ROAD_M};
    if (ahead != NO_ROW)
        near.gap_ahead_m =
            vehicle->offset_m[ahead] - vehicle->length_m[ahead] - vehicle->offset_m[row];
    if (behind != NO_ROW)
        near.gap_behind_m =
            vehicle->offset_m[row] - vehicle->length_m[row] - vehicle->offset_m[behind];
    return cost_between(world, row, near, INFINITY);
}

static float cost_of_lane(const World *world, Row row, int index, int32_t needed_dm, float safe)
{
    const VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    const Lane *lane = &world->network.lanes.items[road->first_lane + (uint32_t)index];
    if (!lane_has_room(world, road, lane, needed_dm))
        return INFINITY;
    Neighbours near = lane_neighbours(world, lane, vehicle->offset_m[row], vehicle->length_m[row]);
    if (near.behind != NO_ROW && vehicle_is_turning(vehicle, near.behind))
        return INFINITY;
    float cost = cost_between(world, row, near, safe);
    /* Those on their way through the junction behind have been promised their room. */
    if (cost < INFINITY && lane->first_cleared != NO_ROW &&
        !lane_has_room_at_start(world, lane, room_needed_dm(world, row)))
        return INFINITY;
    return cost;
}

/* Waits for a good gap, and unless it is a bus, leaves room for one more: those already driving
 * come first. */
static bool is_at_barred_crossing(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    FOR_EACH (crossing, &world->railway.barred) {
        CrossedRoads roads = level_crossing_roads(world, *crossing);
        FOR_EACH (crossed, &roads) {
            if (crossed->road == vehicle->road[row] && vehicle->offset_m[row] > crossed->from_m &&
                vehicle->offset_m[row] - vehicle->length_m[row] < crossed->to_m)
                return true;
        }
    }
    return false;
}

static void pull_out(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    const Road *road = vehicle_road(world, row);
    int32_t needed_dm = room_needed_dm(world, row) * (vehicle->bus_stop[row] ? 1 : 2);
    int lane =
        lanes_pick(world, road, lanes_suited(world, road, vehicle->kind[row], vehicle->turn[row]),
                   0, needed_dm);
    if (lane < 0 || is_at_barred_crossing(world, row) ||
        cost_of_lane(world, row, lane, needed_dm, PULL_OUT_BRAKING) == INFINITY ||
        !vehicle_slip_in(world, row, lane, 0))
        vehicle->idle_ticks[row] = PULL_OUT_RETRY_TICKS;
}

static void move_over(World *world, Row row, int lane)
{
    VehicleTable *vehicle = &world->vehicle;
    int64_t road_tick = vehicle->road_tick[row];
    lanes_leave(world, row);
    bool fits = vehicle_slip_in(world, row, lane, vehicle->speed_m_per_s[row]);
    assert(fits);
    vehicle->road_tick[row] = road_tick;
    vehicle->idle_ticks[row] = 0;
}

static void look(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    if (vehicle->motion[row] == MOTION_PARKED) {
        pull_out(world, row);
        return;
    }
    if (vehicle->offset_m[row] < vehicle->length_m[row])
        return;

    const Road *road = vehicle_road(world, row);
    int own = vehicle->lane[row], best = -1;
    uint32_t allowed = lanes_allowed(world, road, vehicle->kind[row]);
    uint32_t suited = lanes_suited(world, road, vehicle->kind[row], vehicle->turn[row]);
    if (road->length_m - vehicle->offset_m[row] > FREE_CHOICE_M &&
        vehicle->kind[row] == VEHICLE_CAR)
        suited = allowed;

    /* In the wrong lane, any safe step towards a right one will do. */
    bool must = !(suited >> own & 1);
    float best_cost = must ? INFINITY : cost_of_staying(world, row) - WORTHWHILE;
    for (int lane = own ? own - 1 : 1; lane <= own + 1; lane += 2) {
        uint32_t that_side = lane > own ? suited >> lane : suited & ((1u << own) - 1);
        if (!(allowed >> lane & 1) || !(must ? that_side : suited >> lane & 1))
            continue;
        float cost = cost_of_lane(world, row, lane, room_needed_dm(world, row), SAFE_BRAKING);
        if (cost < best_cost) {
            best = lane;
            best_cost = cost;
        }
    }
    if (best >= 0)
        move_over(world, row, best);
}

/* Those that are cleared stay in line for the next lane, until crossing_finish. */
static void leave(World *world, Row row)
{
    if (world->vehicle.motion[row] == MOTION_CLEARED)
        lane_unlink(world, row);
    else
        lanes_leave(world, row);
}

void lanes_change(Traffic *traffic, World *world)
{
    static const EventStep steps[] = {{EVENT_GOAL, leave}, {EVENT_LOOK, look}};
    events_handle(traffic, world, steps, COUNT_OF(steps));
}
