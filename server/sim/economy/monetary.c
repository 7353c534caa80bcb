/* The economy of a town with money. */
#include "sim/economy/economy.h"
#include "sim/economy/port.h"

/* How far pay moves in a year, and spending, for each point that work is scarcer than usual.
 */
#define WAGE_GAIN 0.15
#define CREDIT_GAIN 2.5
/* The share of a closed town's need for more money that is issued. Loans meet the rest. */
#define ISSUED 0.35

static double spending_cents(const World *world, double spare_cents, double usual_cents)
{
    (void)usual_cents;
    return most(spare_cents, 0) *
           least(world->rules->economy.spending_per_day * world->world.appetite[0], 1);
}

/* A town that cannot trade cannot earn the money that more people and better work need, so its bank
 * issues that, and takes it back when they shrink. */
static void issue_money(World *world, double growth)
{
    const WorldTable *town = &world->world;
    double born = ((double)town->births[0] - town->deaths[0]) / most(world->person.rows.count, 1);
    settle_between(
        world, OUTSIDE, BANK,
        signed_cents(most((double)town->money_cents[0], 0) * ISSUED * (growth - 1 + born)),
        MONEY_INVESTMENT);
}

static void stabilise(World *world, double tightness, double growth)
{
    if (!world->rules->port.open)
        issue_money(world, growth);
    /* Better work shows mostly as higher pay, and a little as cheaper goods. */
    double *wage = &world->world.wage_cents[0];
    *wage = clamp(*wage * growth / sqrt(sqrt(growth)) *
                      (1 + per_day(world, clamp(WAGE_GAIN * tightness, -0.02, 0.02))),
                  1, 1e9);
    /* Wages alone answer so late that they overshoot. Credit, easy in a slump and tight in a boom,
     * damps that. */
    double *appetite = &world->world.appetite[0];
    *appetite += per_day(world, clamp(1 - CREDIT_GAIN * tightness, 0.6, 1.6) - *appetite);
}

static double profit_cents(const World *world, Row company, double stocks_gain_cents)
{
    return (double)(world->company.sales_today_cents[company] -
                    world->company.costs_today_cents[company]) +
           stocks_gain_cents;
}

static double housing_claim(const World *world, Row household, int need)
{
    (void)need;
    return (double)world->household.income_cents[household] / world->household.members[household];
}

static double import_limit_cents(const World *world)
{
    (void)world;
    return INFINITY;
}

static double export_share(const World *world, Row good, double most_cents)
{
    (void)most_cents;
    return (1.25 - world->good.price_cents[good] / port_world_price_cents(world, good)) / 0.6;
}

static void endow(World *world, Row district, double reserve_cents)
{
    pay(world, OUTSIDE, TREASURY(district), whole_cents(reserve_cents), MONEY_GRANTS);
}

static double fair_tax_percent(const World *world, double balancing_percent)
{
    (void)world;
    return balancing_percent;
}

static double services_share(const World *world, Row district)
{
    return !treasury_is_empty(world, district);
}

static bool quote(const World *world, Row district, Cost cost, Text *price, Error *error)
{
    int64_t cents = cost_cents(world, cost), held = world->district.treasury_cents[district];
    text_append(price, "%s", sum_text((double)cents).text);
    return cents <= held ||
           error_set(error, "it costs %s, and %s has %s; borrow, or wait for taxes", price->items,
                     text_of(world, district, name, district), sum_text((double)held).text);
}

static void charge(World *world, Row deed, Cost cost)
{
    Row own = district_row(world->deed.district[deed]);
    int64_t cents = world->deed.price_cents[deed] = cost_cents(world, cost);
    pay(world, OUTSIDE, TREASURY(own), whole_cents((double)cents - funds(world, TREASURY(own))),
        MONEY_GRANTS);
    pay(world, TREASURY(own), WORKS(own), cents, MONEY_WORKS);
}

static double affords(const World *world, Row district, Cost cost)
{
    return funds(world, TREASURY(district)) / most((double)cost_cents(world, cost), 1);
}

static void spend(World *world, Row district, Cost cost, Account to, Category category)
{
    settle_between(world, TREASURY(district), to,
                   cost_cents(world, cost) - cost_cents(world, cost_scaled(cost, -1)), category);
}

static Sum gift_text(double units)
{
    return sum_text(units * 100);
}

static char *holdings_text(const World *world, Row district)
{
    return text_format(
        "%s", sum_text(100 * floor((double)world->district.treasury_cents[district] / 100)).text);
}

static char *tax_text(const World *world, Row district, int percent)
{
    return text_format("a tax of %d%% in %s, bringing about %s a day against costs of %s", percent,
                       text_of(world, district, name, district),
                       sum_text(world->district.income_cents[district] * percent / 100).text,
                       sum_text(world->district.outlay_cents[district]).text);
}

const Economy monetary_economy = {
    .has_accounts = true,
    .has_prices = true,
    .spending_cents = spending_cents,
    .stabilise = stabilise,
    .profit_cents = profit_cents,
    .housing_claim = housing_claim,
    .offers_in_need = 5,
    .import_limit_cents = import_limit_cents,
    .export_share = export_share,
    .first_outlay = 0.09,
    .endow = endow,
    .fair_tax_percent = fair_tax_percent,
    .has_budget = {[SERVICE_SCHOOLS] = true,
                   [SERVICE_CARE] = true,
                   [SERVICE_SUPPORT] = true,
                   [SERVICE_UPKEEP] = true},
    .services_share = services_share,
    .stores_share = 1,
    .can_borrow = true,
    .quote = quote,
    .charge = charge,
    .affords = affords,
    .spend = spend,
    .great_work_price = 1,
    .has_law = {[LAW_MINIMUM_WAGE] = true,
                [LAW_TARIFF] = true,
                [LAW_POLLUTION_CHARGE] = true,
                [LAW_RENT_CAP] = true},
    .gift_cents = 100,
    .gift_text = gift_text,
    .holdings_label = "Treasury",
    .holdings_text = holdings_text,
    .tax_text = tax_text,
};
