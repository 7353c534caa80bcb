/* The commands that change a run of links. */
#include "command/road_styles.h"
#include "sim/roads/sections.h"
#include "tests/unit/fixtures.h"
#include "world/roads.h"

/* Links 1 and 2 run east from a dead end and link 3 west from a junction, to meet at a curve. */
static World *bent_street(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;100,0;200,0");
    must_command(world, "build_road points=300,20;200,0");
    must_command(world, "build_road points=300,-80;300,20;300,120");
    return world;
}

static void assert_lanes(const World *world, Row link, const char *expected)
{
    Text text = {0};
    style_format(&text, link_style(world, link));
    cr_assert_str_eq(text.items, expected);
    vec_free(&text);
}

Test(define_style, takes_each_sound_name_once_up_to_a_limit)
{
    World *world = bare_land();
    assert_summary(world, "lane-way: 5 m wide",
                   "define_style name=Lane-Way lanes=sidewalk 2, traffic up 3");
    cr_assert_eq(style_layout(world, style_named(world, "lane-way"))->up.count, 1);
    assert_refused(world, "already", "define_style name=LANE-way lanes=sidewalk 2");
    assert_refused(world, "not one name", "define_style name=a+b lanes=sidewalk 2");
    assert_refused(world, "lanes: lane 2", "define_style name=a lanes=sidewalk 2, traffic 3");
    while (world->style.rows.count < 500)
        must_command(world, "define_style name=s%u lanes=sidewalk 2", world->style.rows.next_id);
    assert_summary(world, "in place of the unused s500", "define_style name=a lanes=sidewalk 2");
    IdList unused = styles_unused(world, NULL);
    FOR_EACH (id, &unused)
        must_command(world, "build_road points=0,%u;20,%u style=%s", 20 * *id, 20 * *id,
                     style_name(world, *id));
    vec_free(&unused);
    assert_refused(world, "limit of 500", "define_style name=b lanes=sidewalk 2");
    assert_sound(world);
    world_free(world);
}

Test(set_limit, covers_the_run_between_junctions_or_one_link)
{
    World *world = bent_street();
    assert_summary(world, "302 m", "set_limit link=2 kmh=70");
    must_command(world, "set_limit link=1 kmh=20 whole=no");
    cr_assert_arr_eq(world->link.speed_limit_kmh, ((uint8_t[]){20, 70, 70, 30, 30}), 5);
    assert_refused(world, "no link 9", "set_limit link=9 kmh=20");

    must_command(world, "build_road points=0,500;100,500;100,600;0,600;0,500");
    assert_summary(world, "400 m", "set_limit link=7 kmh=70");
    world_free(world);
}

Test(restyle_road, needs_land_only_beyond_the_right_of_way)
{
    World *world = bent_street();
    must_command(world, "set_right_of_way link=1 width_m=14");
    mapped_house(world, 50, 12);
    mapped_house(world, 150, -12);
    assert_summary(world, "on no new land", "restyle_road link=1 style=cycle_street");
    assert_summary(world, "taking 211 square metres", "restyle_road link=1 style=parking_street");
    cr_assert_eq(world->link.right_of_way_m[2], 14.7);
    assert_refused(world, "2 buildings are in the way: 1 (house at 50,12), 2 (house at 150,-12)",
                   "restyle_road link=1 style=avenue");
    must_command(world, "restyle_road link=3 style=avenue whole=no");
    cr_assert_str_eq(style_name(world, world->link.style[1]), "parking_street");
    cr_assert_str_eq(style_name(world, world->link.style[2]), "avenue");
    assert_refused(world, "no style 'motorwai'", "restyle_road link=1 style=motorwai");
    assert_sound(world);
    world_free(world);
}

Test(restyle_road, a_building_within_the_road_blocks_only_a_wider_style)
{
    World *world = bent_street();
    mapped_house(world, 50, 7);
    must_command(world, "restyle_road link=1 style=cycle_path");
    must_command(world, "restyle_road link=1 style=street");
    assert_refused(world, "building 1 (house", "restyle_road link=1 style=cycle_street");
    world_free(world);
}

Test(restyle_road, moves_the_doors_off_a_road_that_cars_or_walkers_lose)
{
    World *world = bent_street();
    must_command(world, "build_building at=50,20");
    must_command(world, "restyle_road link=1 style=footpath whole=no");
    cr_assert_eq(world->building.link[0], 2);
    must_command(world, "define_style name=bare lanes=traffic down 3, traffic up 3");
    must_command(world, "restyle_road link=2 style=bare whole=no");
    cr_assert_eq(world->building.link[0], 3);
    assert_sound(world);
    world_free(world);
}

Test(restyle_road, a_one_way_style_runs_the_way_of_the_chosen_link)
{
    World *world = bent_street();
    must_command(world, "define_style name=lane lanes=sidewalk 2, traffic up 3");
    assert_summary(world, "one-way lane", "restyle_road link=3 style=lane");
    for (Row link = 0; link < 3; link++)
        cr_assert(world->link.oneway[link] && segment_direction(link_segment(world, link)).x < 0);
    world_free(world);
}

Test(set_oneway, turning_a_road_round_leaves_its_doors_lanes_and_bans_in_place)
{
    World *world = bent_street();
    must_command(world,
                 "define_style name=odd lanes=sidewalk 2, traffic down 3, traffic up 3, bus up 3");
    must_command(world, "restyle_road link=1 style=odd");
    must_command(world, "build_building at=30,20");
    Row ban = table_add(&world->turn_ban.rows);
    world->turn_ban.from_link[ban] = 3;
    world->turn_ban.node[ban] = world->link.to_node[2];
    world->turn_ban.to_link[ban] = 5;
    Id door = world->building.link[0];

    assert_summary(world, "towards the west", "set_oneway link=1 flow=back");
    for (Row link = 0; link < 3; link++)
        cr_assert(world->link.oneway[link] && segment_direction(link_segment(world, link)).x < 0);
    cr_assert_eq(link_point(world, door - 1, world->building.door_m[0]).x, 30);
    assert_lanes(world, 0, "bus down 3, traffic down 3, traffic up 3, sidewalk 2");

    must_command(world, "set_oneway link=1 flow=back");
    must_command(world, "set_oneway link=1 flow=both");
    cr_assert_str_eq(style_name(world, world->link.style[0]), "odd");
    const Network *network = &world->network;
    uint32_t eastward = network_road(world, 1);
    cr_assert_eq(network_turn(network, eastward, 5), NO_INDEX);
    cr_assert_neq(network_turn(network, eastward, -4), NO_INDEX);
    assert_sound(world);
    world_free(world);
}

Test(set_oneway, a_one_way_style_keeps_its_kerb_lane_and_needs_land_to_be_two_way)
{
    World *world = bare_land();
    must_command(world,
                 "define_style name=lane lanes=verge 1, traffic up 3, cycle up 1, sidewalk 2");
    must_command(world, "build_road points=0,0;200,0 style=lane");
    must_command(world, "set_oneway link=1 flow=back");
    assert_lanes(world, 0, "sidewalk 2, traffic up 3, cycle up 1, verge 1");

    mapped_house(world, 100, 8);
    assert_refused(world, "building 1 (house", "set_oneway link=1 flow=both");
    must_command(world, "demolish_building building=1");
    assert_summary(world, "taking 740 square metres", "set_oneway link=1 flow=both");
    cr_assert_str_eq(style_name(world, world->link.style[0]), "street");
    cr_assert_not(world->link.oneway[0]);

    must_command(world, "restyle_road link=1 style=footpath");
    assert_refused(world, "no lanes for vehicles", "set_oneway link=1");
    world_free(world);
}
