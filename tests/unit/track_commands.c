#include "sim/economy/player_spending.h"
#include "sim/land/development.h"
#include "sim/land/great_works.h"
#include "sim/land/value.h"
#include "sim/transit/ways.h"
#include "sim/travel/walking.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/line_fixtures.h"
#include "tests/unit/railways.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/travellers.h"

static double track_m(const World *world)
{
    double length_m = 0;
    FOR_ROWS (row, &world->track)
        length_m += world->track.length_m[row];
    return length_m;
}

static double rails_m(const World *world)
{
    double length_m = 0;
    FOR_ROWS (row, &world->link)
        length_m += world->link.rails[row] * world->link.length_m[row];
    return length_m;
}

static int64_t last_price(const World *world)
{
    return world->deed.price_cents[world->deed.rows.end - 1];
}

Test(track_commands, what_is_in_the_way_is_named_and_a_tunnel_passes_under_it)
{
    World *world = bare_land();
    mapped_house(world, 300, 0);
    must_command(world, "build_road points=0,200;600,200 name=Mill Road");
    must_command(world, "build_road points=900,-500;900,500 kind=motorway");
    assert_refused(world, "building", "lay_track points=0,0;600,0");
    assert_refused(world, "building", "lay_track points=0,0;600,0 level=bridge");
    assert_refused(world, "runs along Mill Road", "lay_track points=0,203;600,203");
    assert_refused(world, "motorway", "lay_track points=700,0;1100,0");
    assert_refused(world, "sharper than a right angle",
                   "lay_track points=0,-100;600,-100;300,-200");
    assert_refused(world, "runs into itself",
                   "lay_track points=0,-100;600,-100;600,-200;300,-200;300,-50");
    assert_refused(world, "under 5 m", "lay_track points=0,-100;2,-100");
    must_command(world, "lay_track points=0,-100;600,-100");
    int64_t ground = last_price(world);
    assert_summary(world, "600 m of double track in a tunnel",
                   "lay_track points=0,0;600,0 level=tunnel");
    cr_assert_float_eq((double)last_price(world) / (double)ground, world->rules->rail.tunnel_factor,
                       0.01);
    assert_refused(world, "track along there already", "lay_track points=0,-100;600,-100");
    assert_refused(world, "runs along a railway", "build_road points=0,-104;600,-104");
    cr_assert_eq(
        land_obstacle(world, (Points){(Point[]){{90, -95}, {100, -95}, {100, -105}}, 3}).table,
        TABLE_track);
    cr_assert_eq(land_obstacle(world, (Points){(Point[]){{90, 5}, {100, 5}, {100, -5}}, 3}).id, 0);
    world_free(world);
}

Test(track_commands, undo_takes_back_each_in_turn_and_a_train_runs_on_through_it)
{
    World *world = bare_land();
    must_command(world, "lay_track points=0,0;2000,0 single=yes");
    uint32_t pieces = world->track.rows.count;
    train_start(world, TRAIN_TRAM, (Points){(Point[]){{100, 0}, {1900, 0}}, 2}, 0, "");
    Working working = {0};
    for (int tick = 0; tick < 40; tick++)
        trains_tick(world, &working);
    Point at = train_point(world, 0);
    assert_summary(world, "joined to other track in 1 place", "lay_track points=%g,-300;%g,300",
                   at.x - 10, at.x - 10);
    assert_summary(world, "with a passing loop", "build_station at=1000,20 name=Halt");
    assert_refused(world, "Halt is only 100 m away", "build_station at=1100,0");
    must_command(world, "remove_station station=1");
    assert_summary(world, "the removal of 300 m", "remove_track at=%g,200", at.x - 10);
    for (int deed = 0; deed < 4; deed++) {
        must_command(world, "undo");
        assert_sound(world);
        cr_assert_eq(world->station.rows.count, deed == 1);
    }
    cr_assert_eq(world->track.rows.count, pieces);
    cr_assert_lt(point_distance(train_point(world, 0), at), 0.1);
    while (world->train.rows.count)
        trains_tick(world, &working);
    cr_assert_eq(working.finished, 1);
    must_command(world, "redo");
    cr_assert_float_eq(track_m(world), 2600, 0.5);
    world_free(world);
}

Test(track_commands, a_train_whose_track_goes_is_reported_where_it_was)
{
    World *world = bare_land();
    must_command(world, "lay_track points=0,0;2000,0 level=tunnel");
    Id train = train_start(world, TRAIN_METRO, (Points){(Point[]){{100, 0}, {1900, 0}}, 2}, 0, "");
    Working working = {0};
    for (int tick = 0; tick < 60; tick++)
        trains_tick(world, &working);
    Point at = train_point(world, 0);
    must_command(world, "remove_track at=1500,0 whole=no");
    trains_advance(world);
    cr_assert_eq(world->railway.reported.items[0], train);
    cr_assert_eq(world->train.state[0], TRAIN_STRANDED);
    cr_assert_eq(point_distance(train_point(world, 0), at), 0);
    world_free(world);
}

Test(track_commands, rails_follow_the_streets_between_the_points)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;400,0;400,300");
    must_command(world, "build_road points=0,0;400,300 kind=footway");
    assert_summary(world, "700 m of rails in the street",
                   "lay_track points=0,0;400,300 level=street");
    assert_summary(world, "already", "lay_track points=0,0;400,300 level=street");
    assert_refused(world, "where a bus could", "lay_track points=0,0;900,900 level=street");
    Point ends[] = {{0, 0}, {400, 300}, {0, 0}};
    CourseDraft draft = {0};
    cr_assert(course_draft(world, TRANSIT_TRAM, GUIDEWAY_STREET, (Points){ends, 3}, &draft,
                           &(Error){""}));
    course_draft_free(&draft);
    must_command(world, "remove_track at=200,0 whole=no");
    cr_assert_float_eq(rails_m(world), 300, 0.1);
    must_command(world, "undo");
    cr_assert_float_eq(rails_m(world), 700, 0.1);
    must_command(world, "undo");
    cr_assert_eq(rails_m(world), 0);
    world_free(world);
}

static void check_firm_pays(const char *settings)
{
    World *world = town(500, 1, settings);
    assert_refused_as(world, "Eve", "no firm", "lay_track points=0,0;60,0 level=tunnel payer=firm");
    must_as(world, "Eve", "found_company process=bakery");
    Row firm = player_firm(world, "Eve");
    double before = firm_own_funds_cents(world, firm);
    int64_t treasury = world->district.treasury_cents[0];
    must_as(world, "Eve", "lay_track points=0,0;20,0 level=tunnel single=yes");
    cr_assert_float_eq(before - firm_own_funds_cents(world, firm), (double)last_price(world), 2);
    cr_assert_eq(world->district.treasury_cents[0], treasury);
    cr_assert_eq(world->steward.rows.count, 0, "it makes her no steward");
    assert_refused_as(world, "Eve", "your firm can find only",
                      "lay_track points=0,50;30000,50 level=tunnel");
    assert_refused_as(world, "Sam", "belongs to Eve's firm", "remove_track at=10,0");
    must_command(world, "lay_track points=0,100;60,100 level=tunnel");
    assert_refused_as(world, "Eve", "only a steward", "remove_track at=10,100");
    assert_sound(world);
    must_as(world, "Eve", "undo");
    cr_assert_float_eq(firm_own_funds_cents(world, firm), before, 2);
    must_as(world, "Eve", "redo");
    run_days(world, 1);
    assert_sound(world);
    world_free(world);
}

Test(track_commands, an_entrepreneur_pays_for_track_owns_it_and_can_undo_it)
{
    check_firm_pays("clock.day_ticks=2400");
}

Test(track_commands, so_can_one_in_a_town_without_money)
{
    check_firm_pays("clock.day_ticks=2400 economy.money=off");
}

Test(track_commands, a_station_with_trains_raises_the_land_around_it_and_allows_a_main_one)
{
    World *world =
        town(500, 1, "great_work.station.least_residents=0 great_work.station.least_skilled=0");
    cr_assert_eq(work_lacks(world, WORK_STATION).items[0].reason, REASON_NO_RAILWAY);
    Row home = row_of(world, building, world->person.home[0]);
    Point at = building_point(world, home);
    must_command(world, "lay_track points=%g,%g;%g,%g level=tunnel", at.x, at.y, at.x + 900, at.y);
    must_command(world, "build_station at=%g,%g", at.x, at.y);
    land_appraise(world);
    int idle = world->building.land_value[home];
    Working working = {0};
    for (int i = 0; i < 12; i++)
        train_start(world, TRAIN_METRO, (Points){(Point[]){at, {at.x + 900, at.y}}, 2}, 0, "");
    while (world->train.rows.count)
        trains_tick(world, &working);
    world->world.day_tick[0] = 1;
    trains_advance(world);
    land_appraise(world);
    int served = world->building.land_value[home];
    cr_assert_geq(served, idle + 5);

    pay(world, OUTSIDE, TREASURY(0), 100000000, MONEY_GRANTS);
    must_command(world, "propose_work work=station district=1");
    cr_assert_lt(point_distance(building_point(world, work_building(world, WORK_STATION)), at),
                 250);
    world->great_work.state[WORK_STATION] = WORK_OPEN;
    world->district.station_cover[district_at(world, at)] = 1;
    land_appraise(world);
    cr_assert_geq(world->building.land_value[home], served + 3);
    world_free(world);
}

Test(track_commands, zoned_land_by_a_station_with_trains_is_built_on_first)
{
    for (int served = 0; served <= 1; served++) {
        World *world = bare_land();
        must_command(world, "build_road points=0,0;2000,0");
        must_command(world, "lay_track points=0,-90;200,-90");
        must_command(world, "build_station at=100,-90");
        must_command(world, "zone points=100,0 radius_m=100");
        must_command(world, "zone points=1900,0 radius_m=100");
        world->station.calls_per_hour[0] = served;
        world->demand.wanted[BUILDING_HOUSE] = 1;
        Id next = world->building.rows.next_id;
        land_develop(world);
        cr_assert_eq(building_point(world, row_of(world, building, next)).x < 1000, served);
        world_free(world);
    }
}

Test(track_commands, riders_get_out_and_go_on_when_their_track_is_taken_up)
{
    World *world = town(500, 1, "choice.transit=10 lines.fare=0");
    Point from = building_point(world, row_of(world, building, world->person.home[0])), to = from;
    FOR_ROWS (company, &world->company) {
        Point at = building_point(world, company_building(world, company));
        if (world->company.staff[company] > 3 &&
            point_distance(at, from) > point_distance(to, from))
            to = at;
    }
    must_command(world, "lay_track points=%g,%g;%g,%g level=tunnel", from.x, from.y, to.x, to.y);
    must_command(world, "build_station at=%g,%g", from.x, from.y);
    Id course = drawn_course(world, TRANSIT_METRO, GUIDEWAY_TRACK, STOPS(from, to));
    departure_add(world, &(NewDeparture){course, .until_s = 24 * 3600, .headway_s = 90});
    assert_refused(world, "calls there", "remove_station station=1");

    Id person = 0;
    for (int tick = 0; !person; tick++) {
        cr_assert_lt(tick, 5000, "nobody rides");
        run_ticks(world, 1);
        FOR_ROWS (rider, &world->rider) {
            Row run = find_of(world, run, world->rider.run[rider]);
            if (run != NO_ROW &&
                world->train.speed_m_per_s[row_of(world, train, world->run.train[run])] > 10)
                person = world->rider.person[rider];
        }
    }
    Point was = person_point(world, row_of(world, person, person));
    Id place = world->person.place[row_of(world, person, person)];
    assert_summary(world, "cuts the way of", "remove_track at=%g,%g whole=no", to.x, to.y);
    assert_sound(world);
    run_ticks(world, 2);
    cr_assert_eq(world->train.rows.count, 0);
    cr_assert_lt(point_distance(person_point(world, row_of(world, person, person)), was), 120);
    for (int tick = 0; world->person.place[row_of(world, person, person)] == place &&
                       traveller_of(world, row_of(world, person, person)) != NO_ROW;
         tick++) {
        cr_assert_lt(tick, 4000, "they never arrive");
        run_ticks(world, 1);
    }
    assert_sound(world);
    world_free(world);
}
