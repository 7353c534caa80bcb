/* Walkers and drivers at crossings, and building crossings, bridges and tunnels. */
#include "tests/unit/walkers.h"
#include "world/hash.h"

static Row node_at(const World *world, double x, double y)
{
    FOR_ROWS (node, &world->node) {
        if (point_distance(node_point(world, node), (Point){x, y}) < 1)
            return node;
    }
    return NO_ROW;
}

static void drive_east(World *world)
{
    must_command(world, "add_trips trips=0 %u %u", world->node.rows.id[node_at(world, -200, 0)],
                 world->node.rows.id[node_at(world, 200, 0)]);
}

/* A street from west to east, and a footway over it. */
static World *street_with(const char *crossing)
{
    World *world = land_with_people(90);
    must_command(world, "build_road points=-200,0;200,0");
    must_command(world, "build_road points=0,-50;0,50 kind=footway");
    must_command(world, "set_crossing at=3,2 kind=%s", crossing);
    return world;
}

typedef struct {
    int near_misses; /* Ticks with a vehicle on the crossing, and a walker too. */
    int passed, standing_ticks;
} Watched;

/* Someone crosses every so often, and a car comes every 7 s. */
static Watched watch(World *world, int every_ticks, int ticks)
{
    Watched seen = {0};
    Id gone = world->vehicle.rows.next_id - world->vehicle.rows.count;
    for (int tick = 0; tick < ticks; tick++) {
        if (tick % 14 == 0)
            drive_east(world);
        if (every_ticks && tick % every_ticks == 0)
            send_walking(world, (Row)(tick / every_ticks % 90), (Point){0, -20}, (Point){0, 20});
        run_ticks(world, 1);
        bool walker = false, vehicle = false;
        FOR_ROWS (row, &world->walk) {
            Row person = table_row(&world->person.rows, world->walk.person[row]);
            walker |= point_distance(person_point(world, person), (Point){0, 0}) < 3;
        }
        FOR_ROWS (row, &world->vehicle) {
            if (world->vehicle.to_node[row] && world->vehicle.entered_tick[row]) {
                vehicle |= fabs(vehicle_point(world, row).x - 2.5) < 3.5;
                seen.standing_ticks += world->vehicle.stopped_ticks[row] > 1;
            }
        }
        seen.near_misses += walker && vehicle;
    }
    seen.passed = (int)(world->vehicle.rows.next_id - world->vehicle.rows.count - gone);
    assert_travel_sound(world);
    return seen;
}

Test(crosswalks, drivers_give_way_at_a_zebra_only_while_someone_crosses)
{
    World *zebra = street_with("zebra"), *unmarked = street_with("unmarked");
    cr_assert_eq(zebra->node.junction[node_at(zebra, 0, 0)], NO_INDEX);
    cr_assert_eq(watch(zebra, 0, 100).standing_ticks, 0);
    Watched with = watch(zebra, 45, 500), without = watch(unmarked, 45, 500);
    cr_assert_eq(with.near_misses, 0);
    cr_assert_gt(with.standing_ticks, 20);
    cr_assert_gt(without.near_misses, 0);
    cr_assert_eq(without.standing_ticks, 0);
    world_free(zebra);
    world_free(unmarked);
}

Test(crosswalks, an_endless_stream_of_walkers_does_not_lock_the_road)
{
    World *world = street_with("zebra");
    watch(world, 4, 100);
    cr_assert_geq(watch(world, 4, 400).passed, 4);
    world_free(world);
}

Test(crosswalks, signals_gather_walkers_and_then_stop_the_traffic)
{
    World *world = street_with("signals");
    Watched seen = watch(world, 4, 500);
    cr_assert_eq(seen.near_misses, 0);
    cr_assert_gt(seen.standing_ticks, 20);
    cr_assert_gt(seen.passed, 25);
    world_free(world);
}

Test(crosswalks, at_a_junction_walkers_cross_the_road_that_has_red)
{
    World *world = land_with_people(90);
    must_command(world, "build_road points=-200,0;200,0");
    must_command(world, "build_road points=0,-200;0,200");
    must_command(world, "set_junction node=%u control=signals",
                 world->node.rows.id[node_at(world, 0, 0)]);
    int waited = 0;
    for (Row person = 0; person < 20; person++) {
        send_walking(world, person, (Point){-8, -40}, (Point){-8, 40});
        const WalkHaltTable *halts = &world->walk_halt;
        Row halt = table_row(&halts->rows, world->walk.first_halt[walk_of(world, person)]);
        Row west = link_at(world, -100, 0);
        cr_assert_eq(halts->link[halt], world->link.rows.id[west]);
        const Road *approach =
            &world->network.roads.items[network_road(world, (Leg)world->link.rows.id[west])];
        for (int64_t tick = halts->leave_tick[halt]; tick < halts->clear_tick[halt]; tick++)
            cr_assert_not(network_aspect(&world->network, approach, tick).green);
        waited += halts->leave_tick[halt] > halts->reach_tick[halt];
        run_ticks(world, 7);
    }
    cr_assert(waited > 5 && waited < 16, "%d waited", waited);
    world_free(world);
}

Test(crosswalks, one_who_must_change_sides_does_so_at_a_zebra_on_the_way)
{
    World *world = land_with_people(90);
    must_command(world, "build_road points=-200,0;200,0");
    must_command(world, "set_crossing at=0,0");
    send_walking(world, 0, (Point){-50, -9}, (Point){50, -9});
    cr_assert_eq(world->walk.first_halt[walk_of(world, 0)], 0);
    send_walking(world, 1, (Point){-50, -9}, (Point){50, 9});
    Row halt = table_row(&world->walk_halt.rows, world->walk.first_halt[walk_of(world, 1)]);
    cr_assert_eq(world->walk_halt.node[halt], world->node.rows.id[node_at(world, 0, 0)]);
    world_free(world);
}

Test(crosswalks, a_town_saved_while_people_cross_goes_on_the_same)
{
    World *kept = street_with("zebra"), *saved = street_with("zebra");
    watch(kept, 10, 75);
    watch(saved, 10, 75);
    cr_assert_gt(saved->crossings_now.count, 0);
    saved = saved_and_loaded(saved);
    run_ticks(kept, 40);
    run_ticks(saved, 40);
    cr_assert_str_eq(world_hash(kept).hex, world_hash(saved).hex);
    world_free(kept);
    world_free(saved);
}

Test(crosswalks, are_priced_refused_where_they_cannot_be_and_undone)
{
    World *world = bare_land();
    must_command(world, "build_road points=-200,0;200,0");
    must_command(world, "build_road points=100,-200;100,200 kind=motorway");
    assert_refused(world, "no road to cross", "set_crossing at=0,80");
    assert_refused(world, "middle of a junction", "set_crossing at=99,0");
    assert_refused(world, "nobody may walk", "set_crossing at=100,100");

    Outcome zebra, signals;
    uint32_t links = world->link.rows.count;
    cr_assert(try_command(world, &zebra, "set_crossing at=0,3"));
    cr_assert(try_command(world, &signals, "set_crossing at=5,0 kind=signals"));
    cr_assert_gt(zebra.cost.labour_days, 0);
    cr_assert_gt(signals.cost.labour_days, zebra.cost.labour_days);
    cr_assert_eq(world->link.rows.count, links + 1);
    must_command(world, "undo");
    cr_assert_eq(world->node.crossing[node_at(world, 0, 0)], CROSSING_ZEBRA);
    must_command(world, "undo");
    cr_assert_eq(node_at(world, 0, 0), NO_ROW);
    assert_sound(world);
    world_free(world);
}

Test(levels, a_bridge_goes_over_and_a_tunnel_under_all_that_is_there)
{
    World *world = bare_land();
    must_command(world, "build_road points=-100,0;100,0");
    mapped_house(world, 30, 30);
    assert_summary(world, "passing over 1 other way", "build_road points=0,-90;0,90 bridge=yes");
    assert_summary(world, "over 2 other ways", "build_road points=-60,-20;60,100 bridge=yes");
    assert_refused(world, "in the way", "build_road points=30,-90;30,50");
    assert_summary(world, "under 1 other way", "build_road points=30,-90;30,50 tunnel=yes");
    must_command(world, "build_road points=15,-50;90,-50 tunnel=yes kind=footway");
    cr_assert_eq(world->link.rows.count, 5);
    for (Row link = 0; link < 5; link++)
        cr_assert_eq(link_layer(world, link), ((int[]){0, 1, 2, -1, -2})[link]);

    assert_refused(world, "on top of", "build_road points=39,-80;39,40 tunnel=yes");
    assert_refused(world, "both", "build_road points=200,0;300,0 tunnel=yes bridge=yes");
    assert_refused(world, "ferry", "build_road points=200,0;300,0 kind=ferry");
    assert_summary(world, "with 1 junction", "build_road points=32,-92;90,-150");
    world_free(world);
}

Test(levels, a_street_joins_the_road_and_not_the_footway_beside_it)
{
    World *world = bare_land();
    must_command(world, "build_road points=-100,0;100,0 kind=service");
    must_command(world, "build_road points=-100,9;100,9 kind=footway");
    must_command(world, "build_road points=0,7;0,100");
    cr_assert_eq(node_carriageways(world, node_at(world, 0, 0)), 3);
    world_free(world);
}
