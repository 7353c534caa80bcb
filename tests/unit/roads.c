#include "world/roads.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"
#include "world/land.h"

Test(build_road, makes_a_junction_where_it_crosses_and_snaps_at_its_ends)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0 name=High");
    must_command(world, "build_road points=100,-50;100,50");
    cr_assert_eq(world->node.rows.count, 5);
    cr_assert_eq(world->link.rows.count, 4);
    must_command(world, "build_road points=203,2;102,53");
    cr_assert_eq(world->node.rows.count, 5, "both ends snapped");
    cr_assert_eq(world->graph.pieces.count, 1);

    double named_m = 0;
    FOR_ROWS (row, &world->link)
        named_m += world->link.name[row].size ? world->link.length_m[row] : 0;
    cr_assert_eq(named_m, 200, "both halves keep the name");
    assert_sound(world);
    world_free(world);
}

Test(build_road, may_cross_one_link_twice_and_close_a_loop)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;300,0");
    must_command(world, "build_road points=100,-50;100,50;200,50;200,-50;100,-50");
    cr_assert_eq(world->node.rows.count, 8);
    cr_assert_eq(world->link.rows.count, 9);
    cr_assert_float_eq(world->graph.pieces.items[0].length_m, 700, 0.01);
    world_free(world);
}

Test(build_road, a_bridge_passes_over_roads_and_water)
{
    World *world = bare_land();
    area_add(world, AREA_WATER, (Points){(Point[]){{0, 20}, {200, 20}, {200, 40}, {0, 40}}, 4});
    must_command(world, "build_road points=0,0;200,0");
    assert_refused(world, "make it a bridge", "build_road points=100,-50;100,50");
    must_command(world, "build_road points=100,-50;100,50 bridge=yes");
    cr_assert_eq(world->graph.pieces.count, 2);
    world_free(world);
}

Test(build_road, a_refusal_says_why_and_changes_nothing)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    must_command(world, "build_building at=100,20");
    StateHash before = world_hash(world);
    assert_refused(world, "on top of link 1", "build_road points=50,1;150,1");
    assert_refused(world, "building 1 (house", "build_road points=100,0;100,80");
    assert_refused(world, "too short", "build_road points=500,0;501,0");
    assert_refused(world, "over itself", "build_road points=0,100;100,200;100,100;0,200");
    assert_refused(world, "the limit is", "build_road points=0,100;90000,100");
    assert_refused(world, "building 1 is in the way", "build_building at=104,22");
    assert_refused(world, "no road within", "build_building at=100,900");
    assert_refused(world, "no link 9", "demolish_road link=9");
    cr_assert_str_eq(world_hash(world).hex, before.hex);
    cr_assert_eq(world->command_log.rows.count, 2);
    world_free(world);
}

Test(build_road, takes_its_style_and_as_much_of_its_reserve_as_fits)
{
    World *world = bare_land();
    const LinkTable *link = &world->link;
    assert_summary(world, "right of way of 17.1 m", "build_road points=0,0;200,0 kind=primary");
    must_command(world, "build_road points=0,100;200,100 oneway=yes");
    cr_assert(link->oneway[1] && link_style(world, 1)->oneway.count == 1);
    cr_assert_eq(link->right_of_way_m[1], 7.4);
    must_command(world, "build_road points=0,200;200,200 style=Avenue right_of_way_m=30");
    cr_assert(link->style[2] == style_named(world, "avenue") && link->right_of_way_m[2] == 30);

    mapped_house(world, 100, 311);
    assert_refused(world, "building 1 (house", "build_road points=0,300;200,300 right_of_way_m=17");
    assert_refused(world, "itself is 10.7 m wide",
                   "build_road points=0,300;200,300 right_of_way_m=9");
    assert_refused(world, "did you mean 'avenue'", "build_road points=0,300;200,300 style=avenu");
    must_command(world, "build_road points=0,300;200,300 kind=primary");
    cr_assert_float_eq(link->right_of_way_m[3], 14, 0.11);
    assert_sound(world);
    world_free(world);
}

Test(build_road, may_start_from_a_street_whose_buildings_stand_close)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    mapped_house(world, 100, -7);
    mapped_house(world, 110, 7);
    must_command(world, "build_road points=100,0;100,80");
    assert_refused(world, "building 1 (house", "build_road points=100,0;100,-80");
    world_free(world);
}

Test(right_of_way, nothing_is_built_on_the_spare_strip)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    assert_summary(world, "29.3 m spare", "set_right_of_way link=1 width_m=40");
    assert_refused(world, "link 1 or its right of way", "build_road points=20,20;180,20");
    must_command(world, "build_building at=100,12");
    cr_assert_geq(ring_distance(building_footprint(world, 0), link_segment(world, 0)), 20);

    assert_refused(world, "building 1 (house", "set_right_of_way link=1 width_m=44");
    assert_refused(world, "itself is 10.7 m wide", "set_right_of_way link=1 width_m=10");
    must_command(world, "set_right_of_way link=1 width_m=0");
    must_command(world, "build_road points=20,-20;180,-20");
    assert_refused(world, "right of way of link 2", "set_right_of_way link=1 width_m=30");
    cr_assert_eq(world->link.right_of_way_m[0], 10.7);
    world_free(world);
}

Test(build_building, steps_back_from_the_road_and_keeps_a_door_as_roads_change)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    must_command(world, "build_building at=150,1");
    cr_assert_float_eq(world->building.y_m[0], 10.35, 0.01);
    must_command(world, "build_road points=50,-50;50,50");
    cr_assert_eq(world->building.link[0], 2);
    cr_assert_eq(world->building.door_m[0], 100);

    FOR_ROWS (row, &world->link)
        must_command(world, "demolish_road link=%u", world->link.rows.id[row]);
    cr_assert_eq(world->node.rows.count, 0);
    cr_assert_eq(world->building.link[0], 0);
    must_command(world, "build_road points=0,-30;200,-30");
    cr_assert_eq(world->building.door_m[0], 150);
    world_free(world);
}

Test(demolish_building, never_leaves_anyone_homeless)
{
    World *world = town(60, 1, NULL);
    Outcome outcome;
    int refusals = 0;
    for (Id id = 1; id < world->building.rows.next_id; id++) {
        if (!try_command(world, &outcome, "demolish_building building=%u", id)) {
            cr_assert(strstr(outcome.error.text, "would be homeless"), "%s", outcome.error.text);
            refusals++;
        }
        run_ticks(world, 20);
        assert_sound(world);
    }
    cr_assert_gt(refusals, 0);
    cr_assert_eq(world->person.rows.count, 60);
    cr_assert_eq(world->company.rows.count + world->school.rows.count, 0);
    world_free(world);
}

static bool names_command(const World *world, const char *name)
{
    FOR_ROWS (row, &world->command_log) {
        if (strcmp(command_logged(world, row).command, name) == 0)
            return true;
    }
    return false;
}

static bool has_used_every_edit(const World *world)
{
    for (CommandKind kind = COMMAND_build_road; kind <= COMMAND_remove_bus_line; kind++) {
        if (!names_command(world, command_info(kind)->name))
            return false;
    }
    return true;
}

/* world_check matches these rows to the persons who are on their way. Somebody is nearly always out
 * walking, so walks from `later_walk` on are left out. */
static size_t travellers(const World *world, Id later_vehicle, Id later_walk)
{
    size_t count = world->rider.rows.count;
    FOR_ROWS (row, &world->vehicle)
        count += world->vehicle.rows.id[row] < later_vehicle;
    FOR_ROWS (row, &world->walk)
        count += world->walk.rows.id[row] < later_walk;
    return count;
}

/* Residents alone would leave the roads empty between their rush hours. */
static void add_random_trip(World *world, Luck *luck)
{
    Id from = world->node.rows.id[random_row(&world->node.rows, luck)];
    Id to = world->node.rows.id[random_row(&world->node.rows, luck)];
    must_command(world, "add_trips trips=0 %u %u %s", from, to,
                 enum_vehicle_kind.values[luck_below(luck, VEHICLE_TRAM)]);
}

static void edit_under_traffic(int seed, int edits)
{
    World *world = town(2000, seed,
                        seed % 2 ? "travel.car_overhead_s=0"
                                 : "travel.car_overhead_s=0 traffic.drive_on_left=yes");
    Luck luck = {(uint64_t)seed};
    while (world->vehicle.rows.count < 50)
        run_ticks(world, 20);
    for (int applied = 0; applied < edits || !has_used_every_edit(world);) {
        cr_assert_lt(applied, 2 * edits, "seed %d never used some kind of edit", seed);
        if (!random_edit(world, &luck))
            continue;
        applied++;
        assert_sound(world);
        cr_assert_eq(world->person.rows.count, 2000);
        cr_assert_gt(world->vehicle.rows.count, 20, "seed %d, edit %d", seed, applied);
        for (int trips = world->vehicle.rows.count < 50 ? 4 : 1; trips > 0; trips--)
            add_random_trip(world, &luck);
        run_ticks(world, 3);
    }

    while (world->line.rows.count)
        must_command(world, "remove_bus_line line=%u",
                     world->line.rows.id[random_row(&world->line.rows, &luck)]);
    /* Whoever is put out of a vehicle walks, so walks count until those vehicles have gone. */
    Id later_walk = INT32_MAX, later_vehicle = world->vehicle.rows.next_id;
    for (int round = 0; travellers(world, later_vehicle, later_walk) > 0; round++) {
        cr_assert_lt(round, 200, "seed %d: %zu have not arrived", seed,
                     travellers(world, later_vehicle, later_walk));
        if (later_walk == INT32_MAX && travellers(world, later_vehicle, 0) == 0) {
            later_walk = world->walk.rows.next_id;
            round = 100; /* Time for a walk that has only just begun. */
        }
        run_ticks(world, 50);
        assert_sound(world);
    }
    world_free(world);
}

Test(edits, a_thousand_under_traffic_keep_every_invariant)
{
    for (int seed = 2; seed <= 5; seed++)
        edit_under_traffic(seed, 250);
}
