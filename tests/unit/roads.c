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

Test(build_building, steps_back_from_the_road_and_keeps_a_door_as_roads_change)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    must_command(world, "build_building at=150,1");
    cr_assert_float_eq(world->building.y_m[0], 9.7, 0.01);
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

Test(edits, under_traffic_keep_every_invariant_and_every_traveller)
{
    for (int seed = 1; seed <= 3; seed++) {
        World *world = town(1500, seed, "travel.walk_up_to_m=0");
        Luck luck = {(uint64_t)seed};
        run_ticks(world, 500);
        int applied = 0, with_traffic = 0;
        for (int edit = 0; edit < 330; edit++) {
            with_traffic += world->vehicle.rows.count > 0;
            if (random_edit(world, &luck) && ++applied)
                assert_sound(world);
            run_ticks(world, 2);
        }
        cr_assert_gt(with_traffic, 200, "seed %d", seed);
        cr_assert_gt(applied, 60, "seed %d", seed);
        cr_assert_eq(world->person.rows.count, 1500);

        run_ticks(world, 3500);
        cr_assert_eq(world->vehicle.rows.count, 0, "seed %d: everyone has arrived", seed);
        run_days(world, 1);
        assert_sound(world);
        world_free(world);
    }
}
