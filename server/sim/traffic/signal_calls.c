#include "sim/traffic/signal_calls.h"
#include "world/roads.h"
#include "world/transit.h"

/* One that is queueing is expected to get to the line at this speed. */
#define QUEUE_M_PER_S 4.0

static Row call_at(const World *world, uint32_t junction)
{
    FOR_ROWS (row, &world->signal_call) {
        if (world->signal_call.junction[row] == junction)
            return row;
    }
    return NO_ROW;
}

/* The roads that have green whenever the caller's has go with it. */
Aspect signal_called_aspect(const World *world, const Road *road, Aspect planned)
{
    const SignalCallTable *call = &world->signal_call;
    Row row = call_at(world, road->to);
    int64_t tick = world_tick(world);
    if (row == NO_ROW || tick >= call->end_tick[row])
        return planned;
    bool goes = (road->green & call->green[row]) == call->green[row];
    bool clearing = tick >= call->clear_tick[row];
    return (Aspect){goes && (planned.green || (tick >= call->green_tick[row] && !clearing)), 0,
                    goes && clearing ? (uint32_t)(tick - call->clear_tick[row]) : UINT32_MAX};
}

/* Those at a red do not look again until the plan would change it. */
static void rouse(World *world, const Junction *junction)
{
    VehicleTable *vehicle = &world->vehicle;
    for (uint32_t entry = 0; entry < junction->entry_count; entry++) {
        const Road *road = junction_entry(&world->network, junction, entry);
        for (uint32_t lane = road->first_lane; lane < road->first_lane + road->lane_count; lane++) {
            for (Row row = world->network.lanes.items[lane].head; row != NO_ROW;
                 row = vehicle->behind[row]) {
                if (vehicle->motion[row] == MOTION_AWAITING_SIGNAL)
                    vehicle->idle_ticks[row] = 0;
            }
        }
    }
}

static int64_t all_red_ticks(const World *world)
{
    return ticks_of_s((double)world->rules->traffic.all_red_s);
}

static bool approaches(const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    return vehicle->turn[row] != NO_INDEX && vehicle->motion[row] != MOTION_PARKED &&
           !vehicle_is_turning(vehicle, row);
}

void signal_call_make(World *world, Row vehicle)
{
    const Road *road = vehicle_road(world, vehicle);
    const LinesRules *rules = &world->rules->lines;
    double to_line_m = road->length_m - world->vehicle.offset_m[vehicle];
    if (road->plan == NO_INDEX || !road->green || !approaches(world, vehicle) ||
        to_line_m > rules->priority_m || call_at(world, road->to) != NO_ROW)
        return;
    int64_t tick = world_tick(world);
    int64_t away =
        ticks_of_s(to_line_m / most(world->vehicle.speed_m_per_s[vehicle], QUEUE_M_PER_S));
    Aspect planned = network_aspect(&world->network, road, tick);
    if (planned.green ? planned.for_ticks > away : planned.for_ticks < all_red_ticks(world))
        return;
    SignalCallTable *call = &world->signal_call;
    Row row = table_add(&call->rows);
    call->road[row] = road->key;
    call->vehicle[row] = world->vehicle.rows.id[vehicle];
    call->red_tick[row] = tick;
    call->green_tick[row] = tick + (planned.green ? 0 : all_red_ticks(world));
    call->clear_tick[row] = call->green_tick[row] + ticks_of_s(rules->priority_s);
    call->end_tick[row] = call->clear_tick[row] + all_red_ticks(world);
    call->junction[row] = road->to;
    call->green[row] = road->green;
    rouse(world, &world->network.junctions.items[road->to]);
}

void signal_calls_advance(World *world)
{
    SignalCallTable *call = &world->signal_call;
    int64_t tick = world_tick(world);
    FOR_ROWS (row, call) {
        uint32_t index = network_road(world, (Leg)call->road[row]);
        const Road *road = index == NO_INDEX ? NULL : &world->network.roads.items[index];
        if (!road || road->plan == NO_INDEX || tick >= call->end_tick[row] + road->cycle_ticks) {
            table_remove(&call->rows, row);
            continue;
        }
        call->junction[row] = road->to;
        call->green[row] = road->green;
        Row vehicle = find_of(world, vehicle, call->vehicle[row]);
        if (tick < call->clear_tick[row] &&
            (vehicle == NO_ROW || world->vehicle.road[vehicle] != index)) {
            call->clear_tick[row] = tick;
            call->end_tick[row] = tick + all_red_ticks(world);
        }
    }
}
