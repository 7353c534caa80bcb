/* Buses, trams, trains and ferries under way. */
#include "sim/transit/runs.h"
#include "line_fixtures.h"
#include "sim/rail/track_works.h"
#include "sim/transit/ways.h"
#include "streets.h"
#include "world/hash.h"
#include "world/land.h"
#include "world/roads.h"

#define MAIN_STREET STOPS({100, -5}, {500, -5}, {900, -5}, {1300, -5})

static World *main_street(void)
{
    World *world = true_clock_land();
    must_command(world, "build_road points=0,0;300,0;700,0;1100,0;1400,0");
    return world;
}

static Id link_at(const World *world, double x, double y)
{
    return world->link.rows.id[land_nearest_street(world, (Point){x, y})];
}

static Row only_run(const World *world)
{
    return table_next(&world->run.rows, 0);
}

Test(runs, a_bus_works_its_doors_at_each_stop_and_never_leaves_early)
{
    World *world = main_street();
    must_command(world, "set_rule rule=lines.slack value=1");
    depart_at(world, drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, MAIN_STREET), 60);
    run_ticks(world, 60);
    cr_assert_eq(world->run.rows.count, 1, "it is there 30 s ahead");
    uint32_t left = 0;
    for (Doors was = DOORS_OPENING; world->run.rows.count; run_ticks(world, 1)) {
        Row run = only_run(world), bus = row_of(world, vehicle, world->run.vehicle[run]);
        Doors doors = world->vehicle.doors[bus];
        cr_assert(doors == was || doors == (was + 1) % DOOR_STATES);
        cr_assert(doors == DOORS_CLOSED ||
                  point_distance(run_point(world, run), call_point(world, run_call(world, run))) <
                      8);
        if (doors == DOORS_CLOSING && was == DOORS_OPEN) {
            cr_assert_eq(world_tick(world), run_leave_tick(world, run, run_call(world, run)));
            left++;
        }
        was = doors;
    }
    cr_assert_eq(left, 3);
    cr_assert(world->past_run.result[0] == RUN_COMPLETED && !world->past_run.most_late_s[0]);
    cr_assert(world->line.punctual_today[0] == 4 && world->vehicle.rows.count == 0);
    cr_assert_float_eq(world->line.km_today[0], 1.2, 0.03);
    world_free(world);
}

/* Riders come to each stop at this rate, and board whichever bus opens its doors there. */
static int64_t gap_at_the_end(double riders_per_s)
{
    World *world = true_clock_land();
    must_command(world, "set_rule rule=lines.punctual_s value=20");
    must_command(world, "build_road points=0,0;4000,0");
    Point stops[12];
    int64_t served[COUNT_OF(stops)], ended[2] = {0};
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        stops[i] = (Point){100 + 300 * (double)i, -5};
    Id course = drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, (Points){stops, COUNT_OF(stops)});
    for (size_t i = 0; i < COUNT_OF(stops); i++)
        served[i] = 2 * (int64_t)world->course_stop.leave_s[i] - 300;
    depart_at(world, course, 60);
    depart_at(world, course, 180);
    while (world->past_run.rows.count < 2) {
        run_ticks(world, 1);
        FOR_ROWS (run, &world->run) {
            int64_t *since = &served[world->course_stop.position[run_call(world, run)]];
            if (world->run.state[run] != RUN_OPEN ||
                world_tick(world) != world->run.since_tick[run] + 4)
                continue;
            run_exchange(
                world, run,
                (uint32_t)most((double)(world_tick(world) - *since) * TICK_S * riders_per_s, 0), 0);
            *since = ended[world->run.rows.id[run] - 1] = world_tick(world);
        }
    }
    cr_assert_eq(world->past_run.reason[0] == REASON_SLOW_BOARDING ||
                     world->past_run.reason[1] == REASON_SLOW_BOARDING,
                 riders_per_s > 0);
    world_free(world);
    return ended[1] - ended[0];
}

Test(runs, a_bus_that_takes_on_more_riders_falls_back_towards_the_next)
{
    cr_assert_lt(llabs(gap_at_the_end(0) - 240), 20);
    cr_assert_lt(gap_at_the_end(0.05), 120);
}

/* How late eight buses are in all, across a junction whose side street has most of the green. */
static uint32_t late_across_signals(bool priority)
{
    World *world = true_clock_land();
    must_command(world, "build_road points=0,0;1000,0");
    must_command(world, "build_road points=500,-300;500,300");
    Id course = drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, STOPS({100, -5}, {900, -5}));
    Id node = node_at(world, 500, 0);
    must_command(world, "set_junction node=%u control=signals plan=8 E W; 4; 90 N S; 4", node);
    must_command(world, "set_rule rule=lines.punctual_s value=30");
    world->line.signal_priority[0] = priority;
    departure_add(world, &(NewDeparture){course, .start_s = 21660, 171, 21660 + 8 * 171});
    send_trips(world, 100, 28, VEHICLE_CAR, (Point){500, -300}, (Point){500, 300});
    for (int round = 0; world->past_run.rows.count < 8; round++) {
        run_ticks(world, 1);
        uint32_t across = 0, along = 0;
        FOR_ROWS (row, &world->vehicle) {
            if (point_distance(vehicle_point(world, row), (Point){500, 0}) < 3)
                *(world->vehicle.run[row] ? &along : &across) += 1;
        }
        cr_assert(!across || !along);
        if (priority && round % 700 == 0)
            world = saved_and_loaded(world);
    }
    uint32_t late_s = 0, blamed = 0;
    FOR_ROWS (row, &world->past_run) {
        late_s += world->past_run.late_s[row];
        blamed += world->past_run.reason[row] == REASON_DELAYED_AT &&
                  world->past_run.reason_id[row] == node;
    }
    cr_assert_eq(blamed > 0, !priority);
    cr_assert_gt(world->world.arrived[0], 85, "the side street still flows");
    world_free(world);
    return late_s;
}

Test(runs, priority_at_signals_keeps_a_line_on_time)
{
    uint32_t without = late_across_signals(false), with = late_across_signals(true);
    cr_assert(without > 150 && with < without / 4, "%u s, %u s", without, with);
}

Test(runs, a_bus_keeps_to_its_route_unless_that_is_closed)
{
    World *world = main_street();
    must_command(world, "build_road points=300,0;300,400;700,400;700,0");
    Id course = drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, STOPS({100, -5}, {1300, -5}));
    depart_at(world, course, 40);
    depart_at(world, course, 600);
    depart_at(world, course, 1200);
    run_until_past(world, 1);
    must_command(world, "demolish_road link=%u", link_at(world, 500, 0));
    run_until_past(world, 2);
    cr_assert_float_eq(world->line.km_today[0], 1.2 + 2, 0.1);
    must_command(world, "undo");
    run_until_past(world, 3);
    cr_assert_float_eq(world->line.km_today[0], 1.2 + 2 + 1.2, 0.1);
    cr_assert(world->past_run.late_s[1] > 30 && world->past_run.late_s[2] == 0);
    world_free(world);
}

Test(runs, one_that_loses_its_way_is_cut_short_and_says_where)
{
    World *world = main_street();
    Id course = drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, MAIN_STREET);
    depart_at(world, course, 40);
    run_ticks(world, 100);
    must_command(world, "demolish_road link=%u", link_at(world, 900, 0));
    run_until_past(world, 1);
    cr_assert_eq(world->past_run.result[0], RUN_CUT_SHORT);
    cr_assert(world->line.reason[0] == REASON_LINE_CUT && world->line.reason_id[0] == 3);
    cr_assert_eq(world->vehicle.rows.count + world->run.rows.count + world->line.out[0], 0);
    world_free(world);
}

Test(runs, a_ferry_sails_to_its_timetable)
{
    World *world = true_clock_land();
    Id course = drawn_course(world, TRANSIT_FERRY, GUIDEWAY_WATER, STOPS({0, 0}, {1000, 0}));
    depart_at(world, course, 60);
    run_ticks(world, ticks_of_s(60 + 90));
    world = saved_and_loaded(world);
    cr_assert_float_eq(run_point(world, only_run(world)).x, 500, 10);
    run_until_past(world, 1);
    cr_assert(world->past_run.result[0] == RUN_COMPLETED && !world->past_run.late_s[0]);
    world_free(world);
}

Test(runs, a_train_keeps_its_timetable_until_its_track_goes)
{
    World *world = true_clock_land();
    TrackWorks works = track_works_begin(world);
    Id west = track_node_add(world, (Point){0, 0}), east = track_node_add(world, (Point){3000, 0});
    tracks_add(world, west, east, &(TrackPlan){0});
    track_works_end(world, &works);
    Id course =
        drawn_course(world, TRANSIT_METRO, GUIDEWAY_TRACK, STOPS({300, 0}, {1500, 0}, {2700, 0}));
    for (uint32_t run = 0; run < 3; run++)
        depart_at(world, course, 60 + 400 * run);
    run_until_past(world, 1);
    cr_assert(world->past_run.result[0] == RUN_COMPLETED && world->past_run.most_late_s[0] < 5);
    run_ticks(world, ticks_of_s(480) - world_tick(world));
    world = saved_and_loaded(world);

    works = track_works_begin(world);
    track_remove(world, track_near(world, (Point){2100, 0}, 5));
    track_works_end(world, &works);
    assert_sound(world);
    run_until_past(world, 3);
    cr_assert(world->past_run.result[1] == RUN_CUT_SHORT &&
              world->past_run.result[2] == RUN_DROPPED);
    cr_assert(world->line.reason[0] == REASON_LINE_CUT && !world->train.rows.count);
    CourseCuts cuts = {0};
    course_find_cuts(world, 0, &cuts);
    cr_assert(cuts.count > 0 && cuts.items[cuts.count - 1].to == 3);
    vec_free(&cuts);
    world_free(world);
}

Test(runs, a_street_tram_keeps_to_the_rails)
{
    World *world = main_street();
    must_command(world, "build_road points=300,0;300,400;700,400;700,0");
    Id straight_on = link_at(world, 500, 0);
    FOR_ROWS (link, &world->link)
        link_set_rails(world, link, world->link.rows.id[link] != straight_on);
    world_settle(world);
    depart_at(world,
              drawn_course(world, TRANSIT_TRAM, GUIDEWAY_STREET, STOPS({100, -5}, {1300, -5})), 40);
    run_ticks(world, 100);
    cr_assert_eq(world->vehicle.kind[0], VEHICLE_TRAM);
    run_until_past(world, 1);
    cr_assert(world->past_run.result[0] == RUN_COMPLETED && world->past_run.late_s[0] < 10);
    cr_assert_float_eq(world->line.km_today[0], 2, 0.1);
    world_free(world);
}

Test(runs, a_loop_keeps_its_own_buses_at_even_headways)
{
    World *world = main_street();
    must_command(world, "build_bus_line stops=100,-5;700,-5;1300,-5 buses=3");
    for (int round = 0; round < 40; round++) {
        cr_assert(world->vehicle.rows.count == 3 && world->vehicle.rows.next_id == 4, "round %d",
                  round);
        run_ticks(world, 97);
        assert_sound(world);
    }
    cr_assert(world->line.runs_today[0] > 10 && !world->line.dropped_today[0]);
    FOR_ROWS (row, &world->past_run)
        cr_assert_lt(world->past_run.most_late_s[row], 30);
    assert_refused(world, "no road for buses", "build_bus_line stops=9000,0;0,9000");
    must_command(world, "build_road points=90000,0;90200,0 oneway=yes");
    assert_refused(world, "cannot get from stop 2 to stop 1",
                   "build_bus_line stops=90050,0;90150,0");

    must_command(world, "remove_bus_line line=1");
    assert_sound(world);
    cr_assert_eq(world->vehicle.rows.count + world->stop.rows.count + world->run.rows.count +
                     world->departure.rows.count,
                 0);
    must_command(world, "undo");
    assert_sound(world);
    cr_assert(world->vehicle.rows.count == 3 &&
              world->stop.rows.id[table_next(&world->stop.rows, 0)] == 1);
    world_free(world);
}

static StateHash edit_under_lines(bool reloads)
{
    World *world = town(300, 3, NULL);
    Luck luck = {7};
    while (world->line.rows.count < 4) {
        Point stops[3];
        for (size_t i = 0; i < COUNT_OF(stops); i++)
            stops[i] = link_point(world, random_row(&world->link.rows, &luck), 5);
        Id course =
            drawn_course(world, TRANSIT_BUS, GUIDEWAY_STREET, (Points){stops, COUNT_OF(stops)});
        departure_add(world, &(NewDeparture){course, .headway_s = 60, .until_s = 86400});
        world->line.signal_priority[world->line.rows.end - 1] = true;
    }
    for (int edit = 0; edit < 60; edit++) {
        Outcome outcome;
        if (edit % 5 == 4)
            try_command(world, &outcome, "undo");
        else
            random_edit(world, &luck);
        assert_sound(world);
        run_ticks(world, 25);
    }
    cr_assert_gt(world->past_run.rows.count, 10);
    world = reloads ? saved_and_loaded(world) : world;
    run_ticks(world, 400);
    StateHash hash = world_hash(world);
    world_free(world);
    return hash;
}

Test(runs, lines_outlive_random_edits_and_go_on_alike_once_saved)
{
    StateHash saved = edit_under_lines(true), unsaved = edit_under_lines(false);
    cr_assert_arr_eq(&saved, &unsaved, sizeof saved);
}
