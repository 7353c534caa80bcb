#include "sim/economy/companies.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/finance.h"
#include "tests/unit/fixtures.h"

typedef struct {
    uint32_t farms, in_debt;
    double grain;
} Farming;

static bool is_farm(const World *world, Row company)
{
    return strcmp(company_process(world, company)->name, "farm") == 0;
}

static Row grain_of(const World *world, Row farm)
{
    return stock_of(world, farm, company_process(world, farm)->outputs.items[0].good);
}

static Farming survey(const World *world)
{
    Farming farming = {0};
    FOR_ROWS (row, &world->company) {
        if (!is_farm(world, row))
            continue;
        farming.farms++;
        farming.in_debt += company_means_cents(world, row) < 0;
        farming.grain += world->stock.amount[grain_of(world, row)];
    }
    return farming;
}

Test(companies, a_glut_closes_farms_one_by_one_and_wastes_no_grain)
{
    World *world = town(3000, 1, NULL);
    FOR_ROWS (row, &world->company) {
        if (!is_farm(world, row))
            continue;
        world->stock.amount[grain_of(world, row)] = 100000;
        world->company.bad_days[row] = (uint32_t)world->rules->economy.patience_days;
    }
    Farming before = survey(world);
    cr_assert_geq(before.farms, 4);

    enterprise_close(world, WHOLE);
    Farming after = survey(world);
    cr_assert_eq(after.farms, before.farms - 1);
    cr_assert_float_eq(after.grain, before.grain, 1e-3);
    cr_assert_eq(after.in_debt, 0);
    world_free(world);
}
