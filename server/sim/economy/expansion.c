#include "sim/economy/expansion.h"
#include "sim/economy/finance.h"
#include "sim/economy/treasury.h"
#include "sim/people/person.h"

/* The share of a full site's custom that a further one starts with, and how often a company that
 * could build higher would rather be in a second place. */
#define SITE_SHARE 0.3
#define BRANCHING 0.1

static bool can_go_higher(const World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    int most_floors = kind == BUILDING_FARM ? 2 : 2 * world->rules->building[kind].floors + 3;
    return world->building.floors[building] < most_floors;
}

/* It buys the materials, and pays the district for the builders. */
static Cause extend(World *world, Market *market, Row row, Luck *luck)
{
    Row building = company_building(world, row), head = company_head(world, row);
    Row good = material_good(world);
    Cost cost =
        building_cost(world, world->building.kind[building], world->building.area_m2[building]);
    double labour_cents = cost.labour_days * world->world.wage_cents[0];
    double cents =
        labour_cents + (good == NO_ROW ? 0 : cost.materials * world->good.price_cents[good]);
    if (cents > firm_can_spend_cents(world, head))
        return (Cause){REASON_NO_CREDIT, world->company.rows.id[head]};
    if (good != NO_ROW) {
        Want want = {good, building, true, luck};
        if (market_pick(market, world, &want) == NO_ROW) {
            good_want_in_vain(world, good, per_day(world, cost.materials));
            return market_lack(market, world, &want);
        }
        firm_finance(world, head, cents);
        market_buy(market, world, &want, cost.materials, INFINITY, TILL(head), MONEY_PREMISES);
    }
    pay(world, TILL(head), TREASURY(building_district(world, building)), whole_cents(labour_cents),
        MONEY_PREMISES);
    building_raise(world, building, world->building.floors[building] + 1);
    company_note(world, row, COMPANY_EXTENDED, 0, NULL, whole_cents(cents));
    return NO_CAUSE;
}

/* Near some resident, as that is where buyers and workers are. */
static Cause open_site(World *world, Vacancies *premises, Row row, Luck *luck)
{
    CompanyTable *company = &world->company;
    Row head = company_head(world, row), process = company->process[row] - 1;
    double needed = SITE_SHARE * company_reserve_cents(world, row);
    if (needed > firm_can_spend_cents(world, head))
        return (Cause){REASON_NO_CREDIT, company->rows.id[head]};
    if (!premises->free)
        return (Cause){REASON_NO_PREMISES, process + 1};
    Row near = company_building(world, row),
        skipped = luck_below(luck, world->household.rows.count);
    FOR_ROWS (household, &world->household) {
        near = household_home(world, household);
        if (skipped-- == 0)
            break;
    }
    Row site =
        company_open_site(world, row, vacancies_take(premises, building_point(world, near), 1));
    enterprise_begin(world, site, SITE_SHARE * company->custom[row]);
    company_note(world, head, COMPANY_OPENED_SITE, company->rows.id[site],
                 text_of(world, company, name, site), firm_finance(world, head, needed));
    world->world.opened[0]++;
    return NO_CAUSE;
}

void companies_expand(World *world, Vacancies premises[BUILDING_KINDS],
                      uint32_t lacking[BUILDING_KINDS])
{
    CompanyTable *company = &world->company;
    Market *market = NULL;
    FOR_ROWS (row, company) {
        Row building = company_building(world, row);
        uint32_t places = company_places(world, row);
        Luck luck = luck_today(world, "expanding", company->rows.id[row]);
        if (company->school[row] || company->staff_wanted[row] < places ||
            company->staff[row] < 0.85 * places || company->profit_cents[row] <= 0 ||
            !building_is_served(world, building) ||
            !luck_chance(&luck, per_day(world, world->rules->firms.expanding_per_year)))
            continue;
        BuildingKind kind = company_process(world, row)->building;
        Cause cause;
        if (can_go_higher(world, building) &&
            !(premises[kind].free && luck_chance(&luck, BRANCHING))) {
            market = market ? market : market_open(world);
            cause = extend(world, market, row, &luck);
        } else {
            cause = open_site(world, &premises[kind], row, &luck);
        }
        lacking[kind] += cause.reason == REASON_NO_PREMISES;
        if (!company->reason[row])
            set_cause(company, row, cause);
    }
    if (market)
        market_close(market);
}
