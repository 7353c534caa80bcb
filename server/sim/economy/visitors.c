#include "sim/economy/visitors.h"
#include "sim/economy/companies.h"
#include "sim/economy/port.h"

/* Over about a week, so that a Saturday's shopping does not all come back on Sunday. */
#define LEARNING 0.2

bool beyond_sells(const World *world, Row good)
{
    return world->rules->port.open && good_is_available(world, good) &&
           !good_is_short(world, good) && !port_is_blighted(world, good);
}

double beyond_buy(World *world, Row good, double amount, double budget_cents, Account buyer)
{
    if (!beyond_sells(world, good))
        return 0;
    double price = world->good.price_cents[good];
    amount = clamp(budget_cents / price, 0, most(amount, 0));
    pay(world, buyer, OUTSIDE, (int64_t)least(amount * price, 1e12), MONEY_BOUGHT_BEYOND);
    amount_add(&world->good.bought_beyond[good], amount);
    return amount;
}

void visitors_close_day(World *world)
{
    GoodTable *good = &world->good;
    double learning = most(LEARNING, 1.0 / (world_day(world) + 1));
    FOR_ROWS (row, good) {
        amount_add(&good->demand_beyond[row],
                   learning * (good->bought_beyond[row] - good->demand_beyond[row]));
        good->bought_beyond[row] = 0;
    }
}

void visitor_buy(World *world, Row building, Row good, double amount)
{
    Row company = find_of(world, company, world->building.company[building]);
    if (company == NO_ROW || !company_makes(world, company, good))
        return;
    Row stock = stock_of(world, company, good);
    /* They spend no more than it would have cost at home. */
    double price = most(world->stock.price_cents[stock], 1e-9);
    double got = stock_sell(world, stock, amount * least(world->good.price_cents[good] / price, 1));
    pay(world, OUTSIDE, TILL(company), (int64_t)least(got * price, 1e12), MONEY_VISITORS);
}
