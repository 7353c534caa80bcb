#include "sim/air/deliveries.h"
#include "sim/air/notices.h"
#include "sim/air/register.h"
#include "sim/air/steering.h"
#include "world/air_buildings.h"
#include "world/land.h"
#include <stdio.h>

enum {
    /* After this many, it gives up on where it was going. */
    DODGES_MAX = 30,
    WAIT_TICKS = 8,
};

static Row find_building(const World *world, int64_t id)
{
    return id > 0 && id <= INT32_MAX ? table_find(&world->building.rows, (Id)id) : NO_ROW;
}

Id delivery_send(World *world, Id from, Id to, int64_t parcel)
{
    DeliveryTable *delivery = &world->delivery;
    if (delivery->rows.count >= (Row)world->rules->drones.fleet ||
        find_building(world, from) == NO_ROW || find_building(world, to) == NO_ROW)
        return 0;
    Row row = table_add(&delivery->rows);
    delivery->from_building[row] = from;
    delivery->to_building[row] = to;
    delivery->parcel[row] = parcel;
    delivery->sent_tick[row] = delivery->until_tick[row] = world_tick(world);
    return delivery->rows.id[row];
}

static Row drone_of(const World *world, Row row)
{
    return table_row(&world->agent.rows, world->delivery.agent[row]);
}

static void finish(World *world, Row row, DeliveryEnd outcome)
{
    DeliveryTable *delivery = &world->delivery;
    Arrival arrival = {outcome, delivery->from_building[row], delivery->to_building[row],
                       delivery->parcel[row], delivery->sent_tick[row]};
    if (delivery->agent[row])
        agent_remove(world, drone_of(world, row));
    table_remove(&delivery->rows, row);
    delivery_ended(world, &arrival);
}

static void begin_stretch(World *world, Row row, Stretch stretch)
{
    agent_steer(world, drone_of(world, row), stretch.velocity);
    world->delivery.until_tick[row] = world_tick(world) + stretch.ticks;
    world->delivery.next_building[row] = world->building.rows.next_id;
}

/* NO_ROW if that is gone, or is not worth trying for any longer. */
static Row goal_of(const World *world, Row row)
{
    const DeliveryTable *delivery = &world->delivery;
    if (delivery->dodges[row] >= DODGES_MAX)
        return NO_ROW;
    return find_building(world, delivery->homeward[row] ? delivery->from_building[row]
                                                        : delivery->to_building[row]);
}

static void fly_on(World *world, Row row)
{
    DeliveryTable *delivery = &world->delivery;
    if (goal_of(world, row) == NO_ROW && !delivery->homeward[row]) {
        delivery->homeward[row] = true;
        delivery->dodges[row] = 0;
    }
    Row goal = goal_of(world, row);
    if (goal == NO_ROW) {
        finish(world, row, DELIVERY_ABANDONED);
        return;
    }
    Stretch stretch = steering_onward(world, agent_position(world, drone_of(world, row)),
                                      building_point(world, goal));
    if (stretch.ticks)
        begin_stretch(world, row, stretch);
    else
        finish(world, row, delivery->homeward[row] ? DELIVERY_RETURNED : DELIVERY_DELIVERED);
}

static void take_off(World *world, Row row)
{
    DeliveryTable *delivery = &world->delivery;
    Row sender = find_building(world, delivery->from_building[row]);
    if (sender == NO_ROW || goal_of(world, row) == NO_ROW) {
        finish(world, row, sender == NO_ROW ? DELIVERY_ABANDONED : DELIVERY_RETURNED);
        return;
    }
    Point pad = building_point(world, sender);
    Flight climb = {vector_above(pad, air_pad_m(world, pad)),
                    {0, 0, world->rules->drones.climb_m_per_s},
                    air_now_s(world)};
    double room_m = 2 * world->rules->air.near_miss_m;
    if (air_room_m(world, NO_ROW, &climb, climb.since_s + WAIT_TICKS * TICK_S, room_m) < room_m) {
        delivery->until_tick[row] = world_tick(world) + WAIT_TICKS;
        delivery->dodges[row]++;
        return;
    }
    char name[24];
    snprintf(name, sizeof name, "delivery %u", delivery->rows.id[row]);
    Row drone = agent_launch(world, (Callsign){PILOT_TOWN, "", name}, climb.at, climb.velocity);
    delivery->agent[row] = world->agent.rows.id[drone];
    delivery->dodges[row] = 0;
    fly_on(world, row);
}

/* A warning needs no answer if the other has steered away, or the drone will have turned. */
static void heed(World *world, const AirNotice *warning)
{
    DeliveryTable *delivery = &world->delivery;
    if (table_find(&world->encounter.rows, warning->encounter) == NO_ROW)
        return;
    FOR_ROWS (row, delivery) {
        if (delivery->agent[row] != warning->agent ||
            warning->time_s > (double)delivery->until_tick[row] * TICK_S + 1)
            continue;
        if (goal_of(world, row) == NO_ROW) {
            fly_on(world, row);
        } else {
            delivery->dodges[row]++;
            begin_stretch(world, row, steering_away(world, drone_of(world, row), warning->time_s));
        }
    }
}

/* Whether something has been built in the way since the stretch began. */
static bool is_newly_blocked(World *world, Row row)
{
    DeliveryTable *delivery = &world->delivery;
    if (delivery->next_building[row] == world->building.rows.next_id || !delivery->agent[row])
        return false;
    delivery->next_building[row] = world->building.rows.next_id;
    Flight flight = agent_flight(world, drone_of(world, row));
    return air_obstacle_m(world, flight_at(&flight, air_now_s(world)),
                          flight_at(&flight, (double)delivery->until_tick[row] * TICK_S)) > 0;
}

void deliveries_fly(World *world)
{
    DeliveryTable *delivery = &world->delivery;
    AirNotice notice;
    for (size_t at = 0; notices_next(world, &at, &notice);) {
        if (notice.kind == AIR_WARNING && notice.to.pilot == PILOT_TOWN)
            heed(world, &notice);
    }
    FOR_ROWS (row, delivery) {
        if (delivery->until_tick[row] > world_tick(world) && !is_newly_blocked(world, row))
            continue;
        if (delivery->agent[row])
            fly_on(world, row);
        else
            take_off(world, row);
    }
}
