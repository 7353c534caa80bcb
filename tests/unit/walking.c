/* The ways that walkers take. */
#include "tests/unit/walkers.h"

/* Or INFINITY. */
static double seconds_between(const World *world, Point from, Point to, double reach_m)
{
    Router router = {0};
    WalkPlan plan = {0};
    bool found = walking_find(&router, world, foothold_at(world, from), foothold_at(world, to),
                              reach_m, &plan);
    vec_free(&plan.route.legs);
    router_free(&router);
    return found ? plan.seconds : INFINITY;
}

#define assert_walk_m(world, metres)                                                               \
    cr_assert_float_eq(seconds_between(world, (Point){1000, 10}, (Point){0, 10}, 5000) * 1.4,      \
                       metres, 30)

/* Three sides of a block. */
static World *long_way_round(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;0,300;1000,300;1000,0 oneway=yes");
    return world;
}

static void set_foot(World *world, Row link, Rights rights)
{
    link_lift(world, link);
    leg_set_rights(world, link, 1, rights);
    leg_set_rights(world, link, -1, rights);
    link_lay(world, link);
    world_settle(world);
}

Test(walking, takes_footways_and_one_way_streets_but_no_motorway_or_cycleway)
{
    World *world = long_way_round();
    must_command(world, "build_road points=0,0;1000,0 kind=motorway");
    must_command(world, "build_road points=0,100;1000,100 kind=cycleway");
    assert_walk_m(world, 1580);
    cr_assert(isinf(seconds_between(world, (Point){1000, 10}, (Point){0, 10}, 1500)));
    must_command(world, "build_road points=0,50;1000,50 kind=footway");
    assert_walk_m(world, 1080);
    world_free(world);
}

Test(walking, is_slower_on_steps)
{
    World *world = long_way_round();
    must_command(world, "build_road points=0,50;900,50 kind=footway");
    must_command(world, "build_road points=900,50;1000,50 kind=steps");
    assert_walk_m(world, 1180);
    world_free(world);
}

Test(walking, obeys_bans_and_barriers_and_enters_a_private_way_only_to_reach_it)
{
    World *world = long_way_round();
    must_command(world, "build_road points=0,50;500,50;1000,50 kind=footway");
    Row link = link_at(world, 200, 50);
    set_foot(world, link, (Rights){.barred = ACCESS_FOOT});
    assert_walk_m(world, 1580);
    set_foot(world, link, (Rights){.only_to_reach = ACCESS_FOOT});
    assert_walk_m(world, 1580);
    cr_assert(isinf(seconds_between(world, (Point){1000, 10}, (Point){0, 10}, 1500)));
    cr_assert_float_eq(seconds_between(world, (Point){1000, 10}, (Point){200, 50}, 5000) * 1.4, 840,
                       20);

    node_set_barrier(world, table_row(&world->node.rows, world->link.to_node[link]), "gate", 0);
    set_foot(world, link, (Rights){0});
    assert_walk_m(world, 1580);
    world_free(world);
}

Test(walking, takes_a_ferry_if_it_is_worth_the_wait)
{
    World *world = long_way_round();
    LinkPlan plan = link_plan(world, ROAD_FERRY, 1, 1);
    plan.speed_limit_kmh = 18;
    plan.headway_s = 400;
    Row ferry = link_add(world, world->link.from_node[link_at(world, 0, 100)],
                         world->link.to_node[link_at(world, 1000, 100)], &plan);
    world_settle(world);
    assert_walk_m(world, 20 + (200 + 200) * 1.4);
    link_lift(world, ferry);
    world->link.headway_s[ferry] = 3600;
    link_lay(world, ferry);
    world_settle(world);
    assert_walk_m(world, 1580);
    world_free(world);
}

Test(walking, starts_from_the_main_network_and_not_from_a_stray_path)
{
    World *world = long_way_round();
    must_command(world, "build_road points=60,100;60,200 kind=footway");
    cr_assert_eq(foothold_at(world, (Point){58, 150}).spot.link, link_at(world, 0, 150));
    world_free(world);
}

Test(walking, goes_on_by_another_way_from_where_it_is_when_its_own_is_taken_away)
{
    World *world = land_with_people(1);
    must_command(world, "build_road points=5000,0;5000,100;5300,100;5300,0");
    must_command(world, "build_road points=5000,50;5300,50 kind=footway");
    Point to = {5310, 10};
    send_walking(world, 0, (Point){4990, 10}, to);
    cr_assert_eq(table_route(&world->walk.rows, world->walk.route[0]).count, 3);
    run_ticks(world, 40);

    Point here = person_point(world, 0);
    int64_t due = world->person.until_tick[0];
    must_command(world, "demolish_road link=%u", world->link.rows.id[link_at(world, 5150, 50)]);
    assert_travel_sound(world);
    cr_assert_lt(point_distance(person_point(world, 0), here), 0.1);
    cr_assert_float_eq((double)(world->person.until_tick[0] - due) * TICK_S * 1.4, 115, 25);
    Points path = walk_path(world, walk_of(world, 0));
    cr_assert_eq(point_distance(path.items[path.count - 1], to), 0);
    world_free(world);
}
