#include "sim/economy/expansion.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/siting.h"
#include "sim/economy/treasury.h"
#include "sim/people/person.h"

/* The share of a full site's custom that a further one starts with, and how often a company that
 * could build higher would rather be in a second place. */
#define SITE_SHARE 0.3
#define BRANCHING 0.1

bool can_go_higher(const World *world, Row building)
{
    BuildingKind kind = world->building.kind[building];
    int most_floors = kind == BUILDING_FARM ? 2 : 2 * world->rules->building[kind].floors + 3;
    return !world->building.part_of[building] && world->building.floors[building] < most_floors;
}

static Cost floor_cost(const World *world, Row company)
{
    Row building = company_building(world, company);
    return shell_cost(world, world->building.kind[building], world->building.area_m2[building]);
}

double extension_cents(const World *world, Row company)
{
    Row good = material_good(world);
    Cost cost = floor_cost(world, company);
    return cost.labour_days * world->world.wage_cents[0] +
           (good == NO_ROW ? 0 : cost.materials * world->good.price_cents[good]);
}

Cause extension_lack(const World *world, Market *market, Row company, Luck *luck)
{
    Want want = {material_good(world), company_building(world, company), true, luck};
    return want.good == NO_ROW || market_pick(market, world, &want) != NO_ROW
               ? NO_CAUSE
               : market_lack(market, world, &want);
}

void company_extend(World *world, Market *market, Row row, Luck *luck)
{
    Row building = company_building(world, row), head = company_head(world, row);
    Want want = {material_good(world), building, true, luck};
    Cost cost = floor_cost(world, row);
    company_note(world, row, COMPANY_EXTENDED, 0, NULL, whole_cents(extension_cents(world, row)));
    if (want.good != NO_ROW)
        market_buy(market, world, &want, cost.materials, INFINITY, TILL(head), MONEY_PREMISES);
    pay(world, TILL(head), TREASURY(building_district(world, building)),
        whole_cents(cost.labour_days * world->world.wage_cents[0]), MONEY_PREMISES);
    building_raise(world, building, world->building.floors[building] + 1);
}

static Cause extend(World *world, Market *market, Row row, Luck *luck)
{
    Row head = company_head(world, row);
    double cents = extension_cents(world, row);
    if (cents > firm_can_spend_cents(world, head))
        return (Cause){REASON_NO_CREDIT, world->company.rows.id[head]};
    Cause lack = extension_lack(world, market, row, luck);
    if (lack.reason) {
        good_want_in_vain(world, material_good(world),
                          per_day(world, floor_cost(world, row).materials));
        return lack;
    }
    firm_finance(world, head, cents);
    company_extend(world, market, row, luck);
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
    Row site = company_open_site(
        world, row, premises_choose(world, premises, process, building_point(world, near)));
    enterprise_begin(world, site, SITE_SHARE * company->custom[row]);
    company_note(world, head, COMPANY_OPENED_SITE, company->rows.id[site],
                 text_of(world, company, name, site), firm_finance(world, head, needed));
    world->world.opened[0]++;
    return NO_CAUSE;
}

/* A player's manager keeps to the staff and the number of sites that are allowed. */
static bool may_expand(const World *world, Row company)
{
    if (!company_is_players(world, company))
        return true;
    Rows sites = firm_sites(world, company_head(world, company));
    bool has_room = sites.count < (size_t)world->rules->entrepreneurs.sites;
    vec_free(&sites);
    return has_room && !world->company.staff_set[company];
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
        if (company->school[row] || company_hands_wanted(world, row) < places ||
            company_workers(world, row) < 0.85 * places || company->profit_cents[row] <= 0 ||
            !building_is_served(world, building) ||
            !luck_chance(&luck, per_day(world, world->rules->firms.expanding_per_year)))
            continue;
        if (!may_expand(world, row))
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
