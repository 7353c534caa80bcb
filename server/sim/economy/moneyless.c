/* The economy of a town without money. People ask for what they want, districts are owed shifts
 * and materials, and the town barters with the outside. */
#include "sim/economy/economy.h"
#include "sim/economy/planning.h"
#include "sim/economy/pricing.h"
#include <stdio.h>

/* The share of a tax that is owed in shifts; the rest is the district's services. */
#define CORVEE_SHARE 0.3
/* Those fall short below this share of the usual tax. */
#define FULL_SERVICES_SHARE 0.75
/* Of their upkeep, the share that comes out of its stores. */
#define UPKEEP_SHARE 0.25
/* People ask for so much more at once for each point that more are jobless than usual. */
#define IDLE_HANDS_GAIN 2.5
#define LEAST_APPETITE 0.05
#define MOST_APPETITE 20.0

static double spending_cents(const World *world, double spare_cents, double usual_cents)
{
    (void)spare_cents;
    double idle = town_unemployment(world) - world->rules->economy.usual_unemployment;
    return usual_cents * world->world.appetite[0] * clamp(1 + IDLE_HANDS_GAIN * idle, 0.6, 1.6);
}

/* People ask for more when work is better done, or when there are hands to spare. */
static void stabilise(World *world, double tightness, double growth)
{
    double *appetite = &world->world.appetite[0];
    *appetite =
        clamp(*appetite * growth * (1 - per_day(world, clamp(0.15 * tightness, -0.04, 0.04))),
              LEAST_APPETITE, MOST_APPETITE);
}

static void begin_spending(World *world, double comfort, double surplus_cents)
{
    (void)surplus_cents;
    world->world.appetite[0] = clamp(comfort, LEAST_APPETITE, MOST_APPETITE);
    FOR_ROWS (row, &world->household)
        world->household.comfort[row] = comfort;
}

/* Its work is weighed against what the rest of its trade would have needed for the same. */
static double profit_cents(const World *world, Row row, double stocks_gain_cents)
{
    (void)stocks_gain_cents;
    const CompanyTable *company = &world->company;
    Row process = company->process[row] - 1;
    double worth = world->process.shift_cents[process] * company->quality[row] *
                   company->yield[row] * (1 + world->process.overhead[process]) *
                   world->rules->economy.usual_markup;
    return company->shifts_done[row] * (worth - company_shift_cents(world, row)) -
           company_overhead_cents(world, row);
}

/* Homes are allotted from a waiting list. */
static double housing_claim(const World *world, Row household, int need)
{
    return (double)need * world->household.waiting_days[household];
}

static double import_limit_cents(const World *world)
{
    return (double)world->world.credit_cents[0];
}

/* The town exports only to pay for its imports. */
static double export_share(const World *world, Row good, double most_cents)
{
    (void)good;
    return 0.3 - (double)world->world.credit_cents[0] / most(10 * most_cents, 1);
}

static void note_trade(World *world, int64_t cents)
{
    world->world.credit_cents[0] += cents;
}

/* It starts with twice as much, as it cannot borrow. */
static void endow(World *world, Row district, double reserve_cents)
{
    reserve_cents *= 2;
    Row good = material_good(world);
    world->district.labour_days[district] = reserve_cents * 2 / 3 / first_wage_cents(world);
    if (good != NO_ROW)
        world->district.materials[district] =
            least(reserve_cents / 3 / world->good.world_price_cents[good], AMOUNT_MAX);
}

/* A district with no steward takes in materials and shifts only up to what its reserve would buy.
 */
static double levy(World *world, Market *market, Row row, Row home, Cost upkeep)
{
    DistrictTable *district = &world->district;
    double reserve = district_has_steward(world, row)
                         ? AMOUNT_MAX
                         : 4 * least_reserve_cents(world) + district->income_cents[row] / 2;
    double shifts = district->income_cents[row] / first_wage_cents(world) *
                    district->tax_percent[row] / 100 * CORVEE_SHARE;
    double due = UPKEEP_SHARE * upkeep.labour_days,
           met = due > 0 ? least((district->labour_days[row] + shifts) / due, 1) : 1;
    district->labour_days[row] =
        clamp(district->labour_days[row] + shifts - due, 0,
              most(district->labour_days[row], reserve / first_wage_cents(world)));
    Row good = material_good(world);
    if (good == NO_ROW)
        return met;
    Luck luck = luck_today(world, "requisition", row);
    Want want = {good, home, false, &luck};
    /* Materials keep in step with the shifts that would use them. */
    double worth = least(reserve, 4 * least_reserve_cents(world) +
                                      1.5 * district->labour_days[row] * first_wage_cents(world));
    double wanted = least(
        worth / 3 / world->good.world_price_cents[good] - district->materials[row], 0.75 * shifts);
    if (wanted > 0)
        amount_add(&district->materials[row],
                   market_buy(market, world, &want, wanted, INFINITY, OUTSIDE, MONEY_MATERIALS));
    return met;
}

static double services_share(const World *world, Row district)
{
    double full = FULL_SERVICES_SHARE * world->rules->district.tax_percent;
    return world->district.tax_percent[district] >= full
               ? 1
               : world->district.tax_percent[district] / full;
}

static double fair_tax_percent(const World *world, double balancing_percent)
{
    (void)balancing_percent;
    return world->rules->district.tax_percent;
}

static bool quote(const World *world, Row district, Cost cost, Text *price, Error *error)
{
    double materials = world->district.materials[district],
           shifts = world->district.labour_days[district];
    text_append(price, "%.2f materials and %.1f shifts", cost.materials, cost.labour_days);
    return (cost.materials <= materials && cost.labour_days <= shifts) ||
           error_set(error, "it takes %s, and %s has %.2f and %.1f", price->items,
                     text_of(world, district, name, district), materials, shifts);
}

static void charge(World *world, Row row, Cost cost)
{
    DeedTable *deed = &world->deed;
    DistrictTable *district = &world->district;
    Row own = district_row(deed->district[row]);
    deed->materials[row] = least(cost.materials, district->materials[own]);
    deed->labour_days[row] = least(cost.labour_days, district->labour_days[own]);
    district->materials[own] -= deed->materials[row];
    district->labour_days[own] -= deed->labour_days[row];
}

static double affords(const World *world, Row district, Cost cost)
{
    return least(cost.materials > 0 ? world->district.materials[district] / cost.materials
                                    : INFINITY,
                 world->district.labour_days[district] / most(cost.labour_days, CRUMB));
}

static void spend(World *world, Row district, Cost cost, Account to, Category category)
{
    (void)to, (void)category;
    amount_add(&world->district.materials[district], -cost.materials);
    amount_add(&world->district.labour_days[district], -cost.labour_days);
}

static Sum gift_text(double units)
{
    Sum sum;
    snprintf(sum.text, sizeof sum.text, "%.0f shift%s", units, units == 1 ? "" : "s");
    return sum;
}

static char *holdings_text(const World *world, Row district)
{
    return text_format("%.0f materials, %.0f shifts", floor(world->district.materials[district]),
                       floor(world->district.labour_days[district]));
}

static char *tax_text(const World *world, Row district, int percent)
{
    return text_format("a tax of %d%% on time in %s", percent,
                       text_of(world, district, name, district));
}

const Economy moneyless_economy = {
    .spending_cents = spending_cents,
    .stabilise = stabilise,
    .begin_spending = begin_spending,
    .profit_cents = profit_cents,
    .housing_claim = housing_claim,
    .offers_in_need = 12.5,
    .import_limit_cents = import_limit_cents,
    .export_share = export_share,
    .first_export_share = 0.06,
    .note_trade = note_trade,
    .endow = endow,
    .levy = levy,
    .fair_tax_percent = fair_tax_percent,
    .has_budget = {[SERVICE_SCHOOLS] = true, [SERVICE_UPKEEP] = true},
    .services_share = services_share,
    .stores_share = 0.25,
    .quote = quote,
    .charge = charge,
    .affords = affords,
    .spend = spend,
    .great_work_price = 0.6,
    .has_law = {[LAW_POLLUTION_CHARGE] = true},
    .gift_stores = {.materials = 1.25, .labour_days = 1},
    .gift_text = gift_text,
    .holdings_label = "Stores",
    .holdings_text = holdings_text,
    .tax_text = tax_text,
};
