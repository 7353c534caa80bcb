#include "sim/economy/laws.h"
#include "sim/economy/economy.h"
#include "sim/economy/work_shares.h"

double pollution_charge_cents(const World *world, Row company, int percent)
{
    return percent && economy_of(world)->has_accounts
               ? dirt_under(world, company, percent) * percent / 100 * world->world.wage_cents[0]
               : 0;
}

double rent_cap_cents(const World *world, int percent)
{
    return percent ? percent / 100.0 * world->rules->rent.share_of_income *
                         income_per_resident_cents(world)
                   : INFINITY;
}

double dutiable_cents(const World *world, const int64_t *flow)
{
    return (double)flow[MONEY_IMPORTS] / tariff_factor(world) + (double)flow[MONEY_EXPORTS];
}

void tariffs_close_day(World *world)
{
    double duties = dutiable_cents(world, world->flow.today_cents) * (tariff_factor(world) - 1);
    double residents = 0;
    FOR_ROWS (row, &world->district)
        residents += world->district.population[row];
    FOR_ROWS (row, &world->district)
        pay(world, OUTSIDE, TREASURY(row),
            whole_cents(duties * world->district.population[row] / most(residents, 1)),
            MONEY_TARIFFS);
}
