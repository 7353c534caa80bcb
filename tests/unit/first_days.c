/* A town is founded as if it had been at work for years. */
#include "fixtures.h"
#include "sim/economy/companies.h"

#define TRUE_CLOCK "clock.days_per_year=365 clock.day_ticks=9600"

/* The days' sales that its makers hold. */
static double days_in_store(const World *world, Row good)
{
    double amount = 0;
    FOR_ROWS (row, &world->stock) {
        if (world->stock.good[row] == good + 1 &&
            company_makes(world, stock_company(world, row), good))
            amount += world->stock.amount[row];
    }
    return amount / world->good.demand[good];
}

static void assert_steady(const char *settings)
{
    World *world = town(800, 1, settings);
    run_days(world, 12);
    const DailyTable *daily = &world->daily;
    FOR_ROWS (row, daily) {
        cr_assert_lt(daily->short_of_goods[row], 0.05 * daily->population[row], "day %u", row);
        cr_assert_float_eq(daily->happiness[row], daily->happiness[0], 4, "day %u", row);
    }
    /* Nothing at the port makes up for these. A town without lines needs no driving. */
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        if (rules->service && !rules->driving)
            cr_assert_gt(days_in_store(world, good), 1, "%s", rules->name);
    }
    world_free(world);
}

Test(first_days, on_the_true_clock_a_town_makes_what_it_asks_for)
{
    assert_steady(TRUE_CLOCK);
}

Test(first_days, and_so_does_one_without_money)
{
    assert_steady(TRUE_CLOCK " economy.money=off");
}
