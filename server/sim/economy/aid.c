#include "sim/economy/aid.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/labour.h"
#include "sim/economy/methods.h"

Row aid_find(const World *world, Row district, Row process)
{
    FOR_ROWS (row, &world->aid) {
        if (world->aid.district[row] == district_id(district) &&
            world->aid.process[row] == process + 1)
            return row;
    }
    return NO_ROW;
}

void aid_set(World *world, Row district, Row process, int subsidy_percent, int64_t bounty_cents)
{
    AidTable *aid = &world->aid;
    Row row = aid_find(world, district, process);
    if (row == NO_ROW) {
        row = table_add(&aid->rows);
        aid->district[row] = district_id(district);
        aid->process[row] = process + 1;
    }
    if (subsidy_percent >= 0)
        aid->subsidy_percent[row] = (uint8_t)subsidy_percent;
    if (bounty_cents >= 0) {
        aid->bounty_cents[row] = bounty_cents;
        set_cause(aid, row, NO_CAUSE);
    }
    if (!aid->subsidy_percent[row] && !aid->bounty_cents[row])
        table_remove(&aid->rows, row);
}

static Row district_of(const World *world, Row company)
{
    return building_district(world, company_building(world, company));
}

static bool is_there(const World *world, Row company, Row district, Row process)
{
    return world->company.process[company] == process + 1 &&
           district_of(world, company) == district;
}

Row district_company(const World *world, Row district, Row process)
{
    FOR_ROWS (row, &world->company) {
        if (is_there(world, row, district, process))
            return row;
    }
    return NO_ROW;
}

/* For the work that there was for its staff, at no more than the going wage. */
static double wages_cents(const World *world, Row company, double shifts)
{
    const CompanyTable *table = &world->company;
    return shifts / most(company_productivity(world, company), 0.01) *
           table->shift_pay_cents[company] / most(table->pay[company], 1);
}

double trade_wages_cents(const World *world, Row district, Row process)
{
    double cents = 0;
    FOR_ROWS (row, &world->company) {
        if (is_there(world, row, district, process))
            cents += wages_cents(world, row, world->company.custom[row]);
    }
    return cents;
}

double bounty_unit_cents(const World *world)
{
    const Economy *economy = economy_of(world);
    return ((double)economy->gift_cents +
            economy->gift_stores.labour_days * world->world.wage_cents[0]) /
           economy->stores_share;
}

bool trade_lacks_skill(const World *world, Row process)
{
    return world->rules->process.items[process].least_level &&
           world->process.skilled[process] < SKILLED_FROM;
}

double tender_lure(const World *world, double bounty_cents)
{
    return bounty_cents / (world->rules->aid.tempting_wages * world->world.wage_cents[0]);
}

Sum aid_text(const World *world, double cents)
{
    return worth_text(world, cents * economy_of(world)->stores_share);
}

int64_t aid_relieve_tax(World *world, Row company, int64_t tax_cents)
{
    int64_t *credit = &world->company.tax_credit_cents[company],
            relief = tax_cents < *credit ? tax_cents : *credit;
    *credit -= relief;
    entrepreneur_note_gift(world, company_entrepreneur(world, company), relief);
    return tax_cents - relief;
}

static void grant(World *world, Row company, double cents, Category category)
{
    if (company_is_players(world, company))
        cents_add(&world->company.tax_credit_cents[company], whole_cents(cents));
    else
        economy_of(world)->spend(world, district_of(world, company), outlay_cost(world, cents),
                                 TILL(company), category);
}

/* A district that is overdrawn, or has no shifts in store, gives nothing. */
static bool can_pay(const World *world, Row district, double cents)
{
    return economy_of(world)->affords(world, district, outlay_cost(world, cents)) >= 1;
}

static void subsidise(World *world, Row aid, Row company)
{
    double share = world->aid.subsidy_percent[aid] / 100.0,
           cents = share * wages_cents(world, company, world->company.shifts_done[company]);
    if (!can_pay(world, district_of(world, company), cents))
        return;
    grant(world, company, cents, MONEY_SUBSIDIES);
    world->company.subsidy[company] = company_is_players(world, company) ? 0 : share;
    cents_add(&world->aid.paid_cents[aid], whole_cents(cents));
}

/* A company wins by a day's work there. The bounty is its capital, and no profit. */
static void award(World *world, Row aid, Row company)
{
    Row district = district_of(world, company);
    double cents = (double)world->aid.bounty_cents[aid];
    if (!cents || world->company.shifts_done[company] <= CRUMB || !can_pay(world, district, cents))
        return;
    grant(world, company, cents, MONEY_INVESTMENT);
    news_tell(world, NO_ROW, building_point(world, company_building(world, company)),
              "%s has won %s's tender of %s", text_of(world, company, name, company),
              text_of(world, district, name, district), aid_text(world, cents).text);
    aid_set(world, district, world->aid.process[aid] - 1, -1, 0);
}

void aid_close_day(World *world)
{
    AidTable *aid = &world->aid;
    Map ids = {0};
    FOR_ROWS (row, aid) {
        aid->paid_cents[row] = 0;
        map_set(&ids, map_key(aid->district[row], aid->process[row]), aid->rows.id[row]);
    }
    FOR_ROWS (company, &world->company) {
        uint64_t key =
            map_key(district_id(district_of(world, company)), world->company.process[company]);
        Row row = find_of(world, aid, map_get(&ids, key));
        world->company.subsidy[company] = 0;
        if (row == NO_ROW)
            continue;
        subsidise(world, row, company);
        award(world, row, company);
    }
    map_free(&ids);
}
