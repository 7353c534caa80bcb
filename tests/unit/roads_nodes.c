/* Curves and junctions, and the commands that change them. */
#include "base/maths.h"
#include "sim/roads/edit.h"
#include "tests/unit/streets.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/shapes.h"

static void add_pond(World *world, Point centre, double size_m)
{
    Point corners[4];
    rectangle(centre, (Point){1, 0}, size_m, size_m, corners);
    area_add(world, AREA_WATER, (Points){corners, COUNT_OF(corners)});
}

static void lay_crossroads(World *world)
{
    must_command(world, "build_road points=-200,0;-20,0;0,0;200,0");
    must_command(world, "build_road points=0,-200;0,200");
}

/* Node 2 is 20 m west of the junction, which is node 3. */
static World *crossroads(void)
{
    World *world = bare_land();
    lay_crossroads(world);
    return world;
}

static const Junction *junction_at(const World *world, Id node)
{
    return &world->network.junctions
                .items[world->node.junction[table_row(&world->node.rows, node)]];
}

Test(curve, is_tangent_to_both_links_with_segments_to_suit_its_sweep)
{
    for (int degrees = -140; degrees <= 140; degrees += 40) {
        World *world = bare_land();
        double sweep_rad = degrees * PI / 180;
        must_command(world, "build_road points=-400,0;0,0;%f,%f", 400 * maths_cos(sweep_rad),
                     400 * maths_sin(sweep_rad));
        assert_summary(world, "a radius of 50.0 m", "set_curve node=2 radius_m=50");
        Curve curve;
        cr_assert(node_curve(world, 1, &curve));
        for (Row link = 0; link < 2; link++) {
            Segment line = link_segment(world, link);
            Point end = curve_point(&curve, link);
            cr_assert_float_eq(segment_distance(line, curve.centre), 50, 1e-6);
            cr_assert_float_eq(segment_distance(line, end), 0, 1e-6);
            cr_assert_float_eq(point_distance(end, node_point(world, 1)), curve.offset_m, 1e-6);
        }
        cr_assert_eq(curve.direction, degrees > 0 ? 1 : -1);
        cr_assert_float_eq(curve.end_rad - curve.start_rad, sweep_rad, 1e-3);
        cr_assert_float_eq(curve.segments, abs(degrees) / 11.25 + 1, 1, "%d degrees", degrees);
        world_free(world);
    }
}

Test(set_curve, shrinks_to_fit_and_refuses_to_cut_buildings_or_water)
{
    World *world = bare_land();
    must_command(world, "build_road points=-300,0;-200,0;0,0;0,120");
    assert_summary(world, "60.0 m, the most that fits", "set_curve node=3 radius_m=500");
    Curve curve;
    cr_assert(node_curve(world, 2, &curve));
    cr_assert_float_eq(curve.radius_m, 60, 1e-9);

    must_command(world, "set_curve node=3 radius_m=5");
    mapped_house(world, -20, 20);
    assert_refused(world, "building 1 (house", "set_curve node=3 radius_m=60");
    must_command(world, "set_curve node=3 radius_m=20");
    add_pond(world, (Point){-10, 10}, 4);
    assert_refused(world, "cross water", "set_curve node=3 radius_m=32");
    assert_refused(world, "does not bend", "set_curve node=2 radius_m=60");
    assert_refused(world, "dead end", "set_curve node=1 radius_m=60");
    world_free(world);
}

Test(move_node, takes_its_links_and_doors_along_unless_something_is_in_the_way)
{
    World *world = crossroads();
    must_command(world, "build_building at=190,20");
    assert_summary(world, "a move of 50.0 m", "move_node node=4 to=150,0");
    cr_assert(world->link.length_m[2] == 150 && world->building.door_m[0] == 150);

    add_pond(world, (Point){100, -60}, 30);
    must_command(world, "build_road points=50,100;150,100");
    assert_refused(world, "building 1 (house", "move_node node=4 to=220,20");
    assert_refused(world, "link 3 would cross water", "move_node node=4 to=150,-90");
    assert_refused(world, "link 3 would run into link 6", "move_node node=4 to=100,150");
    assert_refused(world, "link 3 would run into link 6", "move_node node=4 to=100,98");
    assert_refused(world, "link 3 would run into link 5", "move_node node=4 to=3,90");
    assert_refused(world, "link 2 would be too short", "move_node node=3 to=-18,0");
    assert_refused(world, "no node 99", "move_node node=99 to=0,0");

    mapped_house(world, 80, 7);
    must_command(world, "move_node node=3 to=0,-2");
    assert_refused(world, "building 2 (house", "move_node node=3 to=0,1");
    assert_sound(world);
    world_free(world);
}

Test(shapes, an_edit_reshapes_only_the_nodes_that_it_touched)
{
    World *world = town(1000, 1, NULL);
    Row node = 0;
    while (graph_arms(&world->graph, node).count != 4)
        node++;
    cr_assert_eq(shapes_update(world), 0);
    road_move_node(world, node, point_add(node_point(world, node), (Point){1, 1}));
    graph_build(world);
    cr_assert_eq(shapes_update(world), 5, "the node and its neighbours");
    link_lift(world, 0);
    link_turn_round(world, 0);
    link_lay(world, 0);
    graph_build(world);
    cr_assert_eq(shapes_update(world), 2);
    world_free(world);
}

Test(set_junction, stores_a_plan_in_its_normal_form_and_only_for_signals)
{
    World *world = crossroads();
    assert_summary(world, "junction 3: 30 N S; 4; 20 E W",
                   "set_junction node=3 control=signals plan=30 s,n;4;20 w e;");
    cr_assert_str_eq(table_text(&world->node.rows, world->node.signal_plan[2]),
                     "30 N S; 4; 20 E W");
    cr_assert_eq(junction_at(world, 3)->cycle_ticks, 108);
    assert_refused(world, "only signals", "set_junction node=3 control=stop plan=30 N");
    assert_refused(world, "plan: 'up' is not", "set_junction node=3 control=signals plan=30 up");
    assert_refused(world, "no traffic passes", "set_junction node=1 control=stop");

    must_command(world, "set_junction node=3 control=stop");
    cr_assert(junction_at(world, 3)->control == CONTROL_STOP && !world->node.signal_plan[2].size);
    assert_sound(world);
    world_free(world);
}

Test(set_junction, covers_a_merged_junction_and_the_signals_on_its_stop_lines)
{
    World *world = crossroads();
    must_command(world, "build_road points=12,0;100,100");
    Id beside = node_at(world, 12, 0);
    cr_assert_eq(junction_at(world, beside), junction_at(world, 3));
    must_command(world, "set_junction node=3 control=signals");
    cr_assert_eq(world->node.control[beside - 1], CONTROL_SIGNALS);

    world->node.control[1] = CONTROL_SIGNALS;
    must_command(world, "set_junction node=%u control=priority", beside);
    FOR_ROWS (node, &world->node)
        cr_assert_eq(world->node.control[node], CONTROL_PRIORITY);
    assert_summary(world, "signals at junction 3", "set_junction node=2 control=signals");
    cr_assert_eq(junction_at(world, 3)->control, CONTROL_SIGNALS);
    world_free(world);
}

Test(build_roundabout, turns_the_way_of_the_traffic_and_carries_trips)
{
    for (int left = 0; left < 2; left++) {
        World *world = bare_land();
        world->rules->traffic.drive_on_left = left;
        lay_crossroads(world);
        must_command(world, "build_building at=60,20");
        assert_summary(world, "4 arms", "build_roundabout node=3 radius_m=25");
        cr_assert_eq(world->building.door_m[0], 35);

        double ring_m = 0, arms_m = 0;
        FOR_ROWS (link, &world->link) {
            Segment line = link_segment(world, link);
            *(world->link.roundabout[link] ? &ring_m : &arms_m) += world->link.length_m[link];
            if (world->link.roundabout[link])
                cr_assert(world->link.oneway[link] && (point_cross(line.a, line.b) < 0) == left);
        }
        cr_assert_float_eq(ring_m, 2 * PI * 25, 2);
        cr_assert_eq(arms_m, 4 * 175);

        const Point ends[] = {{-200, 0}, {0, -200}, {200, 0}, {0, 200}};
        for (int i = 0; i < 4; i++)
            send_trips(world, 10, 10, VEHICLE_CAR, ends[i], ends[(i + 3) % 4]);
        run_until_empty(world, 1500);
        cr_assert_eq(world->world.arrived[0], 40);
        world_free(world);
    }
}

Test(build_roundabout, a_refusal_says_why)
{
    World *world = crossroads();
    assert_refused(world, "not a junction", "build_roundabout node=2");
    mapped_house(world, 20, 20);
    assert_refused(world, "building 1 (house", "build_roundabout node=3 radius_m=20");
    must_command(world, "demolish_building building=1");
    must_command(world, "build_road points=30,-30;80,-80");
    assert_refused(world, "link 6 is in the way", "build_roundabout node=3 radius_m=45");
    add_pond(world, (Point){-20, 20}, 10);
    assert_refused(world, "cross water", "build_roundabout node=3 radius_m=28");
    must_command(world, "build_road points=0,0;100,40");
    assert_refused(world, "too close together", "build_roundabout node=3 radius_m=10");

    must_command(world, "build_roundabout node=3 radius_m=15");
    assert_refused(world, "roundabout already", "build_roundabout node=%u", node_at(world, 15, 0));
    assert_refused(world, "part of a roundabout", "set_oneway link=%u flow=both",
                   world->link.rows.next_id - 1);
    assert_sound(world);
    world_free(world);
}
