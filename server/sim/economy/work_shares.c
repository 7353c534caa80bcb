#include "sim/economy/work_shares.h"
#include "sim/economy/economy.h"

double income_per_resident_cents(const World *world)
{
    double cents = 0;
    FOR_ROWS (row, &world->district)
        cents += world->district.income_cents[row];
    return cents / most(world->person.rows.count, 1);
}

/* What works are charged for one, to a small part of a cent. */
static double shift_cents(const World *world)
{
    return most((double)cost_cents(world, (Cost){0, 1e5}), 1) / 1e5;
}

/* A work's price stays as it was proposed, whatever becomes of wages. */
Cost work_cost(const World *world, Row work)
{
    const GreatWorkTable *table = &world->great_work;
    const GreatWorkRules *rules = work_rules(world, work);
    bool fixed = table->state[work] != WORK_UNPLANNED;
    double residents = most(world->person.rows.count, rules->least_residents);
    double materials = fixed ? table->materials[work]
                             : least(ceil(rules->materials_per_resident * residents), AMOUNT_MAX);
    Row good = material_good(world);
    double materials_cents = good == NO_ROW ? 0 : materials * world->good.world_price_cents[good];
    double cents = rules->price_days * residents * income_per_resident_cents(world) *
                   economy_of(world)->great_work_price;
    /* In hundreds of dollars, so that each share costs whole ones. */
    cents = fixed ? (double)table->price_cents[work]
                  : 10000 * ceil(most(cents, materials_cents + 1) / 10000);
    return (Cost){materials, most(cents - materials_cents, 0) / shift_cents(world)};
}

uint32_t work_places(const World *world, Row work)
{
    if (world->great_work.state[work] != WORK_UNPLANNED)
        return world->great_work.serves[work];
    return (uint32_t)ceil(world->rules->great_works.serves *
                          most(world->person.rows.count, work_rules(world, work)->least_residents));
}

Cost work_upkeep(const World *world, Row work, int percent)
{
    return (Cost){0, (double)cost_cents(world, share_cost(world, work, percent)) *
                         work_rules(world, work)->upkeep_per_day / shift_cents(world)};
}

void share_tell_price(Text *text, const World *world, Row work, int percent)
{
    const Economy *economy = economy_of(world);
    economy->quote(world, 0, share_cost(world, work, percent), text, &(Error){""});
    double shifts = work_upkeep(world, work, percent).labour_days;
    text_append(
        text, ", and %s a day in upkeep",
        economy->gift_text(ceil(economy->has_accounts ? shifts * shift_cents(world) / 100 : shifts))
            .text);
}

static bool is_in(const World *world, Row share, Row work)
{
    return world->work_share.work[share] == work + 1;
}

int share_percent(const World *world, Row work, Row district)
{
    int percent = 0;
    FOR_ROWS (row, &world->work_share) {
        if (is_in(world, row, work) &&
            (district == NO_ROW || world->work_share.district[row] == district_id(district)))
            percent += world->work_share.percent[row];
    }
    return percent;
}

int share_largest_percent(const World *world)
{
    return (int)most(world->rules->great_works.largest_share_percent,
                     ceil(100.0 / world->district.rows.count));
}

int share_needed_percent(const World *world, Row work, Row district)
{
    return (int)least(
        ceil(100.0 * world->district.population[district] / most(work_places(world, work), 1)),
        share_largest_percent(world));
}

int64_t work_shares_cents(const World *world, Row district)
{
    int64_t cents = 0;
    FOR_ROWS (work, &world->great_work) {
        int percent = share_percent(world, work, district);
        cents += percent ? cost_cents(world, share_cost(world, work, percent)) : 0;
    }
    return cents;
}

static void share_add(World *world, Row work, Row district, int percent)
{
    WorkShareTable *share = &world->work_share;
    Row own = NO_ROW;
    FOR_ROWS (row, share) {
        if (is_in(world, row, work) && share->district[row] == district_id(district))
            own = row;
    }
    if (own == NO_ROW) {
        own = table_add(&share->rows);
        share->work[own] = work + 1;
        share->district[own] = district_id(district);
    }
    share->percent[own] = (uint8_t)(share->percent[own] + percent);
    if (!share->percent[own])
        table_remove(&share->rows, own);
}

void share_sell(World *world, Row work, Row seller, Row buyer, int percent)
{
    Cost cost = share_cost(world, work, percent);
    economy_of(world)->spend(world, buyer, cost, FUND(work), MONEY_GREAT_WORKS);
    share_add(world, work, buyer, percent);
    if (seller == NO_ROW)
        return;
    economy_of(world)->spend(world, seller, cost_scaled(cost, -1), FUND(work), MONEY_GREAT_WORKS);
    share_add(world, work, seller, -percent);
    work_allot_places(world, work);
}

static void empty_fund(World *world, Row work)
{
    settle_between(world, FUND(work), OUTSIDE, world->great_work.fund_cents[work],
                   MONEY_GREAT_WORKS);
}

void shares_refund(World *world, Row work)
{
    WorkShareTable *share = &world->work_share;
    FOR_ROWS (row, share) {
        if (!is_in(world, row, work))
            continue;
        economy_of(world)->spend(world, district_row(share->district[row]),
                                 share_cost(world, work, -share->percent[row]), FUND(work),
                                 MONEY_GREAT_WORKS);
        table_remove(&share->rows, row);
    }
    empty_fund(world, work);
}

/* Each district's residents share its sum, from the account given for it. */
static void pay_residents(World *world, const double *cents, const Account *payers,
                          Category category)
{
    FOR_ROWS (row, &world->household) {
        Row district = building_district(world, household_home(world, row));
        if (cents[district] > 0)
            pay(world, payers[district], PURSE(row),
                whole_cents(cents[district] * world->household.members[row] /
                            most(world->district.population[district], 1)),
                category);
    }
}

void work_pay_builders(World *world, Row work)
{
    double cents[DISTRICTS_MAX] = {0};
    Account payers[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, &world->district) {
        cents[row] = funds(world, FUND(work)) * world->rules->great_works.builders_share *
                     share_percent(world, work, row) / 100;
        payers[row] = FUND(work);
    }
    if (economy_of(world)->has_accounts)
        pay_residents(world, cents, payers, MONEY_BUILDERS);
    empty_fund(world, work);
}

void work_keep_up(World *world, Row work)
{
    WorkShareTable *share = &world->work_share;
    const Economy *economy = economy_of(world);
    double cents[DISTRICTS_MAX] = {0};
    Account payers[DISTRICTS_MAX] = {0};
    FOR_ROWS (row, share) {
        if (!is_in(world, row, work))
            continue;
        Row district = district_row(share->district[row]);
        Cost upkeep = work_upkeep(world, work, share->percent[row]);
        bool lapses = economy->has_accounts ? treasury_is_empty(world, district)
                                            : economy->affords(world, district, upkeep) < 1;
        set_cause(share, row,
                  lapses ? (Cause){REASON_TREASURY_EMPTY, district_id(district)} : NO_CAUSE);
        payers[district] = TREASURY(district);
        if (!lapses && economy->has_accounts)
            cents[district] = (double)cost_cents(world, upkeep);
        else if (!lapses)
            economy->spend(world, district, upkeep, OUTSIDE, MONEY_UPKEEP);
    }
    pay_residents(world, cents, payers, MONEY_UPKEEP);
}

void work_allot_places(World *world, Row work)
{
    const WorkShareTable *share = &world->work_share;
    const uint32_t *residents = world->district.population;
    double places[DISTRICTS_MAX] = {0}, spare = 0, waiting = 0;
    bool runs = work_is_open(world, work) && !world->building.region[work_building(world, work)];
    FOR_ROWS (row, share) {
        if (runs && is_in(world, row, work) && !share->reason[row])
            places[district_row(share->district[row])] =
                world->great_work.serves[work] / 100.0 * share->percent[row];
    }
    FOR_ROWS (row, &world->district) {
        spare += most(places[row] - residents[row], 0);
        waiting += most(residents[row] - places[row], 0);
    }
    FOR_ROWS (row, &world->district) {
        double own = least(places[row] / most(residents[row], 1), 1);
        work_covers(world, work)[row] = least(own + (1 - own) * spare / most(waiting, 1), 1);
    }
}
