/* The end of a crossing, and of a journey. */
#include "sim/traffic/counts.h"
#include "sim/traffic/lanes.h"
#include "sim/traffic/traffic.h"
#include "sim/traffic/vehicles.h"
#include "world/roads.h"

/* Less than this lost on a road is not worth telling of. */
#define NOTICED_S 15.0

static void note_delay(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    double ticks = (double)(world_tick(world) - vehicle->road_tick[row]);
    if (ticks <= vehicle->delay_ticks[row] + NOTICED_S / TICK_S)
        return;
    const Road *road = vehicle_road(world, row);
    double free_m_per_s =
        least(road->limit_m_per_s, world->rules->vehicle[vehicle->kind[row]].top_kmh / 3.6);
    double lost = ticks - road->length_m / free_m_per_s / TICK_S;
    if (lost > most(vehicle->delay_ticks[row], NOTICED_S / TICK_S)) {
        vehicle->delay_ticks[row] = (uint32_t)least(lost, INT32_MAX);
        vehicle->delay_node[row] =
            world->node.rows.id[world->network.junctions.items[road->to].node];
    }
}

static void take_next_road(World *world, Row row)
{
    note_delay(world, row);
    counts_note_road(world, row);
    VehicleTable *vehicle = &world->vehicle;
    const Turn *turn = &world->network.turns.items[vehicle->turn[row]];
    /* A bus that has just drawn its rear clear may be a step past the end of a short lane. */
    vehicle->offset_m[row] = (float)least(vehicle->offset_m[row] - vehicle->exit_m[row],
                                          world->network.roads.items[turn->to].length_m);
    vehicle->driven_m[row] += vehicle->exit_m[row];
    vehicle->road[row] = turn->to;
    vehicle->link[row] = leg_link(turn->to_key);
    vehicle->leg[row]++;
    vehicle->lane[row] = vehicle->next_lane[row];
    vehicle->next_lane[row] = 0;
    vehicle->road_tick[row] = world_tick(world);
}

static void enter(World *world, Row row)
{
    VehicleTable *vehicle = &world->vehicle;
    /* Two may get through in one tick, and must join in their order. */
    while (vehicle->motion[row] == MOTION_CLEARED) {
        Lane *lane = vehicle_next_lane(world, row);
        Row first = lane->first_cleared;
        lane_unqueue(world, first);
        take_next_road(world, first);
        vehicle->motion[first] = MOTION_DRIVING;
        lane_insert(world, first, lane->tail, NO_ROW);
        lanes_route(world, first);
    }
}

/* It has got past the queue that blocked it, and waits at the kerb for a place in it. */
static void pull_over(World *world, Row row)
{
    kerb_leave(world, row);
    take_next_road(world, row);
    vehicle_road(world, row)->parked++;
    Route route = vehicle_route(world, row);
    Itinerary rest = {.end_m = world->vehicle.end_m[row],
                      .delay_ms = world->vehicle.known_delay_ms[row]};
    for (size_t leg = world->vehicle.leg[row]; leg < route.count; leg++)
        vec_push(&rest.legs, route.items[leg]);
    vehicle_park(world, row, &rest);
    vec_free(&rest.legs);
}

void crossing_finish(Traffic *traffic, World *world)
{
    events_handle(traffic, world, &(EventStep){EVENT_ENTER, enter}, 1);
    traffic->arrived.count = 0;
    FOR_EVENTS (event, traffic, EVENT_END) {
        Row row = event->vehicle;
        if (world->vehicle.turn[row] == NO_INDEX) {
            world->vehicle.offset_m[row] = world->vehicle.end_m[row];
            counts_take(world, row, counting_hour(world));
            vec_push(&traffic->arrived, row);
        } else {
            pull_over(world, row);
        }
    }
}
