#include "sim/economy/market.h"
#include "sim/economy/port.h"

/* A seller this far away seems twice as dear. */
#define FAR_M 8000.0

enum {
    COMPARED = 3,
    LOOKED_AT_MAX = 64,
    SELLERS_TRIED = 4,
};

uint32_t company_renown(const World *world, Row company)
{
    double custom = clamp(world->company.custom[company], CRUMB, 1e6);
    return 1 + (uint32_t)(1.5 * custom / sqrt(sqrt(sqrt(sqrt(custom)))));
}

static Stall stall_at(const World *world, Row building, Row stock)
{
    return (Stall){building_point(world, building), stock,
                   (float)world->company.quality[stock_company(world, stock)],
                   world->building.region[building], world->building.stranded[building]};
}

Market *market_open(const World *world)
{
    Market *market = memory_new(1, sizeof *market);
    FOR_ROWS (company, &world->company) {
        FOR_EACH (output, &company_process(world, company)->outputs) {
            Row stock = stock_of(world, company, output->good);
            vec_push(&market->makers[output->good], stock);
            if (world->stock.amount[stock] <= CRUMB)
                continue;
            for (uint32_t i = company_renown(world, company); i > 0; i--)
                vec_push(&market->sellers[output->good], (Row)market->stalls.count);
            vec_push(&market->stalls, stall_at(world, company_building(world, company), stock));
        }
    }
    return market;
}

void market_close(Market *market)
{
    for (size_t good = 0; good < RULE_SECTIONS_MAX; good++) {
        vec_free(&market->makers[good]);
        vec_free(&market->sellers[good]);
    }
    vec_free(&market->stalls);
    free(market);
}

static bool can_reach(const World *world, const Want *want, Stall seller)
{
    const BuildingTable *building = &world->building;
    return seller.region == building->region[want->building] &&
           !(want->by_lorry && (seller.stranded || building->stranded[want->building]));
}

static double seeming_cents(const World *world, Point buyer, const Stall *stall)
{
    return world->stock.price_cents[stall->stock] / stall->quality *
           (1 + point_distance(buyer, stall->at) / FAR_M);
}

Row market_pick(Market *market, const World *world, const Want *want)
{
    Rows *sellers = &market->sellers[want->good];
    Point here = building_point(world, want->building);
    Row best = NO_ROW;
    double best_cents = INFINITY;
    for (int looked = 0, compared = 0;
         sellers->count && compared < COMPARED && looked < LOOKED_AT_MAX;) {
        Row *heard_of = &sellers->items[luck_below(want->luck, (uint32_t)sellers->count)];
        const Stall *stall = &market->stalls.items[*heard_of];
        if (world->stock.amount[stall->stock] <= CRUMB) {
            *heard_of = sellers->items[--sellers->count];
            continue;
        }
        looked++;
        if (!can_reach(world, want, *stall))
            continue;
        compared++;
        double cents = seeming_cents(world, here, stall) * buyers_taste(want->luck);
        if (cents < best_cents) {
            best = stall->stock;
            best_cents = cents;
        }
    }
    return best;
}

Cause market_lack(const Market *market, const World *world, const Want *want)
{
    const Rows *makers = &market->makers[want->good];
    Cause cause = {REASON_NO_MAKER, want->good + 1};
    if (world->rules->good.items[want->good].import_price > 0)
        port_offer(world, want->good, 1, want->building, &cause);
    /* The maker with the most to answer for: one that is cut off, or else one in trouble. */
    int gravest = 0;
    for (size_t i = 0; i < makers->count && i < LOOKED_AT_MAX; i++) {
        Row company = stock_company(world, makers->items[i]),
            shop = company_building(world, company);
        Reason trouble = world->company.reason[company];
        int gravity = !can_reach(world, want, stall_at(world, shop, makers->items[i]))
                          ? 3
                          : (trouble && trouble != REASON_FEW_ORDERS ? 2 : 1);
        if (gravity <= gravest)
            continue;
        gravest = gravity;
        Row astray = building_is_served(world, shop) ? want->building : shop;
        cause = gravity == 3 ? (Cause){REASON_CUT_OFF, world->building.rows.id[astray]}
                             : (Cause){REASON_SOLD_OUT, world->company.rows.id[company]};
    }
    return cause;
}

double stock_sell(World *world, Row stock, double amount)
{
    Row good = world->stock.good[stock] - 1;
    amount = clamp(amount, 0, world->stock.amount[stock]);
    amount_add(&world->stock.amount[stock], -amount);
    amount_add(&world->stock.ordered[stock], amount);
    amount_add(&world->good.sold[good], amount);
    amount_add(&world->good.takings_cents[good], amount * world->stock.price_cents[stock]);
    return amount;
}

void good_want_in_vain(World *world, Row good, double amount)
{
    amount_add(&world->good.unmet[good], amount);
}

/* Rounding down keeps a buyer within their budget. */
static void settle_up(World *world, Account buyer, Account seller, double cents, Category category)
{
    pay(world, buyer, seller, (int64_t)least(cents, 1e12), category);
}

static double buy_from_port(World *world, const Want *want, double amount, double budget_cents,
                            Account buyer, Category category)
{
    Cause refusal;
    double price = port_price_cents(world, want->good);
    double imported = port_offer(world, want->good, most(least(amount, budget_cents / price), 0),
                                 want->building, &refusal);
    port_sell(world, want->good, imported);
    settle_up(world, buyer, OUTSIDE, imported * price,
              buyer.kind == ACCOUNT_TREASURY ? category : MONEY_IMPORTS);
    return imported;
}

double market_buy(Market *market, World *world, const Want *want, double amount,
                  double budget_cents, Account buyer, Category category)
{
    double got = 0;
    for (int tried = 0; tried < SELLERS_TRIED; tried++) {
        Row stock = market_pick(market, world, want);
        if (stock == NO_ROW)
            break;
        double price = most(world->stock.price_cents[stock], 1e-9);
        double wanted = most(least(amount - got, budget_cents / price), 0),
               taken = stock_sell(world, stock, wanted);
        settle_up(world, buyer, TILL(stock_company(world, stock)), taken * price, category);
        got += taken;
        budget_cents -= taken * price;
        if (taken >= wanted)
            return got;
    }
    return got + buy_from_port(world, want, amount - got, budget_cents, buyer, category);
}
