/* Players' lines with riders on them, and the caretaker's. */
#include "command/line_plan.h"
#include "sim/transit/course_line.h"
#include "sim/transit/runs.h"
#include "sim/travel/walking.h"
#include "tests/unit/line_fixtures.h"
#include "world/land.h"
#include "world/riders.h"
#include "world/travellers.h"

/* In so small a town, everyone would walk. */
#define KEEN "choice.transit=6 caretaker.enabled=no"

static void build(World *world, const char *mode, Segment way)
{
    Point middle = segment_at(way, 0.5);
    if (strcmp(mode, "metro") == 0) {
        must_command(world, "lay_track level=tunnel kind=metro points=%g,%g;%g,%g", way.a.x,
                     way.a.y, way.b.x, way.b.y);
        way = (Segment){segment_at(way, 0.1), segment_at(way, 0.9)};
        must_command(world, "build_station at=%g,%g", way.a.x, way.a.y);
        must_command(world, "build_station at=%g,%g", way.b.x, way.b.y);
        must_command(world, "build_station at=%g,%g", middle.x, middle.y);
    } else if (strcmp(mode, "tram") == 0) {
        must_command(world, "lay_track level=street points=%g,%g;%g,%g", way.a.x, way.a.y, way.b.x,
                     way.b.y);
    }
    must_command(world, "build_line mode=%s every_min=3 stops=%g,%g;%g,%g", mode, way.a.x, way.a.y,
                 way.b.x, way.b.y);
    if (strcmp(mode, "metro") != 0) {
        Row call = course_first_call(world, line_first_course(world, world->line.rows.end - 1));
        PointList line = {0};
        cr_assert(call_trace(world, call, &line));
        middle = line.items[line.count / 2];
        vec_free(&line);
    }
    must_command(world, "add_stop line=%u at=%g,%g", world->line.rows.next_id - 1, middle.x,
                 middle.y);
}

/* Returns a run of the line that has riders. */
static Row run_until_ridden(World *world)
{
    for (uint32_t tick = 0; tick < world->world.day_ticks[0]; tick += 5) {
        FOR_ROWS (run, &world->run) {
            if (world->run.aboard[run] && world->rider.rows.count > world->run.aboard[run])
                return run;
        }
        run_ticks(world, 5);
    }
    cr_assert_fail("nobody rides");
    return NO_ROW;
}

static void remove_something(World *world, Row run, Luck *luck)
{
    Point at = run_point(world, run), stop = call_point(world, run_call(world, run));
    Row line = run_line(world, run);
    Id id = world->line.rows.id[line];
    Outcome outcome;
    switch (luck_below(luck, 6)) {
    case 0:
        must_command(world, "close_line line=%u", id);
        break;
    case 1:
        if (try_command(world, &outcome, "remove_stop line=%u at=%g,%g", id, stop.x, stop.y))
            break;
        /* fall through */
    case 2:
        must_command(world, "set_frequency line=%u from_hour=0 every_min=0", id);
        break;
    default:
        at = luck_chance(luck, 0.5) ? at : stop;
        if (world->line.mode[line] == TRANSIT_METRO ||
            (world->line.mode[line] == TRANSIT_TRAM && luck_chance(luck, 0.5)))
            must_command(world, "remove_track at=%g,%g street=%d", at.x, at.y,
                         world->line.mode[line] == TRANSIT_TRAM);
        else if (!try_command(world, &outcome, "demolish_road link=%u",
                              world->link.rows.id[land_nearest_bus_road(world, at)]))
            must_command(world, "close_line line=%u", id);
    }
}

/* Each who was a rider when something went gets to a door, in the time of a long wait and a walk.
 */
static void check_removals(const char *mode, int64_t seed)
{
    World *world = town(500, 1, KEEN);
    build(world, mode, town_span(world));
    Luck luck = luck_for(seed, "removals", 0, 0);
    for (int round = 0; round < 4; round++) {
        run_ticks(world, luck_below(&luck, 200));
        Row run = run_until_ridden(world);
        cr_assert_gt(world->line.boardings[0], 0);
        IdList riders = {0};
        FOR_ROWS (rider, &world->rider)
            vec_push(&riders, world->rider.person[rider]);
        int64_t then = world_tick(world);
        uint32_t population = world->person.rows.count;
        remove_something(world, run, &luck);
        cr_assert_eq(world->person.rows.count, population);
        assert_sound(world);
        while (riders.count) {
            Row person = find_of(world, person, riders.items[riders.count - 1]),
                traveller = person == NO_ROW ? NO_ROW : traveller_of(world, person);
            if (traveller == NO_ROW || world->traveller.depart_tick[traveller] > then) {
                riders.count--;
                continue;
            }
            Row rider = rider_of(world, person);
            cr_assert_lt((double)(world_tick(world) - then) * TICK_S, 2700,
                         "seed %d, round %d: after %s, someone is still %s, %s", (int)seed, round,
                         text_of(world, deed, command, world->deed.rows.end - 1),
                         enum_activity.values[world->person.activity[person]],
                         rider == NO_ROW ? "no rider"
                                         : enum_rider_stage.values[world->rider.stage[rider]]);
            run_ticks(world, 20);
        }
        assert_sound(world);
        vec_free(&riders);
        must_command(world, "undo");
        assert_sound(world);
    }
    world_free(world);
}

static void check_mode(const char *mode, int64_t first_seed)
{
    for (int64_t seed = 0; seed < (getenv("BOROUGH_LONG_TESTS") ? 20 : 1); seed++)
        check_removals(mode, first_seed + 3 * seed);
}

Test(line_riders, nobody_is_lost_or_stuck_when_a_bus_line_or_its_street_goes)
{
    check_mode("bus", 1);
}

Test(line_riders, a_players_tram_carries_riders_and_loses_none_with_its_rails)
{
    check_mode("tram", 2);
}

Test(line_riders, a_players_metro_carries_riders_and_loses_none_with_its_track)
{
    check_mode("metro", 3);
}

static Row caretakers_line(const World *world)
{
    FOR_ROWS (line, &world->line) {
        if (line_is_the_caretakers(world, line))
            return line;
    }
    return NO_ROW;
}

/* The caretaker's hopes are high, buses are cheap, and nobody rides. */
static World *town_with_a_losing_line(void)
{
    World *world =
        town(2000, 1,
             "clock.day_ticks=1200 choice.transit=-20 lines.rides_per_commuter=100 "
             "lines.losing_days=2 price.bus_labour_days=0.01 price.signs_labour_days=0.01");
    run_days(world, 5);
    cr_assert_neq(caretakers_line(world), NO_ROW);
    return world;
}

Test(line_riders, the_caretaker_tries_a_line_and_closes_only_its_own_that_do_not_pay)
{
    World *world = town_with_a_losing_line();
    must_command(world, "set_fare line=1 fare=2");
    cr_assert_eq(caretakers_line(world), NO_ROW, "one that a player has changed is kept");
    must_command(world, "undo");
    cr_assert_neq(caretakers_line(world), NO_ROW);
    Segment way = town_span(world);
    must_command(world, "build_line name=Hers stops=%g,%g;%g,%g", way.a.x, way.a.y, way.b.x,
                 way.b.y);
    run_days(world, 3);
    cr_assert_eq(caretakers_line(world), NO_ROW);
    cr_assert_eq(world->line.rows.count, 1);
    cr_assert_geq(world->line.losing_days[0], 2);
    assert_sound(world);
    world_free(world);
}
