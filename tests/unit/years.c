#include "fixtures.h"
#include "sim/economy/companies.h"

static Row year_of(const World *world, Id company, uint32_t year)
{
    Row found = NO_ROW;
    FOR_ROWS (row, &world->company_year) {
        if (world->company_year.company[row] != company || world->company_year.year[row] != year)
            continue;
        cr_assert_eq(found, NO_ROW, "two rows for company %u in year %u", company, year);
        found = row;
    }
    return found;
}

static Row largest_company(const World *world)
{
    Row largest = NO_ROW;
    FOR_ROWS (row, &world->company) {
        if (!world->company.school[row] &&
            (largest == NO_ROW || world->company.staff[row] > world->company.staff[largest]))
            largest = row;
    }
    return largest;
}

Test(years, a_companys_row_sums_the_days_of_its_year_across_a_save)
{
    World *world = town(300, 1, "clock.days_per_year=3");
    Id id = world->company.rows.id[largest_company(world)];
    for (uint32_t year = 0; year < 2; year++) {
        int64_t sales = 0, costs = 0;
        double output = 0;
        for (int day = 0; day < 3; day++) {
            cr_assert_eq(year_of(world, id, year), NO_ROW);
            if (day == 1)
                world = saved_and_loaded(world);
            run_days(world, 1);
            Row row = row_of(world, company, id);
            sales += world->company.sales_cents[row];
            costs += world->company.costs_cents[row];
            output += world->company.output_yesterday[row];
        }
        Row row = year_of(world, id, year), company = row_of(world, company, id);
        cr_assert_neq(row, NO_ROW);
        cr_assert_gt(costs, world->company.costs_cents[company]);
        cr_assert_eq(world->company_year.sales_cents[row], sales);
        cr_assert_eq(world->company_year.costs_cents[row], costs);
        cr_assert_float_eq(world->company_year.output[row], output, 1e-6);
        cr_assert_eq(world->company_year.staff[row], world->company.staff[company]);
    }
    world_free(world);
}

Test(years, a_company_that_closes_part_way_keeps_its_last_year_and_counts_for_its_trade)
{
    World *world = town(300, 1, "clock.days_per_year=3");
    run_days(world, 1);
    run_ticks(world, world->world.day_ticks[0] * 9 / 10);
    Row company = largest_company(world);
    Id id = world->company.rows.id[company], process = world->company.process[company];
    int64_t costs = world->company.costs_cents[company] + world->company.costs_today_cents[company];
    cr_assert_gt(world->company.costs_today_cents[company], 0);
    companies_close(world, &(Closure){company, {REASON_LOSSES, id}}, 1);
    world_settle(world);
    run_ticks(world, 2 * world->world.day_ticks[0] - world->world.day_tick[0]);

    Row last = year_of(world, id, 0);
    cr_assert_neq(last, NO_ROW);
    cr_assert_eq(world->company_year.costs_cents[last], costs);
    cr_assert_gt(world->company_year.output[last], 0);
    double output = 0;
    FOR_ROWS (row, &world->company_year)
        output += world->company_year.process[row] == process ? world->company_year.output[row] : 0;
    cr_assert_float_eq(world->process_year.output[process - 1], output, 1e-6);
    world_free(world);
}

Test(years, a_districts_revenue_less_its_spending_is_what_its_treasury_gained_without_loans)
{
    World *world = town(300, 1, "clock.days_per_year=2 district.count=1 caretaker.enabled=no");
    run_days(world, 2);
    must_command(world, "borrow district=1 amount=100");
    run_days(world, 2);
    const DistrictYearTable *year = &world->district_year;
    cr_assert_eq(year->rows.count, 2);
    cr_assert_gt(year->revenue_cents[1], 0);
    cr_assert_gt(year->debt_cents[1], year->debt_cents[0]);
    cr_assert_eq(year->revenue_cents[1] - year->spending_cents[1],
                 year->treasury_cents[1] - year->debt_cents[1] -
                     (year->treasury_cents[0] - year->debt_cents[0]));
    world_free(world);
}

Test(years, a_town_without_money_records_work_and_skill_but_no_pay)
{
    World *world = town(300, 1, "economy.money=off");
    Id id = world->company.rows.id[largest_company(world)];
    run_days(world, 1);
    Row row = year_of(world, id, 0);
    cr_assert_gt(world->company_year.output[row], 0);
    cr_assert_gt(world->company_year.level[row], 0);
    cr_assert_eq(world->company_year.pay_cents[row], 0);
    cr_assert_eq(world->skill_year.rows.count, SKILLS);
    cr_assert_eq(world->distribution_year.rows.count, 0);
    world_free(world);
}
