#include "base/maths.h"
#include "tests/unit/streets.h"
#include "world/roads.h"

static const Point west = {-600, 0}, east = {600, 0}, south = {0, -600}, north = {0, 600};

static World *crossroads(const char *across, const char *up)
{
    World *world = bare_land();
    must_command(world, "build_road points=-600,0;600,0 kind=%s", across);
    must_command(world, "build_road points=0,-600;0,600 kind=%s", up);
    return world;
}

Test(traffic, a_queue_leaves_a_green_light_at_the_saturation_flow)
{
    World *world = crossroads("secondary", "secondary");
    must_command(world, "set_junction node=%u control=signals", node_at(world, 0, 0));
    send_trips(world, 1200, 3, VEHICLE_CAR, west, east);
    int64_t cycle_ticks =
        world->network.junctions
            .items[world->node.junction[table_row(&world->node.rows, node_at(world, 0, 0))]]
            .cycle_ticks;
    const int cycles = 20;

    run_ticks(world, 8 * cycle_ticks);
    uint32_t before = world->world.arrived[0];
    run_ticks(world, cycles * cycle_ticks);
    double per_green_hour =
        (world->world.arrived[0] - before) * 3600.0 / (cycles * world->rules->traffic.green_s);
    cr_log_info("%.0f vehicles per green hour", per_green_hour);
    cr_assert(per_green_hour >= 1700 && per_green_hour <= 1950, "%.0f", per_green_hour);
    cr_assert_eq(world->incident.rows.count, 0, "a long queue that moves is no gridlock");
    world_free(world);
}

/* Where the jam is round the ring: the mean angle of the cars, weighed by their slowness. */
static double jam_angle(const World *world)
{
    Point sum = {0, 0};
    FOR_ROWS (car, &world->vehicle) {
        double angle = 2 * PI * world->vehicle.offset_m[car] / 230;
        double weight = most(3 - world->vehicle.speed_m_per_s[car], 0);
        sum = point_add(sum, (Point){weight * cos(angle), weight * sin(angle)});
    }
    cr_assert_gt(point_dot(sum, sum), 1, "there is a jam");
    return atan2(sum.y, sum.x);
}

Test(traffic, a_jam_goes_backwards_round_a_ring_of_22_cars)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;28.75,0;28.75,57.5;-28.75,57.5;-28.75,0;0,0 "
                        "oneway=yes kind=secondary");
    cr_assert_float_eq(world->network.roads.items[0].length_m, 230, 0.1);
    Leg laps[60];
    for (size_t i = 0; i < COUNT_OF(laps); i++)
        laps[i] = world->network.roads.items[0].key;
    for (int i = 0; i < 22; i++) {
        Row car = stand_car(world, laps, COUNT_OF(laps), 6 + (float)i * 230 / 22);
        world->vehicle.to_node[car] = INT32_MAX; /* With nowhere to be, it takes no short cut. */
    }

    run_ticks(world, 1200);
    double turned = 0, angle = jam_angle(world);
    const int ticks = 800;
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        assert_sound(world);
        turned += remainder(jam_angle(world) - angle, 2 * PI);
        angle = jam_angle(world);
    }
    double backwards_kmh = -turned / (2 * PI) * 230 / (ticks * TICK_S) * 3.6;
    cr_log_info("%.1f km/h backwards", backwards_kmh);
    cr_assert(backwards_kmh >= 15 && backwards_kmh <= 25, "%.1f", backwards_kmh);
    world_free(world);
}

Test(traffic, both_lanes_are_used_and_cars_overtake_a_lorry)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;4000,0 kind=motorway");
    Point start = {0, 0}, end = {4000, 0};
    send_trips(world, 1, 0, VEHICLE_LORRY, start, end);
    run_ticks(world, 20);
    send_trips(world, 40, 5, VEHICLE_CAR, start, end);

    int in_lane[2] = {0}, changes = 0;
    uint8_t lanes[64] = {0};
    while (table_find(&world->vehicle.rows, 1) != NO_ROW) {
        run_ticks(world, 1);
        assert_sound(world);
        FOR_ROWS (row, &world->vehicle) {
            Id id = world->vehicle.rows.id[row];
            in_lane[world->vehicle.lane[row]]++;
            changes += world->vehicle.offset_m[row] > 50 && world->vehicle.lane[row] != lanes[id];
            lanes[id] = world->vehicle.lane[row];
        }
    }
    cr_assert(in_lane[0] < 3 * in_lane[1] && in_lane[1] < 3 * in_lane[0], "%d, %d", in_lane[0],
              in_lane[1]);
    cr_assert_gt(changes, 2);
    cr_assert_gt(world->world.arrived[0], 3, "cars that left later got there first");
    world_free(world);
}

Test(traffic, drivers_turn_from_the_lane_for_their_turn_on_either_side_of_the_road)
{
    for (int on_left = 0; on_left < 2; on_left++) {
        World *world = bare_land();
        world->rules->traffic.drive_on_left = on_left;
        must_command(world, "build_road points=-600,0;600,0 kind=trunk");
        must_command(world, "build_road points=0,-600;0,600");
        send_trips(world, 10, 14, VEHICLE_CAR, west, north);
        send_trips(world, 10, 14, VEHICLE_CAR, west, south);
        int seen = 0;
        while (world->vehicle.rows.count + world->trip.rows.count) {
            run_ticks(world, 1);
            FOR_ROWS (row, &world->vehicle) {
                Point at = vehicle_point(world, row);
                if (world->vehicle.motion[row] != MOTION_CLEARED || at.x > -10)
                    continue;
                bool northwards = world->vehicle.to_node[row] == node_at(world, north.x, north.y);
                cr_assert_eq(world->vehicle.lane[row], northwards != on_left);
                cr_assert_eq(at.y > 0, on_left);
                seen++;
            }
        }
        cr_assert_gt(seen, 20);
        world_free(world);
    }
}

Test(traffic, a_lane_is_kept_for_those_who_may_use_it)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;300,0 style=cycle_street");
    must_command(world, "build_road points=300,0;600,0 style=bus_street");
    must_command(world, "build_road points=600,0;700,0 style=cycle_path");
    send_trips(world, 10, 8, VEHICLE_BICYCLE, (Point){0, 0}, (Point){700, 0});
    send_trips(world, 20, 4, VEHICLE_CAR, (Point){0, 0}, (Point){600, 0});
    send_trips(world, 1, 0, VEHICLE_CAR, (Point){0, 0}, (Point){700, 0});
    while (world->vehicle.rows.count + world->trip.rows.count) {
        run_ticks(world, 1);
        FOR_ROWS (row, &world->vehicle)
            cr_assert_eq(vehicle_lane(world, row)->kind == LANE_TRAFFIC,
                         world->vehicle.kind[row] == VEHICLE_CAR);
    }
    cr_assert_eq(world->world.arrived[0], 30);
    cr_assert_eq(world->world.unroutable[0], 1);
    world_free(world);
}

/* The mean ticks that the trips took, by whether they went east or north. */
static void cross_streams(World *world, double *east_ticks, double *north_ticks)
{
    send_trips(world, 100, 7, VEHICLE_CAR, west, east);
    send_trips(world, 20, 35, VEHICLE_CAR, south, north);
    *east_ticks = *north_ticks = 0;
    while (world->vehicle.rows.count + world->trip.rows.count) {
        run_ticks(world, 1);
        cr_assert_lt(world_tick(world), 3000);
        FOR_ROWS (a, &world->vehicle) {
            Point at = vehicle_point(world, a);
            bool eastwards = world->vehicle.to_node[a] == node_at(world, east.x, east.y);
            *(eastwards ? east_ticks : north_ticks) += eastwards ? 1 / 100.0 : 1 / 20.0;
            for (Row b = 0; fabs(at.x) + fabs(at.y) < 12 && b < a; b++)
                cr_assert(!world->vehicle.rows.id[b] ||
                              point_distance(at, vehicle_point(world, b)) > 2.5,
                          "a collision");
        }
    }
    world_free(world);
}

Test(traffic, the_lesser_road_gives_way_and_streams_never_collide)
{
    double main_east, side_north, side_east, main_north, stop_east, stop_north;
    cross_streams(crossroads("secondary", "tertiary"), &main_east, &side_north);
    cross_streams(crossroads("tertiary", "secondary"), &side_east, &main_north);
    cr_assert_gt(side_north, main_north + 10);
    cr_assert_gt(side_east, main_east);

    World *world = crossroads("secondary", "secondary");
    must_command(world, "set_junction node=%u control=stop", node_at(world, 0, 0));
    cross_streams(world, &stop_east, &stop_north);
    cr_assert_gt(stop_east, main_east + 10);
    cr_assert_gt(stop_north, main_north + 10);
}

Test(traffic, nobody_is_cleared_on_red_or_stands_in_a_junction)
{
    World *world = crossroads("secondary", "secondary");
    must_command(world, "build_road points=60,-100;60,100");
    must_command(world, "set_junction node=%u control=signals plan=4,W;120,N,S",
                 node_at(world, 60, 0));
    send_trips(world, 60, 4, VEHICLE_CAR, west, east);
    send_trips(world, 60, 8, VEHICLE_CAR, south, north);
    bool was_cleared[128] = {0};
    int held_for_room = 0;
    for (int tick = 0; tick < 1000; tick++) {
        run_ticks(world, 1);
        FOR_ROWS (row, &world->vehicle) {
            bool cleared = world->vehicle.motion[row] == MOTION_CLEARED;
            if (cleared && !was_cleared[world->vehicle.rows.id[row]])
                cr_assert(
                    network_aspect(&world->network, vehicle_road(world, row), world_tick(world))
                        .green);
            was_cleared[world->vehicle.rows.id[row]] = cleared;
            held_for_room += world->vehicle.motion[row] == MOTION_AWAITING_ROOM;
            if (world->vehicle.stopped_ticks[row] > 30)
                cr_assert_leq(world->vehicle.offset_m[row], vehicle_road(world, row)->length_m);
        }
    }
    cr_assert_gt(held_for_room, 300, "the queue reached back to the first junction");
    cr_assert_geq(world->world.arrived[0], 60, "and did not block the road across it");
    world_free(world);
}

/* The longest that anyone stands past a stop line. */
static double longest_in_junction_s(World *world, int ticks)
{
    uint32_t longest = 0;
    for (int tick = 0; tick < ticks; tick++) {
        run_ticks(world, 1);
        FOR_ROWS (row, &world->vehicle) {
            if (world->vehicle.offset_m[row] > vehicle_road(world, row)->length_m &&
                world->vehicle.stopped_ticks[row] > longest)
                longest = world->vehicle.stopped_ticks[row];
        }
    }
    return longest * TICK_S;
}

Test(traffic, a_queue_on_a_long_road_leaves_the_junction_behind_it_free)
{
    static const char *const kinds[] = {"secondary", "trunk"};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        World *world = bare_land();
        must_command(world, "build_road points=-600,0;900,0 kind=%s", kinds[i]);
        must_command(world, "build_road points=0,-600;0,600");
        must_command(world, "build_road points=600,0;600,200");
        must_command(world, "set_junction node=%u control=signals plan=20,E,W;4;60,N;4",
                     node_at(world, 600, 0));
        send_trips(world, 260 * (int)(i + 1), 6 / (int)(i + 1), VEHICLE_CAR, west, (Point){900, 0});
        send_trips(world, 15, 100, VEHICLE_LORRY, west, (Point){900, 0});
        send_trips(world, 90, 20, VEHICLE_CAR, north, south);
        cr_assert_lt(longest_in_junction_s(world, 1800), 15, "%s", kinds[i]);
        int crossing = 0, queueing = 0;
        FOR_ROWS (row, &world->vehicle) {
            crossing += world->vehicle.to_node[row] == node_at(world, south.x, south.y);
            queueing += vehicle_point(world, row).x < -50;
        }
        cr_assert_gt(queueing, 40, "the queue reaches back through the junction");
        cr_assert_lt(crossing, 20, "%d are left on the road across the %s", crossing, kinds[i]);
        world_free(world);
    }
}

Test(traffic, drivers_learn_of_a_jam_and_go_round_it)
{
    World *world = bare_land();
    must_command(world, "build_road points=-3000,0;0,0;500,0;1000,0;1200,0 kind=secondary");
    must_command(world, "build_road points=0,0;0,700;1000,700;1000,0 kind=secondary");
    must_command(world, "set_junction node=%u control=signals plan=10,W,E;60",
                 node_at(world, 500, 0));
    send_trips(world, 150, 6, VEHICLE_CAR, (Point){-3000, 0}, (Point){1200, 0});
    bool went_round[160] = {0}, meant_to[160] = {0};
    while (world->vehicle.rows.count + world->trip.rows.count) {
        run_ticks(world, 1);
        FOR_ROWS (row, &world->vehicle) {
            Id id = world->vehicle.rows.id[row];
            went_round[id] |= vehicle_point(world, row).y > 600;
            if (world->vehicle.entered_tick[row] == world_tick(world))
                meant_to[id] = vehicle_route(world, row).count == 3;
        }
    }
    int rerouted = 0;
    for (size_t id = 1; id <= 150; id++)
        rerouted += went_round[id] && !meant_to[id];
    cr_assert_not(went_round[1], "the way through is the quicker when it is clear");
    cr_assert_gt(rerouted, 10);
    world_free(world);
}

Test(land, nothing_is_built_on_a_curve)
{
    World *world = bare_land();
    must_command(world, "build_road points=-900,0;0,0;0,900");
    must_command(world, "set_curve node=%u radius_m=400", node_at(world, 0, 0));
    assert_refused(world, "is in the way", "build_building at=-117,117");
    must_command(world, "build_building at=-135,135");
    world_free(world);
}
