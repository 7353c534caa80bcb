/* The economy of a town with money. */
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/port.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"
#include "sim/economy/wants.h"

/* How far pay moves in a year, and spending, for each point that work is scarcer than usual.
 */
#define WAGE_GAIN 0.15
#define CREDIT_GAIN 2.5
#define CREDIT_FOLLOWING_PER_YEAR 4.0
#define LEAST_APPETITE 0.6
#define MOST_APPETITE 1.6
/* In world prices: where the outside stops buying, and how far below that it buys its fill. */
#define NO_EXPORTS_FROM 1.25
#define EXPORT_PRICE_RANGE 0.6

static double spending_share(const World *world)
{
    return least(world->rules->economy.spending_per_day * world->world.appetite[0], 1);
}

static double spending_cents(const World *world, double spare_cents, double usual_cents)
{
    (void)usual_cents;
    return most(spare_cents, 0) * spending_share(world);
}

/* A town that cannot trade cannot earn the money that better work needs, so its bank issues that,
 * and takes it back when work gets worse. What more people need comes with the loans for their
 * homes and firms. */
static void issue_money(World *world, double growth)
{
    settle_between(world, OUTSIDE, BANK,
                   signed_cents(most((double)world->world.money_cents[0], 0) * (growth - 1)),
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
    *appetite += share_per_day(world, CREDIT_FOLLOWING_PER_YEAR) *
                 (clamp(1 - CREDIT_GAIN * tightness, LEAST_APPETITE, MOST_APPETITE) - *appetite);
}

/* By household: what a day's income usually leaves for its other wants. The caller frees them. */
static double *budgets_cents(const World *world, double ration)
{
    double *budgets = memory_new(world->household.rows.end, sizeof *budgets);
    FOR_ROWS (row, &world->person) {
        Row district = building_district(world, person_home(world, row));
        double tax = has_job(world, row) ? world->district.tax_percent[district] / 100.0 : 0;
        Saving saving = savings_usual(world, row, ration);
        budgets[person_household(world, row)] +=
            per_day(world, (double)world->person.income_cents[row]) * (1 - tax) - ration -
            saving.in_cents + saving.out_cents;
    }
    FOR_ROWS (row, &world->household)
        budgets[row] = most(budgets[row] - (double)world->household.rent_cents[row], 1);
    return budgets;
}

/* What exports earn beyond imports buys nothing that the town makes, so it must be saved. The rest
 * is shared by income, and each purse holds what makes for a day's spending. */
static void begin_spending(World *world, double comfort, double surplus_cents)
{
    world->world.appetite[0] =
        clamp(bank_appetite_to_take_in(world, surplus_cents), LEAST_APPETITE, MOST_APPETITE);
    double ration = ration_cents(world), usual = usual_wants_cents(world);
    double *budgets = budgets_cents(world, ration), all = 0;
    FOR_ROWS (row, &world->household)
        all += budgets[row];
    FOR_ROWS (row, &world->household) {
        double wants = comfort * world->person.rows.count * budgets[row] / all;
        world->household.comfort[row] =
            usual > 0 ? least(wants / world->household.members[row], 1000) : 1;
        pay(world, OUTSIDE, PURSE(row),
            whole_cents(wants * usual / most(spending_share(world), 0.01) -
                        household_spare_cents(world, row, ration)),
            MONEY_IMMIGRANTS);
    }
    free(budgets);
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
    return (NO_EXPORTS_FROM - world->good.price_cents[good] / port_world_price_cents(world, good)) /
           EXPORT_PRICE_RANGE;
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
    .begin_spending = begin_spending,
    .profit_cents = profit_cents,
    .housing_claim = housing_claim,
    .offers_in_need = 5,
    .import_limit_cents = import_limit_cents,
    .export_share = export_share,
    .first_export_share = (NO_EXPORTS_FROM - 1) / EXPORT_PRICE_RANGE,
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
