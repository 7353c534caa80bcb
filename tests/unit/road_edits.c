/* Edits to streets, stretches and areas: what they select, what they do and what they cut off. */
#include "command/check.h"
#include "schema/users.h"
#include "sim/roads/reachability.h"
#include "sim/roads/street_names.h"
#include "tests/unit/streets.h"
#include "view/cards/card.h"
#include "world/hash.h"
#include "world/land.h"

/* A block of 400 by 200 m, with Mill Lane along its south side and on to a dead end at 600,0. */
static World *block(void)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0 name=Mill Lane");
    must_command(world, "build_road points=600,0;400,0;200,0 name=Mill Lane");
    must_command(world, "build_road points=0,0;0,200;400,200;400,0 name=Bäckerstraße");
    return world;
}

static Row link_at(const World *world, double x, double y)
{
    Row link;
    cr_assert(link_find_at(world, NULL, (Point){x, y}, &link, &(Error){""}));
    return link;
}

static Leg eastwards(const World *world, Row link)
{
    Segment line = link_segment(world, link);
    return line.b.x > line.a.x ? 1 : -1;
}

static uint8_t users_going(const World *world, double x, double y, int east)
{
    Row link = link_at(world, x, y);
    return leg_access(world, link, eastwards(world, link) * east).may;
}

static double metres_at(const World *world, int kmh)
{
    double metres = 0;
    FOR_ROWS (link, &world->link)
        metres += world->link.speed_limit_kmh[link] == kmh ? world->link.length_m[link] : 0;
    return metres;
}

static const char *card(const World *world, Subject subject, Id id, bool only_troubles)
{
    static Text text;
    text.count = 0;
    cr_assert(
        card_describe((Card){world, .text = &text, .only_troubles = only_troubles}, subject, id));
    return text.items;
}

#define assert_has(text, words) cr_assert(strstr(text, words), "%s", text)

static Likeness likeness(const char *typed, const char *name)
{
    char *keys[] = {street_key(typed), street_key(name)};
    Likeness found = street_likeness(keys[0], keys[1]);
    free(keys[0]);
    free(keys[1]);
    return found;
}

Test(road_edits, names_are_read_as_people_type_them)
{
    cr_assert_eq(likeness("baecker strasse", "Bäckerstraße"), NAME_ALIKE);
    cr_assert_eq(likeness("st marys road", "St. Mary's Road"), NAME_ALIKE);
    cr_assert_eq(likeness("Bahnhofstr.", "Bahnhofstraße"), NAME_ABBREVIATED);
    cr_assert_eq(likeness("Av. Protasio Alves", "Avenida Protásio Alves"), NAME_ABBREVIATED);
    cr_assert_eq(likeness("W Nationwide Blvd", "West Nationwide Boulevard"), NAME_ABBREVIATED);
    cr_assert_eq(likeness("High St", "North High Street"), NAME_IN_PART);
    cr_assert_eq(likeness("Route 1", "Route 12"), NAME_UNLIKE);
    cr_assert_eq(likeness("Mill Lane", "Mill Road"), NAME_UNLIKE);
}

Test(road_edits, a_street_is_taken_whole_and_a_namesake_must_be_told_apart)
{
    World *world = block();
    assert_summary(world, "600 m of Mill Lane at 17 km/h", "set_limit street=mill ln kmh=17");
    cr_assert_eq(metres_at(world, 17), 600);
    must_command(world, "build_road points=2000,0;2100,0 name=Mill Lane");
    assert_refused(world, "Mill Lane, 100 m in", "set_limit street=Mill Lane kmh=18");
    assert_refused(world, "(near=2050,0)", "set_limit street=Mill Lane kmh=18");
    assert_summary(world, "100 m of Mill", "set_limit street=Mill Lane near=2050,0 kmh=18");
    assert_summary(world, "800 m of Bäckerstraße", "set_limit near=200,195 kmh=19");
    assert_refused(world, "did you mean 'Mill Lane'", "set_limit street=Mull Lane kmh=18");
    assert_refused(world, "say which road", "set_limit kmh=18");
    assert_refused(world, "just one of", "set_limit link=1 street=Mill Lane kmh=18");
    world_free(world);
}

Test(road_edits, a_street_is_made_one_way_from_end_to_end)
{
    World *world = block();
    assert_summary(world, "one-way towards the west", "set_oneway street=Mill Lane flow=back");
    for (int x = 100; x < 600; x += 200) {
        cr_assert(users_going(world, x, 0, -1) & ACCESS_CAR);
        cr_assert_not(users_going(world, x, 0, 1) & ACCESS_CAR);
    }
    world_free(world);
}

Test(road_edits, a_stretch_cuts_links_at_its_points_and_undo_joins_them)
{
    World *world = block();
    Row house = mapped_house(world, 150, -15);
    world_settle(world);
    uint64_t links = table_hash(&world->link.rows);
    uint32_t count = world->link.rows.count;
    assert_summary(world, "270 m of Mill Lane", "set_limit between=320,4;50,-4 kmh=17");
    cr_assert_float_eq(metres_at(world, 17), 270, 0.02);
    cr_assert_eq(world->link.rows.count, count + 2);
    cr_assert_eq(world->link.speed_limit_kmh[row_of(world, link, world->building.link[house])], 17);
    assert_sound(world);
    must_command(world, "undo");
    world->link.rows.next_id -= 2;
    cr_assert_eq(table_hash(&world->link.rows), links);
    world->link.rows.next_id += 2;
    must_command(world, "redo");
    cr_assert_float_eq(metres_at(world, 17), 270, 0.02);
    assert_summary(world, "20 m of Mill Lane", "demolish_road between=500,0;520,0");
    must_command(world, "demolish_road between=100,0;120,0");
    assert_refused(world, "round by other streets", "demolish_road between=100,0;120,0");
    assert_refused(world, "no road joins", "set_limit between=450,0;580,0 kmh=20");
    assert_refused(world, "no road within 60 m", "set_limit between=450,0;900,900 kmh=20");
    assert_sound(world);
    world_free(world);
}

Test(road_edits, an_area_takes_the_roads_within_it)
{
    World *world = block();
    must_command(world, "build_road points=200,0;200,100 kind=service");
    assert_summary(world, "400 m of road", "set_limit area=-10,-10;250,150 kmh=17 classes=street");
    assert_summary(world, "no change", "set_limit area=-10,-10;250,150 kmh=25 raise=no");
    assert_summary(world, "500 m",
                   "set_limit area=-10,-10;250,-10;250,150;-10,150 classes=all kmh=9");
    assert_summary(world, "signals at 1 junction",
                   "set_junction area=-9,-9;700,300 control=signals");
    assert_refused(world, "no road in that area", "demolish_road area=900,900;950,950");
    must_command(world, "demolish_road area=-10,-10;700,300 classes=all");
    cr_assert_eq(world->node.rows.count, 0);
    must_command(world, "undo");
    cr_assert_eq(metres_at(world, 9), 500);
    assert_sound(world);
    world_free(world);
}

Test(road_edits, a_steward_is_held_to_their_district_and_their_allowance)
{
    World *world = town(300, 1, "district.count=2 district.demolitions_per_day=3");
    must_as(world, "Ann", "take_district district=1");
    must_as(world, "Bob", "take_district district=2");
    assert_refused_as(world, "Ann", "Bob's district", "set_limit area=-9000,-9000;9000,9000 kmh=9");
    world_free(world);
    world = town(300, 1, "district.count=1 district.demolitions_per_day=3");
    assert_refused_as(world, "Ann", "you have 3 left", "demolish_road area=-9000,-9000;9000,9000");
    world_free(world);
}

Test(road_edits, a_lane_is_converted_within_its_width)
{
    World *world = block();
    must_command(world, "restyle_road street=Mill Lane style=wide_street");
    double width_m = link_width_m(world, 0);
    assert_summary(world, "600 m of Mill Lane with a bus lane towards the east",
                   "convert_lane street=Mill Lane direction=forward");
    for (int x = 100; x < 600; x += 200) {
        Row link = link_at(world, x, 0);
        cr_assert_eq(link_width_m(world, link), width_m);
        cr_assert_eq(leg_lanes(world, link, eastwards(world, link))->kinds[0], LANE_BUS);
        cr_assert_eq(leg_lanes(world, link, -eastwards(world, link))->kinds[0], LANE_TRAFFIC);
    }
    assert_summary(world, "no change", "convert_lane street=Mill Lane direction=forward");

    /* A street's only lane one way leaves that way to bicycles, until it is given back. */
    must_command(world, "convert_lane between=100,200;300,200 to=cycle direction=back");
    cr_assert_eq(users_going(world, 200, 200, -1), ACCESS_BICYCLE | ACCESS_FOOT);
    cr_assert_eq(users_going(world, 200, 200, 1), ACCESS_ALL);
    must_command(world, "convert_lane at=200,200 to=traffic");
    cr_assert_eq(users_going(world, 200, 200, -1), ACCESS_ALL);
    assert_sound(world);
    world_free(world);
}

/* How far one vehicle drives from one end of the block's south side to the other. */
static double drive_m(World *world, VehicleKind kind)
{
    Sim *sim = sim_new(1);
    send_trips(world, 1, 1, kind, (Point){0, 0}, (Point){400, 0});
    while (world->trip.rows.count + world->vehicle.rows.count)
        sim_tick(sim, world);
    Tally tally = sim_tally(sim);
    sim_free(sim);
    cr_assert_eq(tally.arrived, 1);
    return tally.route_m;
}

Test(road_edits, a_filter_stops_cars_only)
{
    World *world = block();
    assert_summary(world, "1 filter on Mill Lane, stopping cars", "set_filter at=120,0");
    assert_has(card(world, SUBJECT_NODE, node_at(world, 120, 0), false), "which stops cars");
    cr_assert_gt(drive_m(world, VEHICLE_CAR), 700);
    for (VehicleKind kind = VEHICLE_LORRY; kind <= VEHICLE_BICYCLE; kind++)
        cr_assert_lt(drive_m(world, kind), 450);
    assert_summary(world, "no change", "set_filter at=123,0");
    assert_summary(world, "taken away", "set_filter street=Mill Lane stops=none");
    cr_assert_lt(drive_m(world, VEHICLE_CAR), 450);
    assert_refused(world, "'tram' is not one of", "set_filter at=120,0 stops=car,tram");
    world_free(world);
}

Test(road_edits, access_is_set_for_each_direction)
{
    World *world = block();
    assert_summary(world, "closed to lorries towards the east",
                   "set_access between=100,0;300,0 who=lorry access=no direction=forward");
    cr_assert_eq(users_going(world, 250, 0, 1), ACCESS_ALL & ~ACCESS_LORRY);
    cr_assert_eq(users_going(world, 250, 0, -1), ACCESS_ALL);
    cr_assert_gt(drive_m(world, VEHICLE_LORRY), 700);
    cr_assert_lt(drive_m(world, VEHICLE_CAR), 450);
    must_command(world, "build_road points=0,0;0,-90 style=footpath");
    assert_refused(world, "cars have no lane", "set_access at=0,-50 who=car access=yes");
    world_free(world);
}

static void run_until_minute(World *world, uint32_t day, uint32_t minute)
{
    run_ticks(world,
              tick_today(world, (day - world_day(world)) * 1440 + minute) + 1 - world_tick(world));
}

static bool is_closed(const World *world)
{
    return !(users_going(world, 100, 0, 1) & ACCESS_CAR);
}

static void close_on_a_clock(int day_ticks)
{
    World *world = block();
    world->world.day_ticks[0] = (uint32_t)day_ticks;
    world->world.day_tick[0] = (uint32_t)day_ticks / 4;
    assert_summary(world, "from 06:10 to 06:30 on day 0",
                   "close_road at=100,0 from=6:10 until=06:30");
    assert_has(card(world, SUBJECT_LINK, 1, false), "from 06:10 to 06:30");
    const uint32_t minutes[] = {9, 10, 29, 30};
    for (size_t i = 0; i < COUNT_OF(minutes); i++) {
        run_until_minute(world, 0, 360 + minutes[i]);
        world = saved_and_loaded(world);
        cr_assert_eq(is_closed(world), i == 1 || i == 2, "at 06:%u", minutes[i]);
    }
    cr_assert_eq(world->closure.rows.count, 0);
    world_free(world);
}

Test(road_edits, a_closure_keeps_its_times_on_both_clocks)
{
    close_on_a_clock(14400);
    close_on_a_clock(172800);
}

Test(road_edits, a_daily_closure_comes_back_until_it_is_lifted)
{
    World *world = block();
    world->world.day_ticks[0] = 2880;
    world->world.day_tick[0] = 720;
    must_command(world, "close_road street=Mill Lane from=22:00 until=07:00 daily=yes who=motor");
    cr_assert_eq(users_going(world, 100, 0, 1), ACCESS_BICYCLE | ACCESS_FOOT);
    run_until_minute(world, 0, 12 * 60);
    cr_assert_not(is_closed(world));
    run_until_minute(world, 1, 60);
    cr_assert(is_closed(world));
    must_command(world, "reopen_road between=50,0;150,0");
    cr_assert_not(is_closed(world));
    cr_assert_not(users_going(world, 180, 0, 1) & ACCESS_CAR);
    must_command(world, "undo");
    cr_assert(is_closed(world));
    must_command(world, "undo");
    cr_assert_not(is_closed(world));
    assert_refused(world, "until: expected a time", "close_road link=1 until=25:00");
    assert_sound(world);
    world_free(world);
}

Test(road_edits, traffic_on_and_bound_for_a_road_that_closes_gets_there)
{
    World *world = block();
    must_command(world, "build_road points=-200,0;0,0");
    must_command(world, "close_road between=0,0;400,0 from=06:06 until=09:00");
    send_trips(world, 12, 12, VEHICLE_CAR, (Point){-200, 0}, (Point){600, 0});
    Sim *sim = sim_new(1);
    while (world->trip.rows.count + world->vehicle.rows.count) {
        sim_tick(sim, world);
        assert_sound(world);
    }
    Tally tally = sim_tally(sim);
    cr_assert_eq(tally.arrived, 12);
    cr_assert_gt(tally.route_m, 12 * 800 + 400, "the last go round");
    sim_free(sim);
    world_free(world);
}

Test(road_edits, the_preview_and_why_tell_who_is_cut_off)
{
    World *world = block();
    Row far = mapped_house(world, 560, -15);
    Id house = world->building.rows.id[far];
    mapped_house(world, 430, -15);
    world_settle(world);
    must_command(world, "build_bus_line stops=100,0;580,0 name=Mill bus");
    const char *const edits[][2] = {
        {"set_filter at=500,0", "1 empty home on Mill Lane for cars"},
        {"set_oneway at=500,0", "2 empty homes on Mill Lane for bicycles, cars and lorries"},
        {"set_oneway at=500,0 flow=back", "; cuts 1 bus line (Mill bus)"},
        {"close_road between=480,0;500,0 until=09:00", "cuts off 1 empty home"},
        {"convert_lane at=500,0", "2 empty homes on Mill Lane for cars and lorries"},
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        assert_summary(world, edits[i][1], "%s", edits[i][0]);
        run_ticks(world, 260); /* For a bus to drive off a road that has closed. */
        char *name = text_format("used %.*s", (int)strcspn(edits[i][0], " "), edits[i][0]);
        assert_has(card(world, SUBJECT_BUILDING, house, true), name);
        if (i > 0 && i < 4)
            assert_has(card(world, SUBJECT_BUS_LINE, 1, true), name);
        free(name);
        must_command(world, "undo");
        cr_assert_eq(world->cut_off.rows.count, 0);
    }
    Outcome outcome;
    cr_assert(try_command(world, &outcome, "set_filter at=200,200"));
    cr_assert_not(strstr(outcome.summary, "cuts"), "%s", outcome.summary);
    world_free(world);
}

Test(road_edits, a_door_that_moves_with_its_street_passes_over_a_stray_way)
{
    const char *const edits[] = {"move_node node=%u to=400,5", "build_roundabout node=%u"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        World *world = block();
        must_command(world, "build_road points=480,-70;560,-70");
        world->link.osm_id[link_at(world, 520, -70)] = 1;
        Row house = mapped_house(world, 520, -45);
        Id door = world->building.link[house];
        cr_assert_eq(door, world->link.rows.id[link_at(world, 520, 0)]);
        must_command(world, edits[i], node_at(world, 400, 0));
        cr_assert_eq(world->building.link[house], door, "%s", edits[i]);
        cr_assert_eq(world->cut_off.rows.count, 0);
        world_free(world);
    }
}

static unsigned count_in(const char *summary, const char *noun)
{
    unsigned total = 0;
    for (const char *at = summary; (at = strstr(at + 1, noun));) {
        const char *digits = at;
        while (digits[-1] != ' ')
            digits--;
        total += (unsigned)strtoul(digits, NULL, 10);
    }
    return total;
}

Test(road_edits, a_preview_counts_the_firms_that_lorries_then_cannot_reach)
{
    World *world = town(300, 1, NULL);
    Luck luck = {18};
    const char *const edits[] = {"set_oneway", "set_filter stops=lorry",
                                 "set_access who=lorry access=no"};
    unsigned in_all = 0;
    for (int round = 0; round < 30; round++) {
        Point at =
            building_point(world, company_building(world, random_row(&world->company.rows, &luck)));
        Outcome outcome;
        if (!try_command(world, &outcome, "%s between=%.0f,%.0f;%.0f,%.0f", edits[round % 3], at.x,
                         at.y, at.x + luck_between(&luck, -90, 90), at.y + 30) ||
            outcome.unchanged)
            continue;
        unsigned stranded = 0;
        FOR_ROWS (row, &world->building) {
            bool is_firm =
                world->building.company[row] || world->building.kind[row] == BUILDING_PORT;
            /* Lorries still come to a door within a junction, whatever its link's rights. */
            bool barred =
                !(link_users(world, row_of(world, link, world->building.link[row])) & ACCESS_LORRY);
            stranded += is_firm && (world->building.stranded[row] || barred);
        }
        cr_assert_eq(count_in(outcome.summary, " firm"), stranded, "%u: %s", stranded,
                     outcome.summary);
        in_all += stranded;
        must_command(world, "undo");
    }
    cr_assert_gt(in_all, 0);
    world_free(world);
}
