#include "sim/traffic/traffic.h"
#include "tests/unit/streets.h"
#include "world/roads.h"

enum {
    SIDES = 4,
    CARS_A_SIDE = 7
};

/* A one-way square, cut into four roads by their limits. */
static World *square(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;50,0;50,50;0,50;0,0 oneway=yes");
    must_command(world, "set_limit link=1 kmh=40 whole=no");
    must_command(world, "set_limit link=3 kmh=40 whole=no");
    return world;
}

/* Fills it with cars that each want to go three sides further. */
static void pack(World *world)
{
    for (Leg side = 0; side < SIDES; side++) {
        Leg keys[SIDES];
        for (Leg i = 0; i < SIDES; i++)
            keys[i] = (side + i) % SIDES + 1;
        const Road *road = &world->network.roads.items[network_road(world, keys[0])];
        for (float at_m = road->length_m - 1; at_m >= 5;) {
            stand_car(world, keys, SIDES, at_m);
            at_m -= 7;
        }
    }
}

/* Follows who waits for whom directly, from lanes and routes. Returns the size of a ring, or 0. */
static uint32_t ring_by_walking(const World *world)
{
    const VehicleTable *vehicle = &world->vehicle;
    FOR_ROWS (start, vehicle) {
        Row row = start;
        for (uint32_t size = 1; size <= vehicle->rows.count && row != NO_ROW; size++) {
            if (vehicle->stopped_ticks[row] < WAITING_TICKS)
                break;
            if (vehicle->ahead[row] != NO_ROW) {
                row = vehicle->ahead[row];
            } else if (vehicle->motion[row] == MOTION_AWAITING_ROOM) {
                const Turn *turn = &world->network.turns.items[vehicle->turn[row]];
                row = world->network.lanes.items[world->network.roads.items[turn->to].first_lane]
                          .tail;
            } else {
                break;
            }
            if (row == start)
                return size;
        }
    }
    return 0;
}

/* Each alarm must follow a ring that the walk finds, and each such ring must raise one in time. */
static void run_beside_the_walk(World *world, int64_t most_ticks)
{
    uint32_t ring = 0, stood_ticks = 0;
    for (Id alarms = world->incident.rows.next_id;
         world->vehicle.rows.count + world->trip.rows.count;) {
        cr_assert_lt(world_tick(world), most_ticks);
        run_ticks(world, 1);
        assert_sound(world);
        if (world->incident.rows.next_id > alarms) {
            cr_assert_gt(ring, 0, "a false alarm at tick %lld", (long long)world_tick(world));
            alarms = world->incident.rows.next_id;
            stood_ticks = 0;
        }
        ring = ring_by_walking(world);
        stood_ticks = ring ? stood_ticks + 1 : 0;
        cr_assert_leq(stood_ticks, ring + 1, "a ring of %u went unnoticed", ring);
    }
}

Test(gridlock, a_packed_ring_with_no_way_off_is_squeezed_free)
{
    World *world = square();
    pack(world);
    cr_assert_eq(world->vehicle.rows.count, SIDES * CARS_A_SIDE);
    run_beside_the_walk(world, 3000);
    cr_assert_eq(world->world.arrived[0], SIDES * CARS_A_SIDE, "nobody vanished");
    cr_assert_gt(world->incident.rows.count, 0);
    cr_assert_eq(world->incident.kind[0], INCIDENT_GRIDLOCK_SQUEEZED);
    cr_assert_eq(world->incident.vehicles[0], SIDES * CARS_A_SIDE);
    world_free(world);
}

Test(gridlock, a_driver_turns_away_where_there_is_another_way)
{
    World *world = square();
    must_command(world, "build_road points=50,0;90,-40;90,90;50,50");
    pack(world);
    uint32_t cars = world->vehicle.rows.count;
    run_beside_the_walk(world, 3000);
    cr_assert_eq(world->world.arrived[0], cars);
    cr_assert_gt(world->incident.rows.count, 0);
    cr_assert_eq(world->incident.kind[0], INCIDENT_GRIDLOCK_TURNED);
    cr_assert_lt(
        point_distance((Point){world->incident.x_m[0], world->incident.y_m[0]}, (Point){50, 25}),
        30);
    world_free(world);
}

Test(gridlock, a_ring_that_closes_among_cars_long_stopped_is_found)
{
    World *world = square();
    must_command(world, "set_junction node=%u control=signals plan=200;600,W",
                 node_at(world, 50, 0));
    pack(world);
    run_ticks(world, 399);
    cr_assert_eq(world->incident.rows.count, 0, "they wait for a red light, not for one another");
    FOR_ROWS (row, &world->vehicle)
        cr_assert_gt(world->vehicle.stopped_ticks[row], 300);
    run_beside_the_walk(world, 3000);
    cr_assert_leq(world->incident.tick[0], 400 + SIDES * CARS_A_SIDE + 1);
    world_free(world);
}

Test(gridlock, a_ring_is_found_though_its_signals_are_never_green_together)
{
    World *world = square();
    must_command(world, "set_junction node=%u control=signals plan=6,W;14", node_at(world, 50, 0));
    must_command(world, "set_junction node=%u control=signals plan=10;6,E;4",
                 node_at(world, 0, 50));
    pack(world);
    run_beside_the_walk(world, 6000);
    cr_assert_eq(world->world.arrived[0], SIDES * CARS_A_SIDE);
    world_free(world);
}

Test(gridlock, agrees_with_a_direct_walk_on_overloaded_grids)
{
    uint32_t alarms = 0;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        World *world = bare_land();
        for (int i = 0; i < 4; i++) {
            int from = i % 2 ? 120 : 0;
            must_command(world, "build_road points=%d,%d;%d,%d oneway=yes", from, 40 * i,
                         120 - from, 40 * i);
            must_command(world, "build_road points=%d,%d;%d,%d oneway=yes", 40 * i, 120 - from,
                         40 * i, from);
        }
        Luck luck = {seed};
        for (int trip = 0; trip < 600; trip++) {
            Point from = node_point(world, random_row(&world->node.rows, &luck));
            send_trips(world, 1, 0, VEHICLE_CAR, from,
                       node_point(world, random_row(&world->node.rows, &luck)));
        }
        run_ticks(world, 1);
        cr_assert_eq(world->world.unroutable[0], 0);
        run_beside_the_walk(world, 10000);
        alarms += world->incident.rows.count;
        world_free(world);
    }
    cr_assert_gt(alarms, 0);
}
