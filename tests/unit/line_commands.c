/* Drawing lines, changing them, and what their cards say. */
#include "command/select.h"
#include "protocol/command_line.h"
#include "sim/economy/player_spending.h"
#include "sim/transit/frequencies.h"
#include "sim/transit/stop_sites.h"
#include "tests/unit/line_fixtures.h"
#include "view/cards/card.h"
#include "world/land.h"
#include "world/roads.h"

/* It lasts until the next call. */
static const char *card_of(const World *world, Subject subject, Id id)
{
    static Text text;
    text.count = 0;
    cr_assert(card_describe((Card){.world = world, .text = &text}, subject, id));
    return text.items;
}

#define assert_card(world, subject, id, words)                                                     \
    cr_assert(strstr(card_of(world, subject, id), words), "%s", card_of(world, subject, id))

/* The x of each stop of a course, such as "0 500 1000". It lasts until the next call. */
static const char *stops_of(const World *world, int direction)
{
    static Text text;
    text.count = 0;
    Row courses[COURSE_DIRECTIONS];
    line_main_courses(world, 0, courses);
    FOR_CALLS(call, world, courses[direction])
    text_append(&text, "%s%.0f", text.count ? " " : "", call_point(world, call).x);
    return text.items;
}

static World *long_street(void)
{
    World *world = true_clock_land();
    must_command(world, "build_road points=-200,0;3200,0 name=High Street");
    must_command(world, "build_road points=1000,0;1000,1200 name=Mill Lane");
    return world;
}

static double headway_min(const World *world, int from_hour, int until_hour)
{
    return line_headway_s(world, 0, period_of_hours(from_hour, until_hour)) / 60;
}

Test(line_commands, a_line_runs_both_ways_on_time_and_shares_the_stops_that_are_there)
{
    World *world = long_street();
    assert_refused(world, "stop 2 has no road for buses", "build_line stops=100,0;500,300");
    assert_refused(world, "under 40 m apart", "build_line stops=100,0;120,0");
    assert_refused(world, "stop 1 has no rails", "build_line mode=tram stops=100,0;900,0");
    assert_refused(world, "stop 1 has no station", "build_line mode=metro stops=100,0;900,0");
    assert_refused(world, "stop 1 has no water", "build_line mode=ferry stops=100,0;900,0");
    assert_summary(world, "3 stops in", "build_line stops=100,-9;800,-9;3000,-9 every_min=2");
    cr_assert_str_eq(stops_of(world, 0), "100 800 3000");
    cr_assert_str_eq(stops_of(world, 1), "3000 800 100");
    cr_assert_gt(world->vehicle.rows.count, 1, "its buses show at once");
    assert_summary(world, "has those stops already", "build_line stops=100,0;800,0;3000,0");
    must_command(world, "build_line stops=810,5;1000,1100");
    cr_assert_eq(world->line.rows.count, 2);
    cr_assert_eq(world->stop.rows.count, 4);
    cr_assert_str_eq(stop_name(world, 1), "High Street 2");

    run_until_past(world, 12);
    FOR_ROWS (row, &world->past_run) {
        cr_assert_eq(world->past_run.result[row], RUN_COMPLETED);
        cr_assert_lt(world->past_run.most_late_s[row], 60, "it has bought enough buses");
    }
    assert_card(world, SUBJECT_STOP, 2, "Line 1 to High Street 3");
    assert_card(world, SUBJECT_STOP, 2, "06:10: Line 2 to Mill Lane");
    assert_card(world, SUBJECT_BUS_LINE, 1, "runs; 100% on time");
    assert_card(world, SUBJECT_BUS_LINE, 1, "Stops back to High Street");
    must_command(world, "close_line line=1");
    cr_assert_eq(world->stop.rows.count, 2, "the other line keeps the stop that they shared");
    must_command(world, "undo");
    cr_assert_eq(world->stop.rows.count, 4);
    assert_sound(world);
    world_free(world);
}

Test(line_commands, the_preview_draws_the_way_by_the_streets)
{
    World *world = long_street();
    Command command;
    cr_assert(command_from_line(&command, "build_line stops=100,0;1000,1100", &(Error){""}));
    PointList ends = command_selected_ends(world, &command);
    double length_m = 0;
    for (size_t i = 0; i < ends.count; i += 2)
        length_m += point_distance(ends.items[i], ends.items[i + 1]);
    cr_assert_float_eq(length_m, 2 * (900 + 1100), 5);
    vec_free(&ends);
    world_free(world);
}

Test(line_commands, a_stop_on_a_dual_carriageway_serves_both)
{
    World *world = true_clock_land();
    must_command(world, "build_road points=0,-200;0,200");
    must_command(world, "build_road points=3000,-200;3000,200");
    must_command(world, "build_road points=0,-12;3000,-12 oneway=yes");
    must_command(world, "build_road points=3000,12;0,12 oneway=yes");
    must_command(world, "build_line stops=1000,-16;1500,-16");
    FOR_ROWS (course, &world->course)
        cr_assert_lt(world->course_stop.arrive_s[course_last_call(world, course)], 120);
    run_until_past(world, 4);
    FOR_ROWS (row, &world->past_run)
        cr_assert_lt(world->past_run.most_late_s[row], 30);
    world_free(world);
}

Test(line_commands, stops_are_added_moved_and_left_out_and_each_change_can_be_undone)
{
    World *world = long_street();
    must_command(world, "build_line stops=500,-9;2000,-9");
    must_command(world, "set_frequency line=1 from_hour=7 until_hour=9 every_min=3");
    static const char *const steps[][2] = {
        {"add_stop line=1 at=1500,9", "500 1500 2000"},
        {"add_stop line=1 at=0,0", "0 500 1500 2000"},
        {"move_stop line=1 from=2010,20 to=3100,0", "0 500 1500 3100"},
        {"remove_stop line=1 at=500,0", "0 1500 3100"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        run_ticks(world, 150);
        must_command(world, "%s", steps[i][0]);
        cr_assert_str_eq(stops_of(world, 0), steps[i][1]);
        assert_sound(world);
    }
    cr_assert_str_eq(stops_of(world, 1), "3100 1500 0");
    cr_assert_eq(world->stop.rows.count, 3);
    cr_assert_float_eq(headway_min(world, 7, 9), 3, 0.01);
    assert_refused(world, "calls at High Street 3 already", "add_stop line=1 at=1510,0");
    assert_refused(world, "none of its stops", "remove_stop line=1 at=800,0");
    assert_refused(world, "there is no line 2", "add_stop line=2 at=800,0");
    for (size_t i = COUNT_OF(steps); i-- > 0;) {
        must_command(world, "undo");
        cr_assert_str_eq(stops_of(world, 0), i ? steps[i - 1][1] : "500 2000");
        run_ticks(world, 150);
        assert_sound(world);
    }
    assert_refused(world, "a line needs two stops", "remove_stop line=1 at=500,0");
    must_command(world, "redo");
    cr_assert_str_eq(stops_of(world, 0), steps[0][1]);
    world_free(world);
}

Test(line_commands, an_imported_line_keeps_its_times_away_from_a_change)
{
    World *world = long_street();
    NewCall calls[5];
    for (uint32_t i = 0; i < COUNT_OF(calls); i++)
        calls[i] =
            (NewCall){stop_add(world, &(NewStop){.at = {500.0 * i + 200, i == 1 ? -90 : -5}}),
                      300 * i, 300 * i,
                      .link = (Leg)world->link.rows
                                  .id[land_nearest_bus_road(world, (Point){500.0 * i + 200, 0})]};
    depart_at(world,
              course_add(world, &(NewCourse){line_add(world, &(NewLine){0}), .items = calls,
                                             .count = COUNT_OF(calls)}),
              60);
    static const struct {
        const char *command, *stops, *hops_kept;
    } steps[] = {
        {"add_stop line=1 at=1450,0", "200 700 1200 1450 1700 2200", "yynny"},
        {"remove_stop line=1 at=200,0", "700 1200 1450 1700 2200", "ynny"},
        {"add_stop line=1 at=3000,0", "700 1200 1450 1700 2200 3000", "ynnyn"},
        {"move_stop line=1 from=700,-90 to=0,0", "0 1200 1450 1700 2200 3000", "nnnyn"},
        {"remove_stop line=1 at=3000,0", "0 1200 1450 1700 2200", "nnny"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        must_command(world, "%s", steps[i].command);
        cr_assert_str_eq(stops_of(world, 0), steps[i].stops);
        Row call = course_first_call(world, line_first_course(world, 0));
        for (const char *kept = steps[i].hops_kept; *kept; kept++) {
            uint32_t left_s = world->course_stop.leave_s[call];
            call = call_after(world, call);
            cr_assert_eq(world->course_stop.arrive_s[call] - left_s == 300, *kept == 'y', "%s",
                         steps[i].command);
        }
        assert_sound(world);
    }
    run_until_past(world, 1);
    cr_assert_eq(world->past_run.result[0], RUN_COMPLETED);
    world_free(world);
}

Test(line_commands, a_ring_goes_both_ways_round_and_stays_closed)
{
    World *world = true_clock_land();
    must_command(world, "build_road points=0,0;900,0;900,900;0,900;0,0");
    assert_refused(world, "three stops", "build_line ring=yes stops=300,0;900,400");
    must_command(world, "build_line stops=300,0;900,400;600,900;300,0");
    must_command(world, "add_stop line=1 at=0,400");
    must_command(world, "remove_stop line=1 at=300,0");
    cr_assert_str_eq(stops_of(world, 0), "900 600 0 900");
    cr_assert_str_eq(stops_of(world, 1), "0 600 900 0");
    run_until_past(world, 12);
    world_free(world);
}

Test(line_commands, frequencies_are_set_by_the_hour_and_buy_the_vehicles_that_they_take)
{
    World *world = long_street();
    must_command(world, "build_line stops=0,0;3000,0 every_min=10");
    uint32_t buses = world->line.vehicles[0];
    assert_summary(world, "more buses",
                   "set_frequency line=1 from_hour=7 until_hour=9 every_min=2");
    cr_assert_geq(world->line.vehicles[0], 3 * buses);
    must_command(world, "set_frequency line=1 from_hour=22 until_hour=2 every_min=30");
    cr_assert_eq(world->deed.price_cents[world->deed.rows.end - 1], 0);
    must_command(world, "set_frequency line=1 from_hour=23 until_hour=1 every_min=0");
    static const int expected[][3] = {{5, 7, 10}, {7, 9, 2},  {9, 22, 10}, {22, 23, 30},
                                      {23, 1, 0}, {1, 2, 30}, {2, 5, 0}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        cr_assert_float_eq(headway_min(world, expected[i][0], expected[i][1]), expected[i][2], 0.01,
                           "from %d", expected[i][0]);
    assert_card(world, SUBJECT_BUS_LINE, 1, "07:00–09:00: Every 2 min");
    must_command(world, "set_frequency line=1 from_hour=0 every_min=0");
    assert_card(world, SUBJECT_BUS_LINE, 1, "It is halted, as its timetable has no runs");
    for (int deed = 0; deed < 4; deed++)
        must_command(world, "undo");
    cr_assert_float_eq(headway_min(world, 5, 24), 10, 0.01);
    cr_assert_eq(world->line.vehicles[0], buses);
    assert_sound(world);
    world_free(world);
}

Test(line_commands, its_fare_priority_name_and_colour_are_set_and_undone)
{
    World *world = long_street();
    must_command(world, "build_line stops=0,0;3000,0");
    assert_refused(world, "no fare may be over $10", "set_fare line=1 fare=11");
    assert_refused(world, "is not a colour", "rename_line line=1 colour=grean");
    must_command(world, "set_fare line=1 fare=2.4");
    must_command(world, "set_signal_priority line=1");
    must_command(world, "rename_line line=1 colour=#102030 name=Night Flyer");
    cr_assert(world->line.fare_cents[0] == 240 && world->line.signal_priority[0]);
    cr_assert_eq(world->line.colour[0], 0x102030);
    assert_card(world, SUBJECT_BUS_LINE, 1, "Line: Night Flyer");
    run_ticks(world, 300);
    for (int deed = 0; deed < 3; deed++)
        must_command(world, "undo");
    cr_assert(world->line.fare_cents[0] == 100 && !world->line.signal_priority[0]);
    cr_assert_str_eq(text_of(world, line, name, 0), "Line 1");
    world_free(world);
}

Test(line_commands, a_ferry_sails_round_a_headland_and_never_over_land)
{
    World *world = true_clock_land();
    const Point bay[] = {{0, 0},   {300, 0},  {300, 600},  {700, 600},
                         {700, 0}, {1000, 0}, {1000, 900}, {0, 900}};
    const Point lake[] = {{2000, 0}, {2300, 0}, {2300, 300}, {2000, 300}};
    area_add(world, AREA_WATER, (Points){bay, COUNT_OF(bay)});
    area_add(world, AREA_WATER, (Points){lake, COUNT_OF(lake)});
    assert_refused(world, "no way by water from stop 1 to stop 2",
                   "build_line mode=ferry stops=850,-10;2100,-10");
    must_command(world, "build_line mode=ferry stops=150,-10;850,-10");
    Points path = table_ring(&world->ferry_path.rows, world->ferry_path.path[0]);
    cr_assert_float_eq(path_length_m(path), 2 * 628 + 400, 60);
    cr_assert_lt(path.count, 8);
    assert_refused(world, "does not run in the street", "set_signal_priority line=1");
    run_until_past(world, 3);
    cr_assert_lt(world->past_run.most_late_s[2], 30);
    world_free(world);
}

Test(line_commands, an_entrepreneurs_line_is_theirs_to_pay_for_and_to_change)
{
    World *world = town(500, 1, "clock.day_ticks=2400 price.bus_labour_days=1");
    Segment way = town_span(world);
    must_as(world, "Eve", "found_company process=bakery");
    Row firm = player_firm(world, "Eve");
    double before = firm_own_funds_cents(world, firm);
    int64_t treasury = world->district.treasury_cents[0];
    must_as(world, "Eve", "build_line every_min=30 stops=%g,%g;%g,%g", way.a.x, way.a.y, way.b.x,
            way.b.y);
    must_as(world, "Eve", "set_signal_priority line=1");
    cr_assert_str_eq(text_of(world, line, player, 0), "Eve");
    cr_assert_lt(firm_own_funds_cents(world, firm), before);
    cr_assert_eq(world->district.treasury_cents[0], treasury);
    cr_assert_eq(world->steward.rows.count, 0);
    assert_refused_as(world, "Sam", "belongs to Eve's firm", "set_fare line=1 fare=0");
    assert_refused_as(world, "Sam", "belongs to Eve's firm", "remove_bus_line line=1");
    must_as(world, "Eve", "undo");
    must_as(world, "Eve", "undo");
    cr_assert_float_eq(firm_own_funds_cents(world, firm), before, 2);
    assert_sound(world);
    world_free(world);
}

Test(line_commands, why_tells_what_keeps_a_line_empty)
{
    World *world = town(500, 1, "clock.day_ticks=2400 choice.transit=-20");
    Segment way = town_span(world);
    must_command(world, "build_line stops=%g,%g;%g,%g", way.a.x, way.a.y, way.b.x, way.b.y);
    cr_assert_null(strstr(card_of(world, SUBJECT_BUS_LINE, 1), "empty"), "it has yet to be tried");
    must_command(world, "set_fare line=1 fare=5");
    run_days(world, 2);
    assert_card(world, SUBJECT_BUS_LINE, 1, "It runs empty: 0 riders");
    assert_card(world, SUBJECT_BUS_LINE, 1, "Its fare is $5, where $1 is usual");
    assert_card(world, SUBJECT_BUS_LINE, 1, "Loss: $");
    world_free(world);
}
