/* Lines' drivers and money. */
#include "sim/economy/line_books.h"
#include "line_fixtures.h"
#include "sim/economy/companies.h"
#include "world/roads.h"

/* With a ferry that needs about three drivers. */
static World *town_with_a_line(const char *settings)
{
    World *world = town(400, 3, settings);
    Id course = drawn_course(world, TRANSIT_FERRY, GUIDEWAY_WATER, STOPS({0, 0}, {1500, 0}));
    departure_add(world, &(NewDeparture){course, .headway_s = 5, .until_s = 86400});
    return world;
}

static void run_until_driven_by_residents(World *world)
{
    while (world->line.outside_share[0] > 0.3 || world->line.staffed[0] < 1) {
        cr_assert_lt(world_day(world), 25);
        run_days(world, 1);
    }
}

Test(line_books, residents_take_over_the_driving_and_a_line_that_loses_them_drops_runs)
{
    World *world = town_with_a_line("clock.day_ticks=2400");
    run_days(world, 1);
    cr_assert(world->line.outside_share[0] == 1 && world->line.costs_cents[0] > 0);
    run_until_driven_by_residents(world);
    Row operator= row_of(world, company, world->line.operator[0]);
    cr_assert(world->company.sales_cents[operator] > 0 && world->driver.rows.count >= 2);
    run_ticks(world, 1200);
    uint32_t named = 0;
    FOR_ROWS (run, &world->run) {
        Row driver = find_of(world, person, world->run.driver[run]);
        named += driver != NO_ROW;
        cr_assert(driver == NO_ROW || world->person.company[driver]);
    }
    cr_assert_gt(named, 0);

    FOR_ROWS (stock, &world->stock) {
        if (world->rules->good.items[world->stock.good[stock] - 1].driving)
            world->stock.amount[stock] = 0;
    }
    lines_close_day(world);
    double staffed = world->line.staffed[0];
    cr_assert(staffed > 0.2 && staffed < 0.6, "%f", staffed);
    run_ticks(world, 1100);
    double due = world->line.runs_today[0] + world->line.dropped_today[0];
    cr_assert_float_eq(world->line.runs_today[0], staffed * due, 1);
    cr_assert_eq(world->line.reason[0], REASON_NO_DRIVERS);
    assert_sound(world);
    world_free(world);
}

Test(line_books, a_town_without_money_has_drivers_too)
{
    World *world = town_with_a_line("clock.day_ticks=1200 economy.money=no");
    run_until_driven_by_residents(world);
    cr_assert_eq(line_take_fare(world, 0, PURSE(0)) + world->line.costs_cents[0], 0);
    assert_sound(world);
    world_free(world);
}

Test(line_books, fares_and_costs_are_its_districts_and_go_into_its_books)
{
    World *world = town_with_a_line("clock.day_ticks=2400");
    Row district = line_account(world, 0).row;
    line_take_fare(world, 0, OUTSIDE);
    cr_assert_eq(world->flow.today_cents[flow_row(district, MONEY_FARES)], 100);
    run_days(world, 1);
    const LineDayTable *day = &world->line_day;
    cr_assert(day->fares_cents[0] == 100 && day->runs[0] > 10 && day->km[0] > 0);
    cr_assert_float_eq((double)day->costs_cents[0], day->km[0] * 400, 1);
    cr_assert_lt(world->flow.yesterday_cents[flow_row(district, MONEY_TRANSIT)],
                 -day->costs_cents[0]);
    assert_sound(world);
    world_free(world);
}

Test(line_books, an_empty_town_runs_its_lines_all_the_same)
{
    World *world = bare_land();
    Id course = drawn_course(world, TRANSIT_FERRY, GUIDEWAY_WATER, STOPS({0, 0}, {500, 0}));
    departure_add(world, &(NewDeparture){course, .headway_s = 600, .until_s = 86400});
    run_days(world, 3);
    FOR_ROWS (day, &world->line_day)
        cr_assert(world->line_day.runs[day] >= 9 && !world->line_day.dropped[day]);
    world_free(world);
}
